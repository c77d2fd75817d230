/* A maze as four flags for each room. */
#ifndef CLEW_TEXT_ROOM_FLAGS_H
#define CLEW_TEXT_ROOM_FLAGS_H

#include "text/stated_ends.h"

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
    uint8_t *flags;          /* At y * columns + x, with the file's own y. Four bits each. */
    bool sides_are_named;    /* The bits are ROOM_NORTH and so on. Otherwise any order is tried. */
    enum flag_sense sense;   /* If the format fixes it. */
    struct stated_ends ends; /* With the file's own y too. */
};

#endif
