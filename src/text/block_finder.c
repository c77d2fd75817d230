#include "text/block_finder.h"

#include "base/numbers.h"

enum {
    COMMON_SHARE = 10,  /* One character in so many is part of the maze's alphabet. */
    ALIKE_QUARTERS = 3, /* Of two outer walls is the same. Doors and marks take the rest. */
};

struct alphabet block_alphabet(struct block block, const bool *named)
{
    struct alphabet alphabet = {0};
    for (ptrdiff_t i = 0; i < block_height(block); i += block_height(block) / LINES_SAMPLED + 1)
        if (!line_is_wordy(block.first + i, named))
            alphabet_add_line(&alphabet, block.first + i);
    return alphabet;
}

static void find_separator(struct block_finder *finder)
{
    const struct line *middle = finder->all.first + block_height(finder->all) / 2;
    if (block_height(finder->all) < MIN_MAZE_LINES)
        return;
    for (const char *separator = ",;\t"; *separator; separator++) {
        int count = line_count_byte(middle, *separator);
        bool neighbours_agree = line_count_byte(middle - 1, *separator) == count &&
                                line_count_byte(middle + 1, *separator) == count;
        if (count > 1 && neighbours_agree) {
            finder->separator = *separator;
            finder->separators_per_row = count;
            return;
        }
    }
}

void block_finder_init(struct block_finder *finder, struct block all, const bool named[ASCII_CODES])
{
    *finder = (struct block_finder){.all = all, .named = named, .is_plain = true};
    finder->alphabet = block_alphabet(all, named);
    for (const struct line *line = all.first; line < all.end && finder->is_plain; line++)
        finder->is_plain = line_is_made_of(line, "", named) && !line_has_inner_blank(line);
    find_separator(finder);
}

bool block_finder_is_table_row(const struct block_finder *finder, const struct line *line)
{
    return finder->separators_per_row > 0 &&
           line_count_byte(line, finder->separator) == finder->separators_per_row;
}

static bool is_like_row(const struct line *line, const struct line *neighbour)
{
    const struct line *lower = line < neighbour ? neighbour : line;
    return !lower->after_empty && neighbour->size == line->size;
}

/* Letters that stand for terrain may spell a word. Such a row is as wide as its neighbours, and if
 * it has only one, that is letters too. */
static bool is_row_of_letters(const struct block_finder *finder, const struct line *line)
{
    bool has_above = line > finder->all.first && is_like_row(line, line - 1);
    bool has_below = line + 1 < finder->all.end && is_like_row(line, line + 1);
    if (line_has_inner_blank(line) || (!has_above && !has_below))
        return false;
    return (has_above && has_below) ||
           line_is_wordy(has_above ? line - 1 : line + 1, finder->named);
}

static bool is_prose(const struct block_finder *finder, const struct line *line)
{
    if (!line_is_wordy(line, finder->named))
        return false;
    if (block_finder_is_table_row(finder, line) || is_row_of_letters(finder, line))
        return false;
    int common = max_int(finder->alphabet.total / COMMON_SHARE, 2);
    return alphabet_fit(&finder->alphabet, line, common) < 0;
}

/* A number that is the same for all rows of one maze: their cells, separators or columns. */
static int row_length(const struct line *line)
{
    int numbers = line_count_numbers(line);
    if (numbers > 1)
        return numbers;
    int separators = line_count_byte(line, ',') + line_count_byte(line, ';');
    return separators > 1 ? separators + 1 : line_width(line);
}

bool block_is_rectangle(struct block block)
{
    /* The top wall of |_ line art is shorter, so it is not asked. */
    const struct line *first = block.first + (block_height(block) > 2);
    if (block_height(block) < 2)
        return false;
    int length = row_length(first);
    for (const struct line *line = first + 1; line < block.end; line++)
        if (row_length(line) != length)
            return false;
    return length > 1 && line_count_numbers(first) != 2; /* Pairs of numbers are sizes or points. */
}

bool block_has_both_ends(struct block block)
{
    return block_has_any(block, "S") && block_has_any(block, "E");
}

bool block_has_maze_height(struct block block)
{
    return block_height(block) >= MIN_MAZE_LINES || block_has_both_ends(block);
}

/* Whether two lines are the same wall but for a door or two. */
static bool are_alike(const struct line *a, const struct line *b)
{
    struct alphabet first = {0}, second = {0};
    alphabet_add_line(&first, a);
    alphabet_add_line(&second, b);
    int shared = 0;
    for (int bin = 0; bin < ALPHABET_BINS; bin++)
        if (bin != '.' && bin != '0')
            shared += min_int(first.counts[bin], second.counts[bin]);
    bool is_mostly_shared = 4 * shared >= ALIKE_QUARTERS * max_int(first.total, second.total);
    bool is_dense = 3 * shared >= min_int(a->size, LINE_SAMPLE) / 2;
    return is_mostly_shared && is_dense;
}

static bool follows_gap(const struct line *line)
{
    return line->after_empty || line_is_blank(line - 1);
}

/* The lines from `first` to the next gap or prose. */
static struct block paragraph_from(const struct block_finder *finder, const struct line *first)
{
    const struct line *end = first + 1;
    while (end < finder->all.end && !end->after_empty && !line_is_blank(end) &&
           !is_prose(finder, end))
        end++;
    return (struct block){first, end};
}

/* Whether the gap before `line` lies between two mazes, and is not a blank row within one. */
static bool begins_another(const struct block_finder *finder, const struct line *first,
                           const struct line *line)
{
    if (line <= first + 1 || !follows_gap(line) || line_is_blank(line))
        return false;
    if (first[1].after_empty) /* The file has a gap after every row. */
        return false;
    const struct line *last = line - 1;
    while (last > first && line_is_blank(last))
        last--;
    struct block above = {last, last + 1}, below = paragraph_from(finder, line);
    while (above.first > first && !follows_gap(above.first))
        above.first--;

    bool has_top_and_bottom_walls = last - first >= MIN_MAZE_LINES - 1 && are_alike(first, last) &&
                                    !are_alike(first, first + 1);
    if (has_top_and_bottom_walls && are_alike(first, line))
        return true;
    if (!block_has_maze_height(above) || !block_has_maze_height(below))
        return false;
    if (block_has_both_ends(above) && block_has_both_ends(below))
        return true;
    bool lengths_differ = row_length(last) != row_length(below.end - 1);
    return lengths_differ && block_is_rectangle(above) && block_is_rectangle(below);
}

struct block block_finder_next(const struct block_finder *finder, const struct line **next)
{
    const struct line *first = *next, *end = finder->all.end;
    /* A blank line as long as the next one may be a row of floor. */
    while (first + 1 < end && line_is_blank(first) && first->size != first[1].size)
        first++;
    for (const struct line *line = first; line < end; line++) {
        bool prose = is_prose(finder, line);
        if (prose || begins_another(finder, first, line)) {
            *next = line + prose;
            return (struct block){first, line};
        }
    }
    *next = end;
    return (struct block){first, end};
}
