/* Text becomes lines; the maze's lines a symbol grid; the symbol grid, by way of one of the
 * dialects, a table of cells; and the table, once a legend says what each symbol means, a maze. */
#include "text/text.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "text/dialects.h"
#include "text/labels.h"
#include "text/maze_block.h"
#include "text/text_ends.h"
#include "text/wall_guess.h"

/* A comma comes late, because it may be a decimal point. */
static const char SEPARATORS[] = "\t;, ";

struct text_parser {
    struct lines lines;
    struct source_text *text;
    struct symbol_grid symbols;
    struct cell_table table;
    uint64_t max_cells;
};

static bool parser_begin(struct text_parser *parser, struct bytes text, uint64_t max_cells,
                         struct error *error)
{
    *parser = (struct text_parser){.max_cells = max_cells};
    if (!lines_split(text, &parser->lines, error))
        return false;
    return parser->lines.count > 0 || fail(error, "the map is empty");
}

static void parser_destroy(struct text_parser *parser)
{
    table_destroy(&parser->table);
    symbol_grid_destroy(&parser->symbols);
    source_text_destroy(parser->text);
    free(parser->lines.items);
}

static bool load_block(struct text_parser *parser, struct block block, struct error *error)
{
    symbol_grid_destroy(&parser->symbols);
    source_text_destroy(parser->text);
    return (parser->text = allocate(1, sizeof *parser->text, error)) &&
           symbol_grid_create(&parser->symbols, parser->text, block, parser->lines.plain,
                              parser->max_cells, error);
}

static struct block all_lines(const struct lines *lines)
{
    return (struct block){lines->items, lines->items + lines->count};
}

/* Whether the line begins with the word, and if so the number that follows, or 0. */
static bool has_key(const struct line *line, const char *key, long *number)
{
    char text[NOTE_OPTION_SIZE];
    snprintf(text, sizeof text, "%.*s", line->size, (const char *)line->data);
    const char *word = text + strspn(text, " \t");
    if (strncasecmp(word, key, strlen(key)) != 0)
        return false;
    *number = strtol(word + strlen(key), NULL, 10);
    return true;
}

/* A Moving AI map has "type", "height" and "width" in any order, and then "map". */
static const struct line *after_header(const struct lines *lines, long *width, long *height)
{
    enum { HEADER_LINES = 4, MAX_TITLE_LINES = 12 };
    for (size_t at = 0; at + HEADER_LINES <= lines->count && at < MAX_TITLE_LINES; at++) {
        const struct line *first = lines->items + at;
        long unused;
        int keys = has_key(first + 3, "map", &unused) + has_key(first, "type", &unused);
        for (const struct line *line = first + 1; line < first + 3; line++)
            keys += has_key(line, "height", height) || has_key(line, "width", width);
        if (keys == HEADER_LINES)
            return first + HEADER_LINES;
    }
    return NULL;
}

static bool read_moving_ai(struct text_parser *parser, const struct line *first, long width,
                           long height, struct error *error)
{
    long rows = all_lines(&parser->lines).end - first;
    if (height < 1 || rows < height)
        return fail(error, "the header says %ld rows, and %ld follow; the file is cut short",
                    height, rows);
    if (!load_block(parser, (struct block){first, first + height}, error))
        return false;
    symbol_grid_crop(&parser->symbols);
    for (int y = 0; y < parser->symbols.line_count; y++)
        if (parser->symbols.lines[y].count != width)
            return fail(error, "the header says %ld columns, and line %d has %d", width,
                        parser->symbols.numbers[y], parser->symbols.lines[y].count);
    return read_characters(&parser->symbols, true, &parser->table, error);
}

/* Water joins only water, so it is the floor for a route that begins there and a wall otherwise. */
static const char *moving_ai_walls(const struct cell_table *table, const struct hints *hints)
{
    const struct place *place = hints->from.count ? hints->from.items : hints->to.items;
    bool starts_on_water =
        place && place->kind == PLACE_POINT &&
        rectangle_holds((struct rectangle){0, 0, table->width, table->height}, place->point) &&
        table_at(table, place->point.x, place->point.y) == 'W';
    return starts_on_water ? "@OT.GS" : "@OTW";
}

