/* The pixels under one row of a filter lie side by side, so a sum is a few dot products. Each
 * kernel makes the sums of BLOCK outputs for TILE pixels, which fills the vector registers. */
#include "network/convolve.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"

#ifdef HAVE_AVX2
#include <immintrin.h>
#elif defined(__ARM_NEON)
#include <arm_neon.h>
#endif

enum {
    TILE = 10,
    MOST_OUTPUTS = 224,
    MULTIPLIER_BITS = 16,
    PRODUCTS_PER_THREAD = 2000000, /* Fewer take less time than starting a thread does. */
};

bool tensor_create(struct tensor *tensor, int width, int height, int channels, struct error *error)
{
    size_t pixel = (size_t)channels * sizeof(int16_t), row = (size_t)(width + 2) * pixel;
    *tensor =
        (struct tensor){width, height, channels, allocate_raw((size_t)height + 2, row, error)};
    if (!tensor->values)
        return false;
    memset(tensor_at(tensor, -1, -1), 0, row);
    memset(tensor_at(tensor, -1, height), 0, row);
    for (int y = 0; y <= height; y++)
        memset(tensor_at(tensor, width, y - 1), 0, 2 * pixel);
    return true;
}

void tensor_destroy(struct tensor *tensor)
{
    free(tensor->values);
    tensor->values = NULL;
}

struct convolution {
    struct layer layer;
    const struct tensor *in;
    struct tensor *out;
    const int8_t *weights;
    ptrdiff_t run, step, down; /* Values under a filter's row, to the next pixel and row. */
    int32_t biases[MOST_OUTPUTS], multipliers[MOST_OUTPUTS];
    int32_t limits[MOST_OUTPUTS]; /* The largest sum that gives an int16. */
};

/* No sum overflows: train/network.py refuses to save weights with which one could. */
static void sum_plainly(const struct convolution *job, const int16_t *in, const int8_t *weights,
                        int pixels, int32_t *sums)
{
    int32_t totals[TILE][BLOCK] = {{0}};
    for (int row = 0; row < job->layer.size; row++, in += job->down) {
        for (ptrdiff_t i = 0; i < job->run; i += 2, weights += 2 * BLOCK) {
            int16_t even[BLOCK], odd[BLOCK];
            for (int k = 0; k < BLOCK; k++) {
                even[k] = (int16_t)weights[2 * k];
                odd[k] = (int16_t)weights[2 * k + 1];
            }
            for (int pixel = 0; pixel < pixels; pixel++) {
                const int16_t *pair = in + pixel * job->step + i;
                for (int k = 0; k < BLOCK; k++)
                    totals[pixel][k] += even[k] * pair[0] + odd[k] * pair[1];
            }
        }
    }
    for (int pixel = 0; pixel < pixels; pixel++)
        memcpy(sums + pixel * MOST_OUTPUTS, totals[pixel], sizeof *totals);
}

/* Without branches, and of a fixed length, so that the compiler uses vectors for all of it. */
static inline void store_block(const struct convolution *job, ptrdiff_t first,
                               const int32_t *restrict sums, const int16_t *restrict addend,
                               int16_t *restrict out)
{
    int least = job->layer.is_linear ? -INT16_MAX : 0;
#pragma GCC unroll 1
    for (ptrdiff_t i = first; i < first + BLOCK; i++) {
        int sum = max_int(min_int(sums[i] + job->biases[i], job->limits[i]), -job->limits[i]);
        int value = (sum * job->multipliers[i] + (1 << (MULTIPLIER_BITS - 1))) >> MULTIPLIER_BITS;
        out[i] = (int16_t)max_int(min_int(value + addend[i], INT16_MAX), least);
    }
}

typedef void kernel(const struct convolution *job, const int16_t *in, const int8_t *weights,
                    int pixels, int32_t *sums);

