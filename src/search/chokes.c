/* Hopcroft and Tarjan's articulation points, in a depth-first search from the goals. All goals hang
 * from one root above the map. A node is a choke if a subtree below it holds a start and has no way
 * back to anything visited before that node. */
#include "base/memory.h"
#include "search/engine.h"
#include "search/survey.h"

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
