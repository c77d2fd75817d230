#include "app/answers.h"

#include "base/capture.h"
#include "base/memory.h"
#include "search/queries.h"
#include "search/smooth.h"

static bool create(struct answers *answers, size_t count, size_t starts, size_t goals,
                   struct error *error)
{
    /* An answer may get a second route: to the nearest place that it can reach. */
    if (!(answers->items = allocate(count, sizeof *answers->items, error)) ||
        !(answers->routes = allocate(2 * count, sizeof *answers->routes, error)) ||
        !(answers->starts.items = allocate(starts, sizeof(struct point), error)) ||
        !(answers->goals.items = allocate(goals, sizeof(struct point), error)))
        return false;
    answers->count = count;
    return true;
}

/* Whether an end with this located is the user's mistake, rather than a place with no route. */
static bool is_mistake(const struct level *level, enum located located, bool is_goal)
{
    bool may_be_wall = is_goal && level->settings->nearest != NEAREST_OFF;
    return located == LOCATED_OFF_MAP || (located == LOCATED_ON_WALL && !may_be_wall);
}

/* Finds the node of one of an answer's ends. A mistake becomes the answer's error. */
static bool locate(const struct level *level, struct answer *answer, bool is_goal,
                   struct point *node, bool *firm, struct error *error)
{
    struct point at = is_goal ? answer->goal.at : answer->start.at;
    enum located located = level_locate(level, at, is_goal ? "goal" : "start", node, error);
    *firm = located == LOCATED_ON_FLOOR;
    if (!is_mistake(level, located, is_goal) || answer->message)
        return located != LOCATED_FAILED;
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
    if (!create(answers, queries->count, 0, 0, error))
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

static bool locate_goals(struct answers *answers, const struct level *level, struct error *error)
{
    const struct ends *goals = &level->maze->goals;
    bool mistaken = false;
    for (const struct end *goal = goals->items; goal != END_OF(goals->items, goals->count);
         goal++) {
        struct point *node = &answers->goals.items[answers->goals.count];
        struct error cause;
        enum located located = level_locate(level, goal->at, "goal", node, &cause);
        answers->goals.count += located == LOCATED_ON_FLOOR;
        if (located == LOCATED_FAILED || is_mistake(level, located, true)) {
            *error = cause;
            mistaken = true;
            /* One of the map's own goals may be built over, as long as another is left. */
            if (goal->given || located == LOCATED_FAILED)
                return false;
        }
    }
    return !mistaken || answers->goals.count > 0;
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
        struct point *node = &answers->starts.items[answers->starts.count];
        bool firm, ok = locate(level, answer->route ? &spare : answer, false, node, &firm, error);
        free(spare.message);
        if (!ok)
            return false;
        answers->starts.count += firm;
        if (firm && !answer->route)
            claim_route(answers, answer)->from = *node;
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
        answer->walk = answer->route;
        answers->solved++;
        if (own_ends)
            answer->goal = end_at(level, &maze->goals, answer->route->to);
        if (own_ends && maze->one_start)
            answer->start = end_at(level, &maze->starts, answer->route->from);
    }
}

bool answers_find(struct answers *answers, const struct level *level, const struct queries *queries,
                  struct error *error)
{
    const struct maze *maze = level->maze;
    size_t starts = maze->starts.count;
    *answers = (struct answers){0};
    if (queries->count > 0) {
        if (!answer_queries(answers, level, queries, error))
            return false;
    } else if (!create(answers, maze->one_start ? 1 : starts, starts, maze->goals.count, error) ||
               !locate_goals(answers, level, error) || !locate_starts(answers, level, error) ||
               !route_starts(answers, level, error)) {
        return false;
    }
    settle(answers, level, queries->count == 0);
    return true;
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
            answer->walk = claim_route(answers, answer);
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

static bool straighten(struct answers *answers, const struct level *level, struct error *error)
{
    answers->smoothed = allocate(answers->route_count, sizeof *answers->smoothed, error);
    bool ok = answers->smoothed != NULL;
    for (size_t i = 0; ok && i < answers->count; i++) {
        struct answer *answer = &answers->items[i];
        if (!answer->route)
            continue;
        struct route whole, *smoothed = &answers->smoothed[answer->route - answers->routes];
        ok = route_unfold(answer->route, &whole, error) &&
             search_smooth(&level->maze->grid, &whole, smoothed, error);
        route_destroy(&whole);
        answer->route = smoothed;
    }
    return ok;
}

bool answers_refine(struct answers *answers, const struct level *level, struct error *error)
{
    const struct settings *settings = level->settings;
    return (settings->nearest == NEAREST_OFF || add_nearest(answers, level, error)) &&
           (!settings->smooth || straighten(answers, level, error));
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
