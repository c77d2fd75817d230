#include "generate/shapes.h"

#include "base/memory.h"
#include "generate/carve.h"

enum {
    PAGE_SIDE = 2000, /* Pixels: the width of a page at 240 dpi. The pitch aims at it. */
    LEAST_PITCH = 16, /* With less, the gap beside a bridge closes. */
    MOST_PITCH = 48,
    PITCH_PER_WALL = 12,
    ARC_PIECES = 8, /* No piece then strays from its arc by a hundredth of a room. */
};
static const double WEAVE_INSET = 3.0 / 16; /* From a room's side to its passage, in rooms. */

static const double LONGEST_ROOM_SIDE = 1.31; /* Of any tiling: the height of a triangle. */

static const enum tiling TILINGS[] = {[SHAPE_SQUARE] = TILING_SQUARE,
                                      [SHAPE_ROUND] = TILING_ROUND,
                                      [SHAPE_HEX] = TILING_HEXAGONAL,
                                      [SHAPE_TRIANGLE] = TILING_TRIANGULAR,
                                      [SHAPE_WEAVE] = TILING_SQUARE};

/* The cell that a point of a square tiling has in a grid of rooms. */
static struct point cell_at(struct vector at)
{
    return (struct point){(int)lround(2 * at.x), (int)lround(2 * at.y)};
}

/* A seed gives the same maze in blocks and in squares. */
static bool copy_blocks(struct room_graph *graph, const struct recipe *recipe, struct error *error)
{
    struct maze blocks = {0};
    bool ok = generate_maze(recipe, UINT64_MAX, &blocks, error);
    for (struct side *side = graph->sides; ok && side < graph->sides + graph->side_count; side++) {
        struct point cell = cell_at(side_point(graph, side, 0.5));
        side->is_open = side->rooms[1] != NO_ROOM && grid_open(&blocks.grid, cell.x, cell.y);
    }
    maze_destroy(&blocks);
    return ok;
}

static bool carve(struct room_graph *graph, const struct recipe *recipe, struct error *error)
{
    struct random random = {recipe->seed};
    if (recipe->shape == SHAPE_SQUARE)
        return copy_blocks(graph, recipe, error);
    if (recipe->shape == SHAPE_WEAVE)
        return weave_carve(graph, &random, error);
    int branching = recipe->style == STYLE_PRIM ? ALWAYS_BRANCH : 0;
    bool ok = recipe->style == STYLE_WILSON ? carve_by_wilson(graph, &random, error)
                                            : carve_passages(graph, branching, &random, error);
    if (ok)
        carve_loops(graph, recipe->braid, &random);
    return ok;
}

static struct side *outer_side_nearest(const struct room_graph *graph, struct vector target)
{
    struct side *nearest = graph->sides;
    double least = INFINITY;
    for (struct side *side = graph->sides; side < graph->sides + graph->side_count; side++) {
        if (side->rooms[1] != NO_ROOM || side->is_open)
            continue;
        double away = vector_distance(side_point(graph, side, 0.5), target);
        /* A near tie goes to the first, so that rounding cannot decide it. */
        if (away + SAME_POINT < least) {
            least = away;
            nearest = side;
        }
    }
    return nearest;
}

/* The page has a margin of one room. The rounding hides how processors differ in their sines. */
static struct vector on_page(const struct shaped_maze *maze, struct vector at)
{
    enum { PARTS = 16 }; /* Of a pixel. */
    return vector_of(round((at.x * maze->stretch.x + 1) * maze->pitch * PARTS) / PARTS,
                     round((at.y * maze->stretch.y + 1) * maze->pitch * PARTS) / PARTS);
}

static void open_doors(struct shaped_maze *maze, bool is_round)
{
    const struct room_graph *graph = &maze->graph;
    double aside = is_round ? graph->size.x / 2 : 0.5;
    struct vector targets[] = {{aside, 0}, {graph->size.x - aside, graph->size.y}};
    for (int i = 0; i < 2; i++) {
        struct side *side = outer_side_nearest(graph, targets[i]);
        struct segment door = {on_page(maze, side->from), on_page(maze, side->to)};
        struct vector middle = vector_mix(door.from, door.to, 0.5);
        struct vector centre = on_page(maze, graph->rooms[side->rooms[0]].centre);
        struct vector end = vector_moved(middle, vector_towards(middle, centre), maze->walls.width);
        side->is_open = true;

        struct vector inward = vector_towards(door.from, door.to);
        inward = vector_of(-inward.y, inward.x);
        if (inward.x * (centre.x - middle.x) + inward.y * (centre.y - middle.y) < 0)
            inward = vector_of(-inward.x, -inward.y);
        maze->walls.doors[i] = (struct segment){vector_moved(middle, inward, -1), middle};
        maze->doors[i] = door;
        maze->ends[i] = (struct point){(int)end.x, (int)end.y};
    }
}

static bool add_wall(struct shaped_maze *maze, struct segment wall, struct error *error)
{
    struct wall_lines *walls = &maze->walls;
    if (!reserve(&walls->items, &walls->capacity, walls->count + 1, sizeof wall, error))
        return false;
    walls->items[walls->count++] =
        (struct segment){on_page(maze, wall.from), on_page(maze, wall.to)};
    return true;
}

