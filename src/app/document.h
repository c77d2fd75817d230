/* A map as it was read, whatever kind of file it came from. */
#ifndef CLEW_APP_DOCUMENT_H
#define CLEW_APP_DOCUMENT_H

#include "app/settings.h"
#include "base/bytes.h"

struct document {
    struct input input;   /* Kept only for text. */
    struct image picture; /* Empty for text. */
    struct image mask;    /* Empty unless --mask names a picture. */
    struct input mask_input;

    struct maze source;  /* A cell or room per input unit, and the ends. */
    struct maze lattice; /* The coarser grid that a person would see; or empty. */
    struct notes notes;
};

/* Reads the map at `path`, or generates it. The caller destroys it, also after a failure. */
bool document_load(struct document *document, const char *path, const struct settings *settings,
                   struct error *error);
void document_destroy(struct document *document);

/* Makes another maze from what was loaded, under other hints. The caller destroys it. */
bool document_reread(const struct document *document, const struct hints *hints, struct maze *maze,
                     struct error *error);

/* The file of --layer, as text or as a picture. The caller destroys it, also after a failure. */
bool layer_load(struct layer *layer, const struct settings *settings, struct error *error);
void layer_destroy(struct layer *layer);

#endif
