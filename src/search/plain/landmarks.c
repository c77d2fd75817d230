/* No route between two places is shorter than the difference of their distances to a third. With
 * landmarks all round the map, the best such bound is nearly exact, and A* walks almost straight
 * to its goal (Goldberg and Harrelson). */
#include "search/plain/landmarks.h"

#include "base/heap.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/parallel.h"
#include "grid/move_costs.h"
#include "grid/sets/sets.h"

/* The corners that cheapest routes bend round, and which of them lead straight to which: Uras,
 * Koenig and Hernandez's simple subgoal graph. For a grid at step 1 with no terrain. */

struct link {
    uint32_t to, distance;
};

struct links {
    struct link *items;
    size_t count, capacity;
};

struct subgoals {
    const struct grid *grid;
    uint32_t straight, turn;         /* The distance of a move, and what a move aside adds to it. */
    struct grid corners;             /* Their numbers go in reading order... */
    uint32_t *corners_before;        /* ...so this, by word, gives each from its bit. */
    struct grid plain, turned_plain; /* Floor that is no corner; and that, transposed. */

    struct points points;
    uint32_t *first_link; /* By corner, with one more to close the last. */
    struct links links;
    uint32_t *component; /* By corner: equal for those that are connected. */
};

/* Keeps every link's distance, and the number of links, within 32 bits. */
enum { SUBGOALS_LONGEST_SIDE = 1 << 13 };

/* The distance if there were no walls. */
static inline uint32_t subgoals_open_distance(const struct subgoals *subgoals, struct point a,
                                              struct point b)
{
    int dx = a.x > b.x ? a.x - b.x : b.x - a.x, dy = a.y > b.y ? a.y - b.y : b.y - a.y;
    return (uint32_t)max_int(dx, dy) * subgoals->straight +
           (uint32_t)min_int(dx, dy) * subgoals->turn;
}

/* The cells whose neighbour to the west, or the east, is open. */
static uint64_t west_open(const uint64_t *word)
{
    return word[0] << 1 | word[-1] >> 63;
}

static uint64_t east_open(const uint64_t *word)
{
    return word[0] >> 1 | word[1] << 63;
}

/* A corner has a wall diagonally beside it, and floor on both sides of that. */
static uint64_t corners_towards(const uint64_t *word, const uint64_t *beside)
{
    return *word & *beside &
           ((west_open(word) & ~west_open(beside)) | (east_open(word) & ~east_open(beside)));
}

static bool find_corners(struct subgoals *subgoals, struct error *error)
{
    const struct grid *grid = subgoals->grid;
    size_t words = grid->pitch / 64;
    for (int y = 0; y < grid->height; y++) {
        for (size_t i = 0, at = grid_index(grid, 0, y) / 64; i < words; i++, at++) {
            const uint64_t *word = grid->bits + at;
            uint64_t corners =
                corners_towards(word, word - words) | corners_towards(word, word + words);
            subgoals->corners.bits[at] = corners;
            subgoals->plain.bits[at] = *word & ~corners;
            subgoals->corners_before[at] = (uint32_t)subgoals->points.count;
            for (; corners; corners &= corners - 1)
                if (!points_add(&subgoals->points,
                                (struct point){64 * (int)i + lowest_bit(corners), y}, error))
                    return false;
        }
    }
    return true;
}

static uint32_t corner_number(const struct subgoals *subgoals, struct point corner)
{
    size_t index = grid_index(subgoals->grid, corner.x, corner.y);
    uint64_t earlier = subgoals->corners.bits[index / 64] & (((uint64_t)1 << index % 64) - 1);
    return subgoals->corners_before[index / 64] + (uint32_t)count_bits(earlier);
}

/* The plain cells that follow `cell` in a straight direction. */
static inline int plain_run(const struct subgoals *subgoals, struct point cell, struct point way)
{
    const struct grid *rows = way.x ? &subgoals->plain : &subgoals->turned_plain;
    int along = way.x ? cell.x : cell.y, line = way.x ? cell.y : cell.x;
    return way.x + way.y > 0 ? grid_scan(rows, along + 1, line, false) - along - 1
                             : along - grid_scan_back(rows, along, line, true);
}

