#include "text/text_parser.h"

#include "base/memory.h"
#include "text/labels.h"
#include "text/maze_block.h"
#include "text/named_characters.h"
#include "text/other_mazes.h"

/* A comma comes late, because it may be a decimal point. */
static const char SEPARATORS[] = "\t;, ";

bool parser_begin(struct text_parser *parser, struct bytes bytes, uint64_t max_cells,
                  struct error *error)
{
    *parser = (struct text_parser){.size = bytes.size, .max_cells = max_cells};
    if (!lines_split(bytes, &parser->lines, error))
        return false;
    return parser->lines.count > 0 || fail(error, "the map is empty");
}

void parser_drop_maze(struct text_parser *parser)
{
    table_destroy(&parser->table);
    symbol_grid_destroy(&parser->symbols);
    source_text_destroy(parser->text);
    parser->table = (struct cell_table){0};
    parser->symbols = (struct symbol_grid){0};
    parser->text = NULL;
}

void parser_destroy(struct text_parser *parser)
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

bool parser_read_moving_ai(struct text_parser *parser, struct moving_ai_header header,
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

static bool is_plain_grid(const struct text_parser *parser)
{
    for (int symbol = 0; symbol < SYMBOLS; symbol++) {
        bool is_named = symbol < ASCII_CODES && parser->named[symbol];
        if (parser->symbols.counts[symbol] > 0 && !is_named)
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
        return read_bracketed(&parser->symbols, parser->matrix ? 0 : size / 2, parser->matrix,
                              &parser->table, &parser->matrices, error);
    /* An error in the prose round a maze does not matter. */
    return !is_out_of_memory(&cause) || out_of_memory(error);
}

static bool read_block(struct text_parser *parser, struct block block, struct error *error)
{
    struct symbol_grid *symbols = &parser->symbols;
    struct cell_table *table = &parser->table;
    if (block.first == block.end)
        return fail(
            error,
            "there is no maze in this text; `man clew-maps` shows the forms that clew reads");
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

bool parser_read_table(struct text_parser *parser, const struct hints *hints, struct error *error)
{
    struct maze_block block;
    named_characters_find(parser->named, hints);
    if (!lines_unquote(&parser->lines, error) ||
        !maze_block_find_all(&parser->lines, parser->named, &block, &parser->others, error))
        return false;
    if (block_has_any(all_lines(&parser->lines), "[{(") &&
        !try_brackets(parser, block.lines, error))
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
        !read_separated_layer(&parser->symbols, SEPARATORS, &parser->table, error))
        return false;
    return has_table(parser) || read_characters(&parser->symbols, true, &parser->table, error);
}
