/* Rows of tokens in brackets, with the code of a program round them. */
#include "base/numbers.h"
#include "text/dialects.h"
#include "text/tokens.h"

/* Reads through the symbol grid, keeping the longest run of rows that only punctuation separates.
 */
struct bracket_parser {
    struct tokens run, best;
    bool in_row;
    size_t part_first; /* The first token since an opening bracket or a semicolon. */
};

static void end_run(struct bracket_parser *parser)
{
    parser->run.count = parser->run.row_first;
    if (parser->run.row_count > 1 && parser->run.count > parser->best.count &&
        tokens_are_regular(&parser->run)) {
        struct tokens loser = parser->best;
        parser->best = parser->run;
        parser->run = loser;
    }
    parser->run.count = parser->run.row_count = parser->run.row_first = 0;
    parser->in_row = false;
}

/* Words in brackets are code, but one among a row's worth of cells is a typing error, to be
 * refused. */
static bool close_row(struct bracket_parser *parser, struct error *error)
{
    struct tokens *run = &parser->run;
    parser->in_row = false;
    if (run->count == run->row_first)
        return true;
    struct token_counts row =
        tokens_count_kinds(run, run->items + run->row_first, run->count - run->row_first);
    if (2 * row.of[TOKEN_INVALID] < row.all)
        return tokens_end_row(run, error);
    end_run(parser);
    return true;
}

/* It separates cells in OCaml, and rows in MATLAB. */
static bool pass_semicolon(struct bracket_parser *parser, struct error *error)
{
    bool ok = parser->run.count <= parser->part_first + 1 || close_row(parser, error);
    parser->in_row = true;
    parser->part_first = parser->run.count;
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

static bool starts_comment(const struct bracket_parser *parser, struct row line, int x)
{
    return !parser->in_row && (line.symbols[x] == '#' ||
                               (line.symbols[x] == '/' && is_in("/*", row_symbol(line, x + 1, 0))));
}

static bool parse_line(struct bracket_parser *parser, int y, struct error *error)
{
    struct tokens *run = &parser->run;
    struct row line = run->symbols->lines[y];
    for (int x = 0, end; x < line.count && !starts_comment(parser, line, x);
         x = max_int(end, x + 1)) {
        end = token_end(line, x);
        if (is_in("[{(", line.symbols[x])) {
            if (run->count > run->row_first)
                end_run(parser);
            parser->in_row = true;
            parser->part_first = run->count;
        } else if (line.symbols[x] == ';' && parser->in_row) {
            if (!pass_semicolon(parser, error))
                return false;
        } else if (is_in("]})", line.symbols[x])) {
            if (!close_row(parser, error))
                return false;
        } else if (end > x && !parser->in_row) {
            end_run(parser);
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
static void crop_to(struct symbol_grid *symbols, struct tokens *tokens)
{
    int first = tokens->items->line, end = tokens->items[tokens->count - 1].line + 1;
    while (first > 0 && symbols->lines[first - 1].count > 0 &&
           is_in("[{(", symbols->lines[first - 1].symbols[symbols->lines[first - 1].count - 1]))
        first--;
    while (end < symbols->line_count && is_all_of(symbols->lines[end], " \t]});,"))
        end++;
    symbols->line_count = symbols->text->line_count = end - first;
    memmove(symbols->lines, symbols->lines + first,
            (size_t)symbols->line_count * sizeof *symbols->lines);
    memmove(symbols->numbers, symbols->numbers + first,
            (size_t)symbols->line_count * sizeof *symbols->numbers);
    memcpy(symbols->text->lines, symbols->lines,
           (size_t)symbols->line_count * sizeof *symbols->lines);
    for (size_t i = 0; i < tokens->count; i++)
        tokens->items[i].line -= first;
}

bool read_bracketed(struct symbol_grid *symbols, size_t least_size, struct cell_table *table,
                    struct error *error)
{
    struct bracket_parser parser = {.run = {.symbols = symbols}, .best = {.symbols = symbols}};
    bool ok = true;
    for (int y = 0; ok && y < symbols->line_count; y++)
        ok = parse_line(&parser, y, error);
    end_run(&parser);
    if (ok && parser.best.count > 0) {
        size_t size = 0;
        for (int y = parser.best.items->line; y <= parser.best.items[parser.best.count - 1].line;
             y++)
            size += (size_t)symbols->lines[y].count;
        if (size >= least_size) {
            crop_to(symbols, &parser.best);
            ok = tokens_fill_table(&parser.best, symbols, table, error);
        }
    }
    tokens_destroy(&parser.run);
    tokens_destroy(&parser.best);
    return ok;
}
