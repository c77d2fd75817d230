/* The twin of relax.c for AVX2. A row is two registers, and stays in them from one row to the next.
 */
#include "search/plain/relax.h"

#ifdef HAVE_AVX2
#include <immintrin.h>

#define VECTOR_CODE TARGET_AVX2 static inline __attribute__((always_inline))

enum { SIDE = FIELD_BLOCK, LANES = 8 };

/* A row of slack on each side lets a diagonal read one node past the ends. */
struct block_plane {
    __m256i before[2], rows[SIDE][2], after[2];
};

struct vector_block {
    struct block_plane distance, wall; /* A wall is NARROW_FAR, and floor 0. */
    struct block_plane weight;         /* Used only with terrain. */
};

/* Constant in each copy of the code, so that what is not needed falls away. */
struct sweep_mode {
    bool weighted, diagonal, outward;
    int length;
};

VECTOR_CODE __m256i load_aside(const struct block_plane *plane, int y, int half, int aside)
{
    return _mm256_loadu_si256(
        (const __m256i *)((const uint32_t *)plane + SIDE + y * SIDE + half * LANES + aside));
}

/* Four columns of eight rows become eight columns of four. */
VECTOR_CODE void transpose_strip(__m256i (*to)[2], int half, const __m128i *from)
{
    __m256i rows[4];
#pragma GCC unroll 4
    for (int y = 0; y < 4; y++)
        rows[y] = _mm256_loadu2_m128i(from + 4 * (y + 4), from + 4 * y);
    __m256i a = _mm256_unpacklo_epi32(rows[0], rows[1]),
            b = _mm256_unpacklo_epi32(rows[2], rows[3]);
    __m256i c = _mm256_unpackhi_epi32(rows[0], rows[1]),
            d = _mm256_unpackhi_epi32(rows[2], rows[3]);
    to[0][half] = _mm256_unpacklo_epi64(a, b);
    to[1][half] = _mm256_unpackhi_epi64(a, b);
    to[2][half] = _mm256_unpacklo_epi64(c, d);
    to[3][half] = _mm256_unpackhi_epi64(c, d);
}

TARGET_AVX2 static void transpose(struct block_plane *to, const struct block_plane *from)
{
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++)
        transpose_strip(to->rows + 4 * (i % 4), i / 4,
                        (const __m128i *)from->rows[LANES * (i / 4)] + i % 4);
}

/* The distance of the move into a half row from `back` rows and `aside` columns away, or
 * NARROW_FAR. */
VECTOR_CODE __m256i move_distances(const struct vector_block *block, struct sweep_mode mode, int y,
                                   int half, int back, int aside)
{
    __m256i length = _mm256_set1_epi32(aside ? DIAGONAL_MOVE : mode.length),
            shut = block->wall.rows[y][half];
    if (mode.weighted) {
        __m256i weight = mode.outward ? block->weight.rows[y][half]
                                      : load_aside(&block->weight, y + back, half, aside);
        length = mode.length == 1 ? weight : _mm256_mullo_epi32(weight, length);
    }
    if (aside)
        shut = _mm256_or_si256(_mm256_or_si256(shut, load_aside(&block->wall, y, half, aside)),
                               block->wall.rows[y + back][half]);
    return _mm256_or_si256(length, shut);
}

/* Gives each node the distance of its neighbour to the west, or to the east. */
VECTOR_CODE void shift(const __m256i row[2], int aside, __m256i shifted[2])
{
    __m256i far = _mm256_set1_epi32(NARROW_FAR),
            middle = _mm256_permute2x128_si256(row[0], row[1], 0x21);
    if (aside < 0) {
        shifted[0] = _mm256_alignr_epi8(row[0], _mm256_permute2x128_si256(far, row[0], 0x21), 12);
        shifted[1] = _mm256_alignr_epi8(row[1], middle, 12);
    } else {
        shifted[0] = _mm256_alignr_epi8(middle, row[0], 4);
        shifted[1] = _mm256_alignr_epi8(_mm256_permute2x128_si256(row[1], far, 0x21), row[1], 4);
    }
}

/* Lowers row y by way of `row`, the one before it, and leaves it in `row`. */
VECTOR_CODE void pull(struct vector_block *block, struct sweep_mode mode, int y, int back,
                      __m256i row[2], __m256i *changed)
{
    __m256i west[2], east[2];
    shift(row, -1, west);
    shift(row, 1, east);
#pragma GCC unroll 2
    for (int half = 0; half < 2; half++) {
        __m256i old = block->distance.rows[y][half];
        __m256i best = _mm256_min_epu32(
            old, _mm256_add_epi32(row[half], move_distances(block, mode, y, half, back, 0)));
        if (mode.diagonal)
            best = _mm256_min_epu32(
                best,
                _mm256_min_epu32(
                    _mm256_add_epi32(west[half], move_distances(block, mode, y, half, back, -1)),
                    _mm256_add_epi32(east[half], move_distances(block, mode, y, half, back, 1))));
        *changed = _mm256_or_si256(*changed, _mm256_xor_si256(old, best));
        block->distance.rows[y][half] = row[half] = best;
    }
}