/* The last tile overlaps the one before it. */
static inline __attribute__((always_inline)) void make_row(const struct convolution *job, int y,
                                                           kernel *sum)
{
    static const int16_t ZEROS[MOST_OUTPUTS];
    struct layer layer = job->layer;
    int border = (layer.size - 1) / 2, pixels = min_int(job->out->width, TILE);
    for (int next = 0; next < job->out->width; next += TILE) {
        int x = min_int(next, job->out->width - pixels);
        const int16_t *in =
            tensor_at(job->in, x * layer.stride - border, y * layer.stride - border);
        int32_t sums[TILE * MOST_OUTPUTS];
        for (int first = 0; first < layer.outputs; first += BLOCK)
            sum(job, in, job->weights + first * layer.size * job->run, pixels, sums + first);
        for (int i = 0; i < pixels; i++)
            for (int first = 0; first < layer.outputs; first += BLOCK)
                store_block(job, first, sums + i * MOST_OUTPUTS,
                            layer.addend ? tensor_at(layer.addend, x + i, y) : ZEROS,
                            tensor_at(job->out, x + i, y));
    }
}

static void make_row_plainly(void *context, size_t y, int worker)
{
    (void)worker;
    make_row(context, (int)y, sum_plainly);
}

#ifdef HAVE_AVX2
TARGET_AVX2 static void sum_by_avx2(const struct convolution *job, const int16_t *in,
                                    const int8_t *weights, int pixels, int32_t *sums)
{
    __m256i totals[TILE] = {0};
    (void)pixels;
    for (int row = 0; row < job->layer.size; row++, in += job->down) {
        for (ptrdiff_t i = 0; i < job->run; i += 2, weights += 2 * BLOCK) {
            __m256i pairs = _mm256_cvtepi8_epi16(_mm_loadu_si128((const void *)weights));
#pragma GCC unroll 10
            for (int pixel = 0; pixel < TILE; pixel++) {
                int32_t pair;
                memcpy(&pair, in + pixel * job->step + i, sizeof pair);
                totals[pixel] = _mm256_add_epi32(totals[pixel],
                                                 _mm256_madd_epi16(pairs, _mm256_set1_epi32(pair)));
            }
        }
    }
#pragma GCC unroll 10
    for (int pixel = 0; pixel < TILE; pixel++)
        _mm256_storeu_si256((void *)(sums + pixel * MOST_OUTPUTS), totals[pixel]);
}

/* Two pairs of inputs at once. Each output has two lanes, which are added at the end. */
TARGET_AVX512 static void sum_by_avx512(const struct convolution *job, const int16_t *in,
                                        const int8_t *weights, int pixels, int32_t *sums)
{
    const __m512i by_output =
        _mm512_setr_epi32(0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15);
    __m512i totals[TILE] = {0};
    (void)pixels;
    for (int row = 0; row < job->layer.size; row++, in += job->down) {
        for (ptrdiff_t i = 0; i < job->run; i += 4, weights += 4 * BLOCK) {
            __m512i fours = _mm512_permutexvar_epi32(
                by_output, _mm512_cvtepi8_epi16(_mm256_loadu_si256((const void *)weights)));
#pragma GCC unroll 10
            for (int pixel = 0; pixel < TILE; pixel++) {
                int64_t four;
                memcpy(&four, in + pixel * job->step + i, sizeof four);
                totals[pixel] = _mm512_dpwssd_epi32(totals[pixel], fours, _mm512_set1_epi64(four));
            }
        }
    }
#pragma GCC unroll 10
    for (int pixel = 0; pixel < TILE; pixel++) {
        __m512i both = _mm512_add_epi32(totals[pixel], _mm512_srli_epi64(totals[pixel], 32));
        _mm256_storeu_si256((void *)(sums + pixel * MOST_OUTPUTS), _mm512_cvtepi64_epi32(both));
    }
}

TARGET_AVX2 static void make_row_by_avx2(void *context, size_t y, int worker)
{
    (void)worker;
    make_row(context, (int)y, sum_by_avx2);
}

