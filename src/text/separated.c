/* Rows of tokens that a separator parts, as programs print them and spreadsheets save them: with
 * titles and headings above, and empty rows and columns all round. */
#include <ctype.h>
#include <stdlib.h>

#include "base/numbers.h"
#include "text/dialects.h"
#include "text/tokens.h"

enum {
    MAX_STRANGE_ROWS = 64, /* More than titles and slips account for, so reading on is idle. */
    SHORTEST_HEADING = 4,  /* Fewer cells may count up by chance. */
    SLIP_SHARE = 4,        /* With more strange cells than one in so many, it is no table. */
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
    for (int y = 0, strange = 0; y < tokens->page->line_count && strange < MAX_STRANGE_ROWS; y++) {
        struct row line = tokens->page->lines[y];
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
        strange +=
            tokens_tally(tokens, tokens->items + first, tokens->count - first).of[TOKEN_STRANGE] >
            0;
    }
    return true;
}

/* Whether the tokens go 0, 1, 2 or A, B, C. */
static bool counts_up(const struct tokens *tokens, const struct slot *row, int length)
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
static bool is_heading(const struct tokens *tokens, const struct slot *row, const int lengths[2],
                       bool *has_index)
{
    char first[TOKEN_NAME_SIZE];
    token_name(tokens, *row, first);
    int corner = *first == ' ', count = lengths[0] - corner;
    while (count > 0 && token_kind(tokens, row[corner + count - 1]) == TOKEN_EMPTY)
        count--;
    bool heads = (corner || is_in("0Aa", (uint8_t)*first)) && corner + count >= SHORTEST_HEADING &&
                 lengths[0] == lengths[1] && counts_up(tokens, row + corner, count) &&
                 !counts_up(tokens, row + lengths[0] + corner, count);
    *has_index |= heads && corner;
    return heads;
}

/* A few words with empty cells after them, or the names of the columns. */
static bool is_title(struct tally row)
{
    size_t strange = row.of[TOKEN_STRANGE], empty = row.of[TOKEN_EMPTY];
    return strange > 0 && row.all > 1 &&
           (2 * empty >= row.all || (2 * strange > row.all && row.of[TOKEN_NUMBER] == 0));
}

/* Some consecutive rows. */
struct span {
    const struct slot *first, *end;
    const int *first_length, *end_length;
};

static struct tally edge_of(const struct tokens *tokens, struct span span, bool bottom)
{
    int length = bottom ? span.end_length[-1] : *span.first_length;
    return tokens_tally(tokens, bottom ? span.end - length : span.first, (size_t)length);
}

static bool has_empty_edge(const struct tokens *tokens, struct span span, bool bottom)
{
    int length = bottom ? span.end_length[-1] : *span.first_length;
    const struct slot *row = bottom ? span.end - length : span.first;
    for (int x = 0; x < length; x++)
        if (token_kind(tokens, row[x]) != TOKEN_EMPTY)
            return false;
    return true;
}

static struct span without_edge(struct span span, bool bottom)
{
    if (bottom)
        span.end -= *--span.end_length;
    else
        span.first += *span.first_length++;
    return span;
}

static bool has_rows(struct span span)
{
    return span.end_length - span.first_length > 1;
}

static struct span without_titles(const struct tokens *tokens, struct span span, bool bottom)
{
    for (struct span rest = span; has_rows(rest); rest = without_edge(rest, bottom)) {
        struct tally row = edge_of(tokens, rest, bottom);
        if (is_title(row))
            span = without_edge(rest, bottom);
        else if (row.of[TOKEN_EMPTY] < row.all)
            break;
    }
    return span;
}

/* The columns that have something in them, and whether the empty cells among those are floor. */
struct content {
    int left, right;
    bool is_sparse, is_framed;
};

