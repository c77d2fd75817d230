/* The text is cut into blocks at prose and at gaps between mazes. The largest block shows what a
 * maze looks like in this file. The first block like it is taken, less its titles and sizes. */
#include "text/find/maze_block.h"

#include "base/numbers.h"

/* Cutting a text into blocks, at prose and at the gaps between mazes. */

enum {
    COMMON_SHARE = 10,  /* One character in so many is part of the maze's alphabet. */
    ALIKE_QUARTERS = 3, /* Of two outer walls is the same. Doors and marks take the rest. */
};

/* Of a sample of the lines that are not wordy. */
static struct alphabet block_alphabet(struct block block, const bool *named)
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
    if (block_height(finder->all) < 2)
        return;
    const struct line *below = middle + 1 < finder->all.end ? middle + 1 : middle;
    for (const char *separator = ",;\t"; *separator; separator++) {
        int count = line_count_byte(middle, *separator);
        bool neighbours_agree = line_count_byte(middle - 1, *separator) == count &&
                                line_count_byte(below, *separator) == count;
        if (count > 1 && neighbours_agree) {
            finder->separator = *separator;
            finder->separators_per_row = count;
            return;
        }
    }
}

/* It borrows the lines and `named`, and owns nothing. */
static void block_finder_init(struct block_finder *finder, struct block all,
                              const bool named[ASCII_CODES])
{
    *finder = (struct block_finder){.all = all, .named = named, .is_plain = true};
    finder->alphabet = block_alphabet(all, named);
    for (const struct line *line = all.first; line < all.end && finder->is_plain; line++)
        finder->is_plain = line_is_made_of(line, "", named) && !line_has_inner_blank(line);
    find_separator(finder);
}

static bool block_finder_is_table_row(const struct block_finder *finder, const struct line *line)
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

/* Takes the block that starts at `*next`, which moves past it. The block may be empty. */
static struct block block_finder_next(const struct block_finder *finder, const struct line **next)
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

/* Taking titles, sizes and rules off the top and bottom of a maze. */

enum {
    MAX_SIZES = 6, /* A line of sizes may give two points as well. */
    LIGHT_VERTICAL = 0x2502,
    DOUBLE_VERTICAL = 0x2551,
};

static const char RULE_CHARACTERS[] = "-=~`";

static int count_separators(const struct line *line)
{
    return line_count_byte(line, ' ') + line_count_byte(line, ',') + line_count_byte(line, ';');
}

/* Such a maze has that digit for its wall, and blanks for floor. */
static bool has_one_digit(const struct alphabet *alphabet)
{
    int digits = 0;
    for (uint32_t digit = '0'; digit <= '9'; digit++)
        digits += alphabet_has(alphabet, digit);
    return digits == 1;
}

