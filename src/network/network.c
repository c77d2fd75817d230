#include "network/network.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "base/parallel.h"
#include "network/weights.h"

enum { LEVELS = 5, COARSEST = 112 };

/* Channels, at 1/2 to 1/32 of the input's size. */
static const int WIDTHS[LEVELS] = {24, 48, 72, COARSEST, COARSEST};

double fixed_exp(int value)
{
    /* The powers for 1, 2, 4 and so on. Products round alike everywhere. */
    static const double POWERS[] = {1.003913889, 1.007843097, 1.015747709, 1.031743407, 1.064494459,
                                    1.133148453, 1.284025417, 1.648721271, 2.718281828, 7.389056099,
                                    54.59815003, 2980.957987, 8886110.521};
    int rest = min_int(abs(value), (1 << COUNT_OF(POWERS)) - 1);
    double power = 1;
    for (int bit = 0; rest > 0; bit++, rest /= 2)
        power *= rest % 2 ? POWERS[bit] : 1;
    return value < 0 ? 1 / power : power;
}

static struct layer filter(int outputs, int size, int stride)
{
    return (struct layer){.outputs = outputs, .size = size, .stride = stride};
}

static struct layer linear(int outputs)
{
    return (struct layer){.outputs = outputs, .size = 1, .stride = 1, .is_linear = true};
}

/* Replaces a tensor by the output of the next layer. */
static bool apply(struct pass *pass, struct layer layer, struct tensor *tensor)
{
    struct tensor out;
    bool ok = convolve(pass, layer, tensor, &out);
    tensor_destroy(tensor);
    *tensor = out;
    return ok;
}

/* Two layers, and their input added. */
static bool apply_residual(struct pass *pass, struct tensor *tensor)
{
    struct layer first = filter(tensor->channels, 3, 1), second = first;
    struct tensor out;
    second.addend = tensor;
    bool ok = convolve(pass, first, tensor, &out) && apply(pass, second, &out);
    tensor_destroy(tensor);
    *tensor = out;
    return ok;
}

/* The mean of each channel by a softmax of the attention, and then the maximum of each. */
static void summarise(const struct tensor *tensor, const struct tensor *attention, int16_t *summary)
{
    int64_t sums[COARSEST] = {0}, total = 0;
    int16_t *highest = summary + COARSEST;
    int most = INT16_MIN;
    for (int y = 0; y < tensor->height; y++)
        for (int x = 0; x < tensor->width; x++)
            most = max_int(most, *tensor_at(attention, x, y));
    for (int i = 0; i < COARSEST; i++)
        highest[i] = 0;
    for (int y = 0; y < tensor->height; y++) {
        for (int x = 0; x < tensor->width; x++) {
            int64_t weight = (int64_t)(fixed_exp(*tensor_at(attention, x, y) - most) * INT32_MAX);
            const int16_t *values = tensor_at(tensor, x, y);
            total += weight;
            for (int i = 0; i < COARSEST; i++) {
                sums[i] += weight * values[i];
                highest[i] = (int16_t)max_int(highest[i], values[i]);
            }
        }
    }
    for (int i = 0; i < COARSEST; i++)
        summary[i] = (int16_t)(sums[i] / total);
}

static int16_t saturated(int value, int least)
{
    return (int16_t)max_int(min_int(value, INT16_MAX), least);
}

/* Tells each place about the whole picture, such as which tone its walls have. */
static bool add_context(struct pass *pass, struct tensor *tensor)
{
    struct tensor attention, context = {0};
    bool ok = convolve(pass, linear(BLOCK), tensor, &attention) &&
              tensor_create(&context, 1, 1, 2 * COARSEST, pass->error);
    if (ok)
        summarise(tensor, &attention, tensor_at(&context, 0, 0));
    ok = ok && apply(pass, filter(COARSEST, 1, 1), &context) &&
         apply(pass, linear(COARSEST), &context);
    for (int y = 0; ok && y < tensor->height; y++) {
        int16_t *row = tensor_at(tensor, 0, y);
        for (int i = 0; i < tensor->width * COARSEST; i++)
            row[i] = saturated(row[i] + tensor_at(&context, 0, 0)[i % COARSEST], -INT16_MAX);
    }
    tensor_destroy(&attention);
    tensor_destroy(&context);
    return ok;
}

/* The coarser level has a gate and a shift for each channel of the finer, and so says which of its
 * details count. They are a level's tensor and the next. */
static void gate_row(void *context, size_t y, int worker)
{
    const struct tensor *fine = context, *coarse = fine + 1;
    int channels = fine->channels;
    (void)worker;
    for (int x = 0; x < fine->width; x++) {
        const int16_t *restrict gates = tensor_at(coarse, x / 2, (int)y / 2);
        int16_t *restrict values = tensor_at(fine, x, (int)y);
        for (int i = 0; i < channels; i++) {
            int16_t gain = (int16_t)(2 * ONE + max_int(min_int(gates[i], 2 * ONE), -2 * ONE));
            values[i] = saturated(
                (int)((unsigned)(values[i] * gain + ONE) / (2 * ONE)) + gates[channels + i], 0);
        }
    }
}

static bool go_down(struct pass *pass, struct tensor levels[LEVELS])
{
    bool ok = apply(pass, filter(WIDTHS[0], 4, 2), &levels[0]) &&
              apply(pass, filter(WIDTHS[0], 3, 1), &levels[0]);
    for (int i = 1; ok && i < LEVELS; i++)
        ok = convolve(pass, filter(WIDTHS[i], 3, 2), &levels[i - 1], &levels[i]) &&
             apply_residual(pass, &levels[i]);
    return ok;
}

static bool go_up(struct pass *pass, struct tensor levels[LEVELS])
{
    for (int i = LEVELS - 2; i >= 0; i--) {
        if (!apply(pass, linear(2 * WIDTHS[i]), &levels[i + 1]))
            return false;
        parallel_for(pass->threads, (size_t)levels[i].height, gate_row, &levels[i]);
        tensor_destroy(&levels[i + 1]);
        if (!apply(pass, filter(WIDTHS[i], 3, 1), &levels[i]))
            return false;
    }
    return true;
}

bool network_run(struct tensor *input, struct tensor *output, int threads, enum vectors vectors,
                 struct error *error)
{
    struct pass pass = {NETWORK_WEIGHTS, threads, vectors, error};
    struct tensor levels[LEVELS] = {*input}, *coarsest = &levels[LEVELS - 1];
    *input = *output = (struct tensor){0};
    bool ok = go_down(&pass, levels) && add_context(&pass, coarsest) &&
              apply_residual(&pass, coarsest) && go_up(&pass, levels) &&
              convolve(&pass, linear(NETWORK_OUTPUTS), &levels[0], output);
    for (int i = 0; i < LEVELS; i++)
        tensor_destroy(&levels[i]);
    return ok;
}
