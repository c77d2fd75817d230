/* A file as the list of the mazes in it, whatever kind of file it is. Each maze is made only when
 * it is read, so a job holds one at a time. */
#ifndef CLEW_APP_SOLVE_DOCUMENT_H
#define CLEW_APP_SOLVE_DOCUMENT_H

#include "app/solve/generated.h"
#include "formats/readers.h"
#include "grid/input/layer.h"

/* Must stay where it is. */
struct document {
    const struct hints *hints;
    struct input input; /* A reader may free it early. */
    struct open_file file;
    size_t first_page,
        page_count;    /* Those that --page chooses. A file without pages counts as one. */
    size_t page;       /* The one that is open, from 0. */
    struct image mask; /* Empty unless --mask names a picture. */
    struct input mask_input;
    const char *mask_path;
    struct generated_picture generated; /* Empty unless it stands in place of the file. */

    const struct image *picture; /* What to draw on; or NULL. */
    size_t first, count;         /* The mazes that --maze chooses. */
};

/* Loads the map at `path`, or generates it, and counts its pages. The caller destroys it, also
 * after a failure. */
bool document_load(struct document *document, const char *path, const struct settings *settings,
                   struct error *error);
void document_destroy(struct document *document);

/* Records the files that the map at `path` names, so that no output of a batch replaces one. Fails
 * only for lack of memory. document_load() does the same for its own map. */
bool document_protect_files(const char *path, const struct settings *settings, struct error *error);

/* Lists the mazes of the page that `page` has been set to, which is at first `first_page`. After a
 * failure another page may be opened. */
bool document_open_page(struct document *document, struct error *error);

/* The name of the open page for messages and records, with a maze's number or 0. */
struct maze_name document_name(const struct document *document, const char *file, int maze);

/* What the open page is printed on. */
struct paper document_paper(const struct document *document, const struct settings *settings);

/* Reads one of the chosen mazes, counted from 0. Each can be read once. The caller destroys the
 * reading, also after a failure, when it still has its number and its clues. */
bool document_read(const struct document *document, size_t index, struct reading *reading,
                   struct error *error);

/* Makes a maze again, under other hints. The caller destroys it. */
bool document_reread(const struct document *document, const struct reading *reading,
                     struct hints hints, struct maze *maze, struct error *error);

/* The file of --layer, as text or as a picture. The caller destroys it, also after a failure. */
bool layer_load(struct layer *layer, const struct settings *settings, struct error *error);
void layer_destroy(struct layer *layer);

#endif
