#include "text/split/text_parser.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "text/find/maze_block.h"
#include "text/split/numerals.h"
#include "text/split/symbol_grid.h"

/* A comma comes late, because it may be a decimal point. */
static const char SEPARATORS[] = "\t;, ";

void parser_destroy(struct text_parser *parser)
{
    cell_source_destroy(&parser->source);
    free(parser->lines.items);
    free(parser->matrices.items);
    free(parser->others.items);
    free(parser->floors.rows.items);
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

static bool has_table(const struct text_parser *parser)
{
    return parser->source.table.rows != NULL;
}

static bool load_block(struct text_parser *parser, struct block block, struct error *error)
{
    struct cell_source *source = &parser->source;
    cell_source_clear(source);
    return (source->text = allocate(1, sizeof *source->text, error)) &&
           symbol_grid_create(&source->symbols, source->text, block, parser->lines.plain,
                              parser->hints->max_cells, error);
}

static bool is_plain_grid(const struct text_parser *parser)
{
    for (int symbol = 0; symbol < SYMBOLS; symbol++) {
        bool is_named = symbol < ASCII_CODES && parser->named[symbol];
        if (parser->source.symbols.counts[symbol] > 0 && !is_named)
            return false;
    }
    return true;
}

/* Rows in brackets may share their lines with words, so they are looked for in the whole text. */
static bool try_brackets(struct text_parser *parser, struct block block, struct error *error)
{
    size_t size = 0;
    for (const struct line *line = block.first; line < block.end; line++)
        size += (size_t)line->size;
    struct error cause;
    if (load_block(parser, all_lines(&parser->lines), &cause))
        return read_bracketed(&parser->source.symbols, parser->matrix ? 0 : size / 2,
                              parser->matrix, &parser->source.table, &parser->matrices, error);
    /* An error in the prose round a maze does not matter. */
    return !is_out_of_memory(&cause) || out_of_memory(error);
}

static bool read_block(struct text_parser *parser, struct block block, struct error *error)
{
    struct symbol_grid *symbols = &parser->source.symbols;
    struct cell_table *table = &parser->source.table;
    if (block.first == block.end)
        return fail(
            error,
            "there is no maze in this text; `man clew-maps` shows the forms that clew reads");
    if (!load_block(parser, block, error))
        return false;
    bool has_words = begins_with_cell_word(symbols->lines[symbols->line_count / 2]);
    if (!has_words && !labels_erase(symbols, error))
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

/* Rows of `width` characters, where every blank is a cell. */
static bool read_exact_rows(struct text_parser *parser, struct block block, int width,
                            struct error *error)
{
    struct symbol_grid *symbols = &parser->source.symbols;
    if (!load_block(parser, block, error))
        return false;
    for (int y = 0; y < symbols->line_count; y++)
        symbols->lines[y].count = min_int(symbols->lines[y].count, width);
    symbol_grid_recount(symbols);
    return read_line_art(symbols, &parser->source.table, error) &&
           (has_table(parser) || read_characters(symbols, true, &parser->source.table, error));
}

static bool read_with_empty_lines(struct text_parser *parser, const struct header *header,
                                  struct error *error)
{
    struct line *rows = allocate((size_t)header->height, sizeof *rows, error);
    const struct line *first = header->rows.first;
    for (int y = 0; rows && y < header->height; y++)
        rows[y] = (struct line){.data = first->data, .number = first->number + y};
    for (const struct line *line = first; rows && line < header->rows.end; line++)
        rows[line->number - first->number] = *line;
    bool ok = rows && read_exact_rows(parser, (struct block){rows, rows + header->height},
                                      header->width, error);
    free(rows);
    return ok;
}

/* Water joins only water, so it is the floor for a route that begins there and a wall otherwise. */
static void state_moving_ai(struct text_parser *parser)
{
    const struct places *places =
        parser->hints->from.count ? &parser->hints->from : &parser->hints->to;
    const struct cell_table *table = &parser->source.table;
    struct stated *stated = &parser->source.stated;
    const struct place *first = places->count > 0 ? places->items : NULL;
    bool is_on_water = first && first->kind == PLACE_POINT && table_contains(table, first->point) &&
                       table_at(table, first->point.x, first->point.y) == 'W';
    for (const char *wall = is_on_water ? "@OT.GS" : "@OTW"; *wall; wall++)
        stated_add_symbol(stated, (char[]){*wall, '\0'}, (struct stated_symbol){.cell = '#'});
    stated->has_all_walls = stated->has_no_ends = true;
    parser->moves = 8;
}

static bool read_moving_ai(struct text_parser *parser, const struct header *header,
                           struct error *error)
{
    struct symbol_grid *symbols = &parser->source.symbols;
    if (!load_block(parser, header->rows, error))
        return false;
    symbol_grid_crop(symbols);
    for (int y = 0; y < symbols->line_count; y++)
        if (symbols->lines[y].count != header->width)
            return fail(error, "the header says %d columns, and line %d has %d", header->width,
                        symbols->numbers[y], symbols->lines[y].count);
    if (!read_characters(symbols, true, &parser->source.table, error))
        return false;
    state_moving_ai(parser);
    return true;
}

static bool read_under_header(struct text_parser *parser, const struct header *header,
                              struct error *error)
{
    parser->has_header = true;
    parser->own.rows = header->rows;
    if (header->kind != HEADER_SIZE)
        parser->own.all = header->rows;
    if (header->kind == HEADER_MOVING_AI)
        return read_moving_ai(parser, header, error);
    if (header->counts_empty_lines)
        return read_with_empty_lines(parser, header, error);
    if (header->counts_characters)
        return read_exact_rows(parser, header->rows, header->width, error);
    if (!isnan(header->no_data)) {
        char name[TOKEN_NAME_SIZE];
        number_name(header->no_data, name);
        stated_add_symbol(&parser->source.stated, name,
                          (struct stated_symbol){.cell = '#', .is_fixed = true});
    }
    return read_block(parser, header->rows, error);
}

static struct block loaded_lines(const struct text_parser *parser)
{
    const struct symbol_grid *symbols = &parser->source.symbols;
    struct block block = all_lines(&parser->lines);
    while (block.first->number < symbols->numbers[0])
        block.first++;
    while (block.end[-1].number > symbols->numbers[symbols->line_count - 1])
        block.end--;
    return block;
}

/* Replaces `others` by a block for each matrix but the first. It has the lines from the matrix
 * before it to the one after it, which hold its brackets. */
static bool list_other_matrices(struct blocks *others, struct block all,
                                const struct matrix_places *matrices, struct error *error)
{
    struct block block = {all.first, all.first};
    others->count = 0;
    for (size_t i = 1; i < matrices->count; i++) {
        int last = i + 1 < matrices->count ? matrices->items[i + 1].first_line : all.end[-1].number;
        while (block.first->number < matrices->items[i - 1].last_line)
            block.first++;
        while (block.end < all.end && block.end->number <= last)
            block.end++;
        if (!blocks_add(others, block, error))
            return false;
    }
    return true;
}

static bool list_other_quoted(struct blocks *others, const struct lines *lines, struct error *error)
{
    const struct line *first = lines->items + lines->count, *end = first + lines->other_count;
    for (const struct line *next = first; first < end; first = next) {
        do
            next++;
        while (next < end && !next->after_empty);
        if (!blocks_add(others, (struct block){first, next}, error))
            return false;
    }
    return true;
}

/* The lines between two mazes go with the second if the first has numbers above it too. */
static void share_lines_between(struct text_parser *parser)
{
    struct block *others = parser->others.items, all = parser->own.all;
    bool is_headed = block_has_any((struct block){all.first, parser->own.rows.first}, "0123456789");
    for (size_t i = 0; i < parser->others.count; i++) {
        bool is_last = i + 1 == parser->others.count;
        if (is_headed)
            others[i].first = i > 0 ? others[i - 1].end : parser->own.rows.end;
        if (is_last || !is_headed)
            others[i].end = is_last ? all.end : others[i + 1].first;
    }
}

static bool read_found_block(struct text_parser *parser, struct maze_block block,
                             struct error *error)
{
    parser->own.rows = block.lines;
    parser->matrices.count = 0;
    share_lines_between(parser);
    if (parser->others.count > 0)
        parser->own.all.end = parser->others.items->first;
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

bool parser_find_floors(struct text_parser *parser, struct error *error)
{
    struct floor_blocks *floors = &parser->floors;
    find_named(parser->named, parser->hints);
    if (!floor_blocks_find(floors, all_lines(&parser->lines), parser->named,
                           parser->hints->has_floors, error))
        return false;
    parser->source.floors = floors->count;
    for (struct block next = floors->next; next.first < next.end;) {
        struct floor_blocks other = {0};
        bool ok = blocks_add(&parser->others, next, error) &&
                  floor_blocks_find(&other, next, parser->named, false, error);
        free(other.rows.items);
        if (!ok)
            return false;
        parser->others.items[parser->others.count - 1].end = other.own.all.end;
        next = other.next;
    }
    return true;
}

bool parser_read_table(struct text_parser *parser, struct error *error)
{
    struct header header;
    struct maze_block block;
    if (parser->floors.count > 0) {
        parser->own = parser->floors.own;
        return read_block(parser, all_lines(&parser->floors.rows), error);
    }
    parser->own.all = all_lines(&parser->lines);
    if (!header_find_keys(parser->own.all, &header, error))
        return false;
    if (!header.kind && !parser->matrix &&
        !header_find_size(parser->own.all, parser->named, &header, &parser->others, error))
        return false;
    if (parser->others.count > 0)
        parser->own.all.end = parser->others.items->first;
    if (header.kind)
        return read_under_header(parser, &header, error);

    if (!lines_unquote(&parser->lines, error) ||
        !maze_block_find_all(&parser->lines, parser->named, &block, &parser->others, error))
        return false;
    parser->own.all = all_lines(&parser->lines);
    if (block_has_any(parser->own.all, "[{(") && !try_brackets(parser, block.lines, error))
        return false;
    if (has_table(parser)) {
        parser->own.rows = loaded_lines(parser);
        parser->own.is_code = true;
        return list_other_matrices(&parser->others, parser->own.all, &parser->matrices, error);
    }
    if (parser->matrix)
        return fail(error, "cannot read the matrix on line %d", parser->matrix->first_line);
    return read_found_block(parser, block, error);
}

bool parser_read_rows(struct text_parser *parser, struct error *error)
{
    struct block all = all_lines(&parser->lines);
    bool is_even = true, has_blank_row = false, is_indented = true;
    find_named(parser->named, parser->hints);
    for (const struct line *line = all.first; line < all.end; line++) {
        is_even &= line->size == all.first->size || !parser->lines.plain;
        has_blank_row |= line_is_blank(line);
        is_indented &= line->size > 0 && line->data[0] == ' ';
    }
    /* In a file of text, such blanks would be a margin. */
    if (is_even && (has_blank_row || is_indented) && !block_has_any(all, "|"))
        return read_exact_rows(parser, all, INT32_MAX, error);
    return read_block(parser, all, error);
}

/* Zones may well spell words, so a title is looked for only where the lines are uneven. */
static struct block layer_block(const struct text_parser *parser)
{
    struct block all = all_lines(&parser->lines);
    for (const struct line *line = all.first; line < all.end; line++) {
        if (line->size == all.first->size)
            continue;
        struct block block = maze_block_find(&parser->lines, parser->named).lines;
        return 2 * block_height(block) >= block_height(all) ? block : all;
    }
    return all;
}

bool parser_read_layer(struct text_parser *parser, struct error *error)
{
    if (!load_block(parser, layer_block(parser), error) ||
        !read_separated(&parser->source.symbols, SEPARATORS, &parser->source.table, NULL, error))
        return false;
    return has_table(parser) ||
           read_characters(&parser->source.symbols, true, &parser->source.table, error);
}
