/* What lies under a coloured mark. */
#ifndef CLEW_RECOGNISE_CLEAR_MARKS_H
#define CLEW_RECOGNISE_CLEAR_MARKS_H

#include "recognise/picture_info.h"
#include "recognise/wall_mask.h"

/* Makes floor of the marks, so that they are not taken for walls. */
void marks_clear(const struct picture_info *info, struct grid *floor, bool light_walls);

/* The same, but keeps a wall that runs under a mark wider than a passage. */
void marks_clear_between_walls(const struct picture_info *info, const struct wall_mask *walls,
                               struct grid *floor, bool light_walls);

#endif
