#include "text/table_trim.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"

enum {
    MIN_HEADING_CELLS = 4,     /* Fewer cells may count up by chance. */
    CERTAIN_HEADING_CELLS = 8, /* So many do not. */
};

/* Some consecutive rows. */
struct row_range {
    const struct token *first, *end;
    const int *first_length, *end_length;
};

enum table_edge { TOP, BOTTOM };

static struct row_range all_rows(const struct tokens *tokens)
{
    return (struct row_range){tokens->items, tokens->items + tokens->count, tokens->lengths,
                              tokens->lengths + tokens->row_count};
}

static ptrdiff_t row_count(struct row_range rows)
{
    return rows.end_length - rows.first_length;
}

static struct row_range without_edge(struct row_range rows, enum table_edge edge)
{
    if (edge == BOTTOM)
        rows.end -= *--rows.end_length;
    else
        rows.first += *rows.first_length++;
    return rows;
}

static const struct token *edge_row(struct row_range rows, enum table_edge edge, int *length)
{
    *length = edge == BOTTOM ? rows.end_length[-1] : *rows.first_length;
    return edge == BOTTOM ? rows.end - *length : rows.first;
}

static bool has_empty_edge(struct row_range rows, enum table_edge edge)
{
    int length;
    const struct token *row = edge_row(rows, edge, &length);
    for (int x = 0; x < length; x++)
        if (row[x].kind != TOKEN_EMPTY)
            return false;
    return true;
}

static int line_number(const struct tokens *tokens, const struct token *token)
{
    return tokens->symbols->numbers[token->line];
}

/* A few words with empty cells after them, or the names of the columns. */
static bool is_title(struct token_counts row)
{
    size_t words = row.of[TOKEN_INVALID];
    if (words == 0 || row.all < 2)
        return false;
    bool is_mostly_empty = 2 * row.of[TOKEN_EMPTY] >= row.all;
    bool is_names = 2 * words > row.all && row.of[TOKEN_NUMBER] == 0;
    return is_mostly_empty || is_names;
}

static struct row_range without_titles(const struct tokens *tokens, struct row_range rows,
                                       enum table_edge edge, struct trim_doubts *doubts)
{
    for (struct row_range rest = rows; row_count(rest) > 1; rest = without_edge(rest, edge)) {
        int length;
        const struct token *row = edge_row(rest, edge, &length);
        struct token_counts counts = count_token_kinds(row, (size_t)length);
        if (counts.of[TOKEN_EMPTY] == counts.all)
            continue;
        if (!is_title(counts))
            break;
        rows = without_edge(rest, edge);
        if (counts.of[TOKEN_SYMBOL] >= counts.of[TOKEN_INVALID])
            doubts->dropped_row = line_number(tokens, row);
    }
    return rows;
}

static struct row_range without_margin(struct row_range rows, enum table_edge edge)
{
    while (row_count(rows) > 1 && has_empty_edge(rows, edge))
        rows = without_edge(rows, edge);
    return rows;
}

/* A number's value, or else the code of the first character. */
static double value_of(const struct tokens *tokens, struct token token)
{
    char name[TOKEN_NAME_SIZE];
    token_name(tokens, token, name);
    return token.kind == TOKEN_NUMBER ? strtod(name, NULL) : *name;
}

/* Whether the tokens go 0, 1, 2 or A, B, C. */
static bool counts_up(const struct tokens *tokens, const struct token *row, int length)
{
    for (int x = 1; x < length; x++)
        if (value_of(tokens, row[x]) != value_of(tokens, row[x - 1]) + 1)
            return false;
    return true;
}

static bool column_counts_up(const struct tokens *tokens, struct row_range rows, int x)
{
    double expected = NAN;
    for (; row_count(rows) > 0; rows = without_edge(rows, TOP)) {
        if (has_empty_edge(rows, TOP))
            continue;
        if (x >= *rows.first_length)
            return false;
        double value = value_of(tokens, rows.first[x]);
        if (!isnan(expected) && value != expected)
            return false;
        expected = value + 1;
    }
    return true;
}

static bool has_number_from(const struct tokens *tokens, struct row_range rows, double least)
{
    for (const struct token *token = rows.first; token < rows.end; token++)
        if (token->kind == TOKEN_NUMBER && value_of(tokens, *token) >= least)
            return true;
    return false;
}

enum headings { NO_HEADINGS, COLUMN_HEADINGS, COLUMN_AND_ROW_HEADINGS };

/* A first row of 0, 1, 2, 3 with no empty corner may be cells. It is, if its numbers are of the
 * size that the rest has. */
static enum headings judge_bare_heading(const struct tokens *tokens, struct row_range rows,
                                        int count, struct trim_doubts *doubts)
{
    struct row_range body = without_edge(rows, TOP);
    bool of_numbers = rows.first->kind == TOKEN_NUMBER;
    if (!of_numbers && body.first->kind == TOKEN_NUMBER)
        return COLUMN_HEADINGS;
    bool may_be_chance = of_numbers && count < CERTAIN_HEADING_CELLS;
    if (may_be_chance && has_number_from(tokens, body, value_of(tokens, rows.first[count - 1]))) {
        doubts->kept_row = line_number(tokens, rows.first);
        return NO_HEADINGS;
    }
    doubts->dropped_row = line_number(tokens, rows.first);
    return COLUMN_HEADINGS;
}

/* pandas numbers the columns, and under an empty corner the rows too. Where blanks separate the
 * cells, the corner is missing. */
