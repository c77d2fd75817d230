/* Everything that a view may show. */
#ifndef CLEW_OUTPUT_SCENE_H
#define CLEW_OUTPUT_SCENE_H

#include "grid/field.h"
#include "grid/maze.h"
#include "grid/route.h"
#include "grid/sets/vector.h"
#include "grid/topology.h"
#include "image/image.h"

enum view {
    VIEW_ROUTE,
    VIEW_STEPS,
    VIEW_COST,
    VIEW_PATH,
    VIEW_DIRECTIONS,
    VIEW_FIELD,
    VIEW_FLOW,
    VIEW_ORDER,
    VIEW_GRID,
    VIEW_REGIONS,
    VIEW_CHOKES,
    VIEW_EXPLORED,
    VIEW_STATS,
    VIEW_COUNT,
    VIEW_TIES,
    ALL_VIEWS
};

struct tracing;

/* How a route is drawn. */
struct pen {
    bool has_colour;
    uint32_t colour;
    double width; /* In pixels of the output; or 0 for what suits. */
};

/* The page that a scene is printed on. */
struct paper {
    struct vector size; /* In inches. */
    bool has_margin;    /* Otherwise the picture is the page. */
    int number;         /* From 1 for a generated maze, which also gets its seed and arrows. */
    uint64_t seed;
};

struct scene {
    enum view view;
    bool is_generated; /* With thin walls. The view `grid` is then the puzzle as it was made. */
    const struct maze *maze;     /* As searched, with the ends. Nodes below are of its grid. */
    const struct maze *source;   /* As read, before any tiles or clearance. May be `maze`. */
    const struct image *picture; /* What to draw on, in the input's units. NULL for text. */

    const struct wall_lines *walls; /* All that the picture shows, if it was generated; or NULL. */

    const struct topology *topology; /* Of `maze`; or NULL. */

    const struct route *routes; /* Some may not be found, or stop short of a goal. */
    size_t route_count;
    bool has_queries; /* Each route has its own ends, and the maze's are not used. */
    bool smoothed;    /* The routes are waypoints, to be joined by straight lines. */

    const struct gap *gap; /* In the source, if walls part a start from its goal; or NULL. */

    /* For field, flow, order and regions; and for an animated route, the flood from the start. */
    const struct field *field;
    const struct grid *marked;    /* For chokes, explored and ties. */
    const struct point *labelled; /* Positions whose coordinates a picture shows. */
    size_t labelled_count;
    /* If not NULL, it is drawn in place of the routes, the ends and the labels. */
    const struct tracing *tracing;

    struct pen pen;
    struct paper paper;
    bool shows_costs; /* The picture is only a table of costs, which is drawn like any other. */
    int scale;        /* Output pixels per input unit, or 0 for what suits. */
    bool colour;      /* Text may have terminal colours. */
    int threads;
    uint64_t max_cells; /* No picture is made larger. */
};

static inline bool scene_is_puzzle(const struct scene *scene)
{
    return scene->is_generated && scene->view == VIEW_GRID;
}

/* The picture to draw on; or NULL if the walls are drawn plain. */
static inline const struct image *scene_backdrop(const struct scene *scene)
{
    bool shows_walls = scene->view == VIEW_GRID && !scene->is_generated;
    return shows_walls || scene->shows_costs ? NULL : scene->picture;
}

static inline bool scene_has_features(const struct scene *scene)
{
    return scene->topology && (scene->topology->kinds || scene->topology->floors.count > 1);
}

static inline bool scene_cost_is_length(const struct scene *scene)
{
    return !scene->topology && maze_cost_is_length(scene->maze);
}

/* A position of the input as X,Y in the user's units. */
static inline struct point_text scene_text(const struct scene *scene, struct point at)
{
    return units_text(&scene->source->units, at);
}

static inline struct floors scene_floors(const struct scene *scene)
{
    return scene->source->units.floors;
}

#endif
