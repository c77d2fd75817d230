/* Where the mazes are on a page, before any threshold. */
#ifndef CLEW_RECOGNISE_PAGE_LAYOUT_H
#define CLEW_RECOGNISE_PAGE_LAYOUT_H

#include "grid/grid.h"
#include "image/image.h"

enum { MAX_PAGE_AREAS = 64 };

struct page_layout {
    struct rectangle areas[MAX_PAGE_AREAS]; /* In reading order. */
    /* Each with the groups of edges that overlap it, which may be the rest of its maze. */
    struct rectangle with_rims[MAX_PAGE_AREAS];
    int count;
    /* The largest cluster of edges that are only near one another, as the walls of an open field
     * or of a loose drawing are. It has no width if there is none. */
    struct rectangle cluster;
};

/* Finds the bounding boxes of the large tangles of edges within `page`. Titles, windows, borders
 * and desks have none, or hollow ones. */
bool page_layout_find(struct page_layout *layout, const struct image *picture,
                      struct rectangle page, int threads, struct error *error);

#endif
