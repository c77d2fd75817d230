/* The stages from text to maze:
 *   text_lines   bytes to lines
 *   maze_block   the lines that are the maze
 *   symbol_grid  a byte for each column of them
 *   dialects     a table of cells
 *   legend       what each cell's symbol means, and from that the grid
 *   text_ends    the starts and goals */
#include "text/text.h"

#include <string.h>

#include "base/memory.h"
#include "text/dialects.h"
#include "text/end_lines.h"
#include "text/labels.h"
#include "text/legend_reader.h"
#include "text/maze_block.h"
#include "text/maze_evidence.h"
#include "text/moving_ai.h"
#include "text/number_cells.h"
#include "text/other_mazes.h"
#include "text/room_text.h"
#include "text/text_ends.h"
#include "text/wall_guess.h"

/* A comma comes late, because it may be a decimal point. */
static const char SEPARATORS[] = "\t;, ";

enum { MAX_TITLE_BYTES = 100 }; /* A title and a legend may be longer than a small maze. */

struct text_parser {
    struct lines lines;
    struct source_text *text;
    struct symbol_grid symbols;
    struct cell_table table;
    uint64_t max_cells;
    struct notes *notes;
    bool named[ASCII_CODES]; /* The characters of a plain grid, and those that options name. */

    const struct matrix_place *matrix; /* The one to read; or NULL for the first maze. */
    struct matrix_places matrices;     /* All in brackets, if the maze is one of them. */
    size_t size; /* Of the whole text. 0 for a later maze, which the first has vouched for. */
    struct block block;   /* The lines that the table was read from. */
    struct blocks others; /* The lines of the mazes that follow. */
};

static bool parser_begin(struct text_parser *parser, struct bytes bytes, uint64_t max_cells,
                         struct error *error)
{
    *parser = (struct text_parser){.size = bytes.size, .max_cells = max_cells};
    if (!lines_split(bytes, &parser->lines, error))
        return false;
    return parser->lines.count > 0 || fail(error, "the map is empty");
}

/* Keeps the lines, and where the mazes are in them. */
static void parser_drop_maze(struct text_parser *parser)
{
    table_destroy(&parser->table);
    symbol_grid_destroy(&parser->symbols);
    source_text_destroy(parser->text);
    parser->table = (struct cell_table){0};
    parser->symbols = (struct symbol_grid){0};
    parser->text = NULL;
}

static void parser_destroy(struct text_parser *parser)
{
    parser_drop_maze(parser);
    free(parser->lines.items);
    free(parser->matrices.items);
    free(parser->others.items);
}

static bool has_table(const struct text_parser *parser)
{
    return parser->table.rows != NULL;
}

static bool load_block(struct text_parser *parser, struct block block, struct error *error)
{
    symbol_grid_destroy(&parser->symbols);
    source_text_destroy(parser->text);
    if (!(parser->text = allocate(1, sizeof *parser->text, error)))
        return false;
    return symbol_grid_create(&parser->symbols, parser->text, block, parser->lines.plain,
                              parser->max_cells, error);
}

static struct block all_lines(const struct lines *lines)
{
    return (struct block){lines->items, lines->items + lines->count};
}

static bool read_moving_ai(struct text_parser *parser, struct moving_ai_header header,
                           struct error *error)
{
    struct symbol_grid *symbols = &parser->symbols;
    long rows = all_lines(&parser->lines).end - header.first_row;
    if (header.height < 1 || rows < header.height)
        return fail(error, "the header says %ld rows, and %ld follow; the file is cut short",
                    header.height, rows);
    const struct line *end = header.first_row + header.height;
    if (rows > header.height && !line_is_blank(end) && line_width(end) == line_width(end - 1))
        notes_add(parser->notes, NOTE_WARNING, "",
                  "the header says %ld rows, so line %d and the rest were left out", header.height,
                  end->number);
    if (!load_block(parser, (struct block){header.first_row, end}, error))
        return false;
    symbol_grid_crop(symbols);
    for (int y = 0; y < symbols->line_count; y++)
        if (symbols->lines[y].count != header.width)
            return fail(error, "the header says %ld columns, and line %d has %d", header.width,
                        symbols->numbers[y], symbols->lines[y].count);
    return read_characters(symbols, true, &parser->table, error);
}

/* Blanks, and separators between the items of a list, are layout. If they counted as named, an
 * option could turn a table into a plain grid. */
