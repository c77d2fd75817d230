#include "search/survey.h"

#include "base/heap.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "grid/components.h"
#include "search/bucket_ring.h"
#include "search/engine.h"
#include "search/space.h"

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
