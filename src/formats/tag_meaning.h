/* What the names and properties in a level usually mean. No editor prescribes them. */
#ifndef CLEW_FORMATS_TAG_MEANING_H
#define CLEW_FORMATS_TAG_MEANING_H

#include "formats/tile_map.h"
#include "grid/end_search.h"

/* From the weakest to the strongest. */
enum meaning {
    MEANS_NOTHING,
    MEANS_SCENERY,   /* "Trees": it may well block, but nothing says so. */
    MEANS_FLOOR,     /* "ladder" */
    MEANS_WALL,      /* "Walls": it blocks, unless it is only the picture of a wall. */
    MEANS_SOLID,     /* "Collision", collides = true, walkable = false */
    MEANS_NOT_SOLID, /* "NoCollision", collides = false */
    MEANS_WALKABLE,  /* "Walkable", walkable = true */
};

/* Properties count before names, and one that blocks counts before one that does not. */
enum meaning tags_meaning(const struct tag *tags);

/* How surely the tags name that end: "PlayerStart" more than "Spawn", and "EnemySpawn" not. */
enum end_rank { RANK_NONE, RANK_LIKELY, RANK_SURE };
enum end_rank tags_end_rank(const struct tag *tags, enum end_role role);

/* Whether a property is switched on. One with an empty value is: old maps mark tiles that way. */
bool value_is_true(const char *value);

/* The name that a tag gives: its own, or the value of a property like "type"; or NULL. */
const char *tag_as_name(const struct tag *tag);

#endif