/* Whether the line is like "15 11". `row` is a row of the maze, and `alphabet` the maze's. */
static bool is_sizes(const struct line *line, const struct line *row,
                     const struct alphabet *alphabet)
{
    int numbers = line->size <= LINE_SAMPLE ? line_count_numbers(line) : 0;
    if (numbers == 0 || numbers > MAX_SIZES)
        return false;
    if (has_one_digit(alphabet) &&
        alphabet_fit(alphabet, line, 1) == line->size - line_count_byte(line, ' ') &&
        line_width(line) >= line_width(row) - 1)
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
    return line->data[line->size / 2] >= ASCII_CODES || block_has_any(block, "-_");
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
    if (finder->is_plain || line_is_pointers(line) || block_finder_is_table_row(finder, line))
        return false;
    struct alphabet alphabet = block_alphabet(inner, finder->named);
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
    if (block_height(block) > 2) {
        ptrdiff_t margin = block_height(block) / 3;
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
    return block_has_any(rest, "0123456789") ? block : rest;
}

/* Leaves at least one line of a block that has any. */
static struct block block_trim(const struct block_finder *finder, struct block block)
{
    int edges_kept = 0;
    block = without_leading_pairs(block);
    for (bool at_bottom = false; edges_kept < 2 && block_height(block) > 1;
         at_bottom = !at_bottom) {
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

/* Takes in a line just outside the maze that may be a row, if it has an end that the maze lacks.
 * Else notes its number. */
static void weigh_doubtful_line(const struct block_finder *finder, struct maze_block *found,
                                const struct line *line, const struct line *neighbour)
{
    if (!may_be_row(finder, line, neighbour))
        return;
    bool has_start = block_has_any(found->lines, "S");
    bool has_lost_start = !has_start && line_has_any(line, "S");
    bool has_lost_goal = has_start && line_has_any(line, "E") && !block_has_any(found->lines, "E");
    if (!has_lost_start && !has_lost_goal)
        found->doubtful_line = line->number;
    else if (line < neighbour)
        found->lines.first--;
    else
        found->lines.end++;
}

/* A maze is often followed by its solution, which may be a little longer. */
enum { LIKE_SIZE_FIFTHS = 4 };

static size_t size_of(struct block block)
{
    size_t size = 0;
    for (const struct line *line = block.first; line < block.end; line++)
        if (!line_is_blank(line))
            size += (size_t)line->size;
    return size;
}

enum likeness { NOT_A_MAZE, MAYBE_A_MAZE, A_MAZE };

/* `size` and `alphabet` are those of the largest block. */
static enum likeness likeness_of(const struct block_finder *finder, struct block block, size_t size,
                                 const struct alphabet *alphabet)
{
    if (!block_has_maze_height(block))
        return NOT_A_MAZE;
    if (5 * size_of(block) >= LIKE_SIZE_FIFTHS * size)
        return A_MAZE;
    bool is_large = 2 * size_of(block) >= size;
    block = block_trim(finder, block);
    while (block_height(block) > 1 && line_is_blank(block.end - 1))
        block.end--;
    if (!block_has_maze_height(block))
        return NOT_A_MAZE;
    const struct line *middle = block.first + block_height(block) / 2;
    bool fits = block_height(block) >= MIN_MAZE_LINES && alphabet_fit(alphabet, middle, 1) > 0;
    fits |= block_has_both_ends(block) && line_is_made_of(middle, "#.SE", NULL);
    if (block_is_rectangle(block))
        return fits ? A_MAZE : MAYBE_A_MAZE;
    bool is_marked = fits && block_has_both_ends(block);
    return is_large || is_marked ? MAYBE_A_MAZE : NOT_A_MAZE;
}

static struct block largest_block(const struct block_finder *finder)
{
    struct block largest = {finder->all.first, finder->all.first};
    size_t largest_size = 0;
    for (const struct line *next = finder->all.first; next < finder->all.end;) {
        struct block block = block_finder_next(finder, &next);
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
    if (block_height(largest) == block_height(finder->all))
        return true;
    struct alphabet alphabet = block_alphabet(largest, finder->named);
    size_t size = size_of(largest);
    for (const struct line *next = finder->all.first; next < finder->all.end;) {
        struct block block = block_finder_next(finder, &next);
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

bool maze_block_find_all(const struct lines *lines, const bool named[ASCII_CODES],
                         struct maze_block *first, struct blocks *others, struct error *error)
{
    *first = (struct maze_block){0};
    if (lines->count == 0)
        return true;
    struct block_finder finder;
    block_finder_init(&finder, all_lines(lines), named);
    if (!find_mazes(&finder, first, others, error))
        return false;
    first->lines = block_trim(&finder, first->lines);
    struct block rows = first->lines;
    if (block_height(rows) > 0 && rows.first > finder.all.first)
        weigh_doubtful_line(&finder, first, rows.first - 1, rows.first);
    if (block_height(rows) > 0 && rows.end < finder.all.end)
        weigh_doubtful_line(&finder, first, rows.end, rows.end - 1);
    return true;
}

struct maze_block maze_block_find(const struct lines *lines, const bool named[ASCII_CODES])
{
    struct maze_block found;
    struct error unused; /* With no list to fill, nothing can fail. */
    maze_block_find_all(lines, named, &found, NULL, &unused);
    return found;
}
