#include "grid/maze.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "grid/input/source_text.h"

bool maze_create(struct maze *maze, int width, int height, struct error *error)
{
    *maze = (struct maze){.width = width, .height = height, .tile = 1};
    return grid_create(&maze->grid, width, height, error);
}

static int *room_edges(int rooms, struct error *error)
{
    int *edges = allocate(2 * (size_t)rooms + 2, sizeof *edges, error);
    for (int cell = 0; edges && cell <= 2 * rooms + 1; cell++)
        edges[cell] = cell / 2;
    return edges;
}

bool maze_create_rooms(struct maze *maze, int columns, int rows, struct error *error)
{
    *maze = (struct maze){.width = columns, .height = rows, .tile = 1};
    if (!grid_create(&maze->grid, 2 * columns + 1, 2 * rows + 1, error))
        return false;
    maze->grid.step = 2;
    maze->x_edges = room_edges(columns, error);
    maze->y_edges = room_edges(rows, error);
    return maze->x_edges && maze->y_edges;
}

bool maze_add_named(struct maze *maze, size_t count, struct error *error)
{
    struct named_cells *named = &maze->named;
    if (count > 0 && !(named->sets = allocate(count, sizeof *named->sets, error)))
        return false;
    while (named->count < count)
        if (!grid_create_like(&named->sets[named->count++], &maze->grid, error))
            return false;
    return true;
}

void maze_destroy(struct maze *maze)
{
    while (maze->named.count > 0)
        grid_destroy(&maze->named.sets[--maze->named.count]);
    free(maze->named.sets);
    grid_destroy(&maze->grid);
    grid_destroy(&maze->outside);
    grid_destroy(&maze->unedited);
    free(maze->x_edges);
    free(maze->y_edges);
    free(maze->starts.items);
    free(maze->goals.items);
    free(maze->tunnels.items);
    source_text_destroy(maze->text);
    *maze = (struct maze){0};
}

bool ends_add(struct ends *ends, struct end end, struct error *error)
{
    if (!reserve(&ends->items, &ends->capacity, ends->count + 1, sizeof end, error))
        return false;
    ends->items[ends->count++] = end;
    return true;
}

bool tunnels_add(struct tunnels *tunnels, struct tunnel tunnel, struct error *error)
{
    if (!reserve(&tunnels->items, &tunnels->capacity, tunnels->count + 1, sizeof tunnel, error))
        return false;
    tunnels->items[tunnels->count++] = tunnel;
    return true;
}

static int edge(const int *edges, int cell)
{
    return edges ? edges[cell] : cell;
}

struct rectangle maze_span(const struct maze *maze, struct point cell)
{
    int x = edge(maze->x_edges, cell.x), y = edge(maze->y_edges, cell.y);
    return (struct rectangle){x, y, edge(maze->x_edges, cell.x + 1) - x,
                              edge(maze->y_edges, cell.y + 1) - y};
}

struct point maze_position(const struct maze *maze, struct point cell)
{
    struct rectangle span = maze_span(maze, cell);
    return (struct point){span.x + span.width / 2, span.y + span.height / 2};
}

/* The last cell that starts at or before `position`, or the first. */
static int cell_along(const int *edges, int cells, int position)
{
    if (!edges)
        return clamp_int(position, 0, cells - 1);
    int low = 0, high = cells - 1;
    while (low < high) {
        int middle = low + (high - low + 1) / 2;
        if (edges[middle] <= position)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

static int node_along(const int *edges, int cells, int step, int position)
{
    int cell = cell_along(edges, cells, position);
    if (step == 1 || cell % 2 == 1)
        return cell;
    bool nearer_the_last = 2 * position < edge(edges, cell) + edge(edges, cell + 1);
    return clamp_int(nearer_the_last ? cell - 1 : cell + 1, 1, cells - 2);
}

struct point maze_node_at(const struct maze *maze, struct point at)
{
    const struct grid *grid = &maze->grid;
    return (struct point){node_along(maze->x_edges, grid->width, grid->step, at.x),
                          node_along(maze->y_edges, grid->height, grid->step, at.y)};
}

bool maze_index_ends(const struct maze *maze, const struct ends *ends, struct kd_tree *tree,
                     struct error *error)
{
    for (size_t i = 0; i < ends->count; i++)
        if (!kd_tree_add(tree, maze_node_at(maze, ends->items[i].at), error))
            return false;
    return true;
}

static int cells_along(const int *edges, int cells, int position, int length, int *first)
{
    *first = cell_along(edges, cells, position);
    if (position >= edge(edges, cells) || position + length <= edge(edges, 0))
        return 0;
    return cell_along(edges, cells, position + length - 1) - *first + 1;
}

struct rectangle maze_cells_in(const struct maze *maze, struct rectangle area)
{
    struct rectangle cells;
    cells.width = cells_along(maze->x_edges, maze->grid.width, area.x, area.width, &cells.x);
    cells.height = cells_along(maze->y_edges, maze->grid.height, area.y, area.height, &cells.y);
    return cells;
}
