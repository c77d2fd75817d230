#include "text/find/line_shape.h"

#include <ctype.h>
#include <string.h>

#include "base/numbers.h"
#include "text/legend/vocabulary.h"
#include "text/split/glyphs.h"

enum {
    MIN_WORD_LETTERS = 3, /* Different ones. A row of a maze keeps repeating a few. */
    MAX_LEGEND_SIGNS = 3, /* Beside the word, in a line like "K - start". */
    LATIN_BITS = 32,      /* The two cases of a Latin letter are this far apart. */
    OTHER_BITS = 61,      /* A prime under 64, to spread other letters over a word of bits. */
};

static int bin_of(uint32_t code)
{
    if (code < ASCII_CODES)
        return (int)code;
    return (int)(ASCII_CODES + (code ^ code >> 7) % (ALPHABET_BINS - ASCII_CODES));
}

static int sample_end(const struct line *line)
{
    return min_int(line->size, LINE_SAMPLE);
}

static bool is_blank_code(uint32_t code)
{
    if (code < ASCII_CODES)
        return code == ' ' || code == '\t';
    return glyph_is_space(code) || glyph_width(code) == 0;
}

static bool is_letter(uint32_t code)
{
    return code >= 'A' && glyph_is_letter(code);
}

void alphabet_add_line(struct alphabet *alphabet, const struct line *line)
{
    for (int at = 0; at < sample_end(line);) {
        uint32_t code = line_next(line, &at);
        if (is_blank_code(code))
            continue;
        alphabet->counts[bin_of(code)]++;
        alphabet->total++;
    }
}

bool alphabet_has(const struct alphabet *alphabet, uint32_t code)
{
    return alphabet->counts[bin_of(code)] > 0;
}

int alphabet_fit(const struct alphabet *alphabet, const struct line *line, int min_count)
{
    int balance = 0;
    for (int at = 0; at < sample_end(line);) {
        uint32_t code = line_next(line, &at);
        if (!is_blank_code(code))
            balance += alphabet->counts[bin_of(code)] >= min_count ? 1 : -1;
    }
    return balance;
}

bool line_is_blank(const struct line *line)
{
    for (int at = 0; at < line->size;)
        if (!is_blank_code(line_next(line, &at)))
            return false;
    return true;
}

/* Whether the letters from `*at` on spell a word, and how many they are. Moves past them. */
static bool take_word(const struct line *line, int *at, const bool named[ASCII_CODES], int *length)
{
    int different = 0;
    bool all_named = true;
    uint64_t seen = 0;
    *length = 0;
    for (int next = *at; next < sample_end(line); *at = next, ++*length) {
        uint32_t code = line_next(line, &next);
        if (!is_letter(code))
            break;
        bool is_ascii = code < ASCII_CODES;
        uint64_t bit = (uint64_t)1 << code % (is_ascii ? LATIN_BITS : OTHER_BITS);
        different += !(seen & bit);
        seen |= bit;
        all_named &= is_ascii && named[code];
    }
    bool is_varied = different >= MIN_WORD_LETTERS && 2 * different > *length;
    return is_varied && !all_named;
}

bool line_is_wordy(const struct line *line, const bool named[ASCII_CODES])
{
    int in_words = 0, in_labels = 0, labels = 0, others = 0;
    for (int at = 0, length; at < sample_end(line);) {
        int first = at;
        uint32_t code = line_next(line, &at);
        if (!is_letter(code)) {
            others += !is_blank_code(code);
            continue;
        }
        at = first;
        if (!take_word(line, &at, named, &length)) {
            others += length;
        } else if (in_words == 0 && word_as_cell(line->data + first, at - first)) {
            in_labels += length;
            labels++;
        } else {
            in_words += length;
        }
    }
    if (in_words + in_labels == 0)
        return false;
    bool is_legend = line_has_any(line, others <= MAX_LEGEND_SIGNS ? "=-:" : "=");
    bool is_labelled_row = in_words == 0 && (others >= 2 || labels > 2) && !is_legend;
    return !is_labelled_row && in_words + in_labels >= max_int(others, 1);
}

static bool is_one_of(uint32_t code, const char *characters)
{
    /* The lists are so short that a call of strchr() would take longer. */
    while (*characters && (uint32_t)*characters != code)
        characters++;
    return (uint32_t)*characters == code;
}

bool line_is_made_of(const struct line *line, const char *characters, const bool *named)
{
    for (int at = 0; at < sample_end(line);) {
        uint32_t code = line_next(line, &at);
        bool is_named = named && code < ASCII_CODES && named[code];
        if (!is_named && !is_blank_code(code) && !is_one_of(code, characters))
            return false;
    }
    return true;
}

bool line_is_pointers(const struct line *line)
{
    for (int at = 0; at < sample_end(line);) {
        uint32_t code = line_next(line, &at);
        if (!is_one_of(code, "#.SE^vV") && !is_blank_code(code) && !glyph_is_arrow(code))
            return false;
    }
    return true;
}

int line_count_byte(const struct line *line, char byte)
{
    int count = 0;
    for (int at = 0; at < line->size; at++)
        count += line->data[at] == (uint8_t)byte;
    return count;
}

/* How many bytes join the digits before `at` to more digits of the same number: ".", "e", "e-". */
static int joint_length(const struct line *line, int at)
{
    int end = at + 1;
    if (!is_one_of(line->data[at], ".eE"))
        return 0;
    if (line->data[at] != '.' && end < line->size && is_one_of(line->data[end], "+-"))
        end++;
    return end < line->size && isdigit(line->data[end]) ? end - at : 0;
}

int line_count_numbers(const struct line *line)
{
    int numbers = 0;
    for (int at = 0; at < line->size;) {
        if (!isdigit(line->data[at])) {
            if (!is_one_of(line->data[at++], " \t,;x*-()"))
                return 0;
            continue;
        }
        numbers++;
        while (at < line->size && isdigit(line->data[at]))
            if (++at < line->size && !isdigit(line->data[at]))
                at += joint_length(line, at);
    }
    return numbers;
}

int line_width(const struct line *line)
{
    int columns = 0, width = 0;
    for (int at = 0; at < line->size;) {
        struct character character = line_next_character(line, &at);
        columns += character.width;
        if (!is_blank_code(character.code))
            width = columns;
    }
    return width;
}

bool line_has_inner_blank(const struct line *line)
{
    const uint8_t *first = line->data, *end = first + line->size;
    while (first < end && isblank(*first))
        first++;
    while (first < end && isblank(end[-1]))
        end--;
    return memchr(first, ' ', (size_t)(end - first)) || memchr(first, '\t', (size_t)(end - first));
}

void line_split_fields(const struct line *line, struct fields *fields)
{
    bool has_separator = line_has_any(line, ",;\t");
    int length = 0, size = min_int(line->size, MAX_FIELDS * FIELD_SIZE);
    fields->count = 0;
    for (int at = 0; at <= size && fields->count < MAX_FIELDS; at++) {
        uint8_t byte = at < size ? line->data[at] : ',';
        char *field = fields->items[fields->count];
        if (is_in(has_separator ? ",;\t" : ", ", byte) && (has_separator || length > 0)) {
            field[length] = '\0';
            fields->count++;
            length = 0;
        } else if (!is_in(" \"'()[]", byte) && length + 1 < FIELD_SIZE) {
            field[length++] = (char)byte;
        }
    }
}

int line_count_tokens(const struct line *line)
{
    int count = 0;
    for (int at = 0; at < line->size; at++)
        count += !is_in(" \t,;", line->data[at]) && (at == 0 || is_in(" \t,;", line->data[at - 1]));
    return count;
}
