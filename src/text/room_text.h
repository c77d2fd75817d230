/* The families of text that store walls per room: a digit or number of bits for each room, a line
 * for each room, and two matrices. */
#ifndef CLEW_TEXT_ROOM_TEXT_H
#define CLEW_TEXT_ROOM_TEXT_H

#include "text/room_walls.h"
#include "text/text_lines.h"

/* Leaves the flags NULL if the text is of none of them, which takes a look at only a few lines.
 * The caller destroys the rooms, also after a failure. */
bool room_text_find(const struct lines *lines, const struct hints *hints, struct room_walls *rooms,
                    struct notes *notes, struct error *error);

#endif