static bool list_closed_sides(struct shaped_maze *maze, struct error *error)
{
    const struct room_graph *graph = &maze->graph;
    for (const struct side *side = graph->sides; side < graph->sides + graph->side_count; side++) {
        int pieces = side->radius > 0 ? ARC_PIECES : 1;
        for (int i = 0; !side->is_open && i < pieces; i++) {
            struct segment piece = {side_point(graph, side, (double)i / pieces),
                                    side_point(graph, side, (i + 1.0) / pieces)};
            if (!add_wall(maze, piece, error))
                return false;
        }
    }
    return true;
}

static bool list_outlines(struct shaped_maze *maze, struct error *error)
{
    for (int room = 0; room < maze->graph.room_count; room++) {
        struct segment lines[WEAVE_MAX_LINES];
        int count = weave_outline(&maze->graph, room, WEAVE_INSET, lines);
        for (int i = 0; i < count; i++)
            if (!add_wall(maze, lines[i], error))
                return false;
    }
    return true;
}

static void spread_edges(int *edges, int cells, int pitch)
{
    for (int i = 0; i <= cells; i++)
        edges[i] = (edges[i] + 1) * pitch;
}

bool shaped_maze_lattice(const struct shaped_maze *maze, struct maze *lattice, struct error *error)
{
    const struct room_graph *graph = &maze->graph;
    if (!maze_create_rooms(lattice, (int)lround(graph->size.x), (int)lround(graph->size.y), error))
        return false;
    lattice->width = maze->width;
    lattice->height = maze->height;
    lattice->tile = maze->pitch;
    spread_edges(lattice->x_edges, lattice->grid.width, maze->pitch);
    spread_edges(lattice->y_edges, lattice->grid.height, maze->pitch);
    for (int room = 0; room < graph->room_count; room++) {
        struct point cell = cell_at(graph->rooms[room].centre);
        grid_set(&lattice->grid, cell.x, cell.y, true);
    }
    for (const struct side *side = graph->sides; side < graph->sides + graph->side_count; side++) {
        struct point cell = cell_at(side_point(graph, side, 0.5));
        struct tunnel tunnel = {cell_at(side->from), cell_at(side->to)};
        if (!side->is_tunnel)
            grid_set(&lattice->grid, cell.x, cell.y, side->is_open);
        else if (!tunnels_add(&lattice->tunnels, tunnel, error))
            return false;
    }
    return true;
}

/* The limit is checked on a bound, because the true size is known only from the graph. */
static bool choose_pitch(struct shaped_maze *maze, const struct recipe *recipe, int scale,
                         uint64_t max_cells, struct error *error)
{
    int side = max_int(recipe->columns, recipe->rows);
    bool is_round = recipe->shape == SHAPE_ROUND;
    maze->pitch = clamp_int(PAGE_SIDE / side, LEAST_PITCH, MOST_PITCH) / LEAST_PITCH * LEAST_PITCH;
    maze->pitch *= scale;
    maze->walls.width = 2 * round(maze->pitch / (2.0 * PITCH_PER_WALL));
    double across = (is_round ? side : recipe->columns) + 3;
    double down = (is_round ? side : recipe->rows) + 3;

    if (recipe->shape == SHAPE_TRIANGLE)
        down *= LONGEST_ROOM_SIDE;
    return check_map_size((uint64_t)(across * maze->pitch), (uint64_t)(down * maze->pitch),
                          max_cells, error);
}

bool shaped_maze_create(struct shaped_maze *maze, const struct recipe *recipe, int scale,
                        uint64_t max_cells, struct error *error)
{
    enum tiling tiling = TILINGS[recipe->shape];
    bool is_round = tiling == TILING_ROUND, is_weave = recipe->shape == SHAPE_WEAVE;
    int rings = max_int(1, max_int(recipe->columns, recipe->rows) / 2 - 1);
    *maze = (struct shaped_maze){.has_square_rooms = tiling == TILING_SQUARE};
    if (tiling == TILING_TRIANGULAR && recipe->columns == 1)
        return fail(error, "a maze of triangles needs at least 2 across");
    if (!choose_pitch(maze, recipe, scale, max_cells, error) ||
        !room_graph_create(&maze->graph, tiling, recipe->columns, is_round ? rings : recipe->rows,
                           error) ||
        !carve(&maze->graph, recipe, error))
        return false;

    maze->stretch = vector_of(1, 1);
    if (tiling == TILING_TRIANGULAR && recipe->fills_page)
        maze->stretch = vector_of((recipe->columns + 1) / maze->graph.size.x,
                                  recipe->rows / maze->graph.size.y);
    struct vector far = on_page(maze, maze->graph.size);
    maze->width = (int)lround(far.x) + maze->pitch;
    maze->height = (int)lround(far.y) + maze->pitch;

    open_doors(maze, is_round);
    return is_weave ? list_outlines(maze, error) : list_closed_sides(maze, error);
}

void shaped_maze_destroy(struct shaped_maze *maze)
{
    room_graph_destroy(&maze->graph);
    free(maze->walls.items);

    *maze = (struct shaped_maze){0};
}
