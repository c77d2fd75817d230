/* A file as the list of the mazes in it, whatever kind of file it is. Each maze is made only when
 * it is read, so a job holds one at a time. */
#ifndef CLEW_APP_DOCUMENT_H
#define CLEW_APP_DOCUMENT_H

#include "app/settings.h"
#include "base/bytes.h"
#include "recognise/recognise.h"
#include "text/text.h"

/* The mazes that a reader found. At most one of the readers is set; with --mask, neither. */
struct maze_list {
    struct recogniser *recogniser;
    struct text_mazes *text;
    size_t count;
};

/* Must stay where it is. */
struct document {
    const struct hints *hints;
    struct input input;   /* Kept only for text. */
    struct image picture; /* Empty for text. */
    struct image mask;    /* Empty unless --mask names a picture. */
    struct input mask_input;

    struct maze_list mazes;
    size_t first, count; /* The mazes that --maze chooses. */
};

/* One maze of a document. */
struct reading {
    struct maze source;    /* A cell or room per input unit, and the ends. */
    struct maze lattice;   /* The coarser grid that a person would see; or empty. */
    struct rectangle area; /* The part of the input that it was read from. */
    int number;            /* From 1; or 0 if the document has no other maze. */
    struct end_clues clues;
    struct notes notes;
};

/* Loads the map at `path`, or generates it, and lists its mazes. The caller destroys it, also
 * after a failure. */
bool document_load(struct document *document, const char *path, const struct settings *settings,
                   struct error *error);
void document_destroy(struct document *document);

/* Reads one of the chosen mazes, counted from 0. Each can be read once. The caller destroys the
 * reading, also after a failure, when it still has its number and its clues. */
bool document_read(const struct document *document, size_t index, struct reading *reading,
                   struct error *error);
void reading_destroy(struct reading *reading);

/* Makes a maze again, under other hints. The caller destroys it. */
bool document_reread(const struct document *document, const struct reading *reading,
                     struct hints hints, struct maze *maze, struct error *error);

/* The file of --layer, as text or as a picture. The caller destroys it, also after a failure. */
bool layer_load(struct layer *layer, const struct settings *settings, struct error *error);
void layer_destroy(struct layer *layer);

#endif
