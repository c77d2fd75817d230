#include "text/maze_block.h"

#include <ctype.h>
#include <string.h>

#include "base/numbers.h"
#include "text/glyphs.h"
#include "text/labels.h"

enum {
    LINE_SAMPLE = 128,  /* Bytes that are enough to tell what kind of line it is. */
    LINES_SAMPLED = 64, /* And lines that are enough to tell a maze's alphabet. */
    WORD_LETTERS = 3,   /* Different ones. A row of a maze keeps repeating a few. */
    COMMON_SHARE = 10,  /* One character in so many is part of the maze's alphabet. */
    MAX_SIZES = 6,      /* A line of sizes may give two points as well. */
    MIN_MAZE_LINES = 3, /* In lines, if it is to be told from another below it. */
};

/* Characters by their low bits, which is exact for ASCII and close enough for the rest. */
struct alphabet {
    int counts[256], total;
};

static int bin_of(uint32_t code)
{
    return (int)(code < 128 ? code : 128 + (code ^ code >> 7) % 128);
}

static int sample_end(const struct line *line)
{
    return min_int(line->size, LINE_SAMPLE);
}

static bool is_blank_code(uint32_t code)
{
    return code == ' ' || code == '\t' ||
           (code > 127 && (glyph_is_space(code) || !glyph_width(code)));
}

static void count_line(struct alphabet *alphabet, const struct line *line)
{
    for (int at = 0; at < sample_end(line);) {
        uint32_t code = line_next(line, &at);
        alphabet->counts[bin_of(code)] += !is_blank_code(code);
        alphabet->total += !is_blank_code(code);
    }
}

static bool is_blank(const struct line *line)
{
    for (int at = 0; at < line->size;)
        if (!is_blank_code(line_next(line, &at)))
            return false;
    return true;
}

/* Whether the letters from `*at` on spell a word, and how many they are. Moves past them. */
static bool take_word(const struct line *line, int *at, const bool known[128], int *length)
{
    int different = 0;
    bool strange = false;
    uint64_t seen = 0;
    *length = 0;
    for (int next = *at; next < sample_end(line); *at = next, ++*length) {
        uint32_t code = line_next(line, &next);
        if (code < 'A' || !glyph_is_letter(code))
            break;
        uint64_t bit = (uint64_t)1 << (code < 128 ? code % 32 : code % 61);
        different += !(seen & bit);
        seen |= bit;
        strange |= code >= 128 || !known[code];
    }
    return strange && different >= WORD_LETTERS && 2 * different > *length;
}

/* Whether half of what the line shows is words. A label beside a row of the maze does not count. */
static bool is_wordy(const struct line *line, const bool known[128])
{
    int in_words = 0, in_labels = 0, others = 0;
    for (int at = 0, length; at < sample_end(line);) {
        int first = at;
        uint32_t code = line_next(line, &at);
        if (code < 'A' || !glyph_is_letter(code)) {
            others += !is_blank_code(code);
            continue;
        }
        at = first;
        if (!take_word(line, &at, known, &length))
            others += length;
        else if (is_label(line->data + first, at - first))
            in_labels += length;
        else
            in_words += length;
    }
    return (in_words > 0 || others < 2) && in_words + in_labels >= max_int(others, 1);
}

/* How many of the line's characters are in an alphabet at least `least` times, against the rest. */
static int share_in(const struct line *line, const struct alphabet *alphabet, int least)
{
    int balance = 0;
    for (int at = 0; at < sample_end(line);) {
        uint32_t code = line_next(line, &at);
        if (!is_blank_code(code))
            balance += alphabet->counts[bin_of(code)] >= least ? 1 : -1;
    }
    return balance;
}

static struct alphabet alphabet_of(struct block block, const bool known[128])
{
    struct alphabet alphabet = {0};
    ptrdiff_t count = block.end - block.first;
    for (ptrdiff_t i = 0; i < count; i += count / LINES_SAMPLED + 1)
        if (!is_wordy(block.first + i, known))
            count_line(&alphabet, block.first + i);
    return alphabet;
}

