/* Rows of tokens in brackets, with the code of a program round them. */

#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "text/split/dialects.h"
#include "text/split/tokens.h"

enum { MIN_MAZE_SIDE = 3 }; /* A smaller matrix may be a list of points or directions. */

/* A run is some rows with only punctuation between them. The parser keeps the first run that is
 * large enough for a maze, or else the longest. */
struct bracket_parser {
    struct tokens run, best;
    const struct matrix_place *wanted;
    struct matrix_places *mazes; /* Runs that are large enough. */
    bool lacks_memory;           /* For that list. */
    size_t size;                 /* Columns of text that the runs take up. */
    bool in_row;
    size_t part_first; /* The first token since an opening bracket or a semicolon. */
};

static bool is_maze_sized(const struct tokens *run)
{
    return run->row_count >= MIN_MAZE_SIDE && run->rows->count >= MIN_MAZE_SIDE;
}

static size_t size_of(const struct tokens *run)
{
    size_t size = 0;
    for (int y = run->items->line; y <= run->items[run->count - 1].line; y++)
        size += (size_t)run->symbols->lines[y].count;
    return size;
}

static void list_maze(struct bracket_parser *parser, struct matrix_place place)
{
    struct matrix_places *mazes = parser->mazes;
    struct error ignored; /* It is reported at the end. */
    if (reserve(&mazes->items, &mazes->capacity, mazes->count + 1, sizeof place, &ignored))
        mazes->items[mazes->count++] = place;
    else
        parser->lacks_memory = true;
}

static void consider_run(struct bracket_parser *parser)
{
    const struct tokens *run = &parser->run;
    const int *numbers = run->symbols->numbers;
    struct matrix_place place = {numbers[run->items->line],
                                 numbers[run->items[run->count - 1].line], run->items->column};

    bool is_maze = is_maze_sized(run);
    bool is_better = parser->mazes->count == 0 && (is_maze || run->count > parser->best.count);
    if (is_better)
        parser->size = 0;
    if (is_better || is_maze)
        parser->size += size_of(run);
    if (is_maze)
        list_maze(parser, place);
    if (is_better) {
        struct tokens spare = parser->best;
        parser->best = parser->run;
        parser->run = spare;
    }
}

static void end_run(struct bracket_parser *parser)
{
    struct tokens *run = &parser->run;
    run->count = run->row_first;
    if (run->row_count > 1 && tokens_are_regular(run))
        consider_run(parser);
    run->count = run->row_first = 0;
    run->row_count = 0;
    parser->in_row = false;
}

/* Words in brackets are code, but one among a row's worth of cells is a typing error, to be
 * refused. */
static bool close_row(struct bracket_parser *parser, struct error *error)
{
    struct tokens *run = &parser->run;
    bool closes_matrix = !parser->in_row;
    parser->in_row = false;
    if (run->count == run->row_first) {
        if (closes_matrix && run->row_count > 1)
            end_run(parser);
        return true;
    }
    if (!tokens_end_row(run, error))
        return false;
    struct token_counts row = count_token_kinds(run, run->row_count - 1, run->row_count);
    if (2 * row.of[TOKEN_INVALID] >= row.all) {
        run->row_first = run->rows[--run->row_count].first;
        end_run(parser);
    }
    return true;
}

/* A semicolon separates cells in OCaml, and rows in MATLAB. */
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
    if (parser->in_row)
        return false;
    if (line.symbols[x] == '/')
        return is_in("/*", row_symbol(line, x + 1, 0));
    return line.symbols[x] == '#';
}

static bool is_done(const struct bracket_parser *parser)
{
    return parser->wanted && parser->best.count > 0;
}

static bool parse_line(struct bracket_parser *parser, int y, int first, struct error *error)
{
    struct tokens *run = &parser->run;
    struct row line = run->symbols->lines[y];
    for (int x = first, end; x < line.count && !starts_comment(parser, line, x) && !is_done(parser);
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

static bool ends_with_opening(struct row line)
{
    return is_in("[{(", row_symbol(line, line.count - 1, 0));
}

/* Keeps the lines of the rows, and the brackets that open and close them. */
static void crop_to(struct symbol_grid *symbols, struct tokens *tokens)
{
    int first = tokens->items->line, end = tokens->items[tokens->count - 1].line + 1;
    while (first > 0 && ends_with_opening(symbols->lines[first - 1]))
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

bool read_bracketed(struct symbol_grid *symbols, size_t min_size, const struct matrix_place *wanted,
                    struct cell_table *table, struct matrix_places *matrices, struct error *error)
{
    struct bracket_parser parser = {.run = {.symbols = symbols},
                                    .best = {.symbols = symbols},
                                    .wanted = wanted,
                                    .mazes = matrices};
    bool ok = true;
    int y = 0;
    if (wanted) {
        while (y + 1 < symbols->line_count && symbols->numbers[y] < wanted->first_line)
            y++;
        parser.in_row = true;
        ok = parse_line(&parser, y++, wanted->column, error);
    }
    for (; ok && y < symbols->line_count; y++)
        ok = parse_line(&parser, y, 0, error);
    end_run(&parser);
    ok = ok && (!parser.lacks_memory || out_of_memory(error));
    if (ok && parser.best.count > 0 && parser.size >= min_size) {
        crop_to(symbols, &parser.best);
        ok = tokens_fill_table(&parser.best, symbols, table, error);
    }
    tokens_destroy(&parser.run);
    tokens_destroy(&parser.best);
    return ok;
}