struct link_search {
    const struct subgoals *subgoals;
    struct point origin;
    struct links *links;
    struct error *error;
    bool ok;
};

static inline bool link_if_corner(struct link_search *search, struct point cell)
{
    const struct subgoals *subgoals = search->subgoals;
    struct links *links = search->links;
    if (!grid_open(&subgoals->corners, cell.x, cell.y))
        return false;
    if (search->ok && links->count == links->capacity)
        search->ok = reserve(&links->items, &links->capacity, links->count + 1,
                             sizeof *links->items, search->error);
    if (search->ok)
        links->items[links->count++] = (struct link){
            corner_number(subgoals, cell), subgoals_open_distance(subgoals, search->origin, cell)};
    return true;
}

/* Looks along a line for a corner that is no further than `reach` allows, and shortens the reach
 * to the line's plain run: what lies beyond is as well reached by way of what stopped it. */
static inline void look_along(struct link_search *search, struct point cell, struct point way,
                              int *reach)
{
    if (*reach == 0)
        return;
    int run = plain_run(search->subgoals, cell, way);
    if (run >= *reach)
        return;
    *reach = run;
    link_if_corner(search, (struct point){cell.x + way.x * (run + 1), cell.y + way.y * (run + 1)});
}

static bool can_step(const struct grid *grid, struct point cell, struct point way)
{
    return grid_open(grid, cell.x + way.x, cell.y) && grid_open(grid, cell.x, cell.y + way.y) &&
           grid_open(grid, cell.x + way.x, cell.y + way.y);
}

static bool add_links(const struct subgoals *subgoals, struct point origin, struct links *links,
                      struct error *error)
{
    struct link_search search = {subgoals, origin, links, error, true};
    int reaches[4];
    for (int direction = NORTH; direction <= EAST; direction++) {
        reaches[direction] = INT32_MAX;
        look_along(&search, origin, DIRECTIONS[direction], &reaches[direction]);
    }
    for (int direction = NORTH_WEST; direction <= NORTH_EAST; direction++) {
        struct point way = DIRECTIONS[direction], cell = origin;
        int across = reaches[way.x < 0 ? WEST : EAST], down = reaches[way.y < 0 ? NORTH : SOUTH];
        while (can_step(subgoals->grid, cell, way)) {
            cell = (struct point){cell.x + way.x, cell.y + way.y};
            if (link_if_corner(&search, cell))
                break;
            look_along(&search, cell, (struct point){way.x, 0}, &across);
            look_along(&search, cell, (struct point){0, way.y}, &down);
        }
    }
    return search.ok;
}

/* Sets `links` to the ways into the graph from an open cell. */
static bool subgoals_attach(const struct subgoals *subgoals, struct point cell, struct links *links,
                            struct error *error)
{
    struct link_search search = {subgoals, cell, links, error, true};
    links->count = 0;
    return link_if_corner(&search, cell) ? search.ok : add_links(subgoals, cell, links, error);
}

/* Whether going diagonally and then straight is open. If a cheapest route passes no corner, it is.
 */
static bool subgoals_is_direct(const struct subgoals *subgoals, struct point from, struct point to)
{
    while (!point_equal(from, to)) {
        struct point way = {(to.x > from.x) - (to.x < from.x), (to.y > from.y) - (to.y < from.y)};
        if (!can_step(subgoals->grid, from, way))
            return false;
        from = (struct point){from.x + way.x, from.y + way.y};
    }
    return true;
}

static uint32_t find_root(uint32_t *parents, uint32_t corner)
{
    while (parents[corner] != corner) {
        parents[corner] = parents[parents[corner]];
        corner = parents[corner];
    }
    return corner;
}

