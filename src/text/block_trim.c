#include "text/block_trim.h"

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

struct block block_trim(const struct block_finder *finder, struct block block)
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

int block_doubtful_line(const struct block_finder *finder, struct block block)
{
    if (block_height(block) == 0)
        return 0;
    if (block.first > finder->all.first && may_be_row(finder, block.first - 1, block.first))
        return block.first[-1].number;
    if (block.end < finder->all.end && may_be_row(finder, block.end, block.end - 1))
        return block.end->number;
    return 0;
}
