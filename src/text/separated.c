/* Rows of tokens that a separator separates, as programs print them and spreadsheets save them:
 * with titles and headings above, and empty rows and columns all round. */
#include <ctype.h>
#include <stdlib.h>

#include "base/numbers.h"
#include "text/dialects.h"
#include "text/tokens.h"

enum {
    MAX_INVALID_ROWS =
        64, /* More than titles and typing errors account for, so reading on is idle. */
    MIN_HEADING_CELLS = 4, /* Fewer cells may count up by chance. */
    TYPO_SHARE = 4,        /* With more invalid cells than one in so many, it is no table. */
    HOLE_SHARE = 8,        /* Empty cells that are rarer than one in so many are not the floor. */
};

static int token_end(struct row line, int x, uint8_t separator)
{
    if (row_symbol(line, x, 0) == '"' && row_symbol(line, x + 1, separator) != separator)
        for (int end = x + 1; end < min_int(line.count, x + TOKEN_NAME_SIZE); end++)
            if (line.symbols[end] == '"' && row_symbol(line, end + 1, separator) == separator)
                return end + 1;
    while (x < line.count && line.symbols[x] != separator)
        x++;
    return x;
}

static bool split_lines(struct tokens *tokens, uint8_t separator, struct error *error)
{
    for (int y = 0, invalid = 0; y < tokens->symbols->line_count && invalid < MAX_INVALID_ROWS;
         y++) {
        struct row line = tokens->symbols->lines[y];
        size_t first = tokens->count;
        for (int x = 0, end; x <= line.count; x = end + 1) {
            end = token_end(line, x, separator);
            if ((end > x || separator != ' ') && !tokens_add(tokens, y, x, end, error))
                return false;
        }
        if (tokens->count == first)
            continue;
        if (!tokens_end_row(tokens, error))
            return false;
        invalid += tokens_count_kinds(tokens, tokens->items + first, tokens->count - first)
                       .of[TOKEN_INVALID] > 0;
    }
    return true;
}

/* Whether the tokens go 0, 1, 2 or A, B, C. */
static bool counts_up(const struct tokens *tokens, const struct text_span *row, int length)
{
    long last = 0;
    for (int x = 0; x < length; x++) {
        char name[TOKEN_NAME_SIZE];
        token_name(tokens, row[x], name);
        long value = token_kind(tokens, row[x]) == TOKEN_NUMBER ? strtol(name, NULL, 10) : *name;
        if (x > 0 && value != last + 1)
            return false;
        last = value;
    }
    return true;
}

/* Whether the first of two rows names the columns, as pandas does. Under an empty corner, the first
 * column then names the rows. */
static bool is_heading(const struct tokens *tokens, const struct text_span *row,
                       const int lengths[2], bool *has_index)
{
    char first[TOKEN_NAME_SIZE];
    token_name(tokens, *row, first);
    int corner = *first == ' ', count = lengths[0] - corner;
    while (count > 0 && token_kind(tokens, row[corner + count - 1]) == TOKEN_EMPTY)
        count--;
    bool heads = (corner || is_in("0Aa", (uint8_t)*first)) && corner + count >= MIN_HEADING_CELLS &&
                 lengths[0] == lengths[1] && counts_up(tokens, row + corner, count) &&
                 !counts_up(tokens, row + lengths[0] + corner, count);
    *has_index |= heads && corner;
    return heads;
}

/* A few words with empty cells after them, or the names of the columns. */
static bool is_title(struct token_counts row)
{
    size_t invalid = row.of[TOKEN_INVALID], empty = row.of[TOKEN_EMPTY];
    return invalid > 0 && row.all > 1 &&
           (2 * empty >= row.all || (2 * invalid > row.all && row.of[TOKEN_NUMBER] == 0));
}

/* Some consecutive rows. */
struct row_range {
    const struct text_span *first, *end;
    const int *first_length, *end_length;
};

static struct token_counts edge_of(const struct tokens *tokens, struct row_range rows, bool bottom)
{
    int length = bottom ? rows.end_length[-1] : *rows.first_length;
    return tokens_count_kinds(tokens, bottom ? rows.end - length : rows.first, (size_t)length);
}

static bool has_empty_edge(const struct tokens *tokens, struct row_range rows, bool bottom)
{
    int length = bottom ? rows.end_length[-1] : *rows.first_length;
    const struct text_span *row = bottom ? rows.end - length : rows.first;
    for (int x = 0; x < length; x++)
        if (token_kind(tokens, row[x]) != TOKEN_EMPTY)
            return false;
    return true;
}

static struct row_range without_edge(struct row_range rows, bool bottom)
{
    if (bottom)
        rows.end -= *--rows.end_length;
    else
        rows.first += *rows.first_length++;
    return rows;
}

static bool has_rows(struct row_range rows)
{
    return rows.end_length - rows.first_length > 1;
}

static struct row_range without_titles(const struct tokens *tokens, struct row_range rows,
                                       bool bottom)
{
    for (struct row_range rest = rows; has_rows(rest); rest = without_edge(rest, bottom)) {
        struct token_counts row = edge_of(tokens, rest, bottom);
        if (is_title(row))
            rows = without_edge(rest, bottom);
        else if (row.of[TOKEN_EMPTY] < row.all)
            break;
    }
    return rows;
}

/* The columns that have something in them, and whether the empty cells among those are floor. */
struct content {
    int left, right;
    bool is_sparse, is_framed;
};