static void know(bool known[128], const char *characters, size_t count)
{
    for (size_t i = 0; i < count; i++)
        known[(uint8_t)characters[i] < 128 ? (uint8_t)characters[i] : '#'] = true;
}

/* The characters of a plain grid, and those that the options name. */
static void find_known(bool known[128], const struct hints *hints)
{
    const struct places *lists[] = {&hints->from, &hints->to, NULL};
    know(known, "#.SE", 4);
    know(known, hints->walls, hints->walls ? strlen(hints->walls) : 0);
    for (size_t i = 0; i < hints->cost_count; i++)
        know(known, hints->costs[i].key, hints->costs[i].key_length);
    for (size_t list = 0; lists[list]; list++)
        for (size_t i = 0; i < lists[list]->count; i++)
            if (lists[list]->items[i].kind == PLACE_KEY)
                know(known, lists[list]->items[i].text, strlen(lists[list]->items[i].text));
}

static bool has_only(const struct symbol_grid *symbols, const bool known[128])
{
    for (int symbol = 0; symbol < SYMBOLS; symbol++)
        if (symbols->counts[symbol] > 0 && (symbol >= 128 || !known[symbol]))
            return false;
    return true;
}

static bool has_brackets(struct bytes text)
{
    return memchr(text.data, '[', text.size) || memchr(text.data, '{', text.size) ||
           memchr(text.data, '(', text.size);
}

/* Rows in brackets may share their lines with words, so they are looked for in the whole text. */
static bool try_brackets(struct text_parser *parser, struct block block, struct error *error)
{
    size_t size = 0;
    for (const struct line *line = block.first; line < block.end; line++)
        size += (size_t)line->size;
    struct error cause;
    if (load_block(parser, all_lines(&parser->lines), &cause))
        return read_bracketed(&parser->symbols, size / 2, &parser->table, error);
    /* What is wrong with the prose round a maze is nothing to the maze. */
    return !is_out_of_memory(&cause) || out_of_memory(error);
}

static bool read_block(struct text_parser *parser, struct block block, const struct hints *hints,
                       const bool known[128], struct error *error)
{
    struct symbol_grid *symbols = &parser->symbols;
    struct cell_table *table = &parser->table;
    if (block.first == block.end)
        return fail(
            error,
            "there is no maze in this text; `man clew-maps` shows the forms that clew reads");
    /* Tabs at the ends of the lines may part empty cells, so they are read before any is cropped.
     */
    if (!load_block(parser, block, error) || !labels_erase(symbols, error) ||
        !read_separated(symbols, "\t", false, table, error))
        return false;
    if (table->rows)
        return true;
    symbol_grid_crop(symbols);
    if (symbols->line_count == 0)
        return fail(error, "the map is empty");
    bool is_plain = has_only(symbols, known);
    bool may_be_art = !hints->invert && !(hints->walls && strpbrk(hints->walls, "|-+_"));
    return (is_plain || read_separated(symbols, SEPARATORS, false, table, error)) &&
           (is_plain || table->rows || !may_be_art || read_line_art(symbols, table, error)) &&
           (table->rows || read_characters(symbols, is_plain, table, error));
}

static bool read_table(struct text_parser *parser, struct bytes text, const struct hints *hints,
                       struct notes *notes, struct error *error)
{
    bool known[128] = {0};
    find_known(known, hints);
    if (!lines_unquote(&parser->lines, error))
        return false;
    struct notes of_block = *notes;
    struct block block = maze_block_find(&parser->lines, known, &of_block);
    if (has_brackets(text) && !try_brackets(parser, block, error))
        return false;
    if (parser->table.rows)
        return true;
    *notes = of_block;
    return read_block(parser, block, hints, known, error);
}