static void name_characters(bool named[ASCII_CODES], const char *list, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        uint8_t byte = (uint8_t)list[i];
        bool is_between_items = is_in(",;", byte) && i > 0 && i + 1 < length;
        if (byte > ' ' && byte < ASCII_CODES && !is_between_items)
            named[byte] = true;
    }
}

static void name_places(bool named[ASCII_CODES], const struct places *places)
{
    for (size_t i = 0; i < places->count; i++)
        if (places->items[i].kind == PLACE_KEY)
            name_characters(named, places->items[i].text, strlen(places->items[i].text));
}

static void find_named(bool named[ASCII_CODES], const struct hints *hints)
{
    name_characters(named, "#.SE", strlen("#.SE"));
    if (hints->as_costs)
        name_characters(named, "0123456789", strlen("0123456789"));
    if (hints->walls)
        name_characters(named, hints->walls, strlen(hints->walls));
    for (size_t i = 0; i < hints->cost_count; i++)
        name_characters(named, hints->costs[i].key, hints->costs[i].key_length);
    for (size_t i = 0; i < hints->names.count; i++)
        name_characters(named, hints->names.items[i].text, hints->names.items[i].length);
    name_places(named, &hints->from);
    name_places(named, &hints->to);
}

static bool is_plain_grid(const struct text_parser *parser)
{
    for (int symbol = 0; symbol < SYMBOLS; symbol++) {
        bool is_named = symbol < ASCII_CODES && parser->named[symbol];
        if (parser->symbols.counts[symbol] > 0 && !is_named)
            return false;
    }
    return true;
}

static bool has_brackets(struct block block)
{
    for (const struct line *line = block.first; line < block.end; line++)
        for (const char *bracket = "[{("; *bracket; bracket++)
            if (memchr(line->data, *bracket, (size_t)line->size))
                return true;
    return false;
}

/* Rows in brackets may share their lines with words, so they are looked for in the whole text. */
static bool try_brackets(struct text_parser *parser, struct block block, struct error *error)
{
    size_t size = 0;
    for (const struct line *line = block.first; line < block.end; line++)
        size += (size_t)line->size;
    struct error cause;
    if (load_block(parser, all_lines(&parser->lines), &cause))
        return read_bracketed(&parser->symbols, parser->matrix ? 0 : size / 2, parser->matrix,
                              &parser->table, &parser->matrices, error);
    /* An error in the prose round a maze does not matter. */
    return !is_out_of_memory(&cause) || out_of_memory(error);
}

static bool refuse_text(struct error *error)
{
    return fail(error,
                "there is no maze in this text; `man clew-maps` shows the forms that clew reads");
}

static bool read_block(struct text_parser *parser, struct block block, struct error *error)
{
    struct symbol_grid *symbols = &parser->symbols;
    struct cell_table *table = &parser->table;
    if (block.first == block.end)
        return refuse_text(error);
    if (!load_block(parser, block, error) || !labels_erase(symbols, error))
        return false;
    /* Tabs at the ends of lines may separate empty cells, so they are read before the crop. */
    if (!read_separated(symbols, "\t", table, parser->notes, error))
        return false;
    if (has_table(parser))
        return true;
    symbol_grid_crop(symbols);
    if (symbols->line_count == 0)
        return fail(error, "the map is empty");
    bool is_plain = is_plain_grid(parser);
    if (!is_plain && !read_separated_line_art(symbols, table, error))
        return false;
    if (!is_plain && !has_table(parser) &&
        !read_separated(symbols, SEPARATORS, table, parser->notes, error))
        return false;
    if (!has_table(parser) && !read_line_art(symbols, table, error))
        return false;
    return has_table(parser) || read_characters(symbols, is_plain, table, error);
}

static struct block loaded_lines(const struct text_parser *parser)
{
    const struct symbol_grid *symbols = &parser->symbols;
    struct block block = all_lines(&parser->lines);
    while (block.first->number < symbols->numbers[0])
        block.first++;
    while (block.end[-1].number > symbols->numbers[symbols->line_count - 1])
        block.end--;
    return block;
}