static int count_byte(const struct line *line, char byte)
{
    int count = 0;
    for (int at = 0; at < line->size; at++)
        count += line->data[at] == (uint8_t)byte;
    return count;
}

/* What the rows of a table have in common. Their words may be cells, so none is taken for prose. */
struct ruling {
    char separator;
    int count; /* 0 if the lines in the middle are no table. */
};

static struct ruling ruling_of(const struct lines *lines)
{
    const struct line *middle = lines->items + lines->count / 2;
    for (const char *separator = ",;\t"; lines->count > 2 && *separator; separator++) {
        int count = count_byte(middle, *separator);
        if (count > 1 && count_byte(middle - 1, *separator) == count &&
            count_byte(middle + 1, *separator) == count)
            return (struct ruling){*separator, count};
    }
    return (struct ruling){0};
}

static bool is_ruled(const struct line *line, struct ruling ruling)
{
    return ruling.count > 0 && count_byte(line, ruling.separator) == ruling.count;
}

/* Whether two lines are the same but for a door or two. */
static bool are_alike(const struct line *a, const struct line *b)
{
    struct alphabet first = {0}, second = {0};
    count_line(&first, a);
    count_line(&second, b);
    int shared = 0;
    for (int bin = 0; bin < 256; bin++)
        shared += bin == '.' || bin == '0' ? 0 : min_int(first.counts[bin], second.counts[bin]);
    return 4 * shared >= 3 * max_int(first.total, second.total) && 3 * shared >= sample_end(a) / 2;
}

/* Whether a bottom wall, a gap and a top wall meet at `line`. In a file that has a gap after every
 * row, the second row has one too. */
static bool begins_another(const struct line *first, const struct line *line)
{
    const struct line *last = line - 1;
    while (last > first && is_blank(last))
        last--;
    return (line->after_empty || last < line - 1) && last - first >= MIN_MAZE_LINES - 1 &&
           !first[1].after_empty && !is_blank(line) && are_alike(first, last) &&
           are_alike(first, line) && !are_alike(first, first + 1);
}

struct choice {
    struct block best;
    size_t best_size;
    int rivals; /* Blocks that are at least half as large. */
};

static void consider(struct choice *choice, struct block block)
{
    size_t size = 0;
    for (const struct line *line = block.first; line < block.end; line++)
        size += is_blank(line) ? 0 : (size_t)line->size;
    bool rival = block.end - block.first >= MIN_MAZE_LINES &&
                 choice->best.end - choice->best.first >= MIN_MAZE_LINES &&
                 2 * size >= choice->best_size && 2 * choice->best_size >= size;
    choice->rivals += rival;
    /* A maze is often followed by its solution, which is no shorter. */
    if (size > choice->best_size + (rival ? choice->best_size / 4 : 0)) {
        choice->best = block;
        choice->best_size = size;
    }
}

/* How many numbers the line has, or 0 if it has anything but numbers and what separates them. */
static int count_numbers(const struct line *line)
{
    int numbers = 0;
    bool in_number = false;
    for (const uint8_t *at = line->data; at < line->data + line->size; at++) {
        bool is_part = isdigit(*at) || (*at == '.' && in_number &&
                                        at + 1 < line->data + line->size && isdigit(at[1]));
        if (!is_part && !strchr(" \t,;x*-()", *at))
            return 0;
        numbers += is_part && !in_number;
        in_number = is_part;
    }
    return numbers;
}

static bool is_sizes(const struct line *line, const struct line *usual, const struct alphabet *rest)
{
    int numbers = line->size <= LINE_SAMPLE ? count_numbers(line) : 0;
    if (numbers == 0 || numbers > MAX_SIZES)
        return false;
    int usual_numbers = count_numbers(usual);
    if (usual_numbers > 1)
        return numbers != usual_numbers && (line->size < usual->size - 2 || numbers > 1);
    return 3 * line->size < 2 * usual->size ||
           (usual_numbers == 0 && share_in(line, rest, 1) < 0) ||
           (usual_numbers == 1 && numbers > 1);
}

