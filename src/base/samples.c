#include "base/samples.h"

#include <math.h>
#include <string.h>

#include "base/numbers.h"

static double half_float(uint16_t bits)
{
    enum { FRACTION_BITS = 10, ONE = 1 << FRACTION_BITS, TOP_EXPONENT = 31, BIAS = 15 };
    int exponent = bits >> FRACTION_BITS & TOP_EXPONENT, fraction = bits % ONE;
    if (exponent == TOP_EXPONENT)
        return INFINITY;
    double size =
        ldexp(fraction + (exponent ? ONE : 0), max_int(exponent, 1) - BIAS - FRACTION_BITS);
    return bits > INT16_MAX ? -size : size;
}

static inline void load_item(void *item, const uint8_t *bytes, size_t size, bool is_swapped)
{
    if (!is_swapped) {
        memcpy(item, bytes, size);
        return;
    }
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)item)[i] = bytes[size - 1 - i];
}

bool sample_type_is_known(struct sample_type type)
{
    bool is_word = type.size == 2 || type.size == 4 || type.size == 8;
    if (type.kind == 'u' || type.kind == 'i')
        return is_word || type.size == 1;
    return type.kind == 'f' ? is_word : type.kind == 'b' && type.size == 1;
}

/* A loop for each type keeps the choice out of it. */
#define READ_IF(wanted, stored, to_double)                                                         \
    for (int i = 0; type.kind == (wanted) && type.size == sizeof(stored) && i < count; i++) {      \
        stored sample;                                                                             \
        load_item(&sample, samples + (size_t)i * stride, sizeof sample, type.is_swapped);          \
        numbers[i] = to_double(sample);                                                            \
    }

void samples_read(struct sample_type type, const uint8_t *samples, size_t stride, int count,
                  double *numbers)
{
    READ_IF('b', uint8_t, (bool));
    READ_IF('u', uint8_t, (double));
    READ_IF('u', uint16_t, (double));
    READ_IF('u', uint32_t, (double));
    READ_IF('u', uint64_t, (double));
    READ_IF('i', int8_t, (double));
    READ_IF('i', int16_t, (double));
    READ_IF('i', int32_t, (double));
    READ_IF('i', int64_t, (double));
    READ_IF('f', uint16_t, half_float);
    READ_IF('f', float, (double));
    READ_IF('f', double, (double));
}
