#include "app/explain.h"

#include "base/capture.h"
#include "search/survey.h"

/* Ends that are not both on the floor of `maze` are not connected, and have regions of no size. */
static bool survey(const struct maze *maze, const struct answer *answer, struct gap *gap,
                   struct error *error)
{
    struct point a = maze_node_at(maze, answer->start.at), b = maze_node_at(maze, answer->goal.at);
    *gap = (struct gap){0};
    return !grid_open(&maze->grid, a.x, a.y) || !grid_open(&maze->grid, b.x, b.y) ||
           search_gap(&maze->grid, a, b, gap, error);
}

static bool connects_at_own_threshold(const struct level *level, const struct answer *answer)
{
    struct hints hints = level->settings->hints;
    if (hints.threshold == NO_THRESHOLD || level->settings->edits.count > 0)
        return false;
    hints.threshold = NO_THRESHOLD;
    struct maze maze;
    struct gap gap = {0};
    struct error ignored; /* A picture that cannot be read the other way is simply not to blame. */
    bool ok = document_reread(&level->document, &hints, &maze, &ignored) &&
              survey(&maze, answer, &gap, &ignored);
    maze_destroy(&maze);
    return ok && gap.connected;
}

static void describe_gap(const struct level *level, const struct gap *gap, struct error *cause)
{
    const struct document *document = &level->document;
    const struct maze *source = &document->source;
    const char *unit = document->picture.pixels ? "pixels"
                       : source->grid.step == 2 ? "rooms"
                                                : "cells";
    struct point a = maze_position(source, gap->closest[0]);
    struct point b = maze_position(source, gap->closest[1]);
    error_set(cause,
              "they are in separate regions of %zu and %zu %s, which come closest at %d,%d and "
              "%d,%d; %s",
              gap->sizes[0], gap->sizes[1], unit, a.x, a.y, b.x, b.y,
              document->picture.pixels ? "`--print grid -o walls.png` shows what was taken for wall"
                                       : "`--print regions` shows them");
}

static bool find_cause(const struct level *level, const struct answer *answer, struct error *cause,
                       struct error *error)
{
    const struct maze *source = &level->document.source;
    struct gap gap, cleared = {.connected = true}, tiled = {.connected = true};
    if (!survey(source, answer, &gap, error) ||
        (level->fine != source && !survey(level->fine, answer, &cleared, error)) ||
        (level->maze != level->fine && !survey(level->maze, answer, &tiled, error)))
        return false;
    if (!gap.connected && connects_at_own_threshold(level, answer))
        error_set(cause, "--threshold %d closes the way; drop it",
                  level->settings->hints.threshold);
    else if (!gap.connected && gap.sizes[0] == 0)
        error_set(cause, "an end is on a wall");
    else if (!gap.connected)
        describe_gap(level, &gap, cause);
    else if (!cleared.connected)
        error_set(cause, "every way is too narrow for --clearance %g", level->settings->clearance);
    else if (!tiled.connected)
        error_set(cause, "tile size %d closes the way; give a smaller --tile", level->maze->tile);
    else
        error_set(cause, "it would cost more than --range %g", level->rules.range);
    return true;
}

static char *describe_partial(const struct level *level, const struct answer *answer,
                              struct error *error)
{
    struct scene scene = level_scene(level);
    struct point from = answer->start.at, goal = answer->goal.at, to = answer_to(&scene, answer);
    return new_string(error, "the goal %d,%d is out of reach from %d,%d; the route stops at %d,%d",
                      goal.x, goal.y, from.x, from.y, to.x, to.y);
}

bool explain_answers(struct answers *answers, const struct level *level, struct error *error)
{
    bool looked_into = false;
    for (size_t i = 0; i < answers->count; i++) {
        struct answer *answer = &answers->items[i];
        struct point from = answer->start.at, to = answer->goal.at;
        struct error cause = {""};
        if (answer->status == STATUS_SOLVED || answer->message)
            continue;
        if (answer->status == STATUS_PARTIAL) {
            answer->message = describe_partial(level, answer, error);
        } else if (looked_into || find_cause(level, answer, &cause, error)) {
            answer->message = new_string(error, "no route from %d,%d to %d,%d%s%s", from.x, from.y,
                                         to.x, to.y, looked_into ? "" : ": ", cause.message);
            looked_into = true;
        }
        if (!answer->message)
            return false;
    }
    return true;
}