static bool is_made_of(const struct line *line, const char *characters, const bool known[128])
{
    for (int at = 0; at < sample_end(line);) {
        uint32_t code = line_next(line, &at);
        bool is_arrow = code >= 0x2190 && code <= 0x21ff;
        if (!is_blank_code(code) && !(known && is_arrow) &&
            (code >= 128 || !((known && known[code]) || strchr(characters, (int)code))))
            return false;
    }
    return true;
}

/* Whether a line at the top or bottom is no row of the maze that the `inner` lines are part of. */
static bool is_stray(const struct line *line, struct block inner, const bool known[128])
{
    if (is_blank(line))
        return line->size != inner.first->size;
    if (is_made_of(line, "^vV", known))
        return false;
    struct alphabet rest = alphabet_of(inner, known);
    const struct line *usual = inner.first;
    for (int i = 0; i < LINES_SAMPLED && inner.first + i < inner.end; i++)
        usual = inner.first[i].size > usual->size ? inner.first + i : usual;
    if (count_numbers(line) > 1 && count_numbers(line) == count_numbers(usual))
        return false;
    if (is_sizes(line, usual, &rest))
        return true;
    bool has_sides = rest.counts['|'] || rest.counts[bin_of(0x2502)] || rest.counts[bin_of(0x2551)];
    bool is_rule = is_made_of(line, "-=~`", NULL);
    if (has_sides &&
        (line->data[line->size / 2] > 127 || memchr(line->data, '-', (size_t)line->size) ||
         memchr(line->data, '_', (size_t)line->size)))
        return is_rule && line->size != usual->size;
    return share_in(line, &rest, 1) < 0 && (line->size != usual->size || is_rule);
}

/* Titles and sizes come in twos and threes, so each end is held against the lines well inside. */
static struct block trim(struct block block, const bool known[128], struct ruling ruling)
{
    for (int side = 0, kept = 0; kept < 2 && block.end - block.first > 1; side = !side) {
        ptrdiff_t count = block.end - block.first, margin = count > 2 ? 1 + (count - 3) / 3 : 0;
        struct block inner = {block.first + margin, block.end - margin};
        if (count == 2)
            inner = (struct block){block.first + !side, block.end - side};
        const struct line *edge = side ? block.end - 1 : block.first;
        bool stray = is_stray(edge, inner, known) && !is_ruled(edge, ruling);
        if (count == 2 && inner.first->size < edge->size)
            stray = stray && is_made_of(edge, "-=~` ", NULL);
        kept = stray ? 0 : kept + 1;
        block.first += stray && !side;
        block.end -= stray && side;
    }
    return block;
}

struct block maze_block_find(const struct lines *lines, const bool known[128], struct notes *notes)
{
    if (lines->count == 0)
        return (struct block){NULL, NULL};
    const struct line *first = lines->items, *end = first + lines->count;
    struct alphabet alphabet = alphabet_of((struct block){first, end}, known);
    struct ruling ruling = ruling_of(lines);
    struct choice choice = {.best = {first, first}};
    for (const struct line *line = first; line < end; line++) {
        bool is_prose = is_wordy(line, known) &&
                        share_in(line, &alphabet, max_int(alphabet.total / COMMON_SHARE, 2)) < 0 &&
                        !is_ruled(line, ruling);
        if (is_prose || (line > first + 1 && begins_another(first, line))) {
            consider(&choice, (struct block){first, line});
            first = line + is_prose;
        } else if (line == first && is_blank(line) && line + 1 < end &&
                   line->size != line[1].size) {
            first++;
        }
    }
    consider(&choice, (struct block){first, end});
    struct block block = trim(choice.best, known, ruling);
    if (choice.rivals > 0)
        notes_add(notes, NOTE_WARNING, "",
                  "the text seems to hold several mazes; read lines %d to %d", block.first->number,
                  block.end[-1].number);
    return block;
}
