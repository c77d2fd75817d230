/* The pages of a PDF or a TIFF. They are listed once, so that each costs only its own decoding. */
#ifndef CLEW_IMAGE_PAGES_H
#define CLEW_IMAGE_PAGES_H

#include <stdio.h>

#include "base/bytes.h"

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

#endif