static struct content content_of(const struct tokens *tokens, struct span span, int first_column)
{
    struct content content = {.left = tokens->page->width};
    int64_t filled = 0, filled_rows = 0, at_top = 0, at_bottom = 0;
    for (; span.first_length < span.end_length; span = without_edge(span, false)) {
        int64_t before = filled;
        for (int x = first_column; x < *span.first_length; x++) {
            if (token_kind(tokens, span.first[x]) != TOKEN_EMPTY) {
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

static struct span without_margin(const struct tokens *tokens, struct span span, bool bottom)
{
    while (has_rows(span) && has_empty_edge(tokens, span, bottom))
        span = without_edge(span, bottom);
    return span;
}

/* Keeps the span's part of the content's columns, less the rows that are mere gaps. */
static void keep_only(struct tokens *tokens, struct span span, struct content content)
{
    tokens->count = tokens->row_count = 0;
    while (span.first_length < span.end_length) {
        bool is_gap =
            has_empty_edge(tokens, span, false) && (!content.is_sparse || *span.first_length == 1);
        const struct slot *first = span.first;
        int length = min_int(*span.first_length, content.right) - content.left;
        span = without_edge(span, false);
        if (length <= 0 || is_gap)
            continue;
        memmove(tokens->items + tokens->count, first + content.left,
                (size_t)length * sizeof *first);
        tokens->count += (size_t)length;
        tokens->lengths[tokens->row_count++] = length;
    }
}

static struct span all_rows(const struct tokens *tokens)
{
    return (struct span){tokens->items, tokens->items + tokens->count, tokens->lengths,
                         tokens->lengths + tokens->row_count};
}

/* A layer is scaled to fit its map, so every cell counts, but for one that only a separator at the
 * end of each row makes. */
static void trim_layer(struct tokens *tokens)
{
    if (tokens_tally(tokens, tokens->items, tokens->count).of[TOKEN_EMPTY] == tokens->row_count)
        keep_only(tokens, all_rows(tokens),
                  (struct content){.right = content_of(tokens, all_rows(tokens), 0).right,
                                   .is_sparse = true});
}

/* Empty cells round the rest are a margin, unless they may be the floor of a map with no frame. */
static void trim_map(struct tokens *tokens)
{
    struct span span =
        without_titles(tokens, without_titles(tokens, all_rows(tokens), false), true);
    struct span inner = without_margin(tokens, without_margin(tokens, span, false), true);
    bool has_index = false;
    if (has_rows(inner) && is_heading(tokens, inner.first, inner.first_length, &has_index))
        span = inner = without_edge(inner, false);
    struct content content = content_of(tokens, inner, has_index);
    if (content.is_sparse && !content.is_framed)
        keep_only(tokens, span, (struct content){has_index, tokens->page->width + 1, true, false});
    else
        keep_only(tokens, inner, content);
}

/* A slip in a table must not turn it into a maze of characters, nor pass for floor. */
static bool take_if_table(struct tokens *tokens, struct page *page, struct table *table,
                          struct error *error)
{
    (tokens->any_words ? trim_layer : trim_map)(tokens);
    if (!tokens_are_regular(tokens))
        return true;
    struct tally tally = tokens_tally(tokens, tokens->items, tokens->count);
    size_t empty = tally.of[TOKEN_EMPTY], strange = tally.of[TOKEN_STRANGE];
    bool of_numbers = 2 * tally.of[TOKEN_NUMBER] > tally.all;
    bool is_even =
        tokens->row_count > 2 && tally.all == tokens->row_count * (size_t)*tokens->lengths;
    if (strange > 0 && !of_numbers && !(is_even && strange * SLIP_SHARE <= tally.all))
        return true;
    if (of_numbers && !tokens->any_words && empty > 0 && empty * HOLE_SHARE <= tally.all)
        return tokens_refuse(tokens, TOKEN_EMPTY, error);
    return tokens_fill_table(tokens, page, table, error);
}

/* Blanks part cells only between numbers or words. Elsewhere they may be floor. */
static bool may_separate(const struct page *page, uint8_t separator, bool any_words)
{
    size_t digits = 0, shown = 0;
    for (int symbol = '!'; symbol < SYMBOLS; symbol++) {
        shown += page->counts[symbol];
        digits += symbol < 128 && isdigit(symbol) ? page->counts[symbol] : 0;
    }
    return page->counts[separator] >= (size_t)page->line_count &&
           (separator != ' ' || any_words || 2 * digits > shown);
}

bool read_separated(struct page *page, const char *separators, bool any_words, struct table *table,
                    struct error *error)
{
    bool ok = true;
    for (; ok && *separators && !table->rows; separators++) {
        if (!may_separate(page, (uint8_t)*separators, any_words))
            continue;
        struct tokens tokens = {.page = page, .any_words = any_words};
        ok = split_lines(&tokens, (uint8_t)*separators, error) &&
             (tokens.count == 0 || take_if_table(&tokens, page, table, error));
        tokens_destroy(&tokens);
    }
    return ok;
}
