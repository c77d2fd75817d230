#include "text/find/text_lines.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "base/utf8.h"
#include "text/legend/vocabulary.h"
#include "text/split/glyphs.h"
#include "text/split/numerals.h"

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

/* A file that was converted twice has CR CR LF. */
static const uint8_t *skip_line_end(const uint8_t *at, const uint8_t *end)
{
    const uint8_t *next = at;
    while (next < end && next - at < 2 && *next == '\r')
        next++;
    if (next < end && *next == '\n')
        return next + 1;
    return at < end ? at + 1 : end;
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
        at = skip_line_end(at, end);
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

/* Consecutive strings with only commas and the like between them. */
struct string_list {
    size_t first, count, bytes;
    bool is_rectangle;
};

static struct string_list list_from(const struct lines *strings, size_t first)
{
    struct string_list list = {.first = first, .is_rectangle = true};
    for (size_t i = first; i < strings->count; i++) {
        const struct line *string = &strings->items[i];
        if (i > first &&
            !only_separates_strings(string[-1].data + string[-1].size + 1, string->data - 1))
            break;
        list.count++;
        list.bytes += (size_t)string->size;
        list.is_rectangle &= string->size == strings->items[first].size;
    }
    return list;
}

/* Whether it is a maze even where another list is longer: its rows repeat a character. */
static bool is_maze_list(const struct lines *strings, struct string_list list)
{
    if (!list.is_rectangle || list.count < MIN_ROW_LENGTH)
        return false;
    size_t repeating = 0;
    for (size_t i = list.first; i < list.first + list.count; i++) {
        const struct line *row = &strings->items[i];
        repeating += memchr(row->data + 1, row->data[0], (size_t)row->size - 1) != NULL;
    }
    return 2 * repeating > list.count;
}

static struct string_list longest_list(const struct lines *strings)
{
    struct string_list longest = {0};
    for (size_t i = 0; i < strings->count;) {
        struct string_list list = list_from(strings, i);
        i += list.count;
        if (list.count > 1 && list.bytes > longest.bytes)
            longest = list;
    }
    return longest;
}

/* Keeps the longest list and those that are mazes. The first of them is the lines. */
static void keep_mazes(struct lines *strings, struct string_list longest)
{
    size_t kept = 0, first_count = 0;
    for (size_t i = 0; i < strings->count;) {
        struct string_list list = list_from(strings, i);
        i += list.count;
        if (list.first != longest.first && !is_maze_list(strings, list))
            continue;
        memmove(strings->items + kept, strings->items + list.first,
                list.count * sizeof *strings->items);
        strings->items[kept].after_empty = kept > 0;
        if (kept == 0)
            first_count = list.count;
        kept += list.count;
    }
    strings->count = first_count;
    strings->other_count = kept - first_count;
}

bool block_has_any(struct block block, const char *characters)
{
    for (const struct line *line = block.first; line < block.end; line++)
        for (const char *character = characters; *character; character++)
            if (memchr(line->data, *character, (size_t)line->size))
                return true;
    return false;
}

bool blocks_add(struct blocks *blocks, struct block block, struct error *error)
{
    if (!reserve(&blocks->items, &blocks->capacity, blocks->count + 1, sizeof block, error))
        return false;
    blocks->items[blocks->count++] = block;
    return true;
}

/* Whether they are the cells of a table that quotes its numbers or words: most are such, and
 * several of them stand on each of several lines. A string that has only 0 and 1 is rather a row.
 */
static bool are_quoted_numbers(const struct lines *strings)
{
    size_t numbers = 0, lines = 0;
    bool is_cell = false;
    for (size_t i = 0; i < strings->count; i++) {
        const struct line *string = &strings->items[i];
        int bits = 0;
        while (bits < string->size && is_in("01", string->data[bits]))
            bits++;
        bool is_known = i > 0 && string->size == string[-1].size &&
                        memcmp(string->data, string[-1].data, (size_t)string->size) == 0;
        if (!is_known)
            is_cell = (bits < string->size && token_is_number(string->data, string->size)) ||
                      (isalpha(*string->data) && word_as_cell(string->data, string->size));
        numbers += is_cell;
        lines += i == 0 || string->number != string[-1].number;
    }
    return lines > 1 && strings->count >= 2 * lines && 2 * numbers > strings->count;
}

bool lines_unquote(struct lines *lines, struct error *error)
{
    struct lines strings = {.plain = lines->plain};
    size_t all_bytes = 0;
    if (!list_strings(lines, &strings, &all_bytes, error)) {
        free(strings.items);
        return false;
    }
    struct string_list longest = longest_list(&strings);
    if (longest.count == 0 || longest.bytes * TEXT_PER_ROWS < all_bytes ||
        are_quoted_numbers(&strings)) {
        free(strings.items);
        return true;
    }
    keep_mazes(&strings, longest);
    free(lines->items);
    *lines = strings;
    return true;
}

static void skip_colour_codes(const struct line *line, int *at)
{
    while (*at + 1 < line->size && line->data[*at] == '\033' && line->data[*at + 1] == '[') {
        int end = *at + 2;
        while (end < line->size && strchr("0123456789;:", line->data[end]))
            end++;
        if (end == line->size || line->data[end] != 'm')
            break;
        *at = end + 1;
    }
}

/* A byte that is not UTF-8, which only an option can hold, stands for itself. */
static uint32_t decode(const struct line *line, int *at)
{
    uint32_t code = NO_CHARACTER;
    if (*at < line->size)
        *at += max_int((int)utf8_decode(line->data + *at, (size_t)(line->size - *at), &code), 1);
    return code;
}

uint32_t line_next(const struct line *line, int *at)
{
    skip_colour_codes(line, at);
    return decode(line, at);
}

enum {
    COMBINING_UNDERLINE = 0x332,
    ZERO_WIDTH_JOINER = 0x200d,
    KEYCAP = 0x20e3,
    EMOJI_SELECTOR = 0xfe0f,
    FIRST_FLAG_LETTER = 0x1f1e6,
    LAST_FLAG_LETTER = 0x1f1ff,
    FIRST_SKIN_TONE = 0x1f3fb,
    LAST_SKIN_TONE = 0x1f3ff,
};

static bool is_flag_letter(uint32_t code)
{
    return code >= FIRST_FLAG_LETTER && code <= LAST_FLAG_LETTER;
}

/* Whether `code`, after `previous`, makes the character an emoji or another emoji. */
static bool extends_emoji(const struct character *character, uint32_t previous, uint32_t code)
{
    if (code == KEYCAP || (code >= FIRST_SKIN_TONE && code <= LAST_SKIN_TONE))
        return true;
    if (character->width == 2)
        return previous == ZERO_WIDTH_JOINER;
    return code == EMOJI_SELECTOR || (is_flag_letter(previous) && is_flag_letter(code));
}

struct character line_next_character(const struct line *line, int *at)
{
    skip_colour_codes(line, at);
    int first = *at;
    struct character character = {.code = decode(line, at), .data = line->data + first};
    character.size = *at - first;
    character.width = first < line->size ? glyph_width(character.code) : 0;
    if (character.width == 0)
        return character;
    for (uint32_t previous = character.code; *at < line->size && line->data[*at] >= 0x80;) {
        int next = *at;
        uint32_t code = decode(line, &next);
        if (extends_emoji(&character, previous, code)) {
            character.width = 2;
            character.size = next - first;
        } else if (glyph_width(code) > 0) {
            break;
        }
        character.is_underlined |= code == COMBINING_UNDERLINE;
        previous = code;
        *at = next;
    }
    return character;
}