TARGET_AVX512 static void make_row_by_avx512(void *context, size_t y, int worker)
{
    (void)worker;
    make_row(context, (int)y, sum_by_avx512);
}
#elif defined(__ARM_NEON)
static void sum_by_neon(const struct convolution *job, const int16_t *in, const int8_t *weights,
                        int pixels, int32_t *sums)
{
    int32x4_t low[TILE] = {0}, high[TILE] = {0};
    (void)pixels;
    for (int row = 0; row < job->layer.size; row++, in += job->down) {
        for (ptrdiff_t i = 0; i < job->run; i += 2, weights += 2 * BLOCK) {
            int8x8x2_t pairs = vld2_s8(weights);
            int16x8_t even = vmovl_s8(pairs.val[0]), odd = vmovl_s8(pairs.val[1]);
#pragma GCC unroll 10
            for (int pixel = 0; pixel < TILE; pixel++) {
                const int16_t *pair = in + pixel * job->step + i;
                low[pixel] = vmlal_n_s16(low[pixel], vget_low_s16(even), pair[0]);
                low[pixel] = vmlal_n_s16(low[pixel], vget_low_s16(odd), pair[1]);
                high[pixel] = vmlal_n_s16(high[pixel], vget_high_s16(even), pair[0]);
                high[pixel] = vmlal_n_s16(high[pixel], vget_high_s16(odd), pair[1]);
            }
        }
    }
#pragma GCC unroll 10
    for (int pixel = 0; pixel < TILE; pixel++) {
        vst1q_s32(sums + pixel * MOST_OUTPUTS, low[pixel]);
        vst1q_s32(sums + pixel * MOST_OUTPUTS + BLOCK / 2, high[pixel]);
    }
}

static void make_row_by_neon(void *context, size_t y, int worker)
{
    (void)worker;
    make_row(context, (int)y, sum_by_neon);
}
#endif

static parallel_work *choose_kernel(enum vectors vectors, int width)
{
    if (vectors == VECTORS_NONE || width < TILE)
        return make_row_plainly;
#ifdef HAVE_AVX2
    return vectors == VECTORS_AVX512 ? make_row_by_avx512 : make_row_by_avx2;
#elif defined(__ARM_NEON)
    return make_row_by_neon;
#else
    return make_row_plainly;
#endif
}

static int32_t take_int32(const uint8_t **bytes)
{
    uint32_t value = 0;
    for (int shift = 0; shift < 32; shift += 8)
        value |= (uint32_t) * (*bytes)++ << shift;
    return (int32_t)value;
}

bool convolve(struct pass *pass, struct layer layer, const struct tensor *in, struct tensor *out)
{
    struct convolution job = {layer,
                              in,
                              out,
                              .run = (ptrdiff_t)layer.size * in->channels,
                              .step = (ptrdiff_t)layer.stride * in->channels,
                              .down = tensor_at(in, 0, 1) - tensor_at(in, 0, 0)};
    if (!tensor_create(out, in->width / layer.stride, in->height / layer.stride, layer.outputs,
                       pass->error))
        return false;
    for (int i = 0; i < layer.outputs; i++)
        job.biases[i] = take_int32(&pass->weights);
    for (int i = 0; i < layer.outputs; i++) {
        job.multipliers[i] = take_int32(&pass->weights);
        job.limits[i] = (INT16_MAX << MULTIPLIER_BITS) / job.multipliers[i];
    }
    ptrdiff_t count = job.run * layer.size * layer.outputs;
    job.weights = (const int8_t *)pass->weights;
    pass->weights += count;
    int64_t useful = 1 + (int64_t)count * out->width * out->height / PRODUCTS_PER_THREAD;

    parallel_for(useful < pass->threads ? (int)useful : pass->threads, (size_t)out->height,
                 choose_kernel(pass->vectors, out->width), &job);
    return true;
}
