#include "pictures/judge.h"

#include "base/parallel.h"
#include "grid/tiles.h"
#include "grid/topology.h"
#include "pictures/must.h"
#include "pictures/picture_mazes.h"
#include "search/measure/stats.h"
#include "search/search.h"
#include "support/hints.h"

const char *outcome_name(enum outcome outcome)
{
    static const char *const NAMES[] = {"right",
                                        "refused",
                                        "start and goal swapped",
                                        "misses the solution",
                                        "wrong number of mazes",
                                        "false no route",
                                        "wrong end",
                                        "goes round the outside",
                                        "crosses a wall",
                                        "invented route",
                                        "took it for a maze"};
    return NAMES[outcome];
}

/* The open nodes of the ends, as app/solve/level.c finds them. */
static struct points locate(const struct maze *pixels, const struct maze *searched,
                            const struct ends *ends)
{
    struct points nodes = {0};
    for (size_t i = 0; i < ends->count; i++) {
        struct point at = ends->items[i].at, node = at;
        bool is_found = maze_contains(pixels, at) && grid_open(&pixels->grid, at.x, at.y);
        if (is_found && searched != pixels)
            MUST(maze_walk_to_node(pixels, searched, at, &node, &is_found, &error));
        if (is_found)
            MUST(points_add(&nodes, node, &error));
    }
    return nodes;
}

static void add_tunnels(struct topology *topology, const struct maze *maze)
{
    MUST(topology_create(topology, &maze->grid, &error));
    for (size_t i = 0; i < maze->tunnels.count; i++)
        MUST(topology_add_tunnel(topology, maze->tunnels.items[i].from, maze->tunnels.items[i].to,
                                 &error));
}

static bool solve(const struct maze *pixels, const struct maze *searched, struct route *route)
{
    struct rules rules = {.moves = 4, .range = INFINITY};
    struct topology topology = {0};
    if (searched->tunnels.count > 0) {
        add_tunnels(&topology, searched);
        rules.topology = &topology;
    }
    struct points from = locate(pixels, searched, &pixels->starts);
    struct points to = locate(pixels, searched, &pixels->goals);
    bool has_ends = from.count > 0 && to.count > 0;
    *route = (struct route){0};
    if (has_ends)
        MUST(search_route(&searched->grid, &rules, (struct nodes){from.items, from.count},
                          (struct nodes){to.items, to.count}, route, NULL, &error));
    for (size_t i = 0; i < route->count; i++)
        route->nodes[i] = maze_position(searched, route->nodes[i]);
    free(from.items);
    free(to.items);
    topology_destroy(&topology);
    return has_ends;
}

bool solve_as_clew(const struct picture_maze *maze, struct route *route)
{
    if (maze->lattice.grid.bits && solve(&maze->pixels, &maze->lattice, route))
        return true;
    return solve(&maze->pixels, &maze->pixels, route);
}

bool measure_as_clew(const struct picture_maze *maze, struct maze_stats *stats)
{
    const struct maze *searched = maze->lattice.grid.bits ? &maze->lattice : &maze->pixels;
    struct route route = {0};
    bool is_solved = !maze->is_refused && solve(&maze->pixels, searched, &route) && route.found;
    if (is_solved)
        MUST(search_stats(searched, &route, maze->pixels.corridor / searched->tile, stats, &error));
    route_destroy(&route);
    return is_solved;
}

static enum outcome judge_maze(const struct sample *sample, const struct puzzle *puzzle,
                               const struct picture_maze *maze, struct error *detail)
{
    struct route route = {0};
    if (maze->is_refused) {
        *detail = maze->refusal;
        return OUTCOME_REFUSED;
    }
    if (!solve_as_clew(maze, &route)) {
        error_set(detail, "an end is on a wall");
        return OUTCOME_REFUSED;
    }
    enum outcome outcome = sample->traits.is_sealed ? OUTCOME_RIGHT : OUTCOME_FALSE_NO_ROUTE;
    if (route.found)
        outcome = judge_route(sample, puzzle, route.nodes, route.count);
    struct point from = maze->pixels.starts.items->at, to = maze->pixels.goals.items->at;
    error_set(detail, "from %d,%d to %d,%d", from.x, from.y, to.x, to.y);
    route_destroy(&route);
    return outcome;
}

