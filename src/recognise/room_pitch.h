/* The rows and columns of rooms in a floor, whatever the style of their walls. */
#ifndef CLEW_RECOGNISE_ROOM_PITCH_H
#define CLEW_RECOGNISE_ROOM_PITCH_H

#include "recognise/tile_pitch.h"

/* The boundaries of the rooms lie midway between their passages. A count is 0 if there are none. */
struct room_lattice {
    struct tile_axis across, down;
};

/* Where passages and the gaps between them are equally wide, the edges repeat twice in a room.
 * Where the pitch ends in half a pixel, they may repeat only after two. */
enum { ROOM_LATTICES = 3 };

/* Finds the square rooms in `box` at the pitch of the edges, at twice that, and at half. */
bool room_lattices_find(struct room_lattice lattices[ROOM_LATTICES], const struct grid *floor,
                        struct rectangle box, struct error *error);

#endif
