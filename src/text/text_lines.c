#include "text/text_lines.h"

#include <string.h>

#include "base/memory.h"
#include "base/utf8.h"

enum { END_OF_DOS_FILE = 0x1a, MAX_LINE_BYTES = 1 << 28 };

static bool add_line(struct lines *lines, struct line line, struct error *error)
{
    if (!reserve(&lines->items, &lines->capacity, lines->count + 1, sizeof line, error))
        return false;
    lines->items[lines->count++] = line;
    return true;
}

/* Skips printable ASCII, eight bytes at a time while it can. */
static const uint8_t *skip_plain(const uint8_t *at, const uint8_t *end)
{
    const uint64_t ones = 0x0101010101010101U;
    for (uint64_t word; end - at >= 8; at += 8) {
        memcpy(&word, at, sizeof word);
        if (((word - ' ' * ones) | (word + ones) | word) & 0x80 * ones)
            break;
    }
    while (at < end && *at >= ' ' && *at <= '~')
        at++;
    return at;
}

static bool not_utf8(struct bytes text, int number, const uint8_t *line, const uint8_t *at,
                     struct error *error)
{
    const uint8_t *first = text.data;
    if (text.size >= 2 && first[0] + first[1] == 0xfe + 0xff)
        return fail(error, "the text is UTF-16, and clew reads UTF-8; save it as that, or convert "
                           "it with `iconv -f utf-16 -t utf-8`");
    return fail(error,
                "this is neither a picture that clew knows nor UTF-8 text (byte 0x%02x at line %d, "
                "column %d); if it is text, save it as UTF-8",
                *at, number, (int)(at - line) + 1);
}

/* Moves to the end of the line, or to a byte that is not text. */
static bool scan_line(const uint8_t **at, const uint8_t *end, bool *plain)
{
    while ((*at = skip_plain(*at, end)) < end && **at != '\n' && **at != '\r' && **at != '\f') {
        uint32_t code;
        size_t length = utf8_decode(*at, (size_t)(end - *at), &code);
        if (length == 0 || code == 0)
            return false;
        *plain = false;
        *at += length;
    }
    return true;
}

bool lines_split(struct bytes text, struct lines *lines, struct error *error)
{
    *lines = (struct lines){.plain = true};
    if (text.size == 0)
        return true;
    const uint8_t *at = text.data, *end = at + text.size - (at[text.size - 1] == END_OF_DOS_FILE);
    if (text.size >= BOM_SIZE && memcmp(at, UTF8_BOM, BOM_SIZE) == 0)
        at += BOM_SIZE;
    for (struct line line = {.number = 1}; at < end; line.number += line.number < INT32_MAX) {
        line.data = at;
        if (!scan_line(&at, end, &lines->plain))
            return not_utf8(text, line.number, line.data, at, error);
        if (at - line.data > MAX_LINE_BYTES)
            return fail(error, "line %d is over %d bytes long", line.number, MAX_LINE_BYTES);
        line.size = (int)(at - line.data);
        if (line.size > 0 && !add_line(lines, line, error))
            return false;
        line.after_empty = line.size == 0;
        /* A file that was converted twice has CR CR LF. */
        int returns = 0;
        while (returns < 2 && at + returns < end && at[returns] == '\r')
            returns++;
        at += at + returns < end && at[returns] == '\n' ? returns + 1 : at < end;
    }
    return true;
}

static bool only_separates_strings(const uint8_t *from, const uint8_t *to)
{
    while (from < to && strchr(" \t\r\n,+;", *from))
        from++;
    return from == to;
}

/* Finds the next quoted string from `*at` on, within the line. */
static bool next_string(const struct line *line, int *at, struct line *string)
{
    while (*at < line->size && line->data[*at] != '"' && line->data[*at] != '\'')
        ++*at;
    if (*at == line->size)
        return false;
    const uint8_t *first = line->data + *at + 1;
    const uint8_t *last = memchr(first, line->data[*at], (size_t)(line->size - *at - 1));
    if (!last)
        return false;
    *string = (struct line){first, (int)(last - first), line->number, false};
    *at = (int)(last + 1 - line->data);
    return true;
}

/* Shorter strings are cells, not rows; and rows are a good part of their text. */
enum { MIN_ROW_LENGTH = 3, TEXT_PER_ROWS = 6 };

static bool list_strings(const struct lines *lines, struct lines *strings, size_t *all_bytes,
                         struct error *error)
{
    for (const struct line *line = lines->items; line < lines->items + lines->count; line++) {
        struct line string;
        size_t size = (size_t)line->size;
        bool quoted = memchr(line->data, '"', size) || memchr(line->data, '\'', size);
        *all_bytes += size;
        for (int at = 0; quoted && next_string(line, &at, &string);)
            if (string.size >= MIN_ROW_LENGTH && !add_line(strings, string, error))
                return false;
    }
    return true;
}

bool lines_unquote(struct lines *lines, struct error *error)
{
    struct lines strings = {.plain = lines->plain};
    size_t all_bytes = 0, best_first = 0, best_count = 0, best_bytes = 0;
    bool ok = list_strings(lines, &strings, &all_bytes, error);
    for (size_t first = 0, i = 0, bytes = 0; ok && i < strings.count; i++) {
        const struct line *string = &strings.items[i];
        if (i > 0 &&
            !only_separates_strings(string[-1].data + string[-1].size + 1, string->data - 1)) {
            first = i;
            bytes = 0;
        }
        bytes += (size_t)string->size;
        if (i > first && bytes > best_bytes) {
            best_first = first;
            best_count = i + 1 - first;
            best_bytes = bytes;
        }
    }
    if (best_count > 0 && best_bytes * TEXT_PER_ROWS >= all_bytes) {
        memmove(strings.items, strings.items + best_first, best_count * sizeof *strings.items);
        strings.count = best_count;
        struct lines whole = *lines;
        *lines = strings;
        strings = whole;
    }
    free(strings.items);
    return ok;
}

uint32_t line_next(const struct line *line, int *at)
{
    while (*at + 1 < line->size && line->data[*at] == '\033' && line->data[*at + 1] == '[') {
        int end = *at + 2;
        while (end < line->size && strchr("0123456789;:", line->data[end]))
            end++;
        if (end == line->size || line->data[end] != 'm')
            break;
        *at = end + 1;
    }
    uint32_t code = NO_CHARACTER;
    if (*at < line->size)
        *at += (int)utf8_decode(line->data + *at, (size_t)(line->size - *at), &code);
    return code;
}