static bool has_exact_rooms(const struct puzzle *puzzle, const struct grid *lattice)
{
    const struct room_graph *graph = &puzzle->graph;
    if (lattice->step != 2 || grid_columns(lattice) != lround(graph->size.x) ||
        grid_rows(lattice) != lround(graph->size.y))
        return false;
    for (int i = 0; i < graph->side_count; i++) {
        struct vector middle = side_point(graph, &graph->sides[i], 0.5);
        if (grid_open(lattice, (int)lround(2 * middle.x), (int)lround(2 * middle.y)) !=
            graph->sides[i].is_open)
            return false;
    }
    return true;
}

static void judge_mazes(const struct sample *sample, const struct picture_mazes *mazes,
                        struct judgement *judgement)
{
    bool are_all_refused = true;
    for (size_t i = 0; i < mazes->count; i++)
        are_all_refused &= mazes->items[i].is_refused;
    if (sample->count == 0) {
        judgement->outcome = are_all_refused ? OUTCOME_RIGHT : OUTCOME_NOT_A_MAZE;
        return;
    }
    if (mazes->count != (size_t)sample->count) {
        judgement->outcome = are_all_refused ? OUTCOME_REFUSED : OUTCOME_MAZE_COUNT;
        error_set(&judgement->detail, "found %zu", mazes->count);
        return;
    }
    for (int i = 0; i < sample->count; i++) {
        struct error detail;
        enum outcome outcome = judge_maze(sample, &sample->puzzles[i], &mazes->items[i], &detail);
        if (outcome > judgement->outcome) {
            judgement->outcome = outcome;
            judgement->detail = detail;
        }
    }
    judgement->has_exact_rooms = has_exact_rooms(sample->puzzles, &mazes->items->lattice.grid);
}

struct judgement judge_sample(const struct sample *sample)
{
    struct judgement judgement = {.traits = sample->traits};
    struct hints hints = plain_hints(UINT32_MAX);
    struct picture_mazes mazes;
    struct place from = {.kind = PLACE_POINT, .point = sample->given[0], .text = "X,Y"};
    struct place to = {.kind = PLACE_POINT, .point = sample->given[1], .text = "X,Y"};
    if (sample->traits.given) {
        hints.from = (struct places){&from, 1, 1};
        hints.to = (struct places){&to, 1, 1};
    }
    if (recognise_all(&sample->picture, &hints, &mazes, &judgement.detail))
        judge_mazes(sample, &mazes, &judgement);
    else
        judgement.outcome = sample->count > 0 ? OUTCOME_REFUSED : OUTCOME_RIGHT;
    picture_mazes_destroy(&mazes);
    return judgement;
}

struct run {
    const struct kind *kind;
    struct tally *tally;
};

static void judge_seed(void *context, size_t index, int worker)
{
    const struct run *run = context;
    struct sample sample;
    (void)worker;
    sample_create(&sample, run->kind, (uint64_t)run->tally->first_seed + index);
    run->tally->judgements[index] = judge_sample(&sample);
    sample_destroy(&sample);
}

struct tally judge_kind(const struct kind *kind, int first_seed, int count)
{
    struct tally tally = {.first_seed = first_seed,
                          .count = count,
                          .judgements = must_allocate((size_t)count, sizeof *tally.judgements)};
    parallel_for(processor_count(), (size_t)count, judge_seed, &(struct run){kind, &tally});
    for (int i = 0; i < count; i++) {
        enum outcome outcome = tally.judgements[i].outcome;
        tally.right += outcome == OUTCOME_RIGHT;
        tally.refused += outcome == OUTCOME_REFUSED;
        tally.swapped += outcome == OUTCOME_SWAPPED;
        tally.wrong += outcome > OUTCOME_SWAPPED;
        tally.exact_rooms += tally.judgements[i].has_exact_rooms;
    }
    return tally;
}

void tally_print_failures(const struct tally *tally, const struct kind *kind, FILE *out)
{
    for (int i = 0; i < tally->count; i++) {
        const struct judgement *judgement = &tally->judgements[i];
        if (judgement->outcome == OUTCOME_RIGHT)
            continue;
        fprintf(out, "%s %d: %s%s (%.50s): ", kind->name, tally->first_seed + i,
                judgement->outcome > OUTCOME_SWAPPED ? "WRONG, " : "",
                outcome_name(judgement->outcome), judgement->detail.message);
        traits_print(&judgement->traits, out);
        fputc('\n', out);
    }
}
