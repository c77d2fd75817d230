/* The families of text that store walls per room: a digit or number of bits for each room, a line
 * for each room, and two matrices. */
#ifndef CLEW_TEXT_ROOMS_ROOM_TEXT_H
#define CLEW_TEXT_ROOMS_ROOM_TEXT_H

#include "text/find/text_lines.h"
#include "text/rooms/room_walls.h"

/* A byte for each of 16x16 or 32x32 rooms, by columns from the bottom left. */
bool is_micromouse_file(struct bytes file);
bool micromouse_read(struct bytes file, const struct hints *hints, struct maze *maze,
                     struct notes *notes, struct error *error);

/* Leaves the flags NULL if the text is of none of them, which takes a look at only a few lines.
 * The caller destroys the rooms, also after a failure. */
bool room_text_find(const struct lines *lines, const struct hints *hints, struct room_walls *rooms,
                    struct notes *notes, struct error *error);

#endif
