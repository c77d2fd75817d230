/* A level, and where a point that the user gave lies on it. level.h makes and changes levels. */
#ifndef CLEW_APP_SOLVE_LEVEL_PLACES_H
#define CLEW_APP_SOLVE_LEVEL_PLACES_H

#include "app/solve/document.h"

/* One maze of a document, made ready to be searched. Must stay where it is. A stage needs one of
 * three forms of it:
 *     reading.source   as it was read and edited. Points, names and drawings refer to it.
 *     untiled          less the clearance. It says whether a point is on the floor.
 *     maze             in tiles or rooms. It is searched, and nodes refer to it. */
struct level {
    const struct settings *settings;
    const struct document *document;
    struct reading reading;
    struct maze *untiled, *maze; /* Each may be the form before it. */
    struct maze cleared, tiled;  /* Only storage for those two. */
    struct rules rules;
    struct topology topology; /* Of `maze`. The rules point at it, unless the map is plain. */
    struct grid own_costs;    /* With --script and --keep-away: the source's costs without it. */

    /* Each end belongs to the node under it, and is never moved to an open one nearby. */
    bool ends_are_pinned;
};

/* Of the whole input, in its own units. */
static inline struct point level_size(const struct level *level)
{
    return (struct point){level->reading.source.width, level->reading.source.height};
}

/* What the user typed as a position or an area of the input, and a position as the user reads it.
 */
bool level_point(const struct level *level, struct coordinates typed, unsigned percents,
                 struct point *at, struct error *error);
bool level_area(const struct level *level, struct typed_area typed, struct rectangle *area,
                struct error *error);
struct point_text level_text(const struct level *level, struct point at);

/* If so, the error says that. `maze` is the source, which has the units. */
bool is_off_map(const struct maze *maze, struct point at, const char *role, struct error *error);

/* Checks that an area begins on the map, and cuts off what goes beyond the part that was read.
 * Nothing may be left. */
bool level_clip(const struct level *level, struct rectangle *area, struct error *error);

enum located {
    LOCATED_ON_FLOOR,
    LOCATED_OFF_MAP,
    LOCATED_ON_WALL,
    LOCATED_CUT_OFF, /* On floor, but with only wall tiles around it; or pinned, and blocked. */
    LOCATED_FAILED   /* There was no memory to find out. */
};

/* Finds the node for a position of the input. Unless it is on the floor, the error says why not,
 * with `role`, like "start", for the subject. On the map, `node` is set even so. */
enum located level_locate(const struct level *level, struct point at, const char *role,
                          struct point *node, struct error *error);

/* Which ends are accepted although they have no open node. */
struct end_rules {
    bool may_be_wall, may_be_cut_off;
    bool needs_all; /* If not, an end that the map itself marks may be left out. */
};

static inline bool end_rules_accept(struct end_rules rules, enum located located)
{
    if (located == LOCATED_ON_WALL)
        return rules.may_be_wall;
    if (located == LOCATED_CUT_OFF)
        return rules.may_be_cut_off;
    return located == LOCATED_ON_FLOOR;
}

/* Appends the open nodes of the ends to `nodes`. Fails if the rules reject an end that the user
 * gave, or reject any end and no node is left. Some nodes may have been appended even so. */
bool level_locate_ends(const struct level *level, const struct ends *ends, const char *role,
                       struct end_rules rules, struct points *nodes, struct error *error);

#endif
