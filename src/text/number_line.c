#include "text/number_line.h"

#include <ctype.h>
#include <string.h>

#include "base/numbers.h"
#include "text/glyphs.h"
#include "text/tokens.h"

enum { MAX_DECIMAL_DIGITS = 8, FLAG_DIGITS = 4, MAX_NAME_BYTES = 64, NOT_A_NUMBER = -1 };

static bool is_separator(uint8_t byte)
{
    return !isalnum(byte) && is_in(" \t,;\"'()[]{}", byte);
}

static int value_in_base(const uint8_t *digits, int count, int base)
{
    int value = 0;
    for (int i = 0; i < count; i++) {
        if (!isxdigit(digits[i]))
            return NOT_A_NUMBER;
        int digit = isdigit(digits[i]) ? digits[i] - '0' : tolower(digits[i]) - 'a' + 10;
        if (digit >= base)
            return NOT_A_NUMBER;
        value = value * base + digit;
    }
    return value;
}

/* NumPy saves 13 as 1.3e+01, and a spreadsheet as 13.0. */
static int whole_value(const uint8_t *token, int width)
{
    char name[TOKEN_NAME_SIZE];
    if (!token_is_number(token, width) || !token_standard_name(token, width, name))
        return NOT_A_NUMBER;
    size_t digits = strlen(name);
    return digits > MAX_DECIMAL_DIGITS ? NOT_A_NUMBER
                                       : value_in_base((const uint8_t *)name, (int)digits, 10);
}

static int token_value(const uint8_t *token, int width, enum notation notation)
{
    if (notation == NOTATION_FOUR_BITS)
        return width == FLAG_DIGITS ? value_in_base(token, width, 2) : NOT_A_NUMBER;
    if (width == 1)
        return value_in_base(token, 1, 16);
    if (memchr(token, '.', (size_t)width))
        return whole_value(token, width);
    if (width > MAX_DECIMAL_DIGITS)
        return NOT_A_NUMBER;
    if (width > 2 && token[0] == '0' && tolower(token[1]) == 'x')
        return value_in_base(token + 2, width - 2, 16);
    return value_in_base(token, width, 10);
}

int number_line_read(const struct line *line, enum notation notation, int *numbers, int capacity)
{
    const uint8_t *at = line->data, *end = at + line->size;
    const uint8_t *equals = memchr(at, '=', (size_t)min_int(line->size, MAX_NAME_BYTES));
    int count = 0;
    if (equals)
        at = equals + 1;
    while (at < end) {
        const uint8_t *token = at++;
        if (is_separator(*token))
            continue;
        if (notation == NOTATION_HEX_DIGITS && count > 0 && is_separator(token[-1]))
            return 0;
        while (notation != NOTATION_HEX_DIGITS && at < end && !is_separator(*at))
            at++;
        int value = token_value(token, (int)(at - token), notation);
        if (value == NOT_A_NUMBER)
            return 0;
        if (count < capacity)
            numbers[count] = value;
        count++;
    }
    return count;
}
