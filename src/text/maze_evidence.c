/* The less the text says about its ends, and the more there is round the cells, the more they must
 * look like a maze. */
#include "text/maze_evidence.h"

#include "grid/sets.h"
#include "text/cost_guess.h"
#include "text/glyphs.h"
#include "text/line_shape.h"

enum {
    MIN_WORD_LETTERS = 7,      /* Different ones. Kinds of ground have fewer. */
    MIN_LINE_LETTERS = 5,      /* The same in a line or two. */
    MAX_REPEATED_LETTERS = 12, /* Keys and doors may use more letters, but each only once. */
    MAIN_KINDS = 3,            /* Wall, floor and a route or a terrain... */
    MAIN_THIRDS = 2,           /* ...are at least so many thirds of what is drawn. */
    MIN_EXCERPT_SIDE = 4,      /* A smaller matrix in a program is a constant. */
    MIN_SIDE = 2,
    GROUND_SHARE = 8,  /* Within an excerpt, one cell in so many is wall, and one floor. */
    RECORD_ASPECT = 4, /* A table with so many rows for each column is a list of records. */
    SAMPLED_ROWS = 64,
};

/* Letters that mark places stand alone. */
static bool has_words(const struct symbol_grid *symbols)
{
    size_t different = 0, repeated = 0, letters = 0, joined = 0;
    for (int symbol = 'A'; symbol <= 'z'; symbol++) {
        different += symbol_is_letter(symbol) && symbols->counts[symbol] > 0;
        repeated += symbol_is_letter(symbol) && symbols->counts[symbol] > 2;
    }
    if (repeated > MAX_REPEATED_LETTERS)
        return true;
    if (different < (symbols->line_count > 2 ? MIN_WORD_LETTERS : MIN_LINE_LETTERS))
        return false;
    for (int y = 0; y < symbols->line_count; y += symbols->line_count / SAMPLED_ROWS + 1) {
        struct row line = symbols->lines[y];
        for (int x = 0; x < line.count; x++) {
            uint8_t here = line.symbols[x], next = row_symbol(line, x + 1, ' ');
            letters += symbol_is_letter(here);
            joined += symbol_is_letter(here) && symbol_is_letter(next) && here != next;
        }
    }
    return 2 * joined > letters;
}

/* Costs count as one kind, and so do all walls. */
static bool has_few_kinds(const struct legend *legend)
{
    size_t main[MAIN_KINDS] = {0}, drawn = 0, explained = 0;
    for (int symbol = '!'; symbol < SYMBOLS; symbol++) {
        size_t count = legend->counts[symbol];
        drawn += count;
        if (legend->costs[symbol] > 0 || legend_is_mark(legend, symbol) ||
            symbol == legend->table->shared_symbol) {
            explained += count;
            continue;
        }
        for (int i = 0; i < MAIN_KINDS; i++) {
            size_t other = main[i];
            if (count <= other)
                continue;
            main[i] = count;
            count = other;
        }
    }
    for (int i = 0; i < MAIN_KINDS; i++)
        explained += main[i];
    return 3 * explained >= MAIN_THIRDS * drawn;
}

/* But for one row in four, which may have a door, or lack the blanks at its end. */
static bool is_rectangle(const struct legend *legend)
{
    const struct cell_table *table = legend->table;
    int short_rows = 0;
    for (int y = 0; y < table->height; y++)
        short_rows += table->rows[y].count < table->width - 1;
    return 4 * short_rows <= table->height;
}

static bool has_side(const struct cell_table *table, int cells)
{
    return table->width >= cells && table->height >= cells;
}

/* A banner or a box in a comment has a frame, and only one of them within it. */
static bool has_walls_and_floor(const struct grid *grid)
{
    struct rectangle inner = {1, 1, grid->width - 2, grid->height - 2};
    int64_t cells = (int64_t)inner.width * inner.height, floor = set_count(grid, inner);
    return floor * GROUND_SHARE >= cells && (cells - floor) * GROUND_SHARE >= cells;
}

