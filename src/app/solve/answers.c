#include "app/solve/answers.h"

#include "app/solve/smoothing.h"
#include "base/capture.h"
#include "base/memory.h"
#include "search/measure/ties.h"
#include "search/queries.h"
#include "search/rules/tour.h"

/* With more starts, one field is faster than A* for each, and gives the same routes. */
enum { MAX_ASTAR_STARTS = 8 };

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
                   struct point *node, bool *on_floor, struct error *error)
{
    struct point at = is_goal ? answer->goal.at : answer->start.at;
    enum located located = level_locate(level, at, is_goal ? "goal" : "start", node, error);
    *on_floor = located == LOCATED_ON_FLOOR;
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
    if (settings->view != VIEW_STEPS && settings->view != VIEW_COST)
        return false;
    struct scene scene = level_scene(level);
    bool length_needs_nodes = settings->json && !scene_cost_is_length(&scene);
    return !settings->smooth && !settings->layer && !length_needs_nodes;
}

static bool route_queries(struct answers *answers, const struct level *level, struct error *error)
{
    const struct grid *grid = &level->maze->grid;
    if (wants_only_measures(level))
        return search_measure(grid, &level->rules, answers->routes, answers->route_count, error);
    return search_queries(grid, &level->rules, answers->routes, answers->route_count, error);
}

/* Marks the answers whose routes were found as solved, and takes the others' routes away. */
static void mark_solved(struct answers *answers, const struct maze *maze)
{
    for (size_t i = 0; i < answers->count; i++) {
        struct answer *answer = &answers->items[i];
        if (answer->route && answer->route->found) {
            answer->status = STATUS_SOLVED;
            answers->solved++;
        } else if (answer->route) {
            answer->miss = answer->route->miss;
            if (answer->miss != MISS_NONE)
                answer->goal = (struct end){.at = maze_position(maze, answer->route->to)};
            answer->route = NULL;
        }
    }
}

static bool answer_queries(struct answers *answers, const struct level *level,
                           const struct queries *queries, struct error *error)
{
    if (!queries_check_map(queries, &level->reading.source, error))
        return false;
    if (!create(answers, queries->count, error))
        return false;
    for (size_t i = 0; i < queries->count; i++) {
        struct answer *answer = &answers->items[i];
        const struct query *query = &queries->items[i];
        struct point from, to;
        if (!level_point(level, query->from, query->from_percents, &from, error) ||
            !level_point(level, query->to, query->to_percents, &to, error))
            return false;
        *answer = (struct answer){.status = STATUS_NO_PATH,
                                  .start = {.at = from, .given = true},
                                  .goal = {.at = to, .given = true}};
        struct route route = {0};
        bool from_on_floor, to_on_floor;
        if (!locate(level, answer, false, &route.from, &from_on_floor, error) ||
            !locate(level, answer, true, &route.to, &to_on_floor, error))
            return false;
        if (from_on_floor && to_on_floor)
            *claim_route(answers, answer) = route;
    }
    if (!route_queries(answers, level, error))
        return false;
    mark_solved(answers, level->maze);
    return true;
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
                                      .goal = maze->goals.count > 0 ? maze->goals.items[0]
                                                                    : maze->starts.items[i]};
        }
        struct answer spare = {.start = maze->starts.items[i]};
        struct point node;
        bool on_floor,
            ok = locate(level, answer->route ? &spare : answer, false, &node, &on_floor, error);
        free(spare.message);
        if (!ok || (on_floor && !points_add(&answers->starts, node, error)))
            return false;
        if (on_floor && !answer->route)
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

static bool route_from(const struct answers *answers, const struct level *level,
                       struct nodes starts, struct route *route, struct grid *explored,
                       struct error *error)
{
    const struct grid *grid = &level->maze->grid;
    if (level->topology.targets.count > 0)
        return tour_route(grid, &level->rules, starts, nodes_of(answers->goals), route, error);
    return search_route(grid, &level->rules, starts, nodes_of(answers->goals), route, explored,
                        error);
}

/* Searches from each of the first `count` starts. `explored` gets what the first looked at. */
static bool route_one_by_one(struct answers *answers, const struct level *level, size_t count,
                             struct grid *explored, struct error *error)
{
    for (size_t i = 0; i < count; i++) {
        struct nodes start = {&answers->starts.items[i], 1};
        if (!route_from(answers, level, start, &answers->routes[i], i == 0 ? explored : NULL,
                        error))
            return false;
    }
    return true;
}

static bool route_starts(struct answers *answers, const struct level *level, struct error *error)
{
    const struct grid *grid = &level->maze->grid;
    struct grid *explored = level->settings->view == VIEW_EXPLORED ? &answers->explored : NULL;
    struct nodes goals = nodes_of(answers->goals);
    bool is_tour = level->topology.targets.count > 0;
    if (answers->route_count == 0 || (goals.count == 0 && level->maze->goals.count > 0))
        return !explored || grid_create_like(explored, grid, error);
    if (answers->route_count == 1)
        return route_from(answers, level, nodes_of(answers->starts), answers->routes, explored,
                          error);
    bool by_astar =
        level->rules.algorithm == ALGORITHM_ASTAR && answers->route_count <= MAX_ASTAR_STARTS;
    /* A field would hold every set of keys, and a search only those that it reaches. */
    bool has_keys = level->rules.topology && level->rules.topology->keys;
    if (is_tour || by_astar || (has_keys && answers->route_count <= MAX_ASTAR_STARTS))
        return route_one_by_one(answers, level, answers->route_count, explored, error);
    if (explored && !route_one_by_one(answers, level, 1, explored, error))
        return false;
    route_destroy(answers->routes);
    return share_one_field(answers, level, error);
}

