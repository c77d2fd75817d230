#include "app/solve/explain.h"

#include <stdlib.h>

#include "app/solve/movement.h"
#include "base/capture.h"
#include "grid/input/source_text.h"
#include "grid/sets/components.h"
#include "search/measure/blame.h"

/* A start, and all the goals that it could not reach. */
struct failed_route {
    const struct level *level;
    struct point start;
    struct ends goals;
    struct point goal; /* The one that the message is about. */
    struct gap *gap;   /* Filled in if walls are the cause. */
    bool is_target;    /* The goal is one to collect. */
};

/* The open node for a point. On the searched grid, that is the one that the search used. */
static bool find_node(const struct level *level, const struct maze *maze, struct point at,
                      struct point *node, bool *is_open, struct error *error)
{
    if (maze == level->maze) {
        enum located located = level_locate(level, at, "end", node, error);
        *is_open = located == LOCATED_ON_FLOOR;
        return located != LOCATED_FAILED;
    }
    *node = maze_node_at(maze, at);
    *is_open = grid_open(&maze->grid, node->x, node->y);
    return true;
}

/* Finds whether the start is connected to any goal in `maze`, and if so makes that the goal. */
static bool find_connected_goal(struct failed_route *route, const struct maze *maze, bool *found,
                                struct error *error)
{
    struct point node;
    struct grid region = {0};
    struct component component;
    bool is_open;
    *found = false;
    if (!find_node(route->level, maze, route->start, &node, &is_open, error))
        return false;
    if (!is_open)
        return true;
    bool ok = component_copy(&region, &maze->grid, node, &component, error);
    for (size_t i = 0; ok && !*found && i < route->goals.count; i++) {
        ok = find_node(route->level, maze, route->goals.items[i].at, &node, &is_open, error);
        *found = ok && is_open && grid_open(&region, node.x, node.y);
        if (*found)
            route->goal = route->goals.items[i].at;
    }
    grid_destroy(&region);
    return ok;
}

static bool connects_at_own_threshold(struct failed_route *route)
{
    const struct level *level = route->level;
    struct hints hints = level->settings->hints;
    if (hints.threshold == NO_THRESHOLD || level->settings->edits.count > 0 ||
        level->document->count > 1)
        return false;
    hints.threshold = NO_THRESHOLD;
    struct maze maze;
    struct error ignored; /* If the picture cannot be read that way, the threshold is no cause. */
    bool connected = false;
    bool ok = document_reread(level->document, &level->reading, hints, &maze, &ignored) &&
              find_connected_goal(route, &maze, &connected, &ignored);
    maze_destroy(&maze);
    return ok && connected;
}

static void describe_gap(const struct level *level, const struct gap *gap, struct error *cause)
{
    const struct document *document = level->document;
    const struct maze *source = &level->reading.source;
    const char *unit = source->grid.step == 2 ? "rooms" : "cells";
    if (document->picture)
        unit = "pixels";
    struct point a = maze_position(source, gap->closest[0]);
    struct point b = maze_position(source, gap->closest[1]);
    error_set(cause,
              "they are in separate regions of %zu and %zu %s, which come closest at %s and "
              "%s; %s",
              gap->sizes[0], gap->sizes[1], unit, level_text(level, a).text,
              level_text(level, b).text,
              document->picture ? "`--print grid -o walls.png` shows what was taken for wall"
                                : "`--print regions` shows them");
}

/* For a start that is connected to no goal in the map as it was read. */
static bool describe_walls(struct failed_route *route, struct error *cause, struct error *error)
{
    const struct maze *source = &route->level->reading.source;
    struct point start = maze_node_at(source, route->start);
    error_set(cause, "an end is on a wall");
    for (size_t i = 0; grid_open(&source->grid, start.x, start.y) && i < route->goals.count; i++) {
        struct point goal = maze_node_at(source, route->goals.items[i].at);
        if (!grid_open(&source->grid, goal.x, goal.y))
            continue;
        if (!search_gap(&source->grid, start, goal, route->gap, error))
            return false;
        route->goal = route->goals.items[i].at;
        describe_gap(route->level, route->gap, cause);
        break;
    }
    return true;
}

/* Undoes the stages from the search back to the input. The last one undone before a goal is
 * connected is the cause. */
static bool find_cause(struct failed_route *route, struct error *cause, struct error *error)
{
    const struct level *level = route->level;
    enum { SEARCHED, UNTILED, AS_READ, STAGES };
    const struct maze *stages[STAGES] = {level->maze, level->untiled, &level->reading.source};
    int stage = SEARCHED;
    for (; stage < STAGES; stage++) {
        bool connected = false, is_new = stage == SEARCHED || stages[stage] != stages[stage - 1];
        if (is_new && !find_connected_goal(route, stages[stage], &connected, error))
            return false;
        if (connected)
            break;
    }
    if (stage == SEARCHED)
        error_set(cause, "it would cost more than --range %g", level->rules.range);
    else if (stage == UNTILED)
        error_set(cause, "tile size %d closes the way; give a smaller --tile", level->maze->tile);
    else if (stage == AS_READ)
        error_set(cause, "every way is too narrow for --clearance %g", level->settings->clearance);
    else if (connects_at_own_threshold(route))
        error_set(cause, "--threshold %d closes the way; drop it",
                  level->settings->hints.threshold);
    else
        return describe_walls(route, cause, error);
    return true;
}

static struct point_text node_text(const struct level *level, struct point node)
{
    struct scene scene = level_scene(level);
    return level_text(level, node_position(&scene, node));
}

