/* A sweep down or up the rows moves 16 distances at a time, and carries them the whole height of
 * the window. Sweeps sideways are the same on the transposed window. A few rounds of the four
 * settle all but a maze.
 *
 * The loops have a fixed length and no branches, so that the compiler makes vector code of them.
 * They are compiled twice, once for AVX2; only the transposition has a twin written by hand. */
#include "search/relax.h"

#include <string.h>

#include "base/numbers.h"
#include "base/parallel.h"

#ifdef HAVE_AVX2
#include <immintrin.h>
#endif

enum { SIDE = FIELD_WINDOW, NODES = SIDE * SIDE, LAST_ROW = NODES - SIDE };

/* A row of slack on each side lets a diagonal read one node past the ends. */
struct pane {
    _Alignas(64) uint32_t slots[SIDE + NODES + SIDE];
};

struct window {
    struct pane distance, weight, wall; /* A wall is NARROW_FAR, and floor 0. */
    struct pane turned_distance, turned_weight, turned_wall;
};

typedef void transposer(uint32_t *to, const uint32_t *from);

static const uint32_t WEST_EDGE[SIDE] = {NARROW_FAR}, EAST_EDGE[SIDE] = {[SIDE - 1] = NARROW_FAR};

ALWAYS_INLINE uint32_t *nodes(struct pane *pane)
{
    return pane->slots + SIDE;
}

