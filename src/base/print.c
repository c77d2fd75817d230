#include "base/print.h"

#include <string.h>

#include "base/utf8.h"

enum { COST_DECIMALS = 6, REPLACEMENT_CHARACTER = 0xfffd };

/* NULL if the character stands for itself. */
static const char *escape_of(uint32_t code, enum escaping escaping)
{
    if (escaping == ESCAPE_CSV && code == '"')
        return "\"\"";
    if (escaping != ESCAPE_HTML)
        return NULL;
    if (code == '&')
        return "&amp;";
    if (code == '<')
        return "&lt;";
    return code == '>' ? "&gt;" : NULL;
}

void print_plain(FILE *out, const char *text)
{
    print_escaped(out, text, ESCAPE_NONE);
}

void print_escaped(FILE *out, const char *text, enum escaping escaping)
{
    const uint8_t *at = (const uint8_t *)text, *end = at + strlen(text);
    while (at < end) {
        uint32_t code;
        size_t length = utf8_decode(at, (size_t)(end - at), &code);
        if (length == 0 || is_control_code(code)) {
            fprintf(out, "\\x%02x", *at++);
        } else if (escape_of(code, escaping)) {
            fputs(escape_of(code, escaping), out);
            at++;
        } else {
            fwrite(at, 1, length, out);
            at += length;
        }
    }
}

/* How many bytes at the front JSON takes as they are, without a look at their UTF-8. */
static size_t count_plain(const uint8_t *bytes, size_t length)
{
    size_t count = 0;
    while (count < length && bytes[count] >= ' ' && bytes[count] <= '~' && bytes[count] != '"' &&
           bytes[count] != '\\')
        count++;
    return count;
}

void print_json(FILE *out, const char *text, size_t length)
{
    const uint8_t *bytes = (const uint8_t *)text;
    fputc('"', out);
    for (size_t at = 0; at < length;) {
        size_t plain = count_plain(bytes + at, length - at);
        fwrite(bytes + at, 1, plain, out);
        if ((at += plain) == length)
            break;
        uint32_t code;
        size_t size = utf8_decode(bytes + at, length - at, &code);
        if (size == 0 || is_control_code(code))
            fprintf(out, "\\u%04x", size ? code : REPLACEMENT_CHARACTER);
        else if (code == '"' || code == '\\')
            fprintf(out, "\\%c", (int)code);
        else
            fwrite(bytes + at, 1, size, out);
        at += size ? size : 1;
    }
    fputc('"', out);
}

void print_base64(FILE *out, const void *bytes, size_t size)
{
    const uint8_t *data = bytes;
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++)
            bits = bits << 8 | (at + i < size ? data[at + i] : 0U);
        for (size_t i = 0; i < 4; i++)
            putc_unlocked(at + i <= size ? DIGITS[bits >> (18 - 6 * i) & 63] : '=', out);
    }
}

static char *digits_before(char *end, uint64_t number, int at_least)
{
    for (; number > 0 || at_least > 0; number /= 10, at_least--)
        *--end = (char)('0' + number % 10);
    return end;
}

/* A path may have millions of numbers, and printf would take most of the run. */
int format_number(char text[NUMBER_SIZE], double value, int decimals)
{
    uint64_t scale = 1, whole = (uint64_t)value;
    for (int i = 0; i < decimals; i++)
        scale *= 10;
    uint64_t halves = (uint64_t)((value - (double)whole) * 2 * (double)scale);
    uint64_t part = (halves + 1) / 2;
    whole += part / scale;
    part %= scale;

    char digits[NUMBER_SIZE], *end = digits + sizeof digits, *first = end;
    if (part > 0) {
        for (; part % 10 == 0; part /= 10)
            decimals--;
        first = digits_before(first, part, decimals);
        *--first = '.';
    }
    first = digits_before(first, whole, 1);
    memcpy(text, first, (size_t)(end - first));
    text[end - first] = '\0';
    return (int)(end - first);
}

void print_cost(FILE *out, double cost)
{
    char text[NUMBER_SIZE];
    format_number(text, cost, COST_DECIMALS);
    fputs(text, out);
}
