/* Reading all the mazes of a page. */
#ifndef CLEW_RECOGNISE_PAGE_READING_H
#define CLEW_RECOGNISE_PAGE_READING_H

#include "recognise/area_reading.h"

/* In reading order. Starts zeroed. */
struct page_readings {
    struct area_reading *items;
    size_t count, capacity;
};

/* Gives a reading for each maze; or if there is none, the best reading that there is. Points in the
 * options choose the maze that they lie in. The caller destroys the readings, also after a failure.
 */
bool page_read(struct page_readings *readings, const struct page *page, struct error *error);
void page_readings_destroy(struct page_readings *readings);

/* The part of the page's `area` that is one maze's: its walls, and its share of the paper round
 * them. */
struct rectangle page_readings_area(const struct page_readings *readings, size_t index,
                                    struct rectangle area);

/* Destroys all but the first `count`. */
void page_readings_truncate(struct page_readings *readings, size_t count);

#endif