/* Records in the source text what the writer of marks has to know. */
static void finish_source_text(const struct legend *legend, struct source_text *text)
{
    const char *glyph = "*o+@~:";
    while (glyph[1] && legend->symbols->counts[(uint8_t)*glyph] > 0)
        glyph++;
    text->route_glyph = *glyph;
    uint8_t usual[2] = {SYMBOL_VOID, SYMBOL_VOID};
    for (int symbol = SYMBOLS - 1; symbol >= ' '; symbol--) {
        bool is_wall = legend->is_wall[symbol];
        if (is_wall)
            text->roles[symbol] = ROLE_WALL;
        if (text->roles[symbol] < ROLE_START && legend->symbols->codes[symbol] &&
            legend->counts[symbol] > (usual[is_wall] ? legend->counts[usual[is_wall]] : 0))
            usual[is_wall] = (uint8_t)symbol;
    }
    text->floor = usual[0] ? usual[0] : '.';
    text->wall = usual[1] ? usual[1] : '#';
}

static bool read_maze(struct text_parser *parser, struct bytes text, const struct hints *hints,
                      struct maze *maze, struct notes *notes, struct error *error)
{
    long width = 0, height = 0;
    const struct line *rows = after_header(&parser->lines, &width, &height);
    if (!(rows ? read_moving_ai(parser, rows, width, height, error)
               : read_table(parser, text, hints, notes, error)))
        return false;
    struct cell_table *table = &parser->table;
    struct legend legend = {&parser->symbols, table, hints, notes,
                            .usual_walls = rows               ? moving_ai_walls(table, hints)
                                           : table->step == 2 ? "#"
                                                              : NULL};
    legend_read(&legend);
    /* Where blanks are the floor, an editor may have trimmed those at the ends of the rows. */
    if (!table->of_tokens && legend.counts[' '] > 0 &&
        (legend.is_wall['.'] || legend.counts[' '] > legend.counts['.']))
        table->beyond = ' ';
    if (!legend_apply(&legend, maze, error))
        return false;
    maze->moves = rows ? 8 : 0;
    if (!text_ends_find(&legend, maze, error))
        return false;
    walls_warn_unknown(&legend);
    finish_source_text(&legend, parser->text);
    maze->text = parser->text;
    parser->text = NULL;
    return true;
}

bool text_read(struct bytes text, const struct hints *hints, struct maze *maze, struct notes *notes,
               struct error *error)
{
    struct text_parser parser;
    *maze = (struct maze){0};
    bool ok = parser_begin(&parser, text, hints->max_cells, error) &&
              read_maze(&parser, text, hints, maze, notes, error);
    parser_destroy(&parser);
    return ok;
}

/* Zones may well spell words, so a title is looked for only where the lines are uneven. */
static struct block layer_block(const struct lines *lines)
{
    bool known[128] = {0};
    struct notes unused = {0};
    struct block all = all_lines(lines);
    for (const struct line *line = all.first; line < all.end; line++) {
        if (line->size != all.first->size) {
            struct block block = maze_block_find(lines, known, &unused);
            return 2 * (block.end - block.first) >= all.end - all.first ? block : all;
        }
    }
    return all;
}

bool text_read_layer(struct bytes text, uint64_t max_cells, struct layer *layer,
                     struct error *error)
{
    struct text_parser parser;
    struct symbol_grid *symbols = &parser.symbols;
    struct cell_table *table = &parser.table;
    bool ok = parser_begin(&parser, text, max_cells, error) &&
              load_block(&parser, layer_block(&parser.lines), error) &&
              read_separated(symbols, SEPARATORS, true, table, error) &&
              (table->rows || read_characters(symbols, true, table, error)) &&
              (layer->zones = allocate((size_t)table->width * (size_t)table->height,
                                       sizeof *layer->zones, error)) &&
              (layer->names = allocate(SYMBOLS, sizeof *layer->names, error));
    if (ok) {
        _Static_assert(sizeof *layer->names == SYMBOL_NAME_SIZE, "a zone is named by its symbol");
        memcpy(layer->names, parser.text->names, sizeof parser.text->names);
        layer->width = table->width;
        layer->height = table->height;
        for (int y = 0; y < table->height; y++)
            for (int x = 0; x < table->width; x++)
                layer->zones[(size_t)y * (size_t)table->width + (size_t)x] =
                    row_symbol(table->rows[y], x, ' ');
    }
    parser_destroy(&parser);
    return ok;
}
