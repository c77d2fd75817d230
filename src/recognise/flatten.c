/* The light is the picture with its strokes filled in: a closing, done on blocks. */
#include "recognise/flatten.h"

#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"

enum {
    BLOCKS_ACROSS = 48,
    SMALLEST_BLOCK = 3,
    FLAT_PAPER = 240,   /* Leaves room for paper that is a little lighter than its neighbourhood. */
    DIMMEST_LIGHT = 40, /* In deeper shadow there is only noise, which must not be amplified. */
};

struct blocks {
    int size, across, down;
    uint8_t *levels, *spare;
};

/* The lightest of each block. Four pixels are averaged, so that noise does not set it. */
static void find_lightest(struct blocks *blocks, const struct plane *plane, uint8_t *row)
{
    int width = plane->image.width;
    uint8_t *below = row + width;
    for (int y = 0; y < plane->image.height; y += 2) {
        uint8_t *levels = blocks->levels + (size_t)(y / blocks->size) * (size_t)blocks->across;
        plane_row(plane, y, row);
        plane_row(plane, min_int(y + 1, plane->image.height - 1), below);
        for (int x = 0; x < width; x += 2) {
            int next = min_int(x + 1, width - 1),
                level = (row[x] + row[next] + below[x] + below[next]) / 4;
            levels[x / blocks->size] = (uint8_t)max_int(levels[x / blocks->size], level);
        }
    }
}

static int block_at(const struct blocks *blocks, int x, int y)
{
    return blocks->levels[clamp_int(y, 0, blocks->down - 1) * blocks->across +
                          clamp_int(x, 0, blocks->across - 1)];
}

static void filter(struct blocks *blocks, int (*choose)(int, int))
{
    for (int y = 0; y < blocks->down; y++) {
        for (int x = 0; x < blocks->across; x++) {
            int level = block_at(blocks, x, y);
            for (int i = 0; i < 8; i++)
                level = choose(level, block_at(blocks, x + DIRECTIONS[i].x, y + DIRECTIONS[i].y));
            blocks->spare[y * blocks->across + x] = (uint8_t)level;
        }
    }
    memcpy(blocks->levels, blocks->spare, (size_t)blocks->across * (size_t)blocks->down);
}

/* The gain at the middle of block column `column`, between two rows of blocks. */
static float gain_at(const struct blocks *blocks, int column, int y)
{
    int from_middle = y + blocks->size - blocks->size / 2, row = from_middle / blocks->size - 1;
    float share = (float)(from_middle % blocks->size) / (float)blocks->size;
    float light = (float)block_at(blocks, column, row) * (1 - share) +
                  (float)block_at(blocks, column, row + 1) * share;
    return FLAT_PAPER / (light > DIMMEST_LIGHT ? light : DIMMEST_LIGHT);
}

static void divide_row(const struct blocks *blocks, uint8_t *row, int width, int y)
{
    for (int column = -1, first = blocks->size / 2 - blocks->size; first < width;
         column++, first += blocks->size) {
        float gain = gain_at(blocks, column, y);
        float slope = (gain_at(blocks, column + 1, y) - gain) / (float)blocks->size;
        for (int x = max_int(first, 0), end = min_int(first + blocks->size, width); x < end; x++)
            row[x] = (uint8_t)min_int((int)((float)row[x] * (gain + slope * (float)(x - first))),
                                      LIGHTEST);
    }
}

bool flatten_light(struct plane *flat, const struct plane *plane, struct error *error)
{
    int width = plane->image.width, height = plane->image.height;
    struct blocks blocks = {.size =
                                max_int(SMALLEST_BLOCK, max_int(width, height) / BLOCKS_ACROSS)};
    blocks.across = (width - 1) / blocks.size + 1;
    blocks.down = (height - 1) / blocks.size + 1;
    size_t count = (size_t)blocks.across * (size_t)blocks.down;
    blocks.levels = allocate(count + (size_t)width, 2, error);
    bool ok = blocks.levels && plane_create(flat, width, height, error);
    if (ok) {
        blocks.spare = blocks.levels + count;
        find_lightest(&blocks, plane, blocks.spare + count);
        filter(&blocks, max_int);
        filter(&blocks, min_int);
        for (int y = 0; y < height; y++) {
            plane_row(plane, y, image_row(&flat->image, y));
            divide_row(&blocks, image_row(&flat->image, y), width, y);
        }
    }
    free(blocks.levels);
    return ok;
}