/* Leaves `cause` empty if only walls are between the start and the goal. */
static void describe_blame(const struct level *level, const struct blame *blame, bool is_target,
                           struct error *cause)
{
    const struct node_sets *waypoints = &level->topology.waypoints;
    struct error target = {"the goal"};
    if (is_target)
        error_set(&target, "it");
    bool is_waypoint = blame->waypoint < waypoints->count;
    if (is_waypoint)
        error_set(&target, "the waypoint %s",
                  node_text(level, waypoints->items[blame->waypoint].items[0]).text);
    if (blame->obstacle == OBSTACLE_DOOR) {
        const struct cell_name *key = movement_key_name(level, blame->key);
        error_set(cause, "the door at %s closes the way to %s, and its key '%.*s' is out of reach",
                  node_text(level, blame->node).text, target.message, (int)key->length, key->text);
    } else if (blame->obstacle == OBSTACLE_ONE_WAY) {
        error_set(cause, "the one-way cell at %s closes the way to %s",
                  node_text(level, blame->node).text, target.message);
    } else if (blame->obstacle == OBSTACLE_NONE) {
        error_set(cause, "it would cost more than --range %g", level->rules.range);
    } else if (is_waypoint || is_target || level->topology.floors.count > 1) {
        error_set(cause, "walls close the way to %s", target.message);
    }
}

static bool find_rule_to_blame(const struct failed_route *route, struct error *cause,
                               struct error *error)
{
    const struct level *level = route->level;
    struct end_rules lenient = {.may_be_wall = true, .may_be_cut_off = true};
    struct points goals = {0};
    struct point start;
    bool is_open;
    bool ok = find_node(level, level->maze, route->start, &start, &is_open, error) &&
              level_locate_ends(level, &route->goals, "goal", lenient, &goals, error);
    if (ok && route->goals.count == 0) /* A tour with no goal lacks only a waypoint. */
        ok = points_add(&goals, start, error);
    if (ok && is_open && goals.count > 0) {
        struct blame blame;
        struct topology topology = level->topology;
        struct rules rules = level->rules;
        rules.topology = &topology;
        if (route->is_target) { /* It may be collected before any waypoint. */
            topology.waypoints.count = 0;
            topology.kinds &= ~(1U << FEATURE_WAYPOINT);
        }
        ok = search_blame(&level->maze->grid, &rules, (struct nodes){&start, 1}, nodes_of(goals),
                          &blame, error);
        if (ok)
            describe_blame(level, &blame, route->is_target, cause);
    }
    free(goals.items);
    return ok;
}

/* The cause is looked for only if there is a `gap` to fill in. */
static char *describe_no_route(const struct level *level, struct answer *answer, struct gap *gap,
                               struct error *error)
{
    struct failed_route route = {level, answer->start.at, level->maze->goals, answer->goal.at, gap,
                                 false};
    bool with_cause = gap != NULL;
    struct error cause = {""};
    if (level->settings->queries)
        route.goals = (struct ends){&answer->goal, 1, 1};
    if (with_cause && level->rules.topology && !find_rule_to_blame(&route, &cause, error))
        return NULL;
    if (with_cause && !*cause.message && !find_cause(&route, &cause, error))
        return NULL;
    const struct source_text *text = level->reading.source.text;
    const char *guess = text && with_cause ? text->guessed_walls : "";
    struct point_text goal = level_text(level, route.goal);
    return new_string(error, "no route from %s to %s%s%s%s%s", level_text(level, route.start).text,
                      route.goals.count > 0 ? goal.text : "all the targets", with_cause ? ": " : "",
                      cause.message, *guess ? "; the walls were guessed as " : "", guess);
}

static char *describe_miss(const struct level *level, struct answer *answer, struct error *error)
{
    struct failed_route route = {level, answer->start.at, {&answer->goal, 1, 1}, .is_target = true};
    struct error cause = {"it is on a wall"};
    if (answer->miss == MISS_TRAP)
        error_set(&cause, "no way leads on from it to the end of the route");
    else if (answer->miss == MISS_RIVAL)
        error_set(&cause, "one-way cells leave no order that has the other targets too");
    else if (!find_rule_to_blame(&route, &cause, error))
        return NULL;
    return new_string(error, "no route from %s: the target at %s cannot be collected, since %s",
                      level_text(level, route.start).text, level_text(level, answer->goal.at).text,
                      cause.message);
}

static char *describe_partial(const struct level *level, const struct answer *answer,
                              struct error *error)
{
    struct scene scene = level_scene(level);
    struct point from = answer->start.at, goal = answer->goal.at, to = answer_to(&scene, answer);
    return new_string(error, "the goal %s is out of reach from %s; the route stops at %s",
                      level_text(level, goal).text, level_text(level, from).text,
                      level_text(level, to).text);
}

bool explain_answers(struct answers *answers, const struct level *level, struct error *error)
{
    bool needs_cause = true;
    for (size_t i = 0; i < answers->count; i++) {
        struct answer *answer = &answers->items[i];
        if (answer->status == STATUS_SOLVED || answer->message)
            continue;
        if (answer->status == STATUS_PARTIAL) {
            answer->message = describe_partial(level, answer, error);
        } else if (answer->miss != MISS_NONE) {
            answer->message = describe_miss(level, answer, error);
        } else {
            answer->message =
                describe_no_route(level, answer, needs_cause ? &answers->gap : NULL, error);
            needs_cause = false;
        }
        if (!answer->message)
            return false;
    }
    return true;
}
