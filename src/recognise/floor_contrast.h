/* Checking a candidate's walls against the pixels: they should account for the picture's edges. */
#ifndef CLEW_RECOGNISE_FLOOR_CONTRAST_H
#define CLEW_RECOGNISE_FLOOR_CONTRAST_H

#include "recognise/candidate.h"

/* The share of the contrast within a candidate's box that lies in its largest region, marks and
 * glyphs apart, or deep within its ink. A candidate that has missed the true walls has most of it
 * there. */
double floor_contrast(const struct candidate *candidate, const struct picture_info *info);

#endif
