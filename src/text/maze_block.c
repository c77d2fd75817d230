/* The text is cut into blocks at prose and at gaps between mazes. The largest block shows what a
 * maze looks like in this file. The first block like it is taken, less its titles and sizes. */
#include "text/maze_block.h"

#include <string.h>

#include "base/numbers.h"

enum {
    LINES_SAMPLED = 64, /* Enough to find a maze's alphabet. */
    COMMON_SHARE = 10,  /* One character in so many is part of the maze's alphabet. */
    MAX_SIZES = 6,      /* A line of sizes may give two points as well. */
    MIN_MAZE_LINES = 3, /* A wall, a room and a wall. Fewer lines need an S and an E. */
    LIGHT_VERTICAL = 0x2502,
    DOUBLE_VERTICAL = 0x2551,
};

static const char RULE_CHARACTERS[] = "-=~`";

struct block_finder {
    struct block all;
    const bool *named;
    struct alphabet alphabet; /* Of the whole text. */
    bool is_plain;            /* The text has only named characters. */

    /* What the rows of a table have in common. Their words may be cells, so they are not prose. */
    char separator;
    int separators_per_row; /* 0 if the lines in the middle are no table. */
};

static ptrdiff_t line_count(struct block block)
{
    return block.end - block.first;
}

static struct alphabet alphabet_of(struct block block, const bool *named)
{
    struct alphabet alphabet = {0};
    for (ptrdiff_t i = 0; i < line_count(block); i += line_count(block) / LINES_SAMPLED + 1)
        if (!line_is_wordy(block.first + i, named))
            alphabet_add_line(&alphabet, block.first + i);
    return alphabet;
}

