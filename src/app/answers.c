#include "app/answers.h"

#include "app/smoothing.h"
#include "base/capture.h"
#include "base/memory.h"
#include "search/queries.h"

static bool create(struct answers *answers, size_t count, struct error *error)
{
    /* An answer may get a second route: to the nearest place that it can reach. */
    if (!(answers->items = allocate(count, sizeof *answers->items, error)) ||
        !(answers->routes = allocate(2 * count, sizeof *answers->routes, error)))
        return false;
    answers->count = count;
    return true;
}

/* An end that these rules reject is the user's mistake, rather than a place with no route. */
static struct end_rules rules_for(const struct level *level, bool is_goal)
{
    return (struct end_rules){.may_be_wall = is_goal && level->settings->nearest != NEAREST_OFF,
                              .may_be_cut_off = true};
}

/* Finds the node of one of an answer's ends. A mistake becomes the answer's error. */
static bool locate(const struct level *level, struct answer *answer, bool is_goal,
                   struct point *node, bool *firm, struct error *error)
{
    struct point at = is_goal ? answer->goal.at : answer->start.at;
    enum located located = level_locate(level, at, is_goal ? "goal" : "start", node, error);
    *firm = located == LOCATED_ON_FLOOR;
    if (located == LOCATED_FAILED)
        return false;
    if (end_rules_accept(rules_for(level, is_goal), located) || answer->message)
        return true;
    struct error cause = *error;
    answer->status = STATUS_ERROR;
    return (answer->message = new_string(error, "%s", cause.message)) != NULL;
}

/* Gives the answer the next route, to be filled in. */
static struct route *claim_route(struct answers *answers, struct answer *answer)
{
    struct route *route = &answers->routes[answers->route_count++];
    answer->route = route;
    return route;
}

static bool wants_only_measures(const struct level *level)
{
    const struct settings *settings = level->settings;
    return (settings->view == VIEW_STEPS || settings->view == VIEW_COST) && !settings->smooth &&
           !settings->layer && (!settings->json || maze_cost_is_length(level->maze));
}

static bool route_queries(struct answers *answers, const struct level *level, struct error *error)
{
    const struct grid *grid = &level->maze->grid;
    if (wants_only_measures(level))
        return search_measure(grid, &level->rules, answers->routes, answers->route_count, error);
    struct router *router = router_create(grid, &level->rules, error);
    bool ok = router != NULL;
    for (struct route *route = answers->routes;
         ok && route < answers->routes + answers->route_count; route++)
        ok = router_find(router, route->from, route->to, route, error);
    router_destroy(router);
    return ok;
}

static bool answer_queries(struct answers *answers, const struct level *level,
                           const struct queries *queries, struct error *error)
{
    if (!create(answers, queries->count, error))
        return false;
    for (size_t i = 0; i < queries->count; i++) {
        struct answer *answer = &answers->items[i];
        *answer = (struct answer){.status = STATUS_NO_PATH,
                                  .start = {.at = queries->items[i].from, .given = true},
                                  .goal = {.at = queries->items[i].to, .given = true}};
        struct route route = {0};
        bool from_firm, to_firm;
        if (!locate(level, answer, false, &route.from, &from_firm, error) ||
            !locate(level, answer, true, &route.to, &to_firm, error))
            return false;
        if (from_firm && to_firm)
            *claim_route(answers, answer) = route;
    }
    return route_queries(answers, level, error);
}

static bool locate_starts(struct answers *answers, const struct level *level, struct error *error)
{
    const struct maze *maze = level->maze;
    for (size_t i = 0; i < maze->starts.count; i++) {
        struct answer *answer = &answers->items[maze->one_start ? 0 : i];
        if (!answer->route) {
            free(answer->message);
            *answer = (struct answer){.status = STATUS_NO_PATH,
                                      .start = maze->starts.items[i],
                                      .goal = maze->goals.items[0]};
        }
        struct answer spare = {.start = maze->starts.items[i]};
        struct point node;
        bool firm, ok = locate(level, answer->route ? &spare : answer, false, &node, &firm, error);
        free(spare.message);
        if (!ok || (firm && !points_add(&answers->starts, node, error)))
            return false;
        if (firm && !answer->route)
            claim_route(answers, answer)->from = node;
    }
    return true;
}

static bool share_one_field(struct answers *answers, const struct level *level, struct error *error)
{
    struct field field = {0};
    bool ok = search_field(&level->maze->grid, &level->rules, nodes_of(answers->goals), false,
                           &field, error) &&
              search_trace(&field, nodes_of(answers->starts), answers->routes, error);
    field_destroy(&field);
    return ok;
}

static bool route_starts(struct answers *answers, const struct level *level, struct error *error)
{
    const struct grid *grid = &level->maze->grid;
    struct grid *explored = level->settings->view == VIEW_EXPLORED ? &answers->explored : NULL;
    struct nodes goals = nodes_of(answers->goals);
    if (answers->route_count == 0 || goals.count == 0)
        return !explored || grid_create_like(explored, grid, error);
    if (answers->route_count == 1)
        return search_route(grid, &level->rules, nodes_of(answers->starts), goals, answers->routes,
                            explored, error);
    size_t alone = level->rules.algorithm == ALGORITHM_ASTAR ? answers->route_count : !!explored;
    for (size_t i = 0; i < alone; i++) {
        struct nodes start = {&answers->starts.items[i], 1};
        if (!search_route(grid, &level->rules, start, goals, &answers->routes[i],
                          i == 0 ? explored : NULL, error))
            return false;
    }
    if (alone == answers->route_count)
        return true;
    route_destroy(answers->routes);
    return share_one_field(answers, level, error);
}

