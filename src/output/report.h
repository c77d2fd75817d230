/* What is said about one map: a scene, and an answer for each route that was asked for. */
#ifndef CLEW_OUTPUT_REPORT_H
#define CLEW_OUTPUT_REPORT_H

#include <stdio.h>

#include "base/notes.h"
#include "base/print.h"
#include "grid/input/layer.h"
#include "grid/route.h"
#include "output/scene.h"

enum { LEVEL_NAME_SIZE = 80 };

struct maze_name {
    const char *file; /* NULL if it is about no file. */
    int maze;         /* From 1; or 0 for the whole file. */
    int page;         /* From 1; or 0 if the format has no pages. */
    bool is_only_page;
    char level[LEVEL_NAME_SIZE]; /* The name of that page; or empty. */
};

static inline struct maze_name whole_file(const char *file)
{
    return (struct maze_name){.file = file};
}

/* Like "book.pdf, page 3, maze 2" or "world.ldtk, page 2 (Cave)". */
static inline void print_maze_name(FILE *out, struct maze_name name)
{
    print_plain(out, name.file);
    if (name.page > 0 && !name.is_only_page)
        fprintf(out, ", page %d", name.page);
    if (*name.level && !name.is_only_page) {
        fputs(" (", out);
        print_plain(out, name.level);
        fputc(')', out);
    }
    if (name.maze > 0)
        fprintf(out, ", maze %d", name.maze);
}

/* By enum jump. */
extern const char *const JUMP_NAMES[];

/* Which way the step to node `index` goes: -1, 0 or 1 along each axis. A teleport goes no way. */
struct point step_heading(const struct route *route, size_t index);

enum status {
    STATUS_SOLVED,
    STATUS_PARTIAL,
    STATUS_NO_PATH,
    STATUS_ERROR,
    STATUS_SKIPPED,
    STATUS_COUNT
};
extern const char *const STATUS_NAMES[STATUS_COUNT];

struct answer {
    enum status status;
    struct end start, goal;    /* The goal that was reached, or else the first. */
    const struct route *route; /* One of the scene's, and found; or NULL. */
    char *message;             /* For all but STATUS_SOLVED. */
    enum miss miss; /* With no route: whether a target is to blame, which is then `goal`. */
    struct route_count count; /* For that view. */
};

struct report {
    struct maze_name name;
    bool is_one_of_several; /* Other mazes of the file share the output. */
    bool is_private;        /* Its picture must not appear in a report. */
    bool continues;         /* One of them has been written already. */
    struct scene scene;
    const struct answer *answers;
    size_t answer_count;
    const struct maze_stats *stats; /* Of the only answer; or NULL. */
    int moves;
    const struct notes *notes;
    const struct layer *layer; /* Or NULL. */
    const char *output;        /* The file that the view went to, or NULL. */
};

/* A route as points of the input, one per node. */
struct path {
    struct point *points;
    size_t count;
};

/* A floor position of the input for a node: the middle of its cell, or near it. */
struct point node_position(const struct scene *scene, struct point node);

/* The position of a route's node at one of its ends: the end's own, if that lies in the cell. */
struct point end_position(const struct scene *scene, struct end end, struct point node);

/* Where an answer's route begins and stops. Without a route, its start and its goal. */
struct point answer_from(const struct scene *scene, const struct answer *answer);
struct point answer_to(const struct scene *scene, const struct answer *answer);

/* The answer must have a route. The caller frees the points. */
bool path_of(const struct scene *scene, const struct answer *answer, struct path *path,
             struct error *error);

/* The zone at a position of the input. The layer is stretched over the map. */
uint32_t zone_at(const struct layer *layer, const struct maze *maze, struct point at);
/* A zone with no name is written into `colour`. */
const char *zone_name(const struct layer *layer, uint32_t zone, char colour[ZONE_NAME_SIZE]);

/* Called for the zone at the start, and wherever the route enters another. On a smoothed route,
 * `step` is the number of the leg, from 1. */
typedef void event_writer(FILE *out, size_t step, struct point_text at, const char *zone);
bool events_write(FILE *out, const struct report *report, const struct answer *answer,
                  event_writer *writer, struct error *error);

#endif
