#include "search/measure/survey.h"

#include "base/heap.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "grid/sets/components.h"
#include "search/bucket_ring.h"
#include "search/engine.h"
#include "search/rules/space.h"

/* The cheapest leaves first, and of equals the first that was listed. Where all moves cost the same
 * that is the order of the list, and there is no heap. */
struct numbering {
    const struct field *costs;
    struct grid unlisted; /* Of the nodes that the flood reaches. */
    struct points listed;
    bool has_heap;
    struct heap heap;
    struct bucket_ring ring;
};

static bool list_node(struct numbering *numbering, struct point node, struct error *error)
{
    if (!grid_open(&numbering->unlisted, node.x, node.y))
        return true;
    grid_set(&numbering->unlisted, node.x, node.y, false);
    if (!numbering->has_heap)
        return points_add(&numbering->listed, node, error);
    struct heap_entry entry = {field_get(numbering->costs, node), numbering->listed.count};
    return bucket_ring_push(&numbering->ring, &numbering->heap, entry, error) &&
           points_add(&numbering->listed, node, error);
}

static bool begin_numbering(struct numbering *numbering, const struct rules *rules,
                            struct nodes sources, struct error *error)
{
    const struct field *costs = numbering->costs;
    const struct grid *grid = costs->grid;
    numbering->has_heap = rules->topology || !move_costs_counts_moves(&costs->move_costs);
    numbering->ring = bucket_ring_for(rules->topology ? field_highest(costs)
                                                      : costliest_move(&costs->move_costs));
    bool ok = grid_create_like(&numbering->unlisted, grid, error);
    if (ok)
        field_mark_within(costs, LONGEST_DISTANCE, &numbering->unlisted);
    for (size_t i = 0; ok && i < sources.count; i++)
        ok = list_node(numbering, sources.items[i], error);
    /* A jump may reach a node before any of its neighbours. */
    for (int row = 0; rules->topology && row < grid_rows(grid); row++)
        for (int column = 0; ok && column < grid_columns(grid); column++)
            ok = list_node(numbering, grid_node(grid, column, row), error);
    return ok;
}

bool search_order(const struct grid *grid, const struct rules *rules, struct nodes sources,
                  bool outward, struct field *order, struct error *error)
{
    struct field costs = {0};
    struct numbering numbering = {.costs = &costs};
    bool ok = field_create_numbers(order, grid, error) &&
              search_field(grid, rules, sources, outward, &costs, error) &&
              begin_numbering(&numbering, rules, sources, error);
    for (uint64_t number = 0; ok && number < numbering.listed.count; number++) {
        if (!(ok = bucket_ring_refill(&numbering.ring, &numbering.heap, error)))
            break;
        struct point node =
            numbering.listed.items[numbering.has_heap ? heap_pop(&numbering.heap).item : number];
        field_set(order, node, number);
        for (unsigned ways = node_exits(grid, node, rules->moves); ok && ways; ways &= ways - 1)
            ok = list_node(&numbering, point_moved(node, lowest_bit(ways), grid->step), error);
    }
    field_destroy(&costs);
    grid_destroy(&numbering.unlisted);
    free(numbering.listed.items);
    heap_destroy(&numbering.heap);
    bucket_ring_destroy(&numbering.ring);
    return ok;
}

struct labelling {
    struct field *regions;
    uint64_t label;
};

static void label_run(void *context, int x, int end, int y)
{
    struct labelling *labelling = context;
    int step = labelling->regions->grid->step;
    for (x |= step - 1; x < end && y % step == step - 1; x += step)
        field_set(labelling->regions, (struct point){x, y}, labelling->label);
}

/* A diagonal needs a way round, so it joins nothing that straight moves do not. */
bool search_regions(const struct grid *grid, struct field *regions, struct error *error)
{
    struct grid rest = {0};
    struct labelling labelling = {regions, 0};
    struct flood_fill fill = {.set = &rest, .visit = label_run, .context = &labelling};
    bool ok = field_create_numbers(regions, grid, error) && grid_copy(&rest, grid, error);
    for (int row = 0; ok && row < grid_rows(grid); row++) {
        for (int column = 0; ok && column < grid_columns(grid); column++) {
            struct point node = grid_node(grid, column, row);
            struct component component;
            if (grid_open(&rest, node.x, node.y)) {
                labelling.label++;
                ok = flood_fill_take(&fill, node, &component, error);
            }
        }
    }
    flood_fill_destroy(&fill);
    grid_destroy(&rest);
    return ok;
}

struct joining {
    struct field *regions;
    struct space space;
    bool *hub_is_listed;
    uint64_t label;
    uint64_t *stack;
    size_t count, capacity;
    struct error *error;
};

static bool join_state(void *context, const struct edge *edge)
{
    struct joining *joining = context;
    const struct space *space = &joining->space;
    if (space_is_hub(space, edge->state)) {
        bool *is_listed = &joining->hub_is_listed[state_place(edge->state) - space->node_count];
        if (*is_listed)
            return true;
        *is_listed = true;
    } else {
        struct point node = space_node(space, state_place(edge->state));
        if (field_get(joining->regions, node) != UNREACHED)
            return true;
        field_set(joining->regions, node, joining->label);
    }
    if (!reserve(&joining->stack, &joining->capacity, joining->count + 1, sizeof edge->state,
                 joining->error))
        return false;
    joining->stack[joining->count++] = edge->state;
    return true;
}

