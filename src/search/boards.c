#include "search/boards.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "search/engine.h"

/* Swaps the bits of `b` under `mask` with the bits of `a` that are `shift` places higher. */
static inline void swap_bits(uint64_t *a, uint64_t *b, int shift, uint64_t mask)
{
    uint64_t differ = (*a >> shift ^ *b) & mask;
    *a ^= differ << shift;
    *b ^= differ;
}

/* Byte j of word i becomes byte i of word j. */
static inline void transpose_bytes(uint64_t words[BOARD_SIDE])
{
    for (int i = 0; i < 4; i++)
        swap_bits(&words[i], &words[i + 4], 32, 0x00000000ffffffff);
    for (int i = 0; i < 2; i++) {
        swap_bits(&words[i], &words[i + 2], 16, 0x0000ffff0000ffff);
        swap_bits(&words[i + 4], &words[i + 6], 16, 0x0000ffff0000ffff);
    }
    for (int i = 0; i < BOARD_SIDE; i += 2)
        swap_bits(&words[i], &words[i + 1], 8, 0x00ff00ff00ff00ff);
}

/* In each 16 bits, gathers the even ones in the low byte and the odd ones in the high. */
static inline uint64_t unzip(uint64_t word)
{
    swap_bits(&word, &word, 1, 0x2222222222222222);
    swap_bits(&word, &word, 2, 0x0c0c0c0c0c0c0c0c);
    swap_bits(&word, &word, 4, 0x00f000f000f000f0);
    return word;
}

/* At step 1, `rows` words of the grid, one below another, make up to 8 boards. */
static void cut_cells(const uint64_t *word, size_t pitch, int rows, struct board *boards, int most)
{
    uint64_t east[BOARD_SIDE] = {0}, south[BOARD_SIDE] = {0};
    for (int y = 0; y < rows; y++, word += pitch) {
        east[y] = word[0] & (word[0] >> 1 | word[1] << 63);
        south[y] = word[0] & word[pitch];
    }
    transpose_bytes(east);
    transpose_bytes(south);
    for (int i = 0; i < min_int(most, 8); i++)
        boards[i] = (struct board){.east = east[i], .south = south[i]};
}

/* At step 2 they make up to 4. */
static void cut_rooms(const uint64_t *word, size_t pitch, int rows, struct board *boards, int most)
{
    uint64_t both[BOARD_SIDE] = {0};
    for (int y = 0; y < rows; y++, word += 2 * pitch) {
        uint64_t east = word[0] & (word[0] >> 1 | word[1] << 63) & (word[0] >> 2 | word[1] << 62);
        uint64_t south = word[0] & word[pitch] & word[2 * pitch];
        both[y] = unzip((east >> 1 & EVEN_CELLS) | (south & ~EVEN_CELLS));
    }
    transpose_bytes(both);
    for (int i = 0; i < min_int(most, 4); i++)
        boards[i] = (struct board){.east = both[2 * i], .south = both[2 * i + 1]};
}

static void cut_band(struct boards *boards, int row)
{
    const struct grid *grid = boards->grid;
    struct point corner = grid_node(grid, 0, row);
    struct board *band = boards->items + board_number(boards, corner);
    const uint64_t *word = grid_row(grid, corner.y);
    int rows = min_int(BOARD_SIDE, grid_rows(grid) - row), across = (int)boards->pitch - 1;
    for (int i = 0; i < across; i += 64 / BOARD_SIDE / grid->step)
        (grid->step == 1 ? cut_cells : cut_rooms)(word++, grid->pitch / 64, rows, band + i,
                                                  across - i);
}

bool boards_create(struct boards *boards, const struct grid *grid, struct error *error)
{
    uint32_t pitch = (uint32_t)(grid_columns(grid) + BOARD_SIDE - 1) / BOARD_SIDE + 1;
    uint32_t count = pitch * ((uint32_t)(grid_rows(grid) + BOARD_SIDE - 1) / BOARD_SIDE + 2);
    *boards = (struct boards){.grid = grid, .pitch = pitch, .count = count};
    if (!(boards->items = allocate(count, sizeof *boards->items, error)) ||
        !(boards->flags = allocate(count, sizeof *boards->flags, error)) ||
        !(boards->now.numbers = allocate_raw(count, sizeof(uint32_t), error)) ||
        !(boards->next.numbers = allocate_raw(count, sizeof(uint32_t), error))) {
        boards_destroy(boards);
        return false;
    }
    for (int row = 0; row < grid_rows(grid); row += BOARD_SIDE)
        cut_band(boards, row);
    return true;
}

void boards_destroy(struct boards *boards)
{
    free(boards->items);
    free(boards->flags);
    free(boards->now.numbers);
    free(boards->next.numbers);
    *boards = (struct boards){0};
}
