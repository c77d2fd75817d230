#include "grid/topology.h"

#include "base/memory.h"

bool topology_create(struct topology *topology, const struct grid *grid, struct error *error)
{
    /* Feature 0 is never used, so that 0 can end a list. */
    *topology = (struct topology){.facing = FACING_ANY, .feature_count = 1};
    topology->first_feature = allocate(grid_node_count(grid), sizeof(uint32_t), error);
    return topology->first_feature && grid_create_like(&topology->featured, grid, error);
}

static void destroy_sets(struct node_sets *sets)
{
    for (size_t i = 0; i < sets->count; i++)
        free(sets->items[i].items);
    free(sets->items);
}

void topology_destroy(struct topology *topology)
{
    destroy_sets(&topology->waypoints);
    destroy_sets(&topology->teleports);
    grid_destroy(&topology->featured);
    free(topology->targets.items);
    free(topology->first_feature);
    free(topology->features);
    *topology = (struct topology){0};
}

static bool add_to_set(struct node_sets *sets, size_t number, struct point node,
                       struct error *error)
{
    if (!reserve(&sets->items, &sets->capacity, number + 1, sizeof *sets->items, error))
        return false;
    while (sets->count <= number)
        sets->items[sets->count++] = (struct points){0};
    return points_add(&sets->items[number], node, error);
}

static bool has_feature(const struct topology *topology, struct point node, enum feature_kind kind,
                        size_t value)
{
    const struct feature *feature = topology_feature(topology, node, kind, NULL);
    while (feature && feature->value != value)
        feature = topology_feature(topology, node, kind, feature);
    return feature != NULL;
}

bool topology_add(struct topology *topology, struct point node, enum feature_kind kind,
                  size_t value, struct error *error)
{
    if ((kind == FEATURE_KEY || kind == FEATURE_DOOR) && value >= MAX_KEYS)
        return fail(error, "too many keys; the limit is %d", MAX_KEYS);
    if (kind == FEATURE_WAYPOINT && value >= MAX_WAYPOINTS)
        return fail(error, "too many waypoints; the limit is %d", MAX_WAYPOINTS);
    if (has_feature(topology, node, kind, value) ||
        (kind == FEATURE_TARGET && topology_feature(topology, node, kind, NULL)))
        return true;
    if (kind == FEATURE_TARGET && value >= MAX_TARGETS)
        return fail(error, "too many targets to collect; the limit is %d", MAX_TARGETS);
    if (kind == FEATURE_TARGET && !points_add(&topology->targets, node, error))
        return false;
    if (topology->feature_count == UINT32_MAX)
        return out_of_memory(error);
    if (!reserve(&topology->features, &topology->feature_capacity, topology->feature_count + 1,
                 sizeof *topology->features, error))
        return false;
    if (kind == FEATURE_WAYPOINT && !add_to_set(&topology->waypoints, value, node, error))
        return false;
    if (kind == FEATURE_TELEPORT && !add_to_set(&topology->teleports, value, node, error))
        return false;
    if (kind == FEATURE_KEY)
        topology->keys |= 1U << value;
    if (kind == FEATURE_DOOR)
        topology->doors |= 1U << value;
    uint32_t *first = &topology->first_feature[grid_node_number(&topology->featured, node)];
    topology->features[topology->feature_count] = (struct feature){kind, (uint32_t)value, *first};
    *first = (uint32_t)topology->feature_count++;
    topology->kinds |= 1U << kind;
    grid_set(&topology->featured, node.x, node.y, true);
    return true;
}

bool topology_add_tunnel(struct topology *topology, struct point a, struct point b,
                         struct error *error)
{
    const struct grid *grid = &topology->featured;
    return point_equal(a, b) ||
           (topology_add(topology, a, FEATURE_TUNNEL, grid_node_number(grid, b), error) &&
            topology_add(topology, b, FEATURE_TUNNEL, grid_node_number(grid, a), error));
}

struct topology topology_links_only(const struct topology *topology)
{
    struct topology links = *topology;
    links.kinds &= 1U << FEATURE_TELEPORT | 1U << FEATURE_TUNNEL | 1U << FEATURE_STAIRS;
    links.waypoints.count = links.targets.count = 0;
    links.keys = links.doors = 0;
    links.turn_cost = 0;
    return links;
}

bool topology_is_plain(const struct topology *topology)
{
    bool has_own_costs = topology->diagonal_cost > 0 || topology->turn_cost > 0;
    bool has_own_ways = topology->wraps_x || topology->wraps_y || topology->cuts_corners ||
                        topology->floors.count > 1;
    return (topology->kinds & ~(1U << FEATURE_TARGET)) == 0 && !has_own_costs && !has_own_ways;
}

bool topology_track_targets(struct topology *copy, uint32_t *bits, struct error *error)
{
    uint32_t used = copy->keys | copy->doors;
    int first = used ? highest_bit(used) + 1 : 0;
    if (copy->targets.count > (size_t)(MAX_KEYS - first))
        return fail(error, "routes can be counted through at most %d targets and keys", MAX_KEYS);
    *bits = copy->target_keys = ((1U << copy->targets.count) - 1) << first;
    return true;
}

uint32_t topology_pickups(const struct topology *topology, struct point node)
{
    uint32_t keys = topology_keys_at(topology, node, FEATURE_KEY) & topology->doors;
    if (topology->target_keys)
        keys |= topology_keys_at(topology, node, FEATURE_TARGET)
                << lowest_bit(topology->target_keys);
    return keys;
}

uint32_t topology_keys_at(const struct topology *topology, struct point node,
                          enum feature_kind kind)
{
    uint32_t keys = 0;
    for (const struct feature *key = NULL; (key = topology_feature(topology, node, kind, key));)
        keys |= 1U << key->value;
    return keys;
}

bool topology_is_waypoint(const struct topology *topology, struct point node, size_t number)
{
    return has_feature(topology, node, FEATURE_WAYPOINT, number);
}

struct walker walker_start(const struct topology *topology, struct point node)
{
    struct walker walker = {.node = node, .facing = FACING_ANY};
    if (!topology)
        return walker;
    if (topology->turn_cost > 0)
        walker.facing = topology->facing;
    walker_collect(topology, &walker);
    return walker;
}

void walker_collect(const struct topology *topology, struct walker *walker)
{
    walker->keys |= topology_pickups(topology, walker->node);
    while (topology_is_waypoint(topology, walker->node, walker->passed))
        walker->passed++;
}