static bool read_table(struct text_parser *parser, struct error *error)
{
    struct maze_block block;
    if (!lines_unquote(&parser->lines, error) ||
        !maze_block_find_all(&parser->lines, parser->named, &block, &parser->others, error))
        return false;
    if (has_brackets(all_lines(&parser->lines)) && !try_brackets(parser, block.lines, error))
        return false;
    if (has_table(parser)) {
        parser->block = loaded_lines(parser);
        return list_other_matrices(&parser->others, all_lines(&parser->lines), &parser->matrices,
                                   error);
    }
    parser->block = block.lines;
    if (parser->matrix)
        return fail(error, "cannot read the matrix on line %d", parser->matrix->first_line);
    parser->matrices.count = 0;
    if (!list_other_quoted(&parser->others, &parser->lines, error) ||
        !read_block(parser, block.lines, error))
        return false;
    if (block.skips_block)
        notes_add(parser->notes, NOTE_WARNING, "",
                  "read lines %d to %d; lines before them may be a maze too",
                  block.lines.first->number, block.lines.end[-1].number);
    if (block.doubtful_line)
        notes_add(parser->notes, NOTE_WARNING, "",
                  "took line %d for a title or a rule, and left it out of the map",
                  block.doubtful_line);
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

/* Records what output/marked_text.c has to know. */
static void finish_source_text(const struct legend *legend, struct source_text *text)
{
    const char *glyph = "*o+@~:";
    while (glyph[1] && legend->symbols->counts[(uint8_t)*glyph] > 0)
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

static size_t block_size(struct block block)
{
    size_t size = 0;
    for (const struct line *line = block.first; line < block.end; line++)
        size += (size_t)line->size + 1;
    return size;
}

static bool check_evidence(const struct text_parser *parser, const struct legend *legend,
                           const struct maze *maze, struct error *error)
{
    size_t size = block_size(parser->block);
    struct maze_context context = {parser->size > 2 * size + MAX_TITLE_BYTES,
                                   all_lines(&parser->lines), parser->block};
    if (is_evidently_maze(legend, &maze->grid, &context))
        return true;
    *parser->notes = (struct notes){0}; /* Guesses about what is no maze would only confuse. */
    return fail(error, "this text does not look like a maze; if it is one, give --as maze, or its "
                       "ends with --from and --to");
}

static bool find_ends(const struct text_parser *parser, struct legend *legend, struct maze *maze,
                      struct error *error)
{
    if (parser->block.first && maze->grid.step == 1)
        legend->stated = end_lines_read(all_lines(&parser->lines), parser->block,
                                        (struct point){maze->width, maze->height}, &maze->grid);
    return check_evidence(parser, legend, maze, error) && text_ends_find(legend, maze, error);
}

static bool read_cells(struct text_parser *parser, const struct hints *hints, struct maze *maze,
                       struct error *error)
{
    struct cell_table *table = &parser->table;
    struct legend legend = {
        .symbols = &parser->symbols, .table = table, .hints = hints, .notes = parser->notes};
    struct moving_ai_header header;
    legend.is_moving_ai = moving_ai_find_header(&parser->lines, &header);
    if (legend.is_moving_ai) {
        if (!read_moving_ai(parser, header, error))
            return false;
        legend.format_walls = moving_ai_walls(table, hints);
    } else {
        find_named(parser->named, hints);
        if (!read_table(parser, error))
            return false;
        if (table->step == 2)
            legend.format_walls = "#"; /* A blocked room. */
    }
    if (!numbers_name_options(&parser->symbols, table, hints, error) ||
        !legend_read(&legend, error))
        return false;
    if (has_blank_floor(&legend))
        table->beyond = ' ';
    if (!legend_apply(&legend, maze, error) || !find_ends(parser, &legend, maze, error))
        return false;
    if (legend.is_moving_ai)
        maze->moves = 8;
    walls_warn_unknown(&legend);
    finish_source_text(&legend, parser->text);
    if (parser->text->spans) {
        parser->text->cells = table->storage;
        table->storage = NULL;
    }
    maze->text = parser->text;
    parser->text = NULL;
    return true;
}

static bool read_maze(struct text_parser *parser, const struct hints *hints, struct maze *maze,
                      struct error *error)
{
    struct room_walls rooms = {0};
    bool ok = options_name_cells(hints) || room_text_find(&parser->lines, &rooms, error);
    if (ok && rooms.flags)
        ok = room_walls_read(&rooms, hints, maze, parser->notes, error);
    else if (ok)
        ok = read_cells(parser, hints, maze, error);
    free(rooms.flags);
    return ok;
}

/* Where the other mazes are shows only in reading the first, so that is read at once. */
struct text_mazes {
    const struct hints *hints;
    struct text_parser parser;
    struct maze first;
    struct notes notes;
    bool is_readable;
    struct error error; /* If it is not. */
};

bool text_open(struct text_mazes **mazes, struct bytes text, const struct hints *hints,
               size_t *count, struct error *error)
{
    struct text_mazes *all = *mazes = allocate(1, sizeof *all, error);
    if (!all || !parser_begin(&all->parser, text, hints->max_cells, error))
        return false;
    all->hints = hints;
    all->parser.notes = &all->notes;
    all->is_readable = read_maze(&all->parser, hints, &all->first, &all->error);
    parser_drop_maze(&all->parser);
    *count = 1 + all->parser.others.count;
    return all->is_readable || !is_out_of_memory(&all->error) || out_of_memory(error);
}

void text_close(struct text_mazes *mazes)
{
    if (!mazes)
        return;
    parser_destroy(&mazes->parser);
    maze_destroy(&mazes->first);
    free(mazes);
}

/* Reads the lines of a later maze as a text of their own. */
static bool read_other(const struct text_mazes *mazes, size_t index, struct maze *maze,
                       struct notes *notes, struct error *error)
{
    const struct text_parser *whole = &mazes->parser;
    struct block block = whole->others.items[index - 1];
    size_t count = (size_t)(block.end - block.first);
    struct text_parser parser = {.lines = {.count = count, .plain = whole->lines.plain},
                                 .max_cells = whole->max_cells,
                                 .notes = notes};
    if (whole->matrices.count > 0)
        parser.matrix = &whole->matrices.items[index];
    if (!(parser.lines.items = allocate(count, sizeof *block.first, error)))
        return false;
    memcpy(parser.lines.items, block.first, count * sizeof *block.first);
    bool ok = read_maze(&parser, mazes->hints, maze, error);
    parser_destroy(&parser);
    return ok;
}

bool text_read_maze(struct text_mazes *mazes, size_t index, struct maze *maze, struct notes *notes,
                    struct error *error)
{
    *maze = (struct maze){0};
    if (index > 0)
        return read_other(mazes, index, maze, notes, error);
    *maze = mazes->first;
    mazes->first = (struct maze){0};
    notes_append(notes, &mazes->notes);
    if (!mazes->is_readable)
        *error = mazes->error;
    return mazes->is_readable;
}

/* Zones may well spell words, so a title is looked for only where the lines are uneven. */
static struct block layer_block(const struct text_parser *parser)
{
    struct block all = all_lines(&parser->lines);
    for (const struct line *line = all.first; line < all.end; line++) {
        if (line->size == all.first->size)
            continue;
        struct block block = maze_block_find(&parser->lines, parser->named).lines;
        return 2 * (block.end - block.first) >= all.end - all.first ? block : all;
    }
    return all;
}

static bool read_layer(struct text_parser *parser, struct layer *layer, struct error *error)
{
    struct cell_table *table = &parser->table;
    if (!load_block(parser, layer_block(parser), error) ||
        !read_separated_layer(&parser->symbols, SEPARATORS, table, error))
        return false;
    if (!has_table(parser) && !read_characters(&parser->symbols, true, table, error))
        return false;
    size_t width = (size_t)table->width;
    if (!(layer->zones = allocate(width * (size_t)table->height, sizeof *layer->zones, error)) ||
        !(layer->names = allocate(SYMBOLS, sizeof *layer->names, error)))
        return false;
    _Static_assert(sizeof *layer->names == SYMBOL_NAME_SIZE, "a zone is named by its symbol");
    memcpy(layer->names, parser->text->names, sizeof parser->text->names);
    layer->width = table->width;
    layer->height = table->height;
    for (int y = 0; y < table->height; y++)
        for (int x = 0; x < table->width; x++)
            layer->zones[(size_t)y * width + (size_t)x] = row_symbol(table->rows[y], x, ' ');
    return true;
}

bool text_read_layer(struct bytes text, uint64_t max_cells, struct layer *layer,
                     struct error *error)
{
    struct text_parser parser;
    bool ok = parser_begin(&parser, text, max_cells, error) && read_layer(&parser, layer, error);
    parser_destroy(&parser);
    return ok;
}
