/* Nothing changes within a block, so the columns and rows where anything changes are its edges. */
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "grid/sets/boxes.h"
#include "grid/sets/sets.h"
#include "recognise/lattice/lattice.h"

enum { FEWEST_EDGES = 4 }; /* Fewer are evenly spaced by chance. */

static bool differ(const struct grid *grid, struct point a, struct point b)
{
    return grid_kind(grid, a) != grid_kind(grid, b) ||
           grid_open(grid, a.x, a.y) != grid_open(grid, b.x, b.y);
}

/* Of a word in a row of `words`. A change from the padding at either side is no edge. */
static uint64_t counted_columns(size_t word, size_t words)
{
    if (word == 0)
        return ~(uint64_t)1;
    return word == words - 1 ? 0 : ~(uint64_t)0;
}

/* Row 0 of `changes` gets the columns that differ from the one before, and row 1 the rows. Gives
 * up, and says so, on two such columns side by side. */
static bool find_changes(const struct grid *grid, struct grid *changes)
{
    uint64_t *columns = grid_row(changes, 0), crowded = 0;
    for (int y = 0; y < grid->height && !crowded; y++) {
        const uint64_t *row = grid_row(grid, y);
        for (size_t i = 0; i < grid->pitch / 64; i++) {
            columns[i] |= row[i] ^ (row[i] << 1 | (row + i)[-1] >> 63);
            crowded |= columns[i] & columns[i] >> 1 & counted_columns(i, grid->pitch / 64);
        }
        grid_set(changes, y, 1, memcmp(row, row - grid->pitch / 64, grid->pitch / 8) != 0);
        for (int x = 0; grid->terrain && x < grid->width; x++) {
            if (x > 0 && differ(grid, (struct point){x - 1, y}, (struct point){x, y}))
                grid_set(changes, x, 0, true);
            if (y > 0 && differ(grid, (struct point){x, y - 1}, (struct point){x, y}))
                grid_set(changes, y, 1, true);
        }
    }
    return !crowded;
}

static int next_change(const struct grid *changes, int axis, int after, int length)
{
    return min_int(grid_scan(changes, after + 1, axis, true), length);
}

/* The mean of the shortest gaps between changes, which a picture scaled by a fraction has in two
 * lengths; or 0 if there are too few. */
static double find_pitch(const struct grid *changes, const int lengths[2])
{
    int shortest = INT32_MAX, count = 0, gaps = 0;
    int64_t sum = 0;
    for (int pass = 0; pass < 4; pass++) {
        int axis = pass % 2, length = lengths[axis];
        for (int at = next_change(changes, axis, 0, length), next;
             (next = next_change(changes, axis, at, length)) < length; at = next) {
            shortest = min_int(shortest, next - at);
            gaps += pass < 2;
            count += pass >= 2 && next - at <= shortest + 1;
            sum += pass >= 2 && next - at <= shortest + 1 ? next - at : 0;
        }
    }
    return gaps >= FEWEST_EDGES && shortest > 1 && 2 * count >= gaps ? (double)sum / count : 0;
}

/* Divides each gap into blocks, and returns how many that makes; or 0 if one is no whole number of
 * them. The margins may be any size. `edges` has room for a block to the pixel. */
static int divide(const struct grid *changes, int axis, int length, double pitch, int *edges)
{
    int count = 0;
    for (int at = 0, next; at < length; at = next) {
        next = next_change(changes, axis, at, length);
        int blocks = max_int(1, (int)lround((next - at) / pitch));
        if (at > 0 && next < length &&
            fabs(next - at - blocks * pitch) > (pitch == floor(pitch) ? 0 : 1))
            return 0;
        for (int i = 0; i < blocks; i++)
            edges[count++] = at + (int)((int64_t)(next - at) * i / blocks);
    }
    edges[count] = length;
    return count;
}

static bool fill_blocks(struct maze *lattice, const struct grid *pixels, int columns, int rows,
                        struct error *error)
{
    struct grid *grid = &lattice->grid;
    if (!grid_create(grid, columns, rows, error) ||
        (pixels->terrain && !grid_add_terrain(grid, error)))
        return false;
    if (pixels->terrain)
        *grid->terrain = *pixels->terrain;
    for (int y = 0; y < rows; y++) {
        for (int x = 0; x < columns; x++) {
            struct point at = maze_position(lattice, (struct point){x, y});
            grid_set(grid, x, y, grid_open(pixels, at.x, at.y));
            if (grid->terrain)
                grid->terrain->kind[(size_t)y * (size_t)columns + (size_t)x] =
                    (uint8_t)grid_kind(pixels, at);
        }
    }
    return true;
}

static int *list_edges(const struct grid *changes, int axis, struct point span, double pitch,
                       int *count, struct error *error)
{
    int *edges = allocate((size_t)span.y + 1, sizeof *edges, error);
    *count = edges ? divide(changes, axis, span.y, pitch, edges) : 0;
    for (int i = 0; edges && i <= *count; i++)
        edges[i] += span.x;
    return edges;
}

static bool find_blocks(struct maze *lattice, const struct maze *pixels, const struct grid *part,
                        struct rectangle box, struct error *error)
{
    const int lengths[2] = {box.width, box.height};
    struct grid changes;
    int columns, rows;
    if (!grid_create(&changes, box_long_side(box) + 1, 2, error))
        return false;
    double pitch = find_changes(part, &changes) ? find_pitch(&changes, lengths) : 0;
    *lattice =
        (struct maze){.width = pixels->width, .height = pixels->height, .tile = (int)lround(pitch)};
    bool ok = true;
    if (pitch > 0) {
        lattice->x_edges =
            list_edges(&changes, 0, (struct point){box.x, box.width}, pitch, &columns, error);
        lattice->y_edges =
            list_edges(&changes, 1, (struct point){box.y, box.height}, pitch, &rows, error);
        ok = lattice->x_edges && lattice->y_edges &&
             (columns == 0 || rows == 0 ||
              fill_blocks(lattice, &pixels->grid, columns, rows, error));
    }
    if (!lattice->grid.bits)
        maze_destroy(lattice);
    grid_destroy(&changes);
    return ok;
}

/* On a copy of the box, so that one maze of many costs only its share of the page. */
bool lattice_of_blocks(struct maze *lattice, const struct maze *pixels, const struct grid *drawn,
                       struct rectangle box, struct error *error)
{
    struct grid part = {0};
    if (box_holds(box, grid_area(drawn)))
        return find_blocks(lattice, pixels, drawn, box, error);
    bool ok =
        grid_crop(&part, drawn, box, error) && find_blocks(lattice, pixels, &part, box, error);
    grid_destroy(&part);
    return ok;
}
