#include "text/split/numerals.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "text/split/glyphs.h"

enum {
    MAX_DIGITS = 9,          /* A longer run, with no point in it, is a row of cells. */
    MAX_EXPONENT_DIGITS = 2, /* Larger numbers are of no use as costs, and may overflow. */
    THOUSANDS_DIGITS = 3,
};

static int count_digits(const uint8_t *at, const uint8_t *end)
{
    int count = 0;
    while (at + count < end && at[count] >= '0' && at[count] <= '9')
        count++;
    return count;
}

static bool is_sign(uint8_t symbol)
{
    return symbol == '+' || symbol == '-';
}

static bool is_decimal_point(uint8_t symbol)
{
    return symbol == '.' || symbol == ',';
}

/* Moves past an exponent like e3 or E-05, if there is one. */
static const uint8_t *skip_exponent(const uint8_t *at, const uint8_t *end)
{
    if (end - at < 2 || (*at != 'e' && *at != 'E'))
        return at;
    const uint8_t *digits = at + 1 + is_sign(at[1]);
    while (end - digits > 1 && *digits == '0')
        digits++;
    int count = count_digits(digits, end);
    return count > 0 && count <= MAX_EXPONENT_DIGITS ? digits + count : at;
}

bool token_is_number(const uint8_t *at, int width)
{
    const uint8_t *end = at + width;
    if (width == 0 || width >= TOKEN_NAME_SIZE)
        return false;
    int max_digits = MAX_DIGITS + (*at == '-'); /* Tiled exports a flipped tile as -2147483647. */
    at += is_sign(*at);
    int whole = count_digits(at, end), fraction = 0;
    bool begins_with_zero = whole > 0 && *at == '0';
    if (whole > (begins_with_zero ? 1 : max_digits))
        return false;
    at += whole;
    if (at < end && is_decimal_point(*at)) {
        fraction = count_digits(at + 1, end);
        bool may_be_thousands = fraction == THOUSANDS_DIGITS && !begins_with_zero;
        bool can_be_decimal_comma = whole > 0 && fraction > 0 && !may_be_thousands;
        if (*at == ',' && !can_be_decimal_comma)
            return false;
        at += 1 + fraction;
    }
    return whole + fraction > 0 && skip_exponent(at, end) == end;
}

static double times_power_of_ten(double number, int exponent)
{
    static const double POWERS[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    size_t places = (size_t)abs(exponent);
    double power = places < COUNT_OF(POWERS) ? POWERS[places] : pow(10, (double)places);
    return exponent < 0 ? number / power : number * power;
}

/* strtod() takes several times as long as all else that is done with a cell. */
double token_number(const uint8_t *chars, int width)
{
    const uint8_t *at = chars + is_sign(*chars), *end = chars + width;
    int64_t digits = 0;
    int exponent = 0, written_exponent = 0;
    for (bool in_fraction = false; at < end && *at <= '9'; at++) {
        if (is_decimal_point(*at)) {
            in_fraction = true;
        } else if (digits < INT64_MAX / 10) { /* The whole part always fits. */
            digits = digits * 10 + (*at - '0');
            exponent -= in_fraction;
        }
    }
    if (at < end) {
        for (const uint8_t *digit = at + 1 + is_sign(at[1]); digit < end; digit++)
            written_exponent = written_exponent * 10 + (*digit - '0');
        exponent += at[1] == '-' ? -written_exponent : written_exponent;
    }
    return times_power_of_ten((double)(*chars == '-' ? -digits : digits), exponent);
}

void number_name(double number, char name[TOKEN_NAME_SIZE])
{
    /* Adding 0 turns -0 into 0. */
    for (int digits = MAX_DIGITS;
         snprintf(name, TOKEN_NAME_SIZE, "%.*g", digits, number + 0.0) >= SYMBOL_NAME_SIZE;)
        digits--;
}