static struct content content_of(const struct tokens *tokens, struct row_range rows,
                                 int first_column)
{
    struct content content = {.left = tokens->symbols->width};
    int64_t filled = 0, filled_rows = 0, at_top = 0, at_bottom = 0;
    for (; rows.first_length < rows.end_length; rows = without_edge(rows, false)) {
        int64_t before = filled;
        for (int x = first_column; x < *rows.first_length; x++) {
            if (token_kind(tokens, rows.first[x]) != TOKEN_EMPTY) {
                content.left = min_int(content.left, x);
                content.right = max_int(content.right, x + 1);
                filled++;
            }
        }
        filled_rows += filled > before;
        at_top = before == 0 ? filled : at_top;
        at_bottom = filled - before;
    }
    int64_t width = content.right - content.left, cells = width * filled_rows;
    content.is_sparse = (cells - filled) * HOLE_SHARE > cells;
    content.is_framed = 3 * at_top >= 2 * width && 3 * at_bottom >= 2 * width;
    return content;
}

static struct row_range without_margin(const struct tokens *tokens, struct row_range rows,
                                       bool bottom)
{
    while (has_rows(rows) && has_empty_edge(tokens, rows, bottom))
        rows = without_edge(rows, bottom);
    return rows;
}

/* Keeps the span's part of the content's columns, less the rows that are mere gaps. */
static void keep_only(struct tokens *tokens, struct row_range rows, struct content content)
{
    tokens->count = tokens->row_count = 0;
    while (rows.first_length < rows.end_length) {
        bool is_gap =
            has_empty_edge(tokens, rows, false) && (!content.is_sparse || *rows.first_length == 1);
        const struct text_span *first = rows.first;
        int length = min_int(*rows.first_length, content.right) - content.left;
        rows = without_edge(rows, false);
        if (length <= 0 || is_gap)
            continue;
        memmove(tokens->items + tokens->count, first + content.left,
                (size_t)length * sizeof *first);
        tokens->count += (size_t)length;
        tokens->lengths[tokens->row_count++] = length;
    }
}

static struct row_range all_rows(const struct tokens *tokens)
{
    return (struct row_range){tokens->items, tokens->items + tokens->count, tokens->lengths,
                              tokens->lengths + tokens->row_count};
}

/* A layer is scaled to fit its map, so every cell counts, but for one that only a separator at the
 * end of each row makes. */
static void trim_layer(struct tokens *tokens)
{
    if (tokens_count_kinds(tokens, tokens->items, tokens->count).of[TOKEN_EMPTY] ==
        tokens->row_count)
        keep_only(tokens, all_rows(tokens),
                  (struct content){.right = content_of(tokens, all_rows(tokens), 0).right,
                                   .is_sparse = true});
}

/* Empty cells round the rest are a margin, unless they may be the floor of a map with no frame. */
static void trim_map(struct tokens *tokens)
{
    struct row_range rows =
        without_titles(tokens, without_titles(tokens, all_rows(tokens), false), true);
    struct row_range inner = without_margin(tokens, without_margin(tokens, rows, false), true);
    bool has_index = false;
    if (has_rows(inner) && is_heading(tokens, inner.first, inner.first_length, &has_index))
        rows = inner = without_edge(inner, false);
    struct content content = content_of(tokens, inner, has_index);
    if (content.is_sparse && !content.is_framed)
        keep_only(tokens, rows,
                  (struct content){has_index, tokens->symbols->width + 1, true, false});
    else
        keep_only(tokens, inner, content);
}

/* A typing error in a table must not turn it into a maze of characters, nor pass for floor. */
static bool take_if_table(struct tokens *tokens, struct symbol_grid *symbols,
                          struct cell_table *table, struct error *error)
{
    (tokens->any_words ? trim_layer : trim_map)(tokens);
    if (!tokens_are_regular(tokens))
        return true;
    struct token_counts counts = tokens_count_kinds(tokens, tokens->items, tokens->count);
    size_t empty = counts.of[TOKEN_EMPTY], invalid = counts.of[TOKEN_INVALID];
    bool of_numbers = 2 * counts.of[TOKEN_NUMBER] > counts.all;
    bool is_even =
        tokens->row_count > 2 && counts.all == tokens->row_count * (size_t)*tokens->lengths;
    if (invalid > 0 && !of_numbers && !(is_even && invalid * TYPO_SHARE <= counts.all))
        return true;
    if (of_numbers && !tokens->any_words && empty > 0 && empty * HOLE_SHARE <= counts.all)
        return tokens_refuse(tokens, TOKEN_EMPTY, error);
    return tokens_fill_table(tokens, symbols, table, error);
}

/* Blanks part cells only between numbers or words. Elsewhere they may be floor. */
static bool may_separate(const struct symbol_grid *symbols, uint8_t separator, bool any_words)
{
    size_t digits = 0, shown = 0;
    for (int symbol = '!'; symbol < SYMBOLS; symbol++) {
        shown += symbols->counts[symbol];
        digits += symbol < 128 && isdigit(symbol) ? symbols->counts[symbol] : 0;
    }
    return symbols->counts[separator] >= (size_t)symbols->line_count &&
           (separator != ' ' || any_words || 2 * digits > shown);
}

bool read_separated(struct symbol_grid *symbols, const char *separators, bool any_words,
                    struct cell_table *table, struct error *error)
{
    bool ok = true;
    for (; ok && *separators && !table->rows; separators++) {
        if (!may_separate(symbols, (uint8_t)*separators, any_words))
            continue;
        struct tokens tokens = {.symbols = symbols, .any_words = any_words};
        ok = split_lines(&tokens, (uint8_t)*separators, error) &&
             (tokens.count == 0 || take_if_table(&tokens, symbols, table, error));
        tokens_destroy(&tokens);
    }
    return ok;
}
