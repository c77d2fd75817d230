/* The stages from text to maze:
 *   text_lines   bytes to lines
 *   maze_block   the lines that are the maze
 *   symbol_grid  a byte for each column of them
 *   dialects     a table of cells
 *   legend       what each cell's symbol means, and from that the grid
 *   text_ends    the starts and goals
 * text_parser runs the first four. */
#include "text/text.h"

#include <string.h>

#include "base/memory.h"
#include "text/end_lines.h"
#include "text/legend_reader.h"
#include "text/maze_evidence.h"
#include "text/number_cells.h"
#include "text/room_text.h"
#include "text/text_ends.h"
#include "text/text_parser.h"
#include "text/wall_guess.h"

enum { MAX_TITLE_BYTES = 100 }; /* A title and a legend may be longer than a small maze. */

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
    bool is_excerpt = parser->size > 2 * size + MAX_TITLE_BYTES;
    struct maze_context context = {is_excerpt, all_lines(&parser->lines), parser->block};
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
        if (!parser_read_moving_ai(parser, header, error))
            return false;
        legend.format_walls = moving_ai_walls(table, hints);
    } else {
        if (!parser_read_table(parser, hints, error))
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
    size_t count = (size_t)block_height(block);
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

static bool read_layer(struct text_parser *parser, struct layer *layer, struct error *error)
{
    const struct cell_table *table = &parser->table;
    if (!parser_read_layer(parser, error))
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
