/* What the user said about a map. A reader obeys these, and guesses only the rest. */
#ifndef CLEW_GRID_HINTS_H
#define CLEW_GRID_HINTS_H

#include "grid/maze.h"
#include "grid/percent.h"

enum place_kind {
    PLACE_POINT, /* X,Y */
    PLACE_SPOT,  /* top-left, centre, ...: x and y count halves of the map, 0 to 2. */
    PLACE_KEY    /* A character or token of a text, or a colour of a picture. */
};

/* The argument of --from or --to. */
struct place {
    enum place_kind kind;
    struct point point;
    const char *text;         /* As typed. */
    unsigned percents;        /* Of a PLACE_POINT, until a reader knows the map's size. */
    struct coordinates exact; /* Of a PLACE_POINT, as typed. */
};

struct places {
    struct place *items;
    size_t count, capacity;
};

/* The argument of --cost. The price is a multiple of 1 / COST_SCALE, above 0. */
struct cost_option {
    const char *key; /* Not closed by a NUL. */
    size_t key_length;
    double cost;
};

/* What a rule of movement says of the cells that it names. The arrows are in the order of enum
 * direction. */
enum cell_rule {
    CELL_NORTH,
    CELL_WEST,
    CELL_SOUTH,
    CELL_EAST,
    CELL_VIA,
    CELL_TELEPORT,
    CELL_TARGET,
    CELL_STAIRS,
    CELL_KEY,
    CELL_DOOR
};

/* A character, a token, a colour or a part of a level. Its cells are floor, and are never guessed
 * to be an end. A key's name is followed by its door's. */
struct cell_name {
    enum cell_rule rule;
    const char *text; /* Not closed by a NUL. */
    size_t length;
};

struct cell_names {
    struct cell_name *items;
    size_t count, capacity;
};

static inline bool cell_name_is_arrow(const struct cell_name *name)
{
    return name->rule <= CELL_EAST;
}

enum treatment { AS_GUESSED, AS_MAZE, AS_MAP };

enum { NO_THRESHOLD = -1 };
enum { MAZE_DEFAULT = 0, MAZE_ALL = -1 };

struct hints {
    int maze;               /* Which of several, from 1; or MAZE_DEFAULT or MAZE_ALL. */
    struct typed_area crop; /* Has no width if there is none. */
    struct places from, to; /* Each, when not empty, replaces the map's own. */
    /* Whether it is an error to find none. Ends that are not needed are still taken from marks
     * and doors, but never guessed from less. */
    bool needs_start, needs_goal;

    const char *walls; /* Characters, or tokens or colours with commas between; or NULL. */
    bool invert;
    struct cost_option *costs; /* Fewer than TERRAIN_KINDS. */
    size_t cost_count;
    struct cell_names names; /* A reader gives their cells in the maze's `named`. */

    bool has_floors;
    int wall_reach; /* How far --clearance and --keep-away look, and so the gap between floors. */

    int dpi; /* For a PDF; or 0 for the default. */
    int threshold;
    enum treatment treatment;
    bool as_costs; /* Numbers and grey levels are costs, however few there are. */

    uint64_t max_cells;
    int threads;
};

static inline bool walls_given(const struct hints *hints)
{
    return hints->walls || hints->threshold != NO_THRESHOLD;
}

/* The position that a PLACE_SPOT names within an area. */
static inline struct point spot_within(struct point spot, struct rectangle area)
{
    return (struct point){area.x + spot.x * (area.width - 1) / 2,
                          area.y + spot.y * (area.height - 1) / 2};
}

static inline bool hints_have_rule(const struct hints *hints, enum cell_rule rule)
{
    for (size_t i = 0; i < hints->names.count; i++)
        if (hints->names.items[i].rule == rule)
            return true;
    return false;
}

#endif
