/* What the user said about a map. A reader obeys these, and guesses only the rest. */
#ifndef CLEW_GRID_INPUT_HINTS_H
#define CLEW_GRID_INPUT_HINTS_H

#include "base/notes.h"
#include "grid/input/units.h"
#include "grid/maze.h"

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

enum end_role { START, GOAL };

/* "start" and "goal"; "--from" and "--to". */
extern const char *const END_NAMES[2], *const END_OPTIONS[2];

struct end_search {
    const struct hints *hints;
    struct ends *ends[2]; /* What has been found so far, by role. */
    struct notes *notes;
    int floor_height; /* If not 0, the ends are on floors that lie one below the other. */
};

/* Adds what it finds for each role that is still missing. `context` is the reader's own. */
typedef bool end_source(void *context, struct error *error);

/* Where a reader can find ends, from the most certain to the least. */
struct end_sources {
    end_source *given;   /* --from and --to. */
    end_source *marks;   /* Letters, dots, arrows. */
    end_source *doors;   /* Gaps in the outer wall. Not used with --as map. */
    end_source *guesses; /* Corners, a room at the centre. Not used with --as map. */
};

/* Asks the sources in that order. `given` and `marks` are always asked, and the others only while
 * an end is missing. A source may be NULL. A missing end is no error here. */
bool end_search_run(const struct end_search *search, const struct end_sources *sources,
                    void *context, struct error *error);

static inline bool end_is_missing(const struct end_search *search, enum end_role role)
{
    return search->ends[role]->count == 0;
}

static inline bool end_is_needed(const struct hints *hints, enum end_role role)
{
    return role == START ? hints->needs_start : hints->needs_goal;
}

static inline const struct places *end_places(const struct hints *hints, enum end_role role)
{
    return role == START ? &hints->from : &hints->to;
}

/* Notes that `what`, like "the door", was taken for an end that has just been added. */
void end_search_note(const struct end_search *search, enum end_role role, enum note_level level,
                     const char *what);

/* Fails if an end that is needed is missing. The message has `found`, like "found doors at 1,0",
 * and then `advice`, like "or mark them S and E". Either may be empty. */
bool end_search_check(const struct end_search *search, const char *found, const char *advice,
                      struct error *error);

#endif
