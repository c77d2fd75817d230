/* The portable twin. Its loops have a fixed length and no branches, so that a compiler can make
 * vector code of them. */
#include "search/plain/relax.h"

#include <string.h>

enum { SIDE = FIELD_BLOCK, NODES = SIDE * SIDE, LAST_ROW = NODES - SIDE };

struct node_block {
    uint32_t distance[NODES], weight[NODES];
    uint32_t wall[NODES]; /* NARROW_FAR, or 0 for floor. */
};

void block_weights(const struct field *field, struct point corner, uint32_t *weights)
{
    const struct grid *grid = field->grid;
    int columns = min_int(SIDE, grid->width - corner.x),
        rows = min_int(SIDE, grid->height - corner.y);
    for (int i = 0; i < NODES; i++)
        weights[i] = !grid->terrain;
    for (int y = 0; grid->terrain && y < rows; y++) {
        size_t first = grid_cell_number(grid, (struct point){corner.x, corner.y + y});
        if (grid->terrain->weights) {
            memcpy(weights + y * SIDE, grid->terrain->weights + first,
                   (size_t)columns * sizeof *weights);
            continue;
        }
        const uint8_t *kinds = grid->terrain->kind + first;
        for (int x = 0; x < columns; x++)
            weights[y * SIDE + x] = field->move_costs.weight[kinds[x]];
    }
}

static uint32_t lower(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static void transpose(uint32_t *restrict to, const uint32_t *restrict from)
{
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            to[x * SIDE + y] = from[y * SIDE + x];
}

/* Lowers the row at `at` by the moves from `back` rows and `aside` columns away. */
static inline uint32_t pull(struct node_block *block, int at, int back, int aside, uint32_t length,
                            bool outward)
{
    uint32_t changed = 0, offers[SIDE];
    int first = aside < 0, end = SIDE - (aside > 0), from = back + aside, paid = outward ? 0 : from;
    for (int x = first; x < end; x++) {
        uint32_t shut =
            block->wall[at + x] | block->wall[at + x + aside] | block->wall[at + x + back];
        offers[x] = block->distance[at + x + from] + (block->weight[at + x + paid] * length | shut);
    }
    for (int x = first; x < end; x++) {
        changed |= offers[x] < block->distance[at + x];
        block->distance[at + x] = lower(block->distance[at + x], offers[x]);
    }
    return changed;
}

/* Down the rows and up again. Says whether anything changed. */
static bool sweep(struct node_block *block, const struct field *field, bool diagonal)
{
    uint32_t changed = 0;
    for (int back = -SIDE; back <= SIDE; back += 2 * SIDE) {
        for (int i = 1, at = back < 0 ? SIDE : LAST_ROW - SIDE; i < SIDE; i++, at -= back) {
            changed |= pull(block, at, back, 0, field->move_costs.straight, field->outward);
            if (diagonal)
                changed |= pull(block, at, back, -1, DIAGONAL_MOVE, field->outward) |
                           pull(block, at, back, 1, DIAGONAL_MOVE, field->outward);
        }
    }
    return changed;
}

static void store(const uint32_t *distance, uint32_t *slots, size_t pitch, struct gains *gains)
{
    uint32_t gained[NODES], highest = 0;
    for (size_t i = 0; i < NODES; i++) {
        uint32_t *slot = &slots[i / SIDE * pitch + i % SIDE];
        gained[i] = distance[i] == *slot ? UINT32_MAX : distance[i];
        highest = distance[i] > highest && distance[i] < NARROW_FAR ? distance[i] : highest;
        *slot = distance[i];
    }
    *gains = (struct gains){{UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX, gained[0],
                             gained[LAST_ROW], gained[NODES - 1], gained[SIDE - 1]},
                            highest};
    for (int i = 0; i < SIDE; i++) {
        gains->least[NORTH] = lower(gains->least[NORTH], gained[i]);
        gains->least[WEST] = lower(gains->least[WEST], gained[i * SIDE]);
        gains->least[SOUTH] = lower(gains->least[SOUTH], gained[LAST_ROW + i]);
        gains->least[EAST] = lower(gains->least[EAST], gained[i * SIDE + SIDE - 1]);
    }
}

void relax_portable(struct field *field, struct point corner, struct gains *gains)
{
    struct node_block upright, turned;
    uint32_t *slots = field->narrow + field_slot(field, corner);
    for (int y = 0; y < SIDE; y++) {
        uint32_t open = block_row(field->grid, corner, y);
        memcpy(upright.distance + y * SIDE, slots + (size_t)y * field->pitch, SIDE * sizeof *slots);
        for (int x = 0; x < SIDE; x++)
            upright.wall[y * SIDE + x] = open >> x & 1 ? 0 : NARROW_FAR;
    }
    block_weights(field, corner, upright.weight);
    transpose(turned.wall, upright.wall);
    transpose(turned.weight, upright.weight);
    for (bool changed = true; changed;) {
        changed = sweep(&upright, field, field->moves == 8);
        transpose(turned.distance, upright.distance);
        changed |= sweep(&turned, field, false);
        transpose(upright.distance, turned.distance);
    }
    store(upright.distance, slots, field->pitch, gains);
}
