/* Mazes that store four flags for each room, one for each of its sides. Programs differ in the
 * order of the sides, in whether a set flag is a wall, and in which way y runs. The meaning is the
 * one under which neighbours agree about the walls that they share, and the border is shut. */
#ifndef CLEW_TEXT_ROOMS_ROOM_WALLS_H
#define CLEW_TEXT_ROOMS_ROOM_WALLS_H

#include "text/legend/stated.h"

/* The flags of a room, where the file names its sides. */
enum {
    ROOM_NORTH = 1 << NORTH,
    ROOM_WEST = 1 << WEST,
    ROOM_SOUTH = 1 << SOUTH,
    ROOM_EAST = 1 << EAST,
    ROOM_ALL_SIDES = 15,
};

enum flag_sense { SENSE_UNKNOWN, SET_IS_WALL, SET_IS_OPEN };

struct room_walls {
    int columns, rows;
    uint8_t *flags;        /* At y * columns + x, with the file's own y. Four bits each. */
    bool sides_are_named;  /* The bits are ROOM_NORTH and so on. Otherwise any order is tried. */
    bool is_transposed;    /* The file has x for the row. */
    enum flag_sense sense; /* If the format fixes it. */
    struct stated stated;  /* With the file's own y too. */
};

/* Allocates the flags, all clear, if the size is within the limit. */
bool room_walls_create(struct room_walls *rooms, int64_t columns, int64_t rows, uint64_t max_cells,
                       struct error *error);

void room_walls_destroy(struct room_walls *rooms);

/* Whether neighbours agree under some meaning. These may be only a part of the rooms. */
bool room_walls_may_agree(const struct room_walls *rooms);

/* Whether some meaning fits so well that these cannot be other numbers, such as costs or tiles. */
bool room_walls_are_evident(const struct room_walls *rooms);

/* Makes the maze, with its ends and a drawing in line art as its source text. Its points count
 * rooms from the top left. Where neighbours disagree there is a wall, and a warning. Fails if no
 * meaning fits. The caller destroys the maze, also after a failure. */
bool room_walls_read(struct room_walls *rooms, const struct hints *hints, struct maze *maze,
                     struct notes *notes, struct error *error);

static inline uint8_t *room_at(const struct room_walls *rooms, int x, int y)
{
    return rooms->flags + (size_t)y * (size_t)rooms->columns + (size_t)x;
}

static inline bool rooms_contain(const struct room_walls *rooms, struct point at)
{
    return rectangle_holds((struct rectangle){0, 0, rooms->columns, rooms->rows}, at);
}

#endif