/* Union-find, with path halving. */
static bool label_components(struct subgoals *subgoals, struct error *error)
{
    uint32_t count = (uint32_t)subgoals->points.count;
    uint32_t *parents = subgoals->component = allocate(count, sizeof *parents, error);
    if (!parents)
        return false;
    for (uint32_t corner = 0; corner < count; corner++)
        parents[corner] = corner;
    for (uint32_t corner = 0; corner < count; corner++) {
        uint32_t root = find_root(parents, corner);
        for (uint32_t i = subgoals->first_link[corner]; i < subgoals->first_link[corner + 1]; i++) {
            uint32_t other = find_root(parents, subgoals->links.items[i].to);
            if (other < root) {
                parents[root] = other;
                root = other;
            } else {
                parents[other] = root;
            }
        }
    }
    for (uint32_t corner = 0; corner < count; corner++)
        parents[corner] = find_root(parents, corner);
    return true;
}

/* The caller destroys them, also after a failure. */
static bool subgoals_create(struct subgoals *subgoals, const struct grid *grid,
                            const struct move_costs *move_costs, struct error *error)
{
    *subgoals =
        (struct subgoals){.grid = grid,
                          .straight = move_costs->straight,
                          .turn = move_costs->diagonal ? move_costs->diagonal - move_costs->straight
                                                       : move_costs->straight};
    if (!grid_create_like(&subgoals->corners, grid, error) ||
        !grid_create_like(&subgoals->plain, grid, error) ||
        !(subgoals->corners_before = allocate(grid_words(grid), sizeof(uint32_t), error)) ||
        !find_corners(subgoals, error) ||
        !set_transpose(&subgoals->turned_plain, &subgoals->plain, error) ||
        !(subgoals->first_link = allocate(subgoals->points.count + 1, sizeof(uint32_t), error)))
        return false;
    for (size_t i = 0; i < subgoals->points.count; i++) {
        if (!add_links(subgoals, subgoals->points.items[i], &subgoals->links, error))
            return false;
        subgoals->first_link[i + 1] = (uint32_t)subgoals->links.count;
    }
    return label_components(subgoals, error);
}

static void subgoals_destroy(struct subgoals *subgoals)
{
    grid_destroy(&subgoals->corners);
    grid_destroy(&subgoals->plain);
    grid_destroy(&subgoals->turned_plain);
    free(subgoals->corners_before);
    free(subgoals->points.items);
    free(subgoals->first_link);
    free(subgoals->component);
    free(subgoals->links.items);
}

enum {
    LANDMARKS = 16,            /* Their distances from one corner fill a cache line. */
    QUERIES_PER_LANDMARK = 96, /* One costs about as much as it saves on this many. */
    FEWEST_QUERIES = 8,
    QUERIES_PER_TASK = 32,
    UNKNOWN = INT32_MAX, /* A landmark's distance stops here, which keeps the bound true. */
};

struct landmark_distances {
    int32_t to[LANDMARKS];
};

/* What a search knows of a corner. It holds only under the stamp of that search. */
struct label {
    uint64_t distance;
    uint32_t estimate, stamp;
    uint32_t parent, rest; /* `rest` is its link to the goal plus one, or 0. */
};

struct searcher {
    struct label *labels;
    uint32_t stamp;
    struct heap front;
    /* Most corners that are offered never get their turn, so those beyond the horizon wait in no
     * order, which costs next to nothing. */
    struct heap waiting;
    uint64_t horizon;
    struct links entries, exits;
    struct landmark_distances goal_distances;
    struct point goal;
    struct error error;
    bool failed;
};

struct landmark_table {
    struct subgoals subgoals;
    struct move_costs move_costs;
    uint64_t limit;
    int landmark_count;
    struct landmark_distances *distances; /* By corner. */
    struct searcher *searchers;
    struct route *routes;
    size_t route_count;
};

bool landmarks_suit(const struct grid *grid, const struct route *routes, size_t count)
{
    if (grid->terrain || grid->step != 1 || count < FEWEST_QUERIES ||
        max_int(grid->width, grid->height) > SUBGOALS_LONGEST_SIDE)
        return false;
    /* A* on the grid looks at an area that grows with the square of the distance. */
    double area = 0;
    for (const struct route *route = routes; route < routes + count; route++) {
        double distance = abs(route->to.x - route->from.x) + abs(route->to.y - route->from.y);
        area += distance * distance;
    }
    return area > (double)grid->width * grid->height;
}

