/* The twin of relax.c for AVX2. A row is two registers, and stays in them from one row to the next.
 */
#include "search/relax.h"

#ifdef HAVE_AVX2
#include <immintrin.h>

#define VECTOR_CODE TARGET_AVX2 static inline __attribute__((always_inline))

enum { SIDE = FIELD_WINDOW, LANES = 8 };

/* A row of slack on each side lets a diagonal read one node past the ends. */
struct pane {
    __m256i before[2], rows[SIDE][2], after[2];
};

struct window {
    struct pane distance, wall; /* A wall is NARROW_FAR, and floor 0. */
    struct pane weight;         /* Used only with terrain. */
};

/* Constant in each copy of the code, so that what is not needed falls away. */
struct kind {
    bool weighted, slanting, outward;
    int length;
};

VECTOR_CODE __m256i load_aside(const struct pane *pane, int y, int half, int aside)
{
    return _mm256_loadu_si256(
        (const __m256i *)((const uint32_t *)pane + SIDE + y * SIDE + half * LANES + aside));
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

TARGET_AVX2 static void transpose(struct pane *to, const struct pane *from)
{
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++)
        transpose_strip(to->rows + 4 * (i % 4), i / 4,
                        (const __m128i *)from->rows[LANES * (i / 4)] + i % 4);
}

/* The distance of the move into a half row from `back` rows and `aside` columns away, or
 * NARROW_FAR. */
VECTOR_CODE __m256i toll(const struct window *window, struct kind kind, int y, int half, int back,
                         int aside)
{
    __m256i length = _mm256_set1_epi32(aside ? DIAGONAL_MOVE : kind.length),
            shut = window->wall.rows[y][half];
    if (kind.weighted) {
        __m256i weight = kind.outward ? window->weight.rows[y][half]
                                      : load_aside(&window->weight, y + back, half, aside);
        length = kind.length == 1 ? weight : _mm256_mullo_epi32(weight, length);
    }
    if (aside)
        shut = _mm256_or_si256(_mm256_or_si256(shut, load_aside(&window->wall, y, half, aside)),
                               window->wall.rows[y + back][half]);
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
VECTOR_CODE void pull(struct window *window, struct kind kind, int y, int back, __m256i row[2],
                      __m256i *changed)
{
    __m256i west[2], east[2];
    shift(row, -1, west);
    shift(row, 1, east);
#pragma GCC unroll 2
    for (int half = 0; half < 2; half++) {
        __m256i old = window->distance.rows[y][half];
        __m256i best = _mm256_min_epu32(
            old, _mm256_add_epi32(row[half], toll(window, kind, y, half, back, 0)));
        if (kind.slanting)
            best = _mm256_min_epu32(
                best, _mm256_min_epu32(
                          _mm256_add_epi32(west[half], toll(window, kind, y, half, back, -1)),
                          _mm256_add_epi32(east[half], toll(window, kind, y, half, back, 1))));
        *changed = _mm256_or_si256(*changed, _mm256_xor_si256(old, best));
        window->distance.rows[y][half] = row[half] = best;
    }
}

VECTOR_CODE bool sweep(struct window *window, struct kind kind)
{
    __m256i changed = _mm256_setzero_si256(),
            row[2] = {window->distance.rows[0][0], window->distance.rows[0][1]};
    for (int y = 1; y < SIDE; y++)
        pull(window, kind, y, -1, row, &changed);
    for (int y = SIDE - 2; y >= 0; y--)
        pull(window, kind, y, 1, row, &changed);
    return !_mm256_testz_si256(changed, changed);
}

/* A straight sweep leaves nothing for the next one like it to gain. One with diagonals may. */
VECTOR_CODE void settle(struct window *upright, struct window *turned, struct kind kind)
{
    struct kind sideways = {kind.weighted, false, kind.outward, kind.length};
    for (bool first = true; sweep(upright, kind) || first; first = false) {
        transpose(&turned->distance, &upright->distance);
        if (sweep(turned, sideways))
            transpose(&upright->distance, &turned->distance);
        else if (!kind.slanting)
            return;
    }
}

VECTOR_CODE void load(struct window *window, const struct field *field, struct point corner,
                      const uint32_t *slots)
{
    const __m256i bits = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128),
                  zero = _mm256_setzero_si256();
    for (int y = 0; y < SIDE; y++, slots += field->pitch) {
        uint32_t open = window_row(field->grid, corner, y);
#pragma GCC unroll 2
        for (int half = 0; half < 2; half++) {
            __m256i own = _mm256_and_si256(_mm256_set1_epi32((int)(open >> LANES * half)), bits);
            window->wall.rows[y][half] = _mm256_srli_epi32(_mm256_cmpeq_epi32(own, zero), 1);
            window->distance.rows[y][half] = _mm256_loadu_si256((const __m256i *)slots + half);
        }
    }
    window->wall.before[1] = window->wall.after[0] = zero;
    window->weight.before[1] = window->weight.after[0] = zero;
}

VECTOR_CODE uint32_t least_lane(__m256i lanes)
{
    __m128i four = _mm_min_epu32(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256(lanes, 1));
    __m128i two = _mm_min_epu32(four, _mm_srli_si128(four, 8));
    return (uint32_t)_mm_cvtsi128_si32(_mm_min_epu32(two, _mm_srli_si128(two, 4)));
}

VECTOR_CODE void store(const struct pane *distance, uint32_t *slots, size_t pitch,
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
    struct window upright, turned;
    uint32_t *slots = field->narrow + field_slot(field, corner);
    bool weighted = field->grid->terrain != NULL;
    load(&upright, field, corner, slots);
    transpose(&turned.wall, &upright.wall);
    if (weighted) {
        window_weights(field, corner, (uint32_t *)upright.weight.rows);
        transpose(&turned.weight, &upright.weight);
    }
    if (field->moves == 8 && weighted)
        settle(&upright, &turned, (struct kind){true, true, field->outward, STRAIGHT_MOVE});
    else if (field->moves == 8)
        settle(&upright, &turned, (struct kind){false, true, false, STRAIGHT_MOVE});
    else if (weighted)
        settle(&upright, &turned, (struct kind){true, false, field->outward, 1});
    else
        settle(&upright, &turned, (struct kind){false, false, false, 1});
    store(&upright.distance, slots, field->pitch, gains);
}
#endif