/* A search keeps no record of which end a node stands for. This gives each answer of one status
 * the goal, or the start, that is nearest to that end of its route. */
static bool match_ends(struct answers *answers, const struct maze *maze, enum status status,
                       bool is_goal, struct error *error)
{
    const struct ends *ends = is_goal ? &maze->goals : &maze->starts;
    struct kd_tree tree = {0};
    bool ok = maze_index_ends(maze, ends, &tree, error);
    for (size_t i = 0; ok && i < answers->count; i++) {
        struct answer *answer = &answers->items[i];
        if (answer->status != status)
            continue;
        if (ends->count == 0) /* A tour with no goal. */
            answer->goal = (struct end){.at = maze_position(maze, answer->route->to)};
        else if (is_goal)
            answer->goal = ends->items[kd_tree_nearest(&tree, answer->route->to, INT64_MAX).index];
        else
            answer->start =
                ends->items[kd_tree_nearest(&tree, answer->route->from, INT64_MAX).index];
    }
    kd_tree_destroy(&tree);
    return ok;
}

static bool answer_starts(struct answers *answers, const struct level *level, struct error *error)
{
    const struct maze *maze = level->maze;
    if (maze->goals.count == 0 && level->topology.targets.count == 0)
        return fail(error, "the map has no goal and nothing to collect");
    if (!create(answers, maze->one_start ? 1 : maze->starts.count, error) ||
        !level_locate_ends(level, &maze->goals, "goal", rules_for(level, true), &answers->goals,
                           error) ||
        !locate_starts(answers, level, error) || !route_starts(answers, level, error))
        return false;
    mark_solved(answers, level->maze);
    if (maze->one_start && !match_ends(answers, maze, STATUS_SOLVED, false, error))
        return false;
    return match_ends(answers, maze, STATUS_SOLVED, true, error);
}

bool answers_find(struct answers *answers, const struct level *level, const struct queries *queries,
                  struct error *error)
{
    *answers = (struct answers){0};
    if (queries->count > 0)
        return answer_queries(answers, level, queries, error);
    return answer_starts(answers, level, error);
}

/* Gives a new route to each answer that has none but has a start on the floor, and lists those
 * starts. For queries it lists their goals too. */
static bool list_unsolved(struct answers *answers, const struct level *level, struct points *starts,
                          struct points *goals, struct error *error)
{
    for (size_t i = 0; i < answers->count; i++) {
        struct answer *answer = &answers->items[i];
        struct point node;
        bool on_floor = false;
        if (answer->status == STATUS_NO_PATH &&
            !locate(level, answer, false, &node, &on_floor, error))
            return false;
        if (!on_floor)
            continue;
        answer->status = STATUS_PARTIAL;
        claim_route(answers, answer);
        if (!points_add(starts, node, error))
            return false;
        if (level->settings->queries &&
            !points_add(goals, maze_node_at(level->maze, answer->goal.at), error))
            return false;
    }
    return true;
}

/* A start that cannot pass all the waypoints has no partial route either. */
static void drop_unfound(struct answers *answers)
{
    for (size_t i = 0; i < answers->count; i++) {
        struct answer *answer = &answers->items[i];
        if (answer->status == STATUS_PARTIAL && !answer->route->found) {
            answer->status = STATUS_NO_PATH;
            answer->route = NULL;
        }
    }
}

static bool add_nearest(struct answers *answers, const struct level *level, struct error *error)
{
    const struct maze *maze = level->maze;
    enum nearest how = level->settings->nearest;
    struct route *routes = answers->routes + answers->route_count;
    struct points starts = {0}, goals = {0};
    bool ok = list_unsolved(answers, level, &starts, &goals, error);
    if (ok && level->settings->queries) {
        ok = search_nearest_pairs(&maze->grid, &level->rules, how, nodes_of(starts),
                                  nodes_of(goals), routes, error);
    } else if (ok && starts.count > 0) {
        for (size_t i = 0; ok && i < maze->goals.count; i++)
            ok = points_add(&goals, maze_node_at(maze, maze->goals.items[i].at), error);
        ok = ok && search_nearest(&maze->grid, &level->rules, how, nodes_of(starts),
                                  nodes_of(goals), routes, error);
    }
    free(starts.items);
    free(goals.items);
    drop_unfound(answers);
    return ok &&
           (level->settings->queries || match_ends(answers, maze, STATUS_PARTIAL, true, error));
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

bool answers_count_ties(struct answers *answers, const struct level *level, struct grid *cells,
                        struct error *error)
{
    const struct grid *grid = &level->maze->grid;
    if (cells && !grid_create_like(cells, grid, error))
        return false;
    for (struct answer *answer = answers->items; answer < answers->items + answers->count;
         answer++) {
        if (!answer->route)
            continue;
        struct nodes starts = {&answer->route->from, 1}, goals = {&answer->route->to, 1};
        if (!level->settings->queries) {
            starts = level->maze->one_start ? nodes_of(answers->starts) : starts;
            goals = nodes_of(answers->goals);
        }
        if (!search_ties(grid, &level->rules, starts, goals, &answer->count, cells, error))
            return false;
    }
    return true;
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
    gap_destroy(&answers->gap);
    free(answers->starts.items);
    free(answers->goals.items);
    grid_destroy(&answers->explored);
    *answers = (struct answers){0};
}
