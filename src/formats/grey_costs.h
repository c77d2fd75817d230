/* A picture's grey levels as costs, for --as costs. */
#ifndef CLEW_FORMATS_GREY_COSTS_H
#define CLEW_FORMATS_GREY_COSTS_H

#include "formats/reader.h"

/* `levels` is the level of each pixel as the file stores it; or NULL for the luma, 0 to 255. */
bool grey_costs_read(const struct image *picture, const double *levels, const struct hints *hints,
                     struct reading *reading, struct error *error);

#endif