static uint32_t estimate(const struct landmark_table *table, const struct searcher *searcher,
                         uint32_t corner)
{
    const int32_t *here = table->distances[corner].to, *there = searcher->goal_distances.to;
    int32_t best = (int32_t)subgoals_open_distance(
        &table->subgoals, table->subgoals.points.items[corner], searcher->goal);
    for (int i = 0; i < LANDMARKS; i++)
        best = max_int(best, abs(here[i] - there[i]));
    return (uint32_t)best;
}

static inline struct label *label_of(const struct landmark_table *table, struct searcher *searcher,
                                     uint32_t corner)
{
    struct label *label = &searcher->labels[corner];
    if (label->stamp != searcher->stamp)
        *label = (struct label){.distance = UNREACHED,
                                .estimate = estimate(table, searcher, corner),
                                .stamp = searcher->stamp};
    return label;
}

static inline void enqueue(struct searcher *searcher, struct heap_entry entry)
{
    struct heap *waiting = &searcher->waiting;
    if (entry.key <= searcher->horizon)
        searcher->failed |= !heap_push(&searcher->front, entry.key, entry.item, &searcher->error);
    else if (waiting->count < waiting->capacity ||
             reserve(&waiting->entries, &waiting->capacity, waiting->count + 1, sizeof entry,
                     &searcher->error))
        waiting->entries[waiting->count++] = entry;
    else
        searcher->failed = true;
}

/* Offers the corners at the far ends of some links. Of equal totals, the nearest goes first. */
static void relax_links(const struct landmark_table *table, struct searcher *searcher,
                        const struct link *link, size_t count, uint32_t parent, uint64_t distance,
                        uint64_t best)
{
    for (const struct link *end = END_OF(link, count); link != end; link++) {
        struct label *label = label_of(table, searcher, link->to);
        uint64_t further = distance + link->distance, total = further + label->estimate;
        if (further >= label->distance || total >= best)
            continue;
        label->distance = further;
        label->parent = parent;
        enqueue(searcher, (struct heap_entry){total, (uint64_t)label->estimate << 32 | link->to});
    }
}

/* Moves the horizon to `width` beyond the first in waiting, unless that is no better than `best`.
 */
static void widen_horizon(struct searcher *searcher, uint64_t width, uint64_t best)
{
    struct heap *waiting = &searcher->waiting;
    size_t count = waiting->count;
    uint64_t least = UNREACHED;
    for (size_t i = 0; i < count; i++)
        least = waiting->entries[i].key < least ? waiting->entries[i].key : least;
    searcher->horizon = least + width;
    waiting->count = 0;
    for (size_t i = 0; least < best && i < count; i++)
        enqueue(searcher, waiting->entries[i]);
}

static void begin_search(const struct landmark_table *table, struct searcher *searcher,
                         struct point goal)
{
    const struct link *exits = searcher->exits.items;
    searcher->goal = goal;
    searcher->stamp++;
    searcher->front.count = searcher->waiting.count = 0;
    searcher->horizon = 0;
    for (int i = 0; i < LANDMARKS; i++) {
        int64_t least = i < table->landmark_count ? UNKNOWN : 0;
        for (size_t exit = 0; exit < searcher->exits.count; exit++) {
            int64_t distance =
                (int64_t)table->distances[exits[exit].to].to[i] + exits[exit].distance;
            least = distance < least ? distance : least;
        }
        searcher->goal_distances.to[i] = (int32_t)least;
    }
    for (size_t exit = 0; exit < searcher->exits.count; exit++)
        label_of(table, searcher, exits[exit].to)->rest = exits[exit].distance + 1;
}

#define NO_CORNER UINT32_MAX

