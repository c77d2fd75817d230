/* What words usually mean in a map: in the cells of a table, the keys of JSON, the lines round a
 * maze, and the names in a level. Case does not matter, and a name may have several words, like
 * isSolid, is_solid or "Solid 2". */
#ifndef CLEW_TEXT_LEGEND_VOCABULARY_H
#define CLEW_TEXT_LEGEND_VOCABULARY_H

#include <stdbool.h>

#include "grid/input/hints.h"

/* From the weakest to the strongest. */
enum meaning {
    MEANS_NOTHING,
    MEANS_SCENERY,   /* "Trees": it may well block, but nothing says so. */
    MEANS_FLOOR,     /* "ladder" */
    MEANS_WALL,      /* "Walls": it blocks, unless it is only the picture of a wall. */
    MEANS_SOLID,     /* "Collision" */
    MEANS_NOT_SOLID, /* "NoCollision" */
    MEANS_WALKABLE,  /* "Walkable" */
};

enum meaning name_meaning(const char *name);

static inline bool meaning_blocks(enum meaning meaning)
{
    return meaning == MEANS_WALL || meaning == MEANS_SOLID;
}

/* How surely a name is that of an end: "PlayerStart" more than "Spawn", that more than "from", and
 * "EnemySpawn" not at all. */
enum end_rank { RANK_NONE, RANK_WEAK, RANK_LIKELY, RANK_SURE };
enum end_rank name_end_rank(const char *name, enum end_role role);

enum { CELL_SCENERY = '?' };

/* What a word says of the cell that it is written in: '#', '.', 'S' or 'E' as in a plain grid;
 * CELL_SCENERY for ground that may or may not block; or 0 for any other word. */
char name_as_cell(const char *name);

/* The same for some bytes of a line. */
char word_as_cell(const uint8_t *letters, int count);

enum topic {
    TOPIC_COST, /* "weights" */
    TOPIC_RULE, /* "portals", "allowDiagonal" */
    TOPIC_KEY,
    TOPIC_DOOR,
    TOPIC_RESULT, /* "solution", "visited": what a program made of the maze. */
    TOPIC_EXTRA,  /* "coins", "colour": what does not change the way. */
    TOPIC_ACROSS, /* "x", "col" */
    TOPIC_DOWN,   /* "y", "row" */
};

/* Whether any word of the name is about that. */
bool name_is_about(const char *name, enum topic topic);

/* The direction that a name like "north", "L" or "wallUp" has in it; or -1. */
int name_side(const char *name);

/* Whether it speaks of walls, ground, costs or rules of movement. */
bool name_affects_route(const char *name);

#endif
