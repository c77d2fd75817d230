/* Cells that are tokens: parted by separators, and perhaps gathered in brackets. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "text/dialects.h"

enum {
    LONGEST_NUMBER = 9, /* In characters. A longer run of digits is a row of cells. */
    RAGGED_SHARE = 4,   /* No more than one row in so many may differ in length from the usual. */
};

struct tokens {
    const struct page *page;
    struct slot *items;
    size_t count, capacity;
    struct row *rows; /* Only their counts are used. */
    size_t row_count, row_capacity, row_first;
    bool any_words, strange; /* Whether a token was met that is no cell. */
};

static bool is_in(const char *symbols, uint8_t symbol)
{
    return symbol && strchr(symbols, symbol);
}

static const uint8_t *symbols_of(const struct page *page, struct slot slot)
{
    return page->lines[slot.line].symbols + slot.column;
}

static bool is_number(const uint8_t *symbols, int count)
{
    int first = is_in("+-", symbols[0]), points = 0;
    for (int i = first; i < count; i++) {
        points += symbols[i] == '.';
        if (symbols[i] != '.' && (symbols[i] >= 128 || !isdigit(symbols[i])))
            return false;
    }
    return count <= LONGEST_NUMBER && points <= 1 && first + points < count &&
           (symbols[first] != '0' || count == first + 1 || symbols[first + 1] == '.');
}

static bool is_cell(const struct tokens *tokens, struct slot slot)
{
    static const char *const WORDS[] = {"true", "false", "True", "False", "TRUE", "FALSE", "inf"};
    const uint8_t *symbols = symbols_of(tokens->page, slot);
    if (slot.width <= 1 || (slot.width == 2 && symbols[1] == SYMBOL_FILLER))
        return true;
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        if (strlen(WORDS[i]) == (size_t)slot.width && !memcmp(WORDS[i], symbols, strlen(WORDS[i])))
            return true;
    return tokens->any_words ? slot.width < SYMBOL_NAME_SIZE : is_number(symbols, slot.width);
}

/* Adds what lies in a line from `x` up to `end`, less blanks and quotes. */
static bool add_token(struct tokens *tokens, int line, int x, int end, struct error *error)
{
    const uint8_t *symbols = tokens->page->lines[line].symbols;
    while (end - x > 1 && is_in(" \t", symbols[x]))
        x++;
    while (end - x > 1 && is_in(" \t", symbols[end - 1]))
        end--;
    bool quoted = end - x > 2 && is_in("\"'", symbols[x]) && symbols[end - 1] == symbols[x];
    struct slot slot = {line, x + quoted, end - x - 2 * quoted};
    tokens->strange |= !is_cell(tokens, slot);
    if (!reserve(&tokens->items, &tokens->capacity, tokens->count + 1, sizeof slot, error))
        return false;
    tokens->items[tokens->count++] = slot;
    return true;
}

static bool end_row(struct tokens *tokens, struct error *error)
{
    if (!reserve(&tokens->rows, &tokens->row_capacity, tokens->row_count + 1, sizeof *tokens->rows,
                 error))
        return false;
    tokens->rows[tokens->row_count++].count = (int)(tokens->count - tokens->row_first);
    tokens->row_first = tokens->count;
    return true;
}

static void tokens_destroy(struct tokens *tokens)
{
    free(tokens->items);
    free(tokens->rows);
    *tokens = (struct tokens){.page = tokens->page};
}

/* 1.0 is the same cell as 1. An empty cell is a blank. */
static bool symbol_of(struct page *page, struct slot slot, uint8_t *symbol, struct error *error)
{
    const uint8_t *symbols = symbols_of(page, slot);
    int count = slot.width;
    if (count > 1 && is_number(symbols, count) && memchr(symbols, '.', (size_t)count)) {
        while (symbols[count - 1] == '0')
            count--;
        count -= count > 1 && symbols[count - 1] == '.';
    }
    if (count <= 1) {
        *symbol = count == 0 || *symbols == '\t' ? ' ' : *symbols;
        return true;
    }
    char name[4 * SYMBOL_NAME_SIZE] = "";
    size_t length = 0;
    for (int i = 0; i < count; i++)
        length += (size_t)snprintf(name + length, sizeof name - length, "%s",
                                   page->sheet->names[symbols[i]]);
    return page_intern(page, name, length, symbol, error);
}

static bool fill_table(struct page *page, const struct tokens *tokens, struct table *table,
                       struct error *error)
{
    int width = 0, height = (int)tokens->row_count;
    for (int y = 0; y < height; y++)
        width = max_int(width, tokens->rows[y].count);
    if (!table_create(table, page, width, height, true, error) ||
        !(page->sheet->slots =
              allocate((size_t)width * (size_t)height, sizeof(struct slot), error)))
        return false;
    table->of_tokens = true;
    const struct slot *token = tokens->items;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < tokens->rows[y].count; x++, token++) {
            struct slot *slot = &page->sheet->slots[(size_t)y * (size_t)width + (size_t)x];
            *slot = *token;
            slot->column += page->sheet->origin.x;
            if (!symbol_of(page, *token, table_cell(table, x, y), error))
                return false;
        }
    }
    return true;
}