/* Returns the last corner of the cheapest route, and lowers `best` to its distance. */
static uint32_t search(const struct landmark_table *table, struct searcher *searcher,
                       uint64_t *best)
{
    const struct subgoals *subgoals = &table->subgoals;
    uint32_t last = NO_CORNER;
    relax_links(table, searcher, searcher->entries.items, searcher->entries.count, NO_CORNER, 0,
                *best);
    for (uint64_t width = subgoals->straight;;) {
        if (searcher->front.count == 0)
            widen_horizon(searcher, width += subgoals->straight, *best);
        if (searcher->front.count == 0)
            break;
        struct heap_entry entry = heap_pop(&searcher->front);
        uint32_t corner = (uint32_t)entry.item, first = subgoals->first_link[corner];
        const struct label *label = &searcher->labels[corner];
        if (entry.key >= *best)
            break;
        if (entry.key != label->distance + label->estimate)
            continue;
        if (label->rest && label->distance + label->rest - 1 < *best) {
            *best = label->distance + label->rest - 1;
            last = corner;
        }
        relax_links(table, searcher, END_OF(subgoals->links.items, first),
                    subgoals->first_link[corner + 1] - first, corner, label->distance, *best);
    }
    return last;
}

static size_t moves_between(const struct landmark_table *table, struct point a, struct point b)
{
    int dx = abs(a.x - b.x), dy = abs(a.y - b.y);
    return (size_t)(table->move_costs.diagonal ? max_int(dx, dy) : dx + dy);
}

static bool are_connected(const struct subgoals *subgoals, const struct links *entries,
                          const struct links *exits)
{
    if (entries->count == 0 || exits->count == 0)
        return false;
    return subgoals->component[entries->items->to] == subgoals->component[exits->items->to];
}

static void measure(const struct landmark_table *table, struct searcher *searcher,
                    struct route *route)
{
    const struct subgoals *subgoals = &table->subgoals;
    uint64_t distance = subgoals_open_distance(subgoals, route->from, route->to);
    uint32_t corner = NO_CORNER;
    if (!subgoals_is_direct(subgoals, route->from, route->to)) {
        searcher->failed |=
            !subgoals_attach(subgoals, route->from, &searcher->entries, &searcher->error) ||
            !subgoals_attach(subgoals, route->to, &searcher->exits, &searcher->error);
        if (!are_connected(subgoals, &searcher->entries, &searcher->exits))
            return;
        begin_search(table, searcher, route->to);
        distance = table->limit == UNREACHED ? UNREACHED : table->limit + 1;
        corner = search(table, searcher, &distance);
    }
    route->found = distance != UNREACHED && distance <= table->limit;
    route->cost = route->found ? move_costs_to_cost(&table->move_costs, distance) : 0;
    struct point at = route->to;
    for (; corner != NO_CORNER; corner = searcher->labels[corner].parent) {
        route->steps += moves_between(table, at, subgoals->points.items[corner]);
        at = subgoals->points.items[corner];
    }
    route->steps += route->found ? moves_between(table, at, route->from) : 0;
}

static void measure_some(void *context, size_t task, int worker)
{
    const struct landmark_table *table = context;
    size_t first = task * QUERIES_PER_TASK;
    for (size_t i = first; i < first + QUERIES_PER_TASK && i < table->route_count; i++)
        measure(table, &table->searchers[worker], &table->routes[i]);
}

#ifdef HAVE_AVX2
/* The same code, compiled so that an estimate takes a few instructions. */
TARGET_AVX2 __attribute__((flatten)) static void measure_some_avx2(void *context, size_t task,
                                                                   int worker)
{
    measure_some(context, task, worker);
}
#endif

/* Dijkstra's method from one corner, into `distances`, which are 32 bits to stay in the cache. */
static void flood_corners(const struct subgoals *subgoals, struct searcher *searcher,
                          uint32_t source, uint32_t *distances)
{
    for (size_t i = 0; i < subgoals->points.count; i++)
        distances[i] = UNKNOWN;
    distances[source] = 0;
    searcher->failed |= !heap_push(&searcher->front, 0, source, &searcher->error);
    while (searcher->front.count > 0) {
        struct heap_entry entry = heap_pop(&searcher->front);
        if (entry.key != distances[entry.item])
            continue;
        for (uint32_t i = subgoals->first_link[entry.item];
             i < subgoals->first_link[entry.item + 1]; i++) {
            struct link link = subgoals->links.items[i];
            if (entry.key + link.distance < distances[link.to]) {
                distances[link.to] = (uint32_t)entry.key + link.distance;
                searcher->failed |=
                    !heap_push(&searcher->front, distances[link.to], link.to, &searcher->error);
            }
        }
    }
}

