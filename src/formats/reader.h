/* The contract of a reader, which turns one format into mazes. readers.c lists them all. */
#ifndef CLEW_FORMATS_READER_H
#define CLEW_FORMATS_READER_H

#include "base/bytes.h"
#include "base/file_set.h"
#include "base/notes.h"
#include "grid/input/hints.h"
#include "grid/maze.h"
#include "grid/sets/vector.h"
#include "image/image.h"
#include "recognise/end_clues.h"

/* A file to be read. It stays valid, with all that it points to, until the reader is closed. */
struct source {
    struct bytes bytes;
    const char *path;             /* "-" for standard input. */
    const struct hints *hints;    /* With the limit on cells, to be checked before allocating. */
    uint64_t max_bytes;           /* For each file that it names, and for unpacked data. */
    struct file_set *input_files; /* The files that must not be overwritten; or NULL. */

    /* These serve only the reader of pictures. */
    struct input *owner;         /* Of the bytes, to be freed once they are decoded; or NULL. */
    const struct image *decoded; /* If not NULL, it is read in place of the bytes. */
    bool only_decode;            /* The walls come from elsewhere, so no maze is looked for. */
};

/* What a reader found. It starts as no pages, one maze and no picture. */
struct contents {
    size_t pages; /* Pages or levels; 0 if the format has no such thing. */
    size_t mazes; /* At least 1: in the file, or on the page that is open. */
    /* What to draw on, with a pixel for each input unit; or NULL. The reader owns it. */
    const struct image *picture;
    /* The picture is a file outside the map's folder. A report is passed on, so it must not show
     * it. */
    bool is_private;
    struct vector page_size; /* In inches; or 0 if the open page has none. */
};

/* One maze. It starts zeroed, and only `source` has to be filled in. */
struct reading {
    /* A cell or room per input unit, and the ends, with those of the hints in place of the map's
     * own. Without source text or a picture, it is printed as a plain grid. */
    struct maze source;
    struct maze lattice;   /* The coarser grid that a person would see; or empty. */
    struct rectangle area; /* The part that was read. If left empty, all that --crop leaves. */
    int number;            /* From 1; or 0 if there is no other maze. Set by the caller. */
    struct end_clues clues;
    struct notes notes;
};

struct reader {

    /* A quick look that needs no optional library. Once it says yes, no other reader is tried. */
    bool (*recognises)(struct bytes file);

    /* For a format that names other files: records them all as inputs, even if the map itself
     * cannot be read. Fails only for lack of memory. */
    bool (*list_files)(const struct source *source, struct error *error);

    /* `*state` starts as NULL. The caller closes it, also after a failure. A file may be open
     * several times at once, under different hints. */
    bool (*open)(void **state, const struct source *source, struct contents *contents,
                 struct error *error);
    /* Needed if open() counts pages. Turns to one, from 0, and sets its mazes and its picture.
     * After a failure another page may be opened. */
    bool (*open_page)(void *state, size_t page, struct contents *contents, struct error *error);
    /* May be NULL, and so may its result. */
    const char *(*page_name)(const void *state, size_t page);
    /* Reads a maze, from 0, at most once. The caller destroys the reading, also after a failure. */
    bool (*read)(void *state, size_t index, struct reading *reading, struct error *error);
    /* Accepts NULL, and may be NULL. */
    void (*close)(void *state);
};

void reading_destroy(struct reading *reading);

/* Reads a regular file that the source names, and records it as an input, which is never
 * overwritten. A relative name starts from the source's folder. `named` describes the new file, so
 * that it can name others in turn. The caller closes it, also after a failure. */
struct named_file {
    struct source source;
    struct input input;
    char *path;
};
bool named_file_open(struct named_file *named, const struct source *source, const char *name,
                     struct error *error);
void named_file_close(struct named_file *named);

/* Adds a file that the source names to a set, if it is there, and says whether the set lacked it.
 */
bool named_file_is_new(const struct source *source, const char *name, struct file_set *set,
                       bool *is_new, struct error *error);

/* Records it as an input, without reading it. */
bool named_file_protect(const struct source *source, const char *name, struct error *error);

/* Replaces an error about the content of a named file by one that quotes none of it, since a map
 * may name any file. `kind` is like "tileset". Returns false. */
bool named_file_refuse(const struct named_file *named, const char *kind, struct error *error);

#endif
