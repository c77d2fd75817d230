/* Hopcroft and Tarjan's articulation points, in a depth-first walk from the goals. All goals hang
 * from one root above the map. A node is a choke if a subtree below it holds a start and has no way
 * back to anything visited before that node. */
#include "base/memory.h"
#include "search/survey.h"

enum { ROOT = 1 }; /* The earliest time of visit; 0 is not visited. */

struct visit {
    uint32_t time, earliest;
    uint8_t next_direction, came_by;
    bool is_start, is_goal, shelters_start;
};

struct walk {
    const struct grid *grid;
    struct visit *visits;
    uint32_t time;
    struct grid *chokes;
};

static struct visit *visit_of(const struct walk *walk, struct point node)
{
    return &walk->visits[grid_node_number(walk->grid, node)];
}

static void enter(struct walk *walk, struct visit *visit)
{
    visit->time = ++walk->time;
    visit->earliest = visit->is_goal ? ROOT : visit->time;
    visit->shelters_start = visit->is_start;
}

static struct point go_back(struct walk *walk, struct point node)
{
    const struct visit *child = visit_of(walk, node);
    node = point_moved(node, child->came_by, -walk->grid->step);
    struct visit *parent = visit_of(walk, node);
    if (child->shelters_start && child->earliest >= parent->time && !parent->is_goal &&
        !parent->is_start)
        grid_set(walk->chokes, node.x, node.y, true);
    parent->shelters_start |= child->shelters_start;
    if (child->earliest < parent->earliest)
        parent->earliest = child->earliest;
    return node;
}

static struct point go_on(struct walk *walk, struct point node)
{
    struct visit *here = visit_of(walk, node);
    int direction = here->next_direction++;
    if (!grid_can_move(walk->grid, node, direction))
        return node;
    struct point next = point_moved(node, direction, walk->grid->step);
    struct visit *there = visit_of(walk, next);
    if (there->time == 0) {
        enter(walk, there);
        there->came_by = (uint8_t)direction;
        return next;
    }
    if (there->time < here->earliest)
        here->earliest = there->time;
    return node;
}

static void walk_from(struct walk *walk, struct point goal)
{
    enter(walk, visit_of(walk, goal));
    for (struct point node = goal;;) {
        if (visit_of(walk, node)->next_direction <= EAST)
            node = go_on(walk, node);
        else if (!point_equal(node, goal))
            node = go_back(walk, node);
        else
            return;
    }
}

bool search_chokes(const struct grid *grid, struct nodes starts, struct nodes goals,
                   struct grid *chokes, struct error *error)
{
    struct walk walk = {.grid = grid, .time = ROOT, .chokes = chokes};
    size_t count = grid_node_count(grid);
    if (!grid_create_like(chokes, grid, error) ||
        !(walk.visits = allocate(count, sizeof *walk.visits, error)))
        return false;
    for (size_t i = 0; i < starts.count; i++)
        visit_of(&walk, starts.items[i])->is_start = true;
    for (size_t i = 0; i < goals.count; i++)
        visit_of(&walk, goals.items[i])->is_goal = true;
    for (size_t i = 0; i < goals.count; i++)
        if (visit_of(&walk, goals.items[i])->time == 0)
            walk_from(&walk, goals.items[i]);
    free(walk.visits);
    return true;
}