static bool is_regular(const struct tokens *tokens)
{
    size_t odd = 0;
    int usual = tokens->row_count ? tokens->rows[tokens->row_count / 2].count : 0;
    for (size_t y = 0; y < tokens->row_count; y++)
        odd += tokens->rows[y].count != usual;
    return !tokens->strange && usual > 1 && (odd <= 1 || odd * RAGGED_SHARE <= tokens->row_count);
}

static bool split_line(struct tokens *tokens, int y, uint8_t separator, struct error *error)
{
    struct row line = tokens->page->lines[y];
    for (int x = 0, end; x < line.count && !tokens->strange; x = end + 1) {
        for (end = x; end < line.count && line.symbols[end] != separator;)
            end++;
        if ((end > x || separator != ' ') && !add_token(tokens, y, x, end, error))
            return false;
    }
    return end_row(tokens, error);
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

bool read_separated(struct page *page, bool any_words, struct table *table, struct error *error)
{
    bool ok = true;
    for (const char *separator = ",;\t "; ok && *separator && !table->rows; separator++) {
        if (!may_separate(page, (uint8_t)*separator, any_words))
            continue;
        struct tokens tokens = {.page = page, .any_words = any_words};
        for (int y = 0; ok && !tokens.strange && y < page->line_count; y++)
            ok = split_line(&tokens, y, (uint8_t)*separator, error);
        if (ok && is_regular(&tokens))
            ok = fill_table(page, &tokens, table, error);
        tokens_destroy(&tokens);
    }
    return ok;
}

/* Reads through the page, keeping the longest run of rows that only punctuation parts. */
struct scan {
    struct tokens run, best;
    bool in_row;
};

static void end_run(struct scan *scan)
{
    scan->run.count = scan->run.row_first;
    scan->run.strange = false;
    if (scan->run.row_count > 1 && scan->run.count > scan->best.count && is_regular(&scan->run)) {
        struct tokens loser = scan->best;
        scan->best = scan->run;
        scan->run = loser;
    }
    scan->run.count = scan->run.row_count = scan->run.row_first = 0;
    scan->in_row = false;
}

static int token_end(struct row line, int x)
{
    if (is_in("\"'", line.symbols[x]) && row_symbol(line, x + 2, 0) == line.symbols[x])
        return x + 3;
    while (x < line.count && !is_in(" \t,;[]{}()", line.symbols[x]))
        x++;
    return x;
}

static bool starts_comment(const struct scan *scan, struct row line, int x)
{
    return !scan->in_row && (line.symbols[x] == '#' ||
                             (line.symbols[x] == '/' && is_in("/*", row_symbol(line, x + 1, 0))));
}

static bool scan_line(struct scan *scan, int y, struct error *error)
{
    struct tokens *run = &scan->run;
    struct row line = run->page->lines[y];
    for (int x = 0, end; x < line.count && !starts_comment(scan, line, x);
         x = max_int(end, x + 1)) {
        end = token_end(line, x);
        if (is_in("[{(", line.symbols[x])) {
            if (run->count > run->row_first)
                end_run(scan);
            scan->in_row = true;
        } else if (is_in("]})", line.symbols[x])) {
            if (run->count > run->row_first && !end_row(run, error))
                return false;
            scan->in_row = false;
        } else if (end > x) {
            if (scan->in_row && !add_token(run, y, x, end, error))
                return false;
            if (!scan->in_row || run->strange)
                end_run(scan);
        }
    }
    return true;
}

static bool is_all_of(struct row line, const char *symbols)
{
    for (int x = 0; x < line.count; x++)
        if (!is_in(symbols, line.symbols[x]))
            return false;
    return true;
}

/* Keeps the lines of the rows, and the brackets that open and close them. */
static void crop_to(struct page *page, struct tokens *tokens)
{
    int first = tokens->items->line, end = tokens->items[tokens->count - 1].line + 1;
    while (first > 0 && page->lines[first - 1].count > 0 &&
           is_in("[{(", page->lines[first - 1].symbols[page->lines[first - 1].count - 1]))
        first--;
    while (end < page->line_count && is_all_of(page->lines[end], " \t]});,"))
        end++;
    page->line_count = page->sheet->line_count = end - first;
    memmove(page->lines, page->lines + first, (size_t)page->line_count * sizeof *page->lines);
    memcpy(page->sheet->lines, page->lines, (size_t)page->line_count * sizeof *page->lines);
    for (size_t i = 0; i < tokens->count; i++)
        tokens->items[i].line -= first;
}

bool read_bracketed(struct page *page, size_t least_size, struct table *table, struct error *error)
{
    struct scan scan = {.run = {.page = page}, .best = {.page = page}};
    bool ok = true;
    for (int y = 0; ok && y < page->line_count; y++)
        ok = scan_line(&scan, y, error);
    end_run(&scan);
    if (ok && scan.best.count > 0) {
        size_t size = 0;
        for (int y = scan.best.items->line; y <= scan.best.items[scan.best.count - 1].line; y++)
            size += (size_t)page->lines[y].count;
        if (size >= least_size) {
            crop_to(page, &scan.best);
            ok = fill_table(page, &scan.best, table, error);
        }
    }
    tokens_destroy(&scan.run);
    tokens_destroy(&scan.best);
    return ok;
}
