/* Holding a reading against the pixels: its walls should account for the picture's edges. */
#ifndef CLEW_RECOGNISE_EDGES_H
#define CLEW_RECOGNISE_EDGES_H

#include "recognise/reading.h"

/* The share of the contrast within a reading's outline that lies in its largest region, marks
 * apart. A reading that has missed the true walls has most of it there. */
double edges_in_floor(const struct reading *reading, const struct subject *subject);

#endif
