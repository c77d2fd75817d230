/* Rows of tokens in brackets, with the code of a program round them. */
#include "base/numbers.h"
#include "text/dialects.h"
#include "text/tokens.h"

/* Reads through the page, keeping the longest run of rows that only punctuation parts. */
struct scan {
    struct tokens run, best;
    bool in_row;
    size_t part_first; /* The first token since an opening bracket or a semicolon. */
};

static void end_run(struct scan *scan)
{
    scan->run.count = scan->run.row_first;
    if (scan->run.row_count > 1 && scan->run.count > scan->best.count &&
        tokens_are_regular(&scan->run)) {
        struct tokens loser = scan->best;
        scan->best = scan->run;
        scan->run = loser;
    }
    scan->run.count = scan->run.row_count = scan->run.row_first = 0;
    scan->in_row = false;
}

/* Words in brackets are code, but one among a row's worth of cells is a slip, to be refused. */
static bool close_row(struct scan *scan, struct error *error)
{
    struct tokens *run = &scan->run;
    scan->in_row = false;
    if (run->count == run->row_first)
        return true;
    struct tally row = tokens_tally(run, run->items + run->row_first, run->count - run->row_first);
    if (2 * row.of[TOKEN_STRANGE] < row.all)
        return tokens_end_row(run, error);
    end_run(scan);
    return true;
}

/* It parts cells in OCaml, and rows in MATLAB. */
static bool pass_semicolon(struct scan *scan, struct error *error)
{
    bool ok = scan->run.count <= scan->part_first + 1 || close_row(scan, error);
    scan->in_row = true;
    scan->part_first = scan->run.count;
    return ok;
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
            scan->part_first = run->count;
        } else if (line.symbols[x] == ';' && scan->in_row) {
            if (!pass_semicolon(scan, error))
                return false;
        } else if (is_in("]})", line.symbols[x])) {
            if (!close_row(scan, error))
                return false;
        } else if (end > x && !scan->in_row) {
            end_run(scan);
        } else if (end > x && !tokens_add(run, y, x, end, error)) {
            return false;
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
    page->line_count = page->text->line_count = end - first;
    memmove(page->lines, page->lines + first, (size_t)page->line_count * sizeof *page->lines);
    memmove(page->numbers, page->numbers + first, (size_t)page->line_count * sizeof *page->numbers);
    memcpy(page->text->lines, page->lines, (size_t)page->line_count * sizeof *page->lines);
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
            ok = tokens_fill_table(&scan.best, page, table, error);
        }
    }
    tokens_destroy(&scan.run);
    tokens_destroy(&scan.best);
    return ok;
}
