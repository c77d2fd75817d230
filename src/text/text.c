/* The stages from text to maze:
 *   text_lines   bytes to lines
 *   text_parser  the lines that are the maze, and from them a table of cells
 *   outer_lines  what the other lines say
 *   table_maze   what each cell means, and from that the grid and the ends
 * A text that stores walls for each room takes room_text and room_walls in their place. */
#include "text/text.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "text/rooms/room_text.h"
#include "text/rooms/room_walls.h"
#include "text/split/text_parser.h"

enum { MAX_TITLE_BYTES = 100 }; /* A title and a legend may be longer than a small maze. */

static size_t block_size(struct block block)
{
    size_t size = 0;
    for (const struct line *line = block.first; line < block.end; line++)
        size += (size_t)line->size + 1;
    return size;
}

/* `size` is that of the whole text, or 0 for a later maze, which the first has vouched for. */
static bool read_cells(struct text_parser *parser, size_t size, struct maze *maze,
                       struct error *error)
{
    struct cell_source *source = &parser->source;
    const struct cell_table *table = &source->table;
    if (!parser_read_table(parser, error))
        return false;
    struct maze_context context = {size > 2 * block_size(parser->own.rows) + MAX_TITLE_BYTES &&
                                       !parser->has_header,
                                   all_lines(&parser->lines), parser->own.rows};
    source->stated.points.rows_come_first = table->step == 1;
    if (table->step == 2)
        line_art_state_walls(&source->stated);
    struct point cells = {table->width / table->step, table->height / table->step};
    /* What is no maze at all must not be refused for its other lines. */
    struct error fault;
    bool is_understood =
        outer_lines_read(parser->own, cells, parser->hints, &source->stated, parser->notes, &fault);
    if (source->floors > 0 &&
        source->stated.points.lists[START].count + source->stated.points.lists[GOAL].count > 0) {
        stated_destroy(&source->stated);
        snprintf(source->stated.unread, NOTE_TEXT_SIZE,
                 "the file's points, since they name no floor");
    }
    if (!cell_source_read(source, &context, parser->hints, maze, parser->notes, error))
        return false;
    maze->moves = parser->moves;
    return is_understood || fail(error, "%s", fault.message);
}

static bool read_maze(struct text_parser *parser, size_t size, struct maze *maze,
                      struct error *error)
{
    struct room_walls rooms = {0};
    if (!parser_find_floors(parser, error))
        return false;
    bool ok = options_name_cells(parser->hints) || parser->floors.count > 0 ||
              room_text_find(&parser->lines, parser->hints, &rooms, parser->notes, error);
    if (ok && rooms.flags)
        ok = room_walls_read(&rooms, parser->hints, maze, parser->notes, error);
    else if (ok)
        ok = read_cells(parser, size, maze, error);
    room_walls_destroy(&rooms);
    return ok;
}

static bool split_lines(struct bytes text, struct lines *lines, struct error *error)
{
    return lines_split(text, lines, error) && (lines->count > 0 || fail(error, "the map is empty"));
}

/* Where the other mazes are shows only in reading the first, so that is read at once. */
struct text_mazes {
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
    if (!all || !split_lines(text, &all->parser.lines, error))
        return false;
    all->parser.hints = hints;
    all->parser.notes = &all->notes;
    all->is_readable = read_maze(&all->parser, text.size, &all->first, &all->error);
    cell_source_clear(&all->parser.source);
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

/* Reads the lines of a later maze as a text of their own. A legend holds for all the mazes. */
static bool read_other(const struct text_parser *whole, size_t index, struct maze *maze,
                       struct notes *notes, struct error *error)
{
    struct block block = whole->others.items[index - 1];
    size_t count = (size_t)block_height(block);
    struct text_parser parser = {.lines = {.count = count, .plain = whole->lines.plain},
                                 .hints = whole->hints,
                                 .notes = notes};
    const struct stated *first = &whole->source.stated;
    for (int i = 0; i < first->symbol_count; i++)
        stated_add_symbol(&parser.source.stated, first->symbols[i].name, first->symbols[i]);
    if (whole->matrices.count > 0)
        parser.matrix = &whole->matrices.items[index];
    if (!(parser.lines.items = allocate(count, sizeof *block.first, error)))
        return false;
    memcpy(parser.lines.items, block.first, count * sizeof *block.first);
    bool ok = read_maze(&parser, 0, maze, error);
    parser_destroy(&parser);
    return ok;
}

bool text_read_maze(struct text_mazes *mazes, size_t index, struct maze *maze, struct notes *notes,
                    struct error *error)
{
    *maze = (struct maze){0};
    if (index > 0)
        return read_other(&mazes->parser, index, maze, notes, error);
    *maze = mazes->first;
    mazes->first = (struct maze){0};
    notes_append(notes, &mazes->notes);
    if (!mazes->is_readable)
        *error = mazes->error;
    return mazes->is_readable;
}

static bool read_layer(struct text_parser *parser, struct layer *layer, struct error *error)
{
    const struct cell_table *table = &parser->source.table;
    if (!parser_read_layer(parser, error))
        return false;
    size_t width = (size_t)table->width;
    if (!(layer->zones = allocate(width * (size_t)table->height, sizeof *layer->zones, error)) ||
        !(layer->names = allocate(SYMBOLS, sizeof *layer->names, error)))
        return false;
    _Static_assert(sizeof *layer->names == SYMBOL_NAME_SIZE, "a zone is named by its symbol");
    memcpy(layer->names, parser->source.text->names, sizeof parser->source.text->names);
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
    struct text_parser parser = {.hints = &(struct hints){.max_cells = max_cells}};
    bool ok = split_lines(text, &parser.lines, error) && read_layer(&parser, layer, error);
    parser_destroy(&parser);
    return ok;
}