/* The end of some query that is nearest to a place on the map's edge: a corner of the map first,
 * then the places between. Where the queries are, there is floor that matters. */
static struct point landmark_place(const struct landmark_table *table, size_t landmark)
{
    static const struct point QUARTERS[LANDMARKS] = {{0, 0}, {4, 4}, {4, 0}, {0, 4}, {2, 0}, {2, 4},
                                                     {0, 2}, {4, 2}, {1, 0}, {3, 4}, {0, 3}, {4, 1},
                                                     {3, 0}, {1, 4}, {0, 1}, {4, 3}};
    const struct grid *grid = table->subgoals.grid;
    struct point target = {QUARTERS[landmark].x * grid->width / 4,
                           QUARTERS[landmark].y * grid->height / 4};
    struct point best = table->routes->from;
    for (size_t i = 0; i < 2 * table->route_count; i++) {
        struct point end = i % 2 ? table->routes[i / 2].to : table->routes[i / 2].from;
        if (subgoals_open_distance(&table->subgoals, end, target) <
            subgoals_open_distance(&table->subgoals, best, target))
            best = end;
    }
    return best;
}

static void measure_landmark(void *context, size_t landmark, int worker)
{
    const struct landmark_table *table = context;
    const struct subgoals *subgoals = &table->subgoals;
    struct searcher *searcher = &table->searchers[worker];
    uint32_t *distances = allocate_raw(subgoals->points.count, sizeof *distances, &searcher->error);
    searcher->failed |= !distances || !subgoals_attach(subgoals, landmark_place(table, landmark),
                                                       &searcher->entries, &searcher->error);
    bool usable = distances && !searcher->failed && searcher->entries.count > 0;
    if (usable)
        flood_corners(subgoals, searcher, searcher->entries.items->to, distances);
    for (size_t i = 0; i < subgoals->points.count; i++)
        table->distances[i].to[landmark] = usable ? (int32_t)distances[i] : UNKNOWN;
    free(distances);
}

static bool create_searchers(struct landmark_table *table, int threads, struct error *error)
{
    size_t corners = table->subgoals.points.count;
    if (!(table->distances = allocate(corners, sizeof *table->distances, error)) ||
        !(table->searchers = allocate((size_t)threads, sizeof *table->searchers, error)))
        return false;
    for (int i = 0; i < threads; i++)
        if (!(table->searchers[i].labels = allocate(corners, sizeof(struct label), error)))
            return false;
    return true;
}

bool landmarks_measure(const struct grid *grid, const struct rules *rules, struct route *routes,
                       size_t count, struct error *error)
{
    struct landmark_table table = {.routes = routes, .route_count = count};
    int threads = clamp_int(rules->threads, 1, LANDMARKS);
    size_t repaid = count / QUERIES_PER_LANDMARK;
    table.landmark_count = repaid < LANDMARKS ? (int)repaid : LANDMARKS;
    move_costs_init(&table.move_costs, NULL, rules->moves);
    table.limit = move_costs_limit(&table.move_costs, rules->range);
    bool ok = subgoals_create(&table.subgoals, grid, &table.move_costs, error) &&
              create_searchers(&table, threads, error);
    parallel_work *work = measure_some;
#ifdef HAVE_AVX2
    work = cpu_has_avx2() ? measure_some_avx2 : work;
#endif
    if (ok) {
        parallel_for(threads, (size_t)table.landmark_count, measure_landmark, &table);
        parallel_for(threads, (count + QUERIES_PER_TASK - 1) / QUERIES_PER_TASK, work, &table);
    }
    for (int i = 0; table.searchers && i < threads; i++) {
        struct searcher *searcher = &table.searchers[i];
        if (searcher->failed)
            ok = fail(error, "%s", searcher->error.message);
        free(searcher->labels);
        free(searcher->entries.items);
        free(searcher->exits.items);
        heap_destroy(&searcher->front);
        heap_destroy(&searcher->waiting);
    }
    free(table.searchers);
    free(table.distances);
    subgoals_destroy(&table.subgoals);
    return ok;
}