/* The lines of a table or a diagram leave few ways from one box to the next. */
static bool has_passages(const struct grid *grid)
{
    int64_t rooms = (int64_t)grid_node_count(grid);
    int64_t passages = set_count(grid, grid_area(grid)) - rooms;
    return 3 * passages >= MAIN_THIRDS * rooms;
}

static bool names_columns(const struct line *line, int columns)
{
    struct fields fields;
    int words = 0;
    line_split_fields(line, &fields);
    for (int i = 0; i < fields.count; i++)
        words += symbol_is_letter((uint8_t)fields.items[i][0]) && fields.items[i][1];
    return fields.count == min_int(columns, MAX_FIELDS) && 2 * words > fields.count;
}

/* Whether a table of numbers is data, with a record on each row. */
static bool is_records(const struct cell_table *table, const struct maze_context *context)
{
    const struct line *first = context->block.first;
    if (table->height > RECORD_ASPECT * table->width)
        return true;
    return names_columns(first, table->width) ||
           (first > context->all.first && names_columns(first - 1, table->width));
}

/* Whether numbers that made no table were read as a cell for each digit. */
static bool has_split_numbers(const struct legend *legend)
{
    size_t separators = legend->counts[' '] + legend->counts[','] + legend->counts[':'];
    return !legend->table->of_tokens && separators > 0 && !legend->is_wall['#'];
}

static bool has_usual_marks(const struct legend *legend)
{
    const struct end_symbol *marks = legend->marks;
    return marks[START].symbol && marks[GOAL].symbol && !marks[START].is_guess &&
           !marks[GOAL].is_guess;
}

/* Whether it has only what a plain grid has, and blanks. */
static bool is_plain(const struct legend *legend)
{
    size_t plain = legend->counts[SYMBOL_VOID];
    for (const char *symbol = "#.SE *"; *symbol; symbol++)
        plain += legend->counts[(uint8_t)*symbol];
    return plain == legend->cells;
}

static bool is_excerpt_a_maze(const struct legend *legend, const struct grid *grid)
{
    if (is_plain(legend) && has_usual_marks(legend))
        return true;
    bool has_ends = has_usual_marks(legend) || legend->stated->points.lists[START].count > 0;
    if (!has_side(legend->table, MIN_EXCERPT_SIDE - has_ends) || !is_rectangle(legend))
        return false;
    bool has_one_start =
        has_usual_marks(legend) && legend->counts[legend->marks[START].symbol] == 1;
    if (has_one_start)
        return true;
    return numbers_are_costs(legend) ? has_ends : has_walls_and_floor(grid);
}

static bool options_vouch(const struct hints *hints)
{
    bool has_points = hints->from.count + hints->to.count > 0;
    bool seeks_ends = hints->needs_start || hints->needs_goal;
    return options_name_cells(hints) || hints->treatment != AS_GUESSED || has_points || !seeks_ends;
}

bool is_evidently_maze(const struct legend *legend, const struct grid *grid,
                       const struct maze_context *context)
{
    const struct cell_table *table = legend->table;
    if (options_vouch(legend->hints) || legend->stated->has_no_ends)
        return true;
    if (!table->of_tokens && has_words(legend->symbols))
        return false;
    if (table->of_tokens && legend->has_stated_walls && !context->is_excerpt)
        return true;
    if (table->step == 2)
        return has_usual_marks(legend) || has_passages(grid);
    if (!has_few_kinds(legend))
        return false;
    if (context->is_excerpt)
        return is_excerpt_a_maze(legend, grid);
    if (is_plain(legend) || has_usual_marks(legend))
        return true;
    if (numbers_are_costs(legend))
        return !is_records(table, context) && !has_split_numbers(legend);
    bool may_lack_blanks = table->beyond == ' ' && has_side(table, MIN_EXCERPT_SIDE);
    return has_side(table, MIN_SIDE) && (may_lack_blanks || is_rectangle(legend));
}