ALWAYS_INLINE uint32_t lower(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

ALWAYS_INLINE uint32_t higher(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

ALWAYS_INLINE void load_walls(uint32_t *restrict wall, const struct grid *grid, struct point corner)
{
    static const uint32_t BITS[SIDE] = {1 << 0,  1 << 1,  1 << 2,  1 << 3, 1 << 4,  1 << 5,
                                        1 << 6,  1 << 7,  1 << 8,  1 << 9, 1 << 10, 1 << 11,
                                        1 << 12, 1 << 13, 1 << 14, 1 << 15};
    uint32_t on_grid = (1U << min_int(SIDE, grid->width - corner.x)) - 1;
    unsigned shift = (unsigned)corner.x % 64;
    for (int y = 0; y < SIDE; y++, wall += SIDE) {
        const uint64_t *words = grid_row(grid, min_int(corner.y + y, grid->height)) + corner.x / 64;
        uint32_t open = (uint32_t)(words[0] >> shift | words[1] << 1 << (63 - shift)) & on_grid;
        for (int x = 0; x < SIDE; x++)
            wall[x] = open & BITS[x] ? 0 : NARROW_FAR;
    }
}

ALWAYS_INLINE void load_weights(uint32_t *restrict weight, const struct field *field,
                                struct point corner)
{
    const struct grid *grid = field->grid;
    int columns = min_int(SIDE, grid->width - corner.x);
    int rows = min_int(SIDE, grid->height - corner.y);
    for (int i = 0; i < NODES; i++)
        weight[i] = field->tariff.one;
    for (int y = 0; grid->terrain && y < rows; y++) {
        const uint8_t *kinds =
            grid->terrain->kind + (size_t)(corner.y + y) * (size_t)grid->width + corner.x;
#pragma GCC unroll 16
        for (int x = 0; x < columns; x++)
            weight[y * SIDE + x] = field->tariff.weight[kinds[x]];
    }
}

/* Each of these lowers a row by way of the one before it, and adds what changed to `changed`. */
ALWAYS_INLINE void pull_straight(uint32_t *restrict row, const uint32_t *restrict before,
                                 const uint32_t *restrict weight, const uint32_t *restrict wall,
                                 uint32_t length, uint32_t *restrict changed)
{
#pragma GCC unroll 2
    for (int x = 0; x < SIDE; x++) {
        uint32_t best = lower(row[x], before[x] + (weight[x] * length | wall[x]));
        changed[x] |= best ^ row[x];
        row[x] = best;
    }
}

ALWAYS_INLINE void pull_slanting(uint32_t *restrict row, const uint32_t *restrict before,
                                 const uint32_t *restrict weight, const uint32_t *restrict wall,
                                 int back, int aside, uint32_t *restrict changed)
{
    const uint32_t *edge = aside < 0 ? WEST_EDGE : EAST_EDGE;
#pragma GCC unroll 2
    for (int x = 0; x < SIDE; x++) {
        uint32_t shut = wall[x] | wall[x + aside] | wall[x + back] | edge[x];
        uint32_t best = lower(row[x], before[x + aside] + (weight[x] * DIAGONAL_MOVE | shut));
        changed[x] |= best ^ row[x];
        row[x] = best;
    }
}

/* Down the rows and up again. Says whether anything changed. */
ALWAYS_INLINE bool sweep(uint32_t *distance, const uint32_t *weight, const uint32_t *wall,
                         bool outward, uint32_t length, bool slanting)
{
    uint32_t changed[SIDE] = {0}, any = 0;
    for (int back = -SIDE; back <= SIDE; back += 2 * SIDE) {
        for (int i = 1, at = back < 0 ? SIDE : LAST_ROW - SIDE; i < SIDE; i++, at -= back) {
            const uint32_t *paid = weight + at + (outward ? 0 : back);
            pull_straight(distance + at, distance + at + back, paid, wall + at, length, changed);
            for (int aside = -1; slanting && aside <= 1; aside += 2)
                pull_slanting(distance + at, distance + at + back, paid + (outward ? 0 : aside),
                              wall + at, back, aside, changed);
        }
    }
    for (int x = 0; x < SIDE; x++)
        any |= changed[x];
    return any != 0;
}

ALWAYS_INLINE void settle(struct window *window, bool outward, bool slanting, transposer *transpose)
{
    uint32_t *distance = nodes(&window->distance), *turned = nodes(&window->turned_distance);
    uint32_t length = slanting ? STRAIGHT_MOVE : 1;
    for (bool first = true;; first = false) {
        if (!sweep(distance, nodes(&window->weight), nodes(&window->wall), outward, length,
                   slanting) &&
            !first)
            return;
        transpose(turned, distance);
        /* A sweep with diagonals may leave gains for the next, as a straight one cannot. */
        if (sweep(turned, nodes(&window->turned_weight), nodes(&window->turned_wall), outward,
                  length, false))
            transpose(distance, turned);
        else if (!slanting)
            return;
    }
}

/* Stores a row. `gained` gets the distances that were lowered, and UINT32_MAX for the others. */
ALWAYS_INLINE void store_row(uint32_t *restrict slots, const uint32_t *restrict row,
                             uint32_t *restrict gained, uint32_t *restrict highest)
{
#pragma GCC unroll 2
    for (int x = 0; x < SIDE; x++) {
        gained[x] = row[x] | (row[x] == slots[x] ? UINT32_MAX : 0);
        highest[x] = higher(highest[x], row[x] == NARROW_FAR ? 0 : row[x]);
        slots[x] = row[x];
    }
}

ALWAYS_INLINE void store(struct window *window, uint32_t *slots, size_t pitch, struct gains *gains)
{
    uint32_t *gained = nodes(&window->turned_distance), highest[SIDE] = {0};
    for (size_t y = 0; y < SIDE; y++)
        store_row(slots + y * pitch, nodes(&window->distance) + y * SIDE, gained + y * SIDE, highest);
    struct gains found = {{UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX, gained[0],
                           gained[LAST_ROW], gained[NODES - 1], gained[SIDE - 1]},
                          0};
    for (int i = 0; i < SIDE; i++) {
        found.least[NORTH] = lower(found.least[NORTH], gained[i]);
        found.least[WEST] = lower(found.least[WEST], gained[i * SIDE]);
        found.least[SOUTH] = lower(found.least[SOUTH], gained[LAST_ROW + i]);
        found.least[EAST] = lower(found.least[EAST], gained[i * SIDE + SIDE - 1]);
        found.highest = higher(found.highest, highest[i]);
    }
    *gains = found;
}

ALWAYS_INLINE void clear_slack(struct pane *pane)
{
    pane->slots[SIDE - 1] = pane->slots[SIDE + NODES] = 0;
}

ALWAYS_INLINE void relax(struct field *field, struct point corner, struct gains *gains,
                         transposer *transpose)
{
    struct window window;
    uint32_t *slots = field->narrow + field_slot(field, corner);
    for (size_t y = 0; y < SIDE; y++)
        memcpy(nodes(&window.distance) + y * SIDE, slots + y * field->pitch, SIDE * sizeof *slots);
    load_walls(nodes(&window.wall), field->grid, corner);
    load_weights(nodes(&window.weight), field, corner);
    transpose(nodes(&window.turned_wall), nodes(&window.wall));
    transpose(nodes(&window.turned_weight), nodes(&window.weight));
    clear_slack(&window.distance);
    clear_slack(&window.weight);
    clear_slack(&window.wall);
    if (field->moves == 8)
        settle(&window, field->outward, true, transpose);
    else
        settle(&window, field->outward, false, transpose);
    store(&window, slots, field->pitch, gains);
}

static void transpose_portable(uint32_t *to, const uint32_t *from)
{
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            to[x * SIDE + y] = from[y * SIDE + x];
}

static void relax_portable(struct field *field, struct point corner, struct gains *gains)
{
    relax(field, corner, gains, transpose_portable);
}

#ifdef HAVE_AVX2
/* Four columns of eight rows become eight columns of four. */
TARGET_AVX2 ALWAYS_INLINE void transpose_strip(uint32_t *to, const uint32_t *from)
{
    __m256i rows[4];
#pragma GCC unroll 4
    for (int y = 0; y < 4; y++)
        rows[y] = _mm256_loadu2_m128i((const __m128i *)(from + (y + 4) * SIDE),
                                      (const __m128i *)(from + y * SIDE));
    __m256i a = _mm256_unpacklo_epi32(rows[0], rows[1]), b = _mm256_unpacklo_epi32(rows[2], rows[3]);
    __m256i c = _mm256_unpackhi_epi32(rows[0], rows[1]), d = _mm256_unpackhi_epi32(rows[2], rows[3]);
    _mm256_store_si256((__m256i *)to, _mm256_unpacklo_epi64(a, b));
    _mm256_store_si256((__m256i *)(to + SIDE), _mm256_unpackhi_epi64(a, b));
    _mm256_store_si256((__m256i *)(to + 2 * SIDE), _mm256_unpacklo_epi64(c, d));
    _mm256_store_si256((__m256i *)(to + 3 * SIDE), _mm256_unpackhi_epi64(c, d));
}

TARGET_AVX2 static void transpose_avx2(uint32_t *to, const uint32_t *from)
{
    for (int y = 0; y < SIDE; y += 8)
#pragma GCC unroll 4
        for (int x = 0; x < SIDE; x += 4)
            transpose_strip(to + x * SIDE + y, from + y * SIDE + x);
}

TARGET_AVX2 static void relax_avx2(struct field *field, struct point corner, struct gains *gains)
{
    relax(field, corner, gains, transpose_avx2);
}
#endif

relaxer *relaxer_for_this_processor(void)
{
#ifdef HAVE_AVX2
    if (cpu_has_avx2())
        return relax_avx2;
#endif
    return relax_portable;
}
