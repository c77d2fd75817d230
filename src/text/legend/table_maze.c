#include "text/legend/table_maze.h"

#include <stdlib.h>

#include "base/memory.h"
#include "grid/sets/sets.h"
#include "text/find/line_shape.h"
#include "text/legend/legend_reader.h"
#include "text/legend/text_ends.h"
#include "text/legend/walls.h"

/* Whether a text is a maze at all. Nearly any text has some lines that can be read as cells. The
 * less the text says about its ends, and the more there is round the cells, the more they must look
 * like a maze. */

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

/* For a legend that has been read, and its grid. An option that names a cell or an end is evidence
 * enough. */
static bool is_evidently_maze(const struct legend *legend, const struct grid *grid,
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

bool cell_source_create(struct cell_source *source, struct point size, uint64_t max_cells,
                        struct error *error)
{
    if (!(source->text = allocate(1, sizeof *source->text, error)))
        return false;
    symbol_grid_begin(&source->symbols, source->text, max_cells);
    source->namer = (struct number_namer){.symbols = &source->symbols, .table = &source->table};
    bool ok = table_create(&source->table, &source->symbols, size.x, size.y, true, error);
    source->table.of_tokens = true;
    return ok;
}

void cell_source_clear(struct cell_source *source)
{
    table_destroy(&source->table);
    symbol_grid_destroy(&source->symbols);
    source_text_destroy(source->text);
    source->text = NULL;
}

void cell_source_destroy(struct cell_source *source)
{
    cell_source_clear(source);
    stated_destroy(&source->stated);
}

bool cell_source_add_text(struct cell_source *source, bool has_brackets, struct error *error)
{
    const struct cell_table *table = &source->table;
    struct source_text *text = source->text;
    if (table->shared_symbol)
        return true;
    int width = has_brackets ? 2 * table->width + 1 : table->width;
    if (!symbol_grid_add_lines(&source->symbols, (struct point){width, table->height}, error))
        return false;
    uint8_t *next = text->storage;
    if (!has_brackets)
        memcpy(next, table->storage, (size_t)width * (size_t)table->height);
    for (int y = 0; has_brackets && y < table->height; y++, *next++ = ']') {
        const uint8_t *cells = table_cell(table, 0, y);
        for (int x = 0; x < table->width; x++) {
            *next++ = x == 0 ? '[' : ',';
            *next++ = cells[x];
        }
    }
    text->origin = (struct point){has_brackets, 0};
    text->pitch = (struct point){1 + has_brackets, 1};
    text->cell_width = 1;
    return true;
}

/* The commonest single character that is a wall, or else that is floor; or `otherwise`. */
static uint8_t usual_symbol(const struct legend *legend, bool is_wall, uint8_t otherwise)
{
    uint8_t usual = otherwise;
    size_t most = 0;
    for (int symbol = SYMBOLS - 1; symbol >= ' '; symbol--) {
        bool is_mark = legend->symbols->text->roles[symbol] >= ROLE_START;
        if (is_mark || legend->is_wall[symbol] != is_wall || !legend->symbols->codes[symbol])
            continue;
        if (legend->counts[symbol] > most) {
            usual = (uint8_t)symbol;
            most = legend->counts[symbol];
        }
    }
    return usual;
}

/* Records what output/text/marked_text.c has to know. */
static void finish_source_text(const struct legend *legend, struct source_text *text)
{
    const char *glyph = "*o+@~:";
    while (glyph[1] &&
           legend->symbols->counts[(uint8_t)*glyph] + legend->counts[(uint8_t)*glyph] > 0)
        glyph++;
    text->route_glyph = *glyph;
    for (int symbol = ' '; symbol < SYMBOLS; symbol++)
        if (legend->is_wall[symbol])
            text->roles[symbol] = ROLE_WALL;
    text->floor = usual_symbol(legend, false, '.');
    text->wall = usual_symbol(legend, true, '#');
}

/* If so, an editor may have trimmed the floor at the ends of the rows. */
static bool has_blank_floor(const struct legend *legend)
{
    if (legend->table->of_tokens || legend->counts[' '] == 0)
        return false;
    return legend->is_wall['.'] || legend->counts[' '] > legend->counts['.'];
}

static bool read_table(struct cell_source *source, const struct maze_context *context,
                       const struct hints *hints, struct maze *maze, struct notes *notes,
                       struct error *error)
{
    struct cell_table *table = &source->table;
    struct legend legend = {.symbols = &source->symbols,
                            .table = table,
                            .hints = hints,
                            .notes = notes,
                            .stated = &source->stated,
                            .floor_height =
                                source->floors > 0 ? table->height / source->floors : 0};
    source->namer.symbols = &source->symbols;
    source->namer.table = table;
    if (!numbers_name_options(&source->namer, hints, &source->stated, error) ||
        !legend_read(&legend, error))
        return false;
    if (has_blank_floor(&legend))
        table->beyond = ' ';
    if (!legend_apply(&legend, maze, error))
        return false;
    stated_settle(&source->stated, (struct point_evidence){{maze->width, maze->height},
                                                           table->step == 1 ? table : NULL,
                                                           legend.is_wall,
                                                           legend.counts});
    if (context && !is_evidently_maze(&legend, &maze->grid, context)) {
        *notes = (struct notes){0}; /* Guesses about what is no maze would only confuse. */
        return fail(error, "this text does not look like a maze; if it is one, give --as maze, or "
                           "its ends with --from and --to");
    }
    if (!text_ends_find(&legend, maze, error))
        return false;
    if (source->text->line_count == 0)
        return true;
    finish_source_text(&legend, source->text);
    if (source->text->spans) {
        source->text->cells = table->storage;
        table->storage = NULL;
    }
    maze->text = source->text;
    source->text = NULL;
    return true;
}

/* Makes a copy whose points are positions in the table. The caller frees its items. */
static bool stack_places(struct places *copy, struct places typed, struct floors floors,
                         struct error *error)
{
    if (!(copy->items = allocate(typed.count + 1, sizeof *copy->items, error)))
        return false;
    for (; copy->count < typed.count; copy->count++) {
        struct place *place = &copy->items[copy->count];
        *place = typed.items[copy->count];
        if (place->kind == PLACE_POINT &&
            !units_point(&(struct units){.floors = floors}, place->exact, place->percents,
                         (struct point){0}, &place->point, error))
            return false;
        if (place->kind == PLACE_POINT)
            place->point = floors_stacked(floors, place->point);
        place->percents = 0;
    }
    return true;
}

static bool unstack(struct maze *maze, struct floors floors, struct error *error)
{
    bool ok = floors_unstack(floors, &maze->grid, error);
    for (size_t i = 0; ok && i < maze->named.count; i++)
        ok = floors_unstack(floors, &maze->named.sets[i], error);
    for (size_t i = 0; i < maze->starts.count; i++)
        maze->starts.items[i].at = floors_unstacked(floors, maze->starts.items[i].at);
    for (size_t i = 0; i < maze->goals.count; i++)
        maze->goals.items[i].at = floors_unstacked(floors, maze->goals.items[i].at);
    maze->width = maze->grid.width;
    maze->height = maze->grid.height;
    maze->units.floors = floors;
    if (maze->text)
        maze->text->floors = floors;
    return ok;
}

/* Floors are read as one table, so that a symbol means the same on all of them. */
bool cell_source_read(struct cell_source *source, const struct maze_context *context,
                      const struct hints *hints, struct maze *maze, struct notes *notes,
                      struct error *error)
{
    const struct cell_table *table = &source->table;
    if (source->floors == 0)
        return read_table(source, context, hints, maze, notes, error);
    if (table->step != 1 || table->height % source->floors != 0)
        return fail(
            error,
            "floors must be grids of cells, all of one size; pipe line art through --print grid");
    struct floors floors = {source->floors, table->width, table->height / source->floors,
                            table->width + max_int(LEAST_FLOOR_GAP, hints->wall_reach)};
    if (!check_map_size((uint64_t)floors.count * (uint64_t)floors.pitch, (uint64_t)floors.height,
                        hints->max_cells, error))
        return false;
    struct hints stacked = *hints;
    stacked.from = stacked.to = (struct places){0};
    stacked.crop = (struct typed_area){0};
    bool ok = stack_places(&stacked.from, hints->from, floors, error) &&
              stack_places(&stacked.to, hints->to, floors, error) &&
              read_table(source, NULL, &stacked, maze, notes, error) &&
              unstack(maze, floors, error);
    free(stacked.from.items);
    free(stacked.to.items);
    return ok;
}

bool number_maze_read(const struct number_rows *numbers, int floors, const struct hints *hints,
                      struct maze *maze, struct notes *notes, struct error *error)
{
    struct cell_source source = {.floors = floors};
    double *row = NULL;
    bool ok = cell_source_create(&source, (struct point){numbers->width, numbers->height},
                                 hints->max_cells, error) &&
              (row = allocate_raw((size_t)numbers->width, sizeof *row, error));
    source.table.numbers = *numbers;
    for (int y = 0; ok && y < numbers->height; y++) {
        numbers->read(numbers, y, row);
        uint8_t *cells = table_cell(&source.table, 0, y);
        for (int x = 0; ok && x < numbers->width; x++)
            ok = number_symbol(&source.namer, row[x], &cells[x], error);
    }
    free(row);
    ok = ok && cell_source_read(&source, NULL, hints, maze, notes, error);
    cell_source_destroy(&source);
    return ok;
}