bool search_joined_regions(const struct grid *grid, const struct rules *rules,
                           struct field *regions, struct error *error)
{
    if (!rules->topology)
        return search_regions(grid, regions, error);
    struct topology links = topology_links_only(rules->topology);
    struct rules both_ways = {.moves = rules->moves, .topology = &links};
    struct joining joining = {.regions = regions, .error = error};
    bool ok = field_create_numbers(regions, grid, error) &&
              space_init(&joining.space, grid, &both_ways, error) &&
              (joining.hub_is_listed = allocate(links.teleports.count, sizeof(bool), error));
    for (uint32_t place = 0; ok && place < joining.space.node_count; place++) {
        struct point node = space_node(&joining.space, place);
        if (!grid_open(grid, node.x, node.y) || field_get(regions, node) != UNREACHED)
            continue;
        joining.label++;
        ok = join_state(&joining,
                        &(struct edge){.state = state_at(place, walker_start(&links, node))});
        while (ok && joining.count > 0)
            ok = space_successors(&joining.space, joining.stack[--joining.count], false, join_state,
                                  &joining);
    }
    free(joining.hub_is_listed);
    free(joining.stack);
    return ok;
}

/* Hopcroft and Tarjan's articulation points, in a depth-first search from the goals. All goals hang
 * from one root above the map. A node is a choke if a subtree below it holds a start and has no way
 * back to anything visited before that node. */

enum { ROOT = 1 }; /* The first time of visit; 0 is not visited. */

struct dfs_node {
    uint32_t time, low_link;
    uint8_t ways,
        came_by; /* The exits that are still to be tried, and the direction that led here. */
    bool is_start, is_goal, has_start_below;
};

struct dfs {
    const struct grid *grid;
    struct dfs_node *visits;
    uint32_t time;
    struct grid *chokes;
};

static struct dfs_node *node_state(const struct dfs *dfs, struct point node)
{
    return &dfs->visits[grid_node_number(dfs->grid, node)];
}

static void enter(struct dfs *dfs, struct point node)
{
    struct dfs_node *visit = node_state(dfs, node);
    visit->ways = (uint8_t)node_exits(dfs->grid, node, 4);
    visit->time = ++dfs->time;
    visit->low_link = visit->is_goal ? ROOT : visit->time;
    visit->has_start_below = visit->is_start;
}

static struct point go_back(struct dfs *dfs, struct point node)
{
    const struct dfs_node *child = node_state(dfs, node);
    node = point_moved(node, child->came_by, -dfs->grid->step);
    struct dfs_node *parent = node_state(dfs, node);
    bool cuts_off_start = child->has_start_below && child->low_link >= parent->time;
    if (cuts_off_start && !parent->is_goal && !parent->is_start)
        grid_set(dfs->chokes, node.x, node.y, true);
    parent->has_start_below |= child->has_start_below;
    if (child->low_link < parent->low_link)
        parent->low_link = child->low_link;
    return node;
}

static struct point go_on(struct dfs *dfs, struct point node)
{
    struct dfs_node *here = node_state(dfs, node);
    int direction = lowest_bit(here->ways);
    here->ways &= (uint8_t)(here->ways - 1);
    struct point next = point_moved(node, direction, dfs->grid->step);
    struct dfs_node *there = node_state(dfs, next);
    if (there->time == 0) {
        enter(dfs, next);
        there->ways &= (uint8_t) ~(1U << opposite_direction(direction));
        there->came_by = (uint8_t)direction;
        return next;
    }
    if (there->time < here->low_link)
        here->low_link = there->time;
    return node;
}

static void search_from(struct dfs *dfs, struct point goal)
{
    enter(dfs, goal);
    for (struct point node = goal;;) {
        if (node_state(dfs, node)->ways)
            node = go_on(dfs, node);
        else if (!point_equal(node, goal))
            node = go_back(dfs, node);
        else
            return;
    }
}

bool search_chokes(const struct grid *grid, struct nodes starts, struct nodes goals,
                   struct grid *chokes, struct error *error)
{
    struct dfs dfs = {.grid = grid, .time = ROOT, .chokes = chokes};
    size_t count = grid_node_count(grid);
    if (!grid_create_like(chokes, grid, error) ||
        !(dfs.visits = allocate(count, sizeof *dfs.visits, error)))
        return false;
    for (size_t i = 0; i < starts.count; i++)
        node_state(&dfs, starts.items[i])->is_start = true;
    for (size_t i = 0; i < goals.count; i++)
        node_state(&dfs, goals.items[i])->is_goal = true;
    for (size_t i = 0; i < goals.count; i++)
        if (node_state(&dfs, goals.items[i])->time == 0)
            search_from(&dfs, goals.items[i]);
    free(dfs.visits);
    return true;
}
