/* The rows and columns of rooms in a floor, whatever the style of their walls. */
#ifndef CLEW_RECOGNISE_ROOM_PITCH_H
#define CLEW_RECOGNISE_ROOM_PITCH_H

#include "recognise/tile_pitch.h"

/* Finds the columns of rooms in `box` if `way` is EAST, and the rows if it is SOUTH. The rooms'
 * boundaries lie midway between their passages. The count is 0 if there are none. */
bool room_axis_find(struct tile_axis *axis, const struct grid *floor, struct rectangle box, int way,
                    struct error *error);

#endif
