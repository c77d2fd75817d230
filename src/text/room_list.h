/* Mazes with a line for each room, and the binary files of micromouse contests. */
#ifndef CLEW_TEXT_ROOM_LIST_H
#define CLEW_TEXT_ROOM_LIST_H

#include "text/room_walls.h"
#include "text/text_lines.h"

/* A line has a position, and 0 or 1 for each side. Leaves the flags NULL for any other text. The
 * lines must not be blank. The caller destroys the rooms, also after a failure. */
bool room_list_find(struct block lines, const struct hints *hints, struct room_walls *rooms,
                    struct notes *notes, struct error *error);

/* A byte for each of 16x16 or 32x32 rooms, by columns from the bottom left. */
bool is_micromouse_file(struct bytes file);
bool micromouse_read(struct bytes file, const struct hints *hints, struct maze *maze,
                     struct notes *notes, struct error *error);

#endif
