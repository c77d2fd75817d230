/* The options for decoding a picture. */
#ifndef CLEW_IMAGE_DECODE_DECODING_H
#define CLEW_IMAGE_DECODE_DECODING_H

#include <stdint.h>
#include <stdio.h>

#include "base/bytes.h"
#include "base/file_set.h"

enum { MAX_PAGES = 10000 }; /* Ten times the thickest book of mazes. */

struct page_entry {
    double width, height; /* For a PDF, in inches. */
    size_t directory;     /* For a TIFF, the offset of the page's tags. */
};

/* Starts zeroed, and stays so for a format without pages. */
struct pages {
    struct page_entry *items;
    size_t count, capacity;
    FILE *copy; /* Of a PDF, for the converter to seek in. */
};

/* Fails beyond MAX_PAGES. */
bool pages_add(struct pages *pages, struct page_entry page, struct error *error);
void pages_destroy(struct pages *pages);

enum { DEFAULT_DPI = 150 }; /* A passage of 1 mm is then 6 pixels wide. */

struct decoding {
    uint64_t max_cells;
    /* Transparent pixels are laid over white. Unless this is set, they are laid over black instead
     * when the opaque pixels are all light, since white would hide them. */
    bool always_over_white;
    /* If not NULL, a grey PNG, PGM or TIFF whose levels do not run from 0 to 255 also leaves each
     * pixel's stored level here, in reading order. The caller frees them, also after a failure. */
    double **levels;
    const char *path; /* The file's name, to find the pictures that it links to; or NULL. */
    struct file_set
        *input_files;       /* Gets each linked picture, so that it is not overwritten; or NULL. */
    bool *has_transparency; /* Is set if any pixel is not opaque; or NULL. */

    const struct pages *pages; /* From image_list_pages(); or NULL for the first page. */
    size_t page;               /* From 0. */
    int dpi;                   /* For a PDF; or 0 for DEFAULT_DPI. */
};

#endif
