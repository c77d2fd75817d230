/* Drawing rooms as line art, so that a maze that was stored as numbers can show its route. */
#ifndef CLEW_TEXT_ROOM_ART_H
#define CLEW_TEXT_ROOM_ART_H

#include "text/room_flags.h"

/* The last step of room_walls_read(). The flags are ROOM_NORTH and so on, set for a wall. */
bool room_art_read(const struct room_walls *walls, const struct hints *hints, struct maze *maze,
                   struct notes *notes, struct error *error);

#endif