static enum headings find_headings(const struct tokens *tokens, struct row_range rows,
                                   struct trim_doubts *doubts)
{
    if (row_count(rows) < 2)
        return NO_HEADINGS;
    struct row_range body = without_edge(rows, TOP);
    bool has_corner = rows.first->kind == TOKEN_EMPTY;
    bool lacks_corner = *rows.first_length + 1 == *body.first_length;
    const struct token *names = rows.first + has_corner;
    int count = *rows.first_length - has_corner;
    while (count > 0 && names[count - 1].kind == TOKEN_EMPTY)
        count--;
    if (count + (has_corner || lacks_corner) < MIN_HEADING_CELLS ||
        !counts_up(tokens, names, count))
        return NO_HEADINGS;
    if (lacks_corner && !has_corner && column_counts_up(tokens, body, 0))
        return COLUMN_AND_ROW_HEADINGS;
    if (*rows.first_length != *body.first_length ||
        counts_up(tokens, body.first + has_corner, count))
        return NO_HEADINGS;
    double first = value_of(tokens, *names);
    bool starts_like_headings = first == 0 || first == 'A' || first == 'a';
    if (has_corner) {
        if (column_counts_up(tokens, body, 0))
            return COLUMN_AND_ROW_HEADINGS;
        bool has_row_names = body.first->kind != TOKEN_NUMBER;
        doubts->dropped_column = starts_like_headings || has_row_names;
        return doubts->dropped_column ? COLUMN_AND_ROW_HEADINGS : NO_HEADINGS;
    }
    if (starts_like_headings)
        return judge_bare_heading(tokens, rows, count, doubts);
    if (first == 1 && !has_number_from(tokens, body, count))
        doubts->kept_row = line_number(tokens, rows.first);
    return NO_HEADINGS;
}

/* The columns that have something in them. */
struct used_columns {
    int left, right;
    bool is_sparse; /* The empty cells among them are floor. */
    bool is_framed; /* The top and bottom rows are mostly filled. */
};

static struct used_columns find_used_columns(const struct tokens *tokens, struct row_range rows,
                                             int first_column)
{
    struct used_columns used = {.left = tokens->symbols->width};
    int64_t filled = 0, filled_rows = 0, at_top = 0, at_bottom = 0;
    for (; row_count(rows) > 0; rows = without_edge(rows, TOP)) {
        int64_t before = filled;
        for (int x = first_column; x < *rows.first_length; x++) {
            if (rows.first[x].kind == TOKEN_EMPTY)
                continue;
            used.left = min_int(used.left, x);
            used.right = max_int(used.right, x + 1);
            filled++;
        }
        filled_rows += filled > before;
        if (before == 0)
            at_top = filled;
        at_bottom = filled - before;
    }
    int64_t width = used.right - used.left, cells = width * filled_rows;
    used.is_sparse = (cells - filled) * HOLE_SHARE > cells;
    used.is_framed = 3 * at_top >= 2 * width && 3 * at_bottom >= 2 * width;
    return used;
}

/* Keeps those columns of those rows, less the empty rows that are only gaps. */
static void keep_only(struct tokens *tokens, struct row_range rows, struct used_columns used)
{
    tokens->count = tokens->row_count = 0;
    while (row_count(rows) > 0) {
        bool may_be_floor = used.is_sparse && *rows.first_length > 1;
        bool is_gap = !may_be_floor && has_empty_edge(rows, TOP);
        const struct token *first = rows.first;
        int length = min_int(*rows.first_length, used.right) - used.left;
        rows = without_edge(rows, TOP);
        if (length <= 0 || is_gap)
            continue;
        memmove(tokens->items + tokens->count, first + used.left, (size_t)length * sizeof *first);
        tokens->count += (size_t)length;
        tokens->lengths[tokens->row_count++] = length;
    }
}

void trim_layer(struct tokens *tokens)
{
    if (count_token_kinds(tokens->items, tokens->count).of[TOKEN_EMPTY] != tokens->row_count)
        return;
    int right = find_used_columns(tokens, all_rows(tokens), 0).right;
    keep_only(tokens, all_rows(tokens), (struct used_columns){.right = right, .is_sparse = true});
}

/* Whether the first column goes 0, 1, 2, 3, and the second does not count up as well. */
static bool may_number_rows(const struct tokens *tokens, struct row_range rows)
{
    if (row_count(rows) < MIN_HEADING_CELLS)
        return false;
    double first = value_of(tokens, *rows.first);
    if (first != 0 && first != 1)
        return false;
    return column_counts_up(tokens, rows, 0) && !column_counts_up(tokens, rows, 1);
}

struct trim_doubts trim_map(struct tokens *tokens)
{
    struct trim_doubts doubts = {0};
    struct row_range rows = without_titles(tokens, all_rows(tokens), TOP, &doubts);
    rows = without_titles(tokens, rows, BOTTOM, &doubts);
    struct row_range inner = without_margin(without_margin(rows, TOP), BOTTOM);
    enum headings headings = find_headings(tokens, inner, &doubts);
    if (headings != NO_HEADINGS)
        rows = inner = without_edge(inner, TOP);
    int first_column = headings == COLUMN_AND_ROW_HEADINGS;
    doubts.kept_column = first_column == 0 && may_number_rows(tokens, inner);
    struct used_columns used = find_used_columns(tokens, inner, first_column);
    /* Empty cells round the rest are a margin, unless they may be the floor of a map with no frame.
     */
    if (used.is_sparse && !used.is_framed) {
        used.left = first_column;
        used.right = tokens->symbols->width + 1;
        inner = rows;
    }
    keep_only(tokens, inner, used);
    return doubts;
}