VECTOR_CODE bool sweep(struct vector_block *block, struct sweep_mode mode)
{
    __m256i changed = _mm256_setzero_si256(),
            row[2] = {block->distance.rows[0][0], block->distance.rows[0][1]};
    for (int y = 1; y < SIDE; y++)
        pull(block, mode, y, -1, row, &changed);
    for (int y = SIDE - 2; y >= 0; y--)
        pull(block, mode, y, 1, row, &changed);
    return !_mm256_testz_si256(changed, changed);
}

/* A straight sweep leaves nothing for the next one like it to gain. One with diagonals may. */
VECTOR_CODE void settle(struct vector_block *upright, struct vector_block *turned,
                        struct sweep_mode mode)
{
    struct sweep_mode sideways = {mode.weighted, false, mode.outward, mode.length};
    for (bool first = true; sweep(upright, mode) || first; first = false) {
        transpose(&turned->distance, &upright->distance);
        if (sweep(turned, sideways))
            transpose(&upright->distance, &turned->distance);
        else if (!mode.diagonal)
            return;
    }
}

VECTOR_CODE void load(struct vector_block *block, const struct field *field, struct point corner,
                      const uint32_t *slots)
{
    const __m256i bits = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128),
                  zero = _mm256_setzero_si256();
    for (int y = 0; y < SIDE; y++, slots += field->pitch) {
        uint32_t open = block_row(field->grid, corner, y);
#pragma GCC unroll 2
        for (int half = 0; half < 2; half++) {
            __m256i own = _mm256_and_si256(_mm256_set1_epi32((int)(open >> LANES * half)), bits);
            block->wall.rows[y][half] = _mm256_srli_epi32(_mm256_cmpeq_epi32(own, zero), 1);
            block->distance.rows[y][half] = _mm256_loadu_si256((const __m256i *)slots + half);
        }
    }
    block->wall.before[1] = block->wall.after[0] = zero;
    block->weight.before[1] = block->weight.after[0] = zero;
}

VECTOR_CODE uint32_t least_lane(__m256i lanes)
{
    __m128i four = _mm_min_epu32(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256(lanes, 1));
    __m128i two = _mm_min_epu32(four, _mm_srli_si128(four, 8));
    return (uint32_t)_mm_cvtsi128_si32(_mm_min_epu32(two, _mm_srli_si128(two, 4)));
}

VECTOR_CODE void store(const struct block_plane *distance, uint32_t *slots, size_t pitch,
                       struct gains *gains)
{
    const __m256i ones = _mm256_set1_epi32(-1);
    __m256i gained[SIDE][2], columns[2] = {ones, ones}, highest = _mm256_set1_epi32(1);
    for (int y = 0; y < SIDE; y++, slots += pitch) {
#pragma GCC unroll 2
        for (int half = 0; half < 2; half++) {
            __m256i now = distance->rows[y][half], *slot = (__m256i *)slots + half;
            gained[y][half] =
                _mm256_or_si256(now, _mm256_cmpeq_epi32(now, _mm256_loadu_si256(slot)));
            columns[half] = _mm256_min_epu32(columns[half], gained[y][half]);
            /* Adding one turns NARROW_FAR negative. */
            highest = _mm256_max_epi32(highest, _mm256_sub_epi32(now, ones));
            _mm256_storeu_si256(slot, now);
        }
    }
    const __m256i *top = gained[0], *bottom = gained[SIDE - 1];
    *gains = (struct gains){
        {least_lane(_mm256_min_epu32(top[0], top[1])),
         (uint32_t)_mm256_extract_epi32(columns[0], 0),
         least_lane(_mm256_min_epu32(bottom[0], bottom[1])),
         (uint32_t)_mm256_extract_epi32(columns[1], 7), (uint32_t)_mm256_extract_epi32(top[0], 0),
         (uint32_t)_mm256_extract_epi32(bottom[0], 0), (uint32_t)_mm256_extract_epi32(bottom[1], 7),
         (uint32_t)_mm256_extract_epi32(top[1], 7)},
        ~least_lane(_mm256_xor_si256(highest, ones)) - 1};
}

TARGET_AVX2 void relax_avx2(struct field *field, struct point corner, struct gains *gains)
{
    struct vector_block upright, turned;
    uint32_t *slots = field->narrow + field_slot(field, corner);
    bool weighted = field->grid->terrain != NULL;
    load(&upright, field, corner, slots);
    transpose(&turned.wall, &upright.wall);
    if (weighted) {
        block_weights(field, corner, (uint32_t *)upright.weight.rows);
        transpose(&turned.weight, &upright.weight);
    }
    if (field->moves == 8 && weighted)
        settle(&upright, &turned, (struct sweep_mode){true, true, field->outward, STRAIGHT_MOVE});
    else if (field->moves == 8)
        settle(&upright, &turned, (struct sweep_mode){false, true, false, STRAIGHT_MOVE});
    else if (weighted)
        settle(&upright, &turned, (struct sweep_mode){true, false, field->outward, 1});
    else
        settle(&upright, &turned, (struct sweep_mode){false, false, false, 1});
    store(&upright.distance, slots, field->pitch, gains);
}
#endif
