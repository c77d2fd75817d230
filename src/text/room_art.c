#include "text/room_art.h"

#include "base/memory.h"
#include "text/legend_reader.h"
#include "text/text_ends.h"

enum { ROOM_WIDTH = 4 }; /* Columns from post to post, so that a room looks square. */

static bool has_wall(const struct room_walls *walls, int x, int y, int side)
{
    if (!rectangle_holds((struct rectangle){0, 0, walls->columns, walls->rows},
                         (struct point){x, y}))
        return false;
    return walls->flags[(size_t)y * (size_t)walls->columns + (size_t)x] & side;
}

/* The character of a cell of the grid. */
static uint8_t drawn_symbol(const struct room_walls *walls, struct point cell)
{
    int x = cell.x / 2, y = cell.y / 2;
    if (cell.x % 2 == cell.y % 2)
        return cell.x % 2 ? ' ' : '+';
    if (cell.x % 2)
        return has_wall(walls, x, y, ROOM_NORTH) || has_wall(walls, x, y - 1, ROOM_SOUTH) ? '-'
                                                                                          : ' ';
    return has_wall(walls, x, y, ROOM_WEST) || has_wall(walls, x - 1, y, ROOM_EAST) ? '|' : ' ';
}

static uint8_t *character_of(const struct source_text *text, struct point cell)
{
    size_t width = (size_t)text->lines->count;
    return text->storage + (size_t)cell.y * width + (size_t)cell.x * ROOM_WIDTH / 2;
}

static void draw(const struct room_walls *walls, struct source_text *text, struct cell_table *table)
{
    for (struct point cell = {0, 0}; cell.y < table->height; cell.y++) {
        for (cell.x = 0; cell.x < table->width; cell.x++) {
            uint8_t symbol = drawn_symbol(walls, cell), *at = character_of(text, cell);
            *table_cell(table, cell.x, cell.y) = symbol == ' ' ? ' ' : SYMBOL_VOID;
            *at = symbol;
            if (symbol == '-')
                at[-1] = at[1] = symbol;
        }
    }
    table->step = 2;
    text->pitch = (struct point){ROOM_WIDTH, 2};
    text->cell_width = 1;
    text->roles['+'] = text->roles['-'] = text->roles['|'] = ROLE_WALL;
    text->route_glyph = '*';
    text->floor = ' ';
    text->wall = '#';
}

static void draw_ends(const struct maze *maze, const struct ends *ends, uint8_t mark)
{
    for (size_t i = 0; i < ends->count; i++)
        if (maze_contains(maze, ends->items[i].at))
            *character_of(maze->text, maze_node_at(maze, ends->items[i].at)) = mark;
}

static bool read_drawing(struct legend *legend, struct maze *maze, struct error *error)
{
    return legend_read(legend, error) && legend_apply(legend, maze, error) &&
           text_ends_find(legend, maze, error);
}

bool room_art_read(const struct room_walls *walls, const struct hints *hints, struct maze *maze,
                   struct notes *notes, struct error *error)
{
    struct symbol_grid symbols;
    struct cell_table table = {0};
    struct source_text *text = allocate(1, sizeof *text, error);
    if (!text)
        return false;
    struct legend legend = {.symbols = &symbols,
                            .table = &table,
                            .hints = hints,
                            .notes = notes,
                            .format_walls = "#",
                            .stated = walls->ends};
    int height = 2 * walls->rows + 1;
    bool ok =
        symbol_grid_create_blank(&symbols, text, ROOM_WIDTH * walls->columns + 1, height, error) &&
        table_create(&table, &symbols, 2 * walls->columns + 1, height, true, error);
    if (ok)
        draw(walls, text, &table);
    ok = ok && read_drawing(&legend, maze, error);
    table_destroy(&table);
    symbol_grid_destroy(&symbols);
    maze->text = text;
    if (!ok)
        return false;
    text->roles['S'] = ROLE_START;
    text->roles['E'] = ROLE_GOAL;
    draw_ends(maze, &maze->goals, 'E');
    draw_ends(maze, &maze->starts, 'S');
    return true;
}