/* The end that a node stands for. The search keeps no record of that. */
static struct end end_at(const struct level *level, const struct ends *ends, struct point node)
{
    const struct end *best = ends->items;
    int least = INT32_MAX;
    for (const struct end *end = best; least > 0 && end != END_OF(ends->items, ends->count);
         end++) {
        struct point own = maze_node_at(level->maze, end->at);
        int distance = abs(own.x - node.x) + abs(own.y - node.y);
        if (distance < least) {
            least = distance;
            best = end;
        }
    }
    return *best;
}

static void settle(struct answers *answers, const struct level *level, bool own_ends)
{
    const struct maze *maze = level->maze;
    for (struct answer *answer = answers->items; answer != END_OF(answers->items, answers->count);
         answer++) {
        if (!answer->route || !answer->route->found) {
            answer->route = NULL;
            continue;
        }
        answer->status = STATUS_SOLVED;
        answers->solved++;
        if (own_ends)
            answer->goal = end_at(level, &maze->goals, answer->route->to);
        if (own_ends && maze->one_start)
            answer->start = end_at(level, &maze->starts, answer->route->from);
    }
}

static bool answer_starts(struct answers *answers, const struct level *level, struct error *error)
{
    const struct maze *maze = level->maze;
    return create(answers, maze->one_start ? 1 : maze->starts.count, error) &&
           level_locate_ends(level, &maze->goals, "goal", rules_for(level, true), &answers->goals,
                             error) &&
           locate_starts(answers, level, error) && route_starts(answers, level, error);
}

bool answers_find(struct answers *answers, const struct level *level, const struct queries *queries,
                  struct error *error)
{
    *answers = (struct answers){0};
    bool ok = queries->count > 0 ? answer_queries(answers, level, queries, error)
                                 : answer_starts(answers, level, error);
    if (ok)
        settle(answers, level, queries->count == 0);
    return ok;
}

/* Routes the answers from `first` up to `end` that have no route, all towards the same goals. */
static bool go_nearest(struct answers *answers, const struct level *level, struct answer *first,
                       const struct answer *end, const struct ends *goals, struct error *error)
{
    struct points starts = {.items = allocate((size_t)(end - first), sizeof(struct point), error)};
    struct points targets = {.items = allocate(goals->count, sizeof(struct point), error)};
    struct route *routes = answers->routes + answers->route_count;
    bool ok = starts.items && targets.items;
    for (; ok && targets.count < goals->count; targets.count++)
        targets.items[targets.count] = maze_node_at(level->maze, goals->items[targets.count].at);
    for (struct answer *answer = first; ok && answer < end; answer++) {
        bool firm = false;
        if (answer->status == STATUS_NO_PATH)
            ok = locate(level, answer, false, &starts.items[starts.count], &firm, error);
        if (firm) {
            starts.count++;
            answer->status = STATUS_PARTIAL;
            claim_route(answers, answer);
        }
    }
    ok = ok && search_nearest(&level->maze->grid, &level->rules, level->settings->nearest,
                              nodes_of(starts), nodes_of(targets), routes, error);
    for (struct answer *answer = first; ok && answer < end; answer++)
        if (answer->status == STATUS_PARTIAL)
            answer->goal = end_at(level, goals, answer->route->to);
    free(starts.items);
    free(targets.items);
    return ok;
}

static bool add_nearest(struct answers *answers, const struct level *level, struct error *error)
{
    struct answer *first = answers->items, *end = END_OF(first, answers->count);
    if (!level->settings->queries)
        return go_nearest(answers, level, first, end, &level->maze->goals, error);
    for (struct answer *answer = first; answer < end; answer++) {
        struct ends goal = {&answer->goal, 1, 1};
        if (answer->status == STATUS_NO_PATH &&
            !go_nearest(answers, level, answer, answer + 1, &goal, error))
            return false;
    }
    return true;
}

static bool smooth(struct answers *answers, const struct level *level, struct error *error)
{
    answers->smoothed = allocate(answers->route_count, sizeof *answers->smoothed, error);
    if (!answers->smoothed ||
        !level_smooth(level, answers->routes, answers->route_count, answers->smoothed, error))
        return false;
    for (size_t i = 0; i < answers->count; i++) {
        struct answer *answer = &answers->items[i];
        if (answer->route)
            answer->route = &answers->smoothed[answer->route - answers->routes];
    }
    return true;
}

bool answers_refine(struct answers *answers, const struct level *level, struct error *error)
{
    const struct settings *settings = level->settings;
    return (settings->nearest == NEAREST_OFF || add_nearest(answers, level, error)) &&
           (!settings->smooth || smooth(answers, level, error));
}

void answers_destroy(struct answers *answers)
{
    for (size_t i = 0; i < answers->count; i++)
        free(answers->items[i].message);
    for (size_t i = 0; i < answers->route_count; i++) {
        route_destroy(&answers->routes[i]);
        if (answers->smoothed)
            route_destroy(&answers->smoothed[i]);
    }
    free(answers->items);
    free(answers->routes);
    free(answers->smoothed);
    free(answers->starts.items);
    free(answers->goals.items);
    grid_destroy(&answers->explored);
    *answers = (struct answers){0};
}
