/* The table of readers, and a file that is open in one of them. */
#ifndef CLEW_FORMATS_READERS_H
#define CLEW_FORMATS_READERS_H

#include "formats/reader.h"

/* The reader for these bytes. What no other recognises is text. */
const struct reader *reader_for(struct bytes file, const struct hints *hints);

/* The optional libraries of the readers, as words for --version, each after a blank. */
const char *reader_features(void);

/* Records the files that a map names as inputs. Fails only for lack of memory. */
bool protect_named_files(const struct source *source, struct error *error);

/* Starts zeroed, and must stay where it is. */
struct open_file {
    const struct reader *reader;
    struct source source;
    struct contents contents;
    void *state;
};

/* The caller closes the file, also after a failure. */
bool open_file_begin(struct open_file *file, const struct reader *reader, struct source source,
                     struct error *error);
bool open_file_turn(struct open_file *file, size_t page, struct error *error);
bool open_file_read(const struct open_file *file, size_t index, struct reading *reading,
                    struct error *error);
void open_file_close(struct open_file *file);

#endif
