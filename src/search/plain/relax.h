/* Settles one block of a narrow field: lowers its distances until no move within it gains.
 *
 * A sweep down or up the rows moves 16 distances at a time, and carries them the whole height of
 * the block. Sweeps sideways are the same on the transposed block. A few rounds of the four
 * settle all but a maze. */
#ifndef CLEW_SEARCH_PLAIN_RELAX_H
#define CLEW_SEARCH_PLAIN_RELAX_H

#include "base/numbers.h"
#include "base/parallel.h"
#include "grid/field.h"

struct gains {
    /* By direction: the least distance lowered on that edge or corner; or NARROW_FAR or more. */
    uint32_t least[8];
    uint32_t highest; /* Of all in the block that are reached. */
};

typedef void relaxer(struct field *field, struct point corner, struct gains *gains);
relaxer relax_portable, relax_avx2;

/* The open cells of a block's row y, in the low bits. */
static inline uint32_t block_row(const struct grid *grid, struct point corner, int y)
{
    const uint64_t *words = grid_row(grid, min_int(corner.y + y, grid->height)) + corner.x / 64;
    unsigned shift = (unsigned)corner.x % 64;
    uint32_t on_grid = (1U << min_int(FIELD_BLOCK, grid->width - corner.x)) - 1;
    return (uint32_t)(words[0] >> shift | words[1] << 1 << (63 - shift)) & on_grid;
}

/* The weights of a block's nodes, in reading order. */
void block_weights(const struct field *field, struct point corner, uint32_t *weights);

#endif
