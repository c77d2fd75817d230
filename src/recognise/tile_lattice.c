#include <math.h>

#include "base/memory.h"
#include "grid/boxes.h"
#include "grid/sets.h"
#include "recognise/lattice.h"
#include "recognise/morphology.h"
#include "recognise/tile_pitch.h"

static const double TILE_ASPECT = 1.5; /* A plot may stretch its tiles by this much. */

/* The share of floor that a wall's tile has at most, and that the middle of a floor's has at least.
 */
static const double WALL_SHARE = 0.3, FLOOR_SHARE = 0.75;

static int *tile_edges(struct tile_axis axis, int length, struct error *error)
{
    int *edges = allocate((size_t)axis.count + 1, sizeof *edges, error);
    for (int i = 0; edges && i <= axis.count; i++)
        edges[i] = clamp_int((int)lround(axis.first + i * axis.pitch), 0, length);
    return edges;
}

static double floor_share(const struct grid *floor, struct rectangle area)
{
    return (double)set_count(floor, area) / (double)box_area(area);
}

/* Whether the floor leads to the tile from each open one that comes before it. */
static bool is_joined(const struct maze *lattice, const struct grid *floor, struct point tile)
{
    for (int way = NORTH; way <= WEST; way++) {
        struct point other = point_moved(tile, way, 1);
        if (grid_open(&lattice->grid, other.x, other.y) &&
            !set_holds_line(floor, maze_position(lattice, tile), maze_position(lattice, other)))
            return false;
    }
    return true;
}

static bool fill_tiles(struct maze *lattice, const struct grid *floor)
{
    for (struct point tile = {0, 0}; tile.y < lattice->grid.height; tile.y++) {
        for (tile.x = 0; tile.x < lattice->grid.width; tile.x++) {
            struct rectangle span = maze_span(lattice, tile);
            if (floor_share(floor, box_grown(span, -box_short_side(span) / 4)) >= FLOOR_SHARE) {
                grid_set(&lattice->grid, tile.x, tile.y, true);
                if (!is_joined(lattice, floor, tile))
                    return false;
            } else if (floor_share(floor, span) > WALL_SHARE) {
                return false;
            }
        }
    }
    return true;
}

static void fit_floor(struct maze *pixels, const struct maze *lattice)
{
    grid_fill(&pixels->grid, grid_area(&pixels->grid), false);
    for (struct point tile = {0, 0}; tile.y < lattice->grid.height; tile.y++)
        for (tile.x = 0; tile.x < lattice->grid.width; tile.x++)
            grid_fill(&pixels->grid, maze_span(lattice, tile),
                      grid_open(&lattice->grid, tile.x, tile.y));
    set_remove(&pixels->outside, &pixels->grid);
    pixels->narrowing = 0;
    pixels->corridor = lattice->tile;
}

bool lattice_of_tiles(struct maze *lattice, struct maze *pixels, const struct image *picture,
                      struct rectangle box, int smallest, struct error *error)
{
    struct tile_axis across, down = {0};
    if (!tile_axis_find(&across, picture, box, EAST, smallest, error) ||
        (across.count > 0 && !tile_axis_find(&down, picture, box, SOUTH, smallest, error)))
        return false;
    if (pixels->grid.terrain || down.count == 0 ||
        fmax(across.pitch, down.pitch) > TILE_ASPECT * fmin(across.pitch, down.pitch))
        return true;
    *lattice = (struct maze){
        .width = pixels->width, .height = pixels->height, .tile = (int)lround(across.pitch)};
    if (!(lattice->x_edges = tile_edges(across, picture->width, error)) ||
        !(lattice->y_edges = tile_edges(down, picture->height, error)) ||
        !grid_create(&lattice->grid, across.count, down.count, error))
        return false;
    if (fill_tiles(lattice, &pixels->grid))
        fit_floor(pixels, lattice);
    else
        maze_destroy(lattice);
    return true;
}