static void find_separator(struct block_finder *finder)
{
    const struct line *middle = finder->all.first + line_count(finder->all) / 2;
    if (line_count(finder->all) < MIN_MAZE_LINES)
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

static bool is_table_row(const struct block_finder *finder, const struct line *line)
{
    return finder->separators_per_row > 0 &&
           line_count_byte(line, finder->separator) == finder->separators_per_row;
}

/* Letters that stand for terrain may spell a word. Such a row is as wide as its neighbours. */
static bool is_row_of_letters(const struct block_finder *finder, const struct line *line)
{
    if (line == finder->all.first || line + 1 == finder->all.end)
        return false;
    if (line->after_empty || line[1].after_empty || line_has_inner_blank(line))
        return false;
    return line[-1].size == line->size && line[1].size == line->size;
}

static bool is_prose(const struct block_finder *finder, const struct line *line)
{
    if (!line_is_wordy(line, finder->named))
        return false;
    if (is_table_row(finder, line) || is_row_of_letters(finder, line))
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

/* Whether the rows have one length. The top wall of |_ line art is shorter, so it is not asked. */
static bool is_rectangle(struct block block)
{
    const struct line *first = block.first + (line_count(block) > 2);
    if (line_count(block) < 2)
        return false;
    int length = row_length(first);
    for (const struct line *line = first + 1; line < block.end; line++)
        if (row_length(line) != length)
            return false;
    return length > 1 && line_count_numbers(first) != 2; /* Pairs of numbers are sizes or points. */
}

static bool has_byte(struct block block, char byte)
{
    for (const struct line *line = block.first; line < block.end; line++)
        if (memchr(line->data, byte, (size_t)line->size))
            return true;
    return false;
}

static bool has_both_ends(struct block block)
{
    return has_byte(block, 'S') && has_byte(block, 'E');
}

static bool has_maze_height(struct block block)
{
    return line_count(block) >= MIN_MAZE_LINES || has_both_ends(block);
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
    bool is_mostly_shared = 4 * shared >= 3 * max_int(first.total, second.total);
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
    if (!has_maze_height(above) || !has_maze_height(below))
        return false;
    if (has_both_ends(above) && has_both_ends(below))
        return true;
    bool lengths_differ = row_length(last) != row_length(below.end - 1);
    return lengths_differ && is_rectangle(above) && is_rectangle(below);
}

/* Takes the block that starts at `*next`, which moves past it. The block may be empty. */
static struct block next_block(const struct block_finder *finder, const struct line **next)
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

static size_t size_of(struct block block)
{
    size_t size = 0;
    for (const struct line *line = block.first; line < block.end; line++)
        if (!line_is_blank(line))
            size += (size_t)line->size;
    return size;
}

static int count_separators(const struct line *line)
{
    return line_count_byte(line, ' ') + line_count_byte(line, ',') + line_count_byte(line, ';');
}

/* Whether the line is like "15 11". `row` is a row of the maze, and `alphabet` the maze's. */
static bool is_sizes(const struct line *line, const struct line *row,
                     const struct alphabet *alphabet)
{
    int numbers = line->size <= LINE_SAMPLE ? line_count_numbers(line) : 0;
    if (numbers == 0 || numbers > MAX_SIZES)
        return false;
    int row_numbers = line_count_numbers(row);
    /* Marks or a drawn route may stand for some of a row's numbers. */
    bool has_row_shape = line->size == row->size && count_separators(line) == count_separators(row);
    if (has_row_shape && count_separators(row) > 1)
        return false;
    if (row_numbers > 1)
        return numbers != row_numbers && (numbers > 1 || line->size < row->size - 2);
    if (numbers == 1 && line_width(line) == line_width(row))
        return false;
    if (3 * line->size < 2 * row->size)
        return true;
    return row_numbers == 1 ? numbers > 1 : alphabet_fit(alphabet, line, 1) < 0;
}

static bool is_rule(const struct line *line)
{
    return line_is_made_of(line, RULE_CHARACTERS, NULL);
}

static bool may_be_line_art(const struct line *line, const struct alphabet *alphabet)
{
    bool has_vertical_lines = alphabet_has(alphabet, '|') ||
                              alphabet_has(alphabet, LIGHT_VERTICAL) ||
                              alphabet_has(alphabet, DOUBLE_VERTICAL);
    if (!has_vertical_lines)
        return false;
    struct block block = {line, line + 1};
    return line->data[line->size / 2] >= ASCII_CODES || has_byte(block, '-') ||
           has_byte(block, '_');
}

/* Whether a rule belongs to the text round the maze: a code fence, or a title's underline. */
static bool is_decoration(const struct block_finder *finder, const struct line *line,
                          struct block inner)
{
    if (line_count_byte(line, '`') > 0)
        return true;
    bool is_top = line < inner.first;
    const struct line *below_gap = is_top ? line + 1 : line;
    bool is_apart = below_gap->after_empty && !inner.end[-1].after_empty;
    if (is_apart)
        return true;
    return is_top && line > finder->all.first && !line->after_empty && line[-1].size == line->size;
}

/* Whether a line at the top or bottom is no row of the maze that the `inner` lines are part of. */
static bool is_stray(const struct block_finder *finder, const struct line *line, struct block inner)
{
    if (line_is_blank(line))
        return line->size != inner.first->size;
    if (finder->is_plain || line_is_pointers(line) || is_table_row(finder, line))
        return false;
    struct alphabet alphabet = alphabet_of(inner, finder->named);
    const struct line *longest = inner.first;
    for (int i = 0; i < LINES_SAMPLED && inner.first + i < inner.end; i++)
        if (inner.first[i].size > longest->size)
            longest = inner.first + i;
    if (line_count_numbers(line) > 1 && line_count_numbers(line) == line_count_numbers(longest))
        return false;
    if (is_sizes(line, longest, &alphabet))
        return true;
    bool has_row_length = line->size == longest->size || line_width(line) == line_width(longest);
    if (may_be_line_art(line, &alphabet)) {
        /* Where no posts are drawn, a wall begins with a blank or has blanks in it. */
        bool lacks_posts = line->data[0] == ' ' || line_has_inner_blank(line);
        return is_rule(line) && !has_row_length && !lacks_posts;
    }
    if (alphabet_fit(&alphabet, line, 1) >= 0)
        return false;
    return !has_row_length || (is_rule(line) && is_decoration(finder, line, inner));
}

/* Titles and sizes come in twos and threes, so an edge is compared with the middle third. */
static bool has_stray_edge(const struct block_finder *finder, struct block block, bool at_bottom)
{
    const struct line *edge = at_bottom ? block.end - 1 : block.first;
    if (line_count(block) > 2) {
        ptrdiff_t margin = line_count(block) / 3;
        return is_stray(finder, edge, (struct block){block.first + margin, block.end - margin});
    }
    const struct line *other = at_bottom ? block.first : block.end - 1;
    if (other->size < edge->size && !is_rule(edge))
        return false;
    return is_stray(finder, edge, (struct block){other, other + 1});
}

/* A size and two points may outnumber the rows of a small maze, and be as wide. */
static struct block without_leading_pairs(struct block block)
{
    struct block rest = block;
    while (rest.first < rest.end && rest.first->size <= LINE_SAMPLE &&
           line_count_numbers(rest.first) == 2)
        rest.first++;
    if (rest.first == block.first || rest.first == rest.end)
        return block;
    for (const char *digit = "0123456789"; *digit; digit++)
        if (has_byte(rest, *digit))
            return block;
    return rest;
}

static struct block trim(const struct block_finder *finder, struct block block)
{
    int edges_kept = 0;
    block = without_leading_pairs(block);
    for (bool at_bottom = false; edges_kept < 2 && line_count(block) > 1; at_bottom = !at_bottom) {
        if (!has_stray_edge(finder, block, at_bottom)) {
            edges_kept++;
            continue;
        }
        edges_kept = 0;
        if (at_bottom)
            block.end--;
        else
            block.first++;
    }
    return block;
}

enum likeness { NOT_A_MAZE, MAYBE_A_MAZE, A_MAZE };

/* `size` and `alphabet` are those of the largest block. */
static enum likeness likeness_of(const struct block_finder *finder, struct block block, size_t size,
                                 const struct alphabet *alphabet)
{
    if (!has_maze_height(block))
        return NOT_A_MAZE;
    /* A maze is often followed by its solution, which may be a little longer. */
    if (5 * size_of(block) >= 4 * size)
        return A_MAZE;
    bool is_large = 2 * size_of(block) >= size;
    block = trim(finder, block);
    while (line_count(block) > 1 && line_is_blank(block.end - 1))
        block.end--;
    if (!has_maze_height(block))
        return NOT_A_MAZE;
    const struct line *middle = block.first + line_count(block) / 2;
    bool fits = line_count(block) >= MIN_MAZE_LINES && alphabet_fit(alphabet, middle, 1) > 0;
    fits |= has_both_ends(block) && line_is_made_of(middle, "#.SE", NULL);
    if (is_rectangle(block))
        return fits ? A_MAZE : MAYBE_A_MAZE;
    return is_large || (fits && has_both_ends(block)) ? MAYBE_A_MAZE : NOT_A_MAZE;
}

static struct block largest_block(const struct block_finder *finder)
{
    struct block largest = {finder->all.first, finder->all.first};
    size_t largest_size = 0;
    for (const struct line *next = finder->all.first; next < finder->all.end;) {
        struct block block = next_block(finder, &next);
        if (size_of(block) > largest_size) {
            largest = block;
            largest_size = size_of(block);
        }
    }
    return largest;
}

/* Sets `found` to the first maze. Adds the later ones to `others`, unless that is NULL. */
static bool find_mazes(const struct block_finder *finder, struct maze_block *found,
                       struct blocks *others, struct error *error)
{
    struct block largest = largest_block(finder);
    found->lines = largest;
    if (line_count(largest) == line_count(finder->all))
        return true;
    struct alphabet alphabet = alphabet_of(largest, finder->named);
    size_t size = size_of(largest);
    for (const struct line *next = finder->all.first; next < finder->all.end;) {
        struct block block = next_block(finder, &next);
        enum likeness likeness =
            block.first == largest.first ? A_MAZE : likeness_of(finder, block, size, &alphabet);
        if (likeness == NOT_A_MAZE || block.first == found->lines.first)
            continue;
        if (block.first > found->lines.first) {
            if (others && !blocks_add(others, block, error))
                return false;
        } else if (likeness == A_MAZE) {
            found->lines = block;
        } else {
            found->skips_block = true;
        }
    }
    return true;
}

/* Whether a line that was left out could be a row like its neighbour in the maze. */
static bool may_be_row(const struct block_finder *finder, const struct line *line,
                       const struct line *neighbour)
{
    bool is_apart = line < neighbour ? neighbour->after_empty : line->after_empty;
    if (is_apart || line_is_blank(line) || line_count_byte(line, '`') > 0)
        return false;
    bool is_outermost = line == finder->all.first || line + 1 == finder->all.end;
    if (is_rule(line) && is_outermost)
        return true;
    return line_width(line) == line_width(neighbour) && !line_has_inner_blank(line);
}

static int find_doubtful_line(const struct block_finder *finder, struct block block)
{
    if (line_count(block) == 0)
        return 0;
    if (block.first > finder->all.first && may_be_row(finder, block.first - 1, block.first))
        return block.first[-1].number;
    if (block.end < finder->all.end && may_be_row(finder, block.end, block.end - 1))
        return block.end->number;
    return 0;
}

bool maze_block_find_all(const struct lines *lines, const bool named[ASCII_CODES],
                         struct maze_block *first, struct blocks *others, struct error *error)
{
    *first = (struct maze_block){0};
    if (lines->count == 0)
        return true;
    struct block_finder finder = {
        .all = {lines->items, lines->items + lines->count}, .named = named, .is_plain = true};
    finder.alphabet = alphabet_of(finder.all, named);
    for (const struct line *line = finder.all.first; line < finder.all.end && finder.is_plain;
         line++)
        finder.is_plain = line_is_made_of(line, "", named) && !line_has_inner_blank(line);
    find_separator(&finder);
    if (!find_mazes(&finder, first, others, error))
        return false;
    first->lines = trim(&finder, first->lines);
    first->doubtful_line = find_doubtful_line(&finder, first->lines);
    return true;
}

struct maze_block maze_block_find(const struct lines *lines, const bool named[ASCII_CODES])
{
    struct maze_block found;
    struct error unused; /* With no list to fill, nothing can fail. */
    maze_block_find_all(lines, named, &found, NULL, &unused);
    return found;
}
