/* The stages from JSON to a maze:
 *   json_search  the grids in the file
 *   json_grid    the cells of one of them
 *   json_keys    what the keys beside it say
 *   json_rooms   its walls, if the cells are rooms; or else
 *   json_cells   a table of cells, which is then read as that of a text is */
#include "formats/json_maze.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/utf8.h"
#include "formats/json_cells.h"
#include "formats/json_floors.h"
#include "formats/json_grid.h"
#include "formats/json_keys.h"
#include "formats/json_rooms.h"
#include "formats/json_search.h"
#include "text/text_parser.h"
#include "text/vocabulary.h"

enum { LOOK_AHEAD = 4096 }; /* Bytes of a list of strings in which an escape is looked for. */

struct json_file {
    const struct hints *hints;
    struct tree *root;
    struct json_grids grids;
    struct json_floors floors;
};

/* One maze while it is being read. */
struct json_maze {
    const struct json_grid *grid;
    const struct json_floors *floors;
    struct json_cells cells;
    struct text_parser parser; /* It has the hints, the notes and the table. Only rows that are
                                  strings are parsed. */
    const char *unread;        /* A key in the cells. */
    struct maze *maze;
};

/* An object after a comment or a Markdown fence is not valid JSON. It is recognised so as to be
 * refused, since the text reader would take its brackets for a maze. */
static bool starts_object(struct bytes file)
{
    while (has_prefix(file, "//") || has_prefix(file, "/*") || has_prefix(file, "```"))
        skip_past(&file, has_prefix(file, "/*") ? "*/" : "\n");
    skip_prefix(&file, UTF8_BOM);
    skip_any(&file, " \t\r\n");
    if (!skip_prefix(&file, "{") || json_first_character(file) != '"' || !skip_past(&file, "\""))
        return false;
    return skip_past(&file, "\"") && json_first_character(file) == ':';
}

/* Whether a second row follows on the same line. `rest` is within the first. */
static bool shares_line(struct bytes rest)
{
    bool is_row = rest.size > 1 && rest.data[1] != '"' && skip_past(&rest, "\"");
    return is_row && (has_prefix(rest, ",\"") || has_prefix(rest, ", \""));
}

/* A list needs a parser if it holds objects, escapes, cells that are words, or rows on one line. */
static bool recognises_json(struct bytes file)
{
    if (json_first_character(file) != '[')
        return starts_object(file);
    int depth = 0;
    skip_prefix(&file, "\xef\xbb\xbf");
    for (; file.size > 0 && (*file.data == '[' || isspace(*file.data)); skip_bytes(&file, 1))
        depth += *file.data == '[';
    if (!skip_prefix(&file, "\""))
        return starts_object(file);
    if (depth > 1 && file.size > 2 && isalpha(file.data[0]) && isalpha(file.data[1]))
        return true;
    if (file.size > LOOK_AHEAD)
        file.size = LOOK_AHEAD;
    return (depth == 1 && shares_line(file)) || skip_past(&file, "\\u");
}

static bool open_json(void **state, const struct source *source, struct contents *contents,
                      struct error *error)
{
    struct json_file *file = *state = allocate(1, sizeof *file, error);
    if (!file || !json_tree_parse(source->bytes, &file->root, error))
        return false;
    if (!(source->hints->has_floors
              ? json_floors_find(file->root, &file->floors, &file->grids, error)
              : json_search(file->root, source->hints, &file->grids, error)))
        return false;
    file->hints = source->hints;
    contents->mazes = file->grids.count;
    return true;
}

/* A matrix is indexed by row first. Cells with their own x and y show the order instead. */
static void state_order(const struct json_maze *maze, struct stated_points *points)
{
    struct point unused;
    points->first = maze->cells.first;
    points->order_is_known = maze->cells.has_positions;
    points->rows_come_first =
        !maze->cells.has_positions || json_point(maze->cells.items[0], &unused) == FORM_ROW_COLUMN;
}

static bool read_rooms(struct json_maze *maze, struct room_walls *rooms, struct error *error)
{
    struct stated_points *points = &rooms->stated.points;
    state_order(maze, points);
    if (!json_keys_state(maze->grid, &rooms->stated, error) ||
        (maze->cells.items &&
         !json_cells_state(&rooms->stated, &maze->cells, &maze->unread, error)))
        return false;
    /* Ends that go by the file's own indexes are turned with the rooms. */
    for (enum end_role role = START; rooms->is_transposed && role <= GOAL; role++) {
        bool is_as_seen = points->forms[role] == FORM_X_Y && !maze->cells.has_positions;
        for (size_t i = 0; i < points->lists[role].count && !is_as_seen; i++) {
            struct point *at = &points->lists[role].items[i];
            *at = (struct point){at->y, at->x};
        }
    }
    return room_walls_read(rooms, maze->parser.hints, maze->maze, maze->parser.notes, error);
}

/* Each string is a row, or else the one string has them all. */
static bool fill_from_strings(struct json_maze *maze, struct error *error)
{
    const struct tree *value = maze->grid->value;
    struct lines *lines = &maze->parser.lines;
    const char *text = tree_string(value);
    if (text && !lines_split((struct bytes){(const uint8_t *)text, strlen(text)}, lines, error))
        return false;
    if (!text && !(lines->items = allocate(tree_count(value), sizeof *lines->items, error)))
        return false;
    for (size_t y = 0; y < tree_count(value); y++, lines->count++) {
        text = tree_string(tree_item(value, y));
        lines->items[y] = (struct line){.data = (const uint8_t *)text,
                                        .size = (int)strcspn(text, "\r\n"),
                                        .number = (int)y + 1};
    }
    if (!parser_read_rows(&maze->parser, error))
        return false;
    struct cell_source *source = &maze->parser.source;
    if (source->table.step == 2) {
        line_art_state_walls(&source->stated);
        source->stated.points.level = NOTE_WARNING; /* They may count characters, and not rooms. */
    } else if (source->table.height != maze->grid->size.y &&
               source->stated.points.lists[START].count > 0) {
        snprintf(source->stated.unread, NOTE_TEXT_SIZE,
                 "the file's points, since some of its rows are blank");
        stated_destroy(&source->stated);
    }
    return true;
}

/* Pairs follow the words for the size, rows and columns or width and height, if they fit so. */
static bool fill_from_obstacles(struct json_maze *maze, struct error *error)
{
    const struct json_grid *grid = maze->grid;
    struct cell_source *source = &maze->parser.source;
    struct stated *stated = &source->stated;
    stated->points.rows_come_first = json_grid_member(grid, "rows numrows nrows") != NULL;
    stated->points.order_is_known = stated->has_all_walls = true;
    for (size_t i = 0; i < tree_count(grid->value); i++) {
        struct point at;
        enum point_form form = json_point(tree_item(grid->value, i), &at);
        if (form == FORM_NONE)
            return fail(error, "item %zu of \"%.40s\" is not a point", i + 1, grid->key);
        if (!stated_add_point(stated, WALL_POINTS, form, at, error))
            return false;
    }
    stated_settle(stated, (struct point_evidence){.size = grid->size});
    const struct points *walls = &stated->points.lists[WALL_POINTS];
    if (walls->count < tree_count(grid->value))
        return fail(error, "the points of \"%.40s\" and the ends are not all on the %dx%d grid",
                    grid->key, grid->size.x, grid->size.y);
    if (!check_sparse_size((uint64_t)grid->size.x, (uint64_t)grid->size.y, walls->count, error) ||
        !cell_source_create(source, grid->size, maze->parser.hints->max_cells, error))
        return false;
    if (stated->points.level == NOTE_WARNING)
        notes_add(
            maze->parser.notes, NOTE_WARNING, "",
            "the points of \"%.40s\" fit only in the other order, or counted from 1; read them so",
            grid->key);
    memset(source->table.storage, '.', (size_t)grid->size.x * (size_t)grid->size.y);
    for (size_t i = 0; i < walls->count; i++)
        *table_cell(&source->table, walls->items[i].x, walls->items[i].y) = '#';
    stated_add_symbol(stated, "#", (struct stated_symbol){.cell = '#'});
    return cell_source_add_text(source, false, error);
}

/* A matrix under a key like "walls" or "walkable" has flags, and one under "costs" has costs. */
static void state_by_key(struct cell_source *source, const char *key)
{
    const struct cell_table *table = &source->table;
    enum meaning meaning = name_meaning(key);
    source->stated.has_costs |= name_is_about(key, TOPIC_COST) && !json_is_name(key, "terrain");
    size_t count = (size_t)table->width * (size_t)table->height, flags = 0;
    while (meaning > MEANS_SCENERY && flags < count && is_in("01", table->storage[flags]))
        flags++;
    if (flags == count)
        stated_add_symbol(&source->stated, meaning_blocks(meaning) ? "1" : "0",
                          (struct stated_symbol){.cell = '#'});
}

static bool fill_table(struct json_maze *maze, struct error *error)
{
    struct cell_source *source = &maze->parser.source;
    state_order(maze, &source->stated.points);
    if (!json_keys_state(maze->grid, &source->stated, error))
        return false;
    source->floors = maze->floors->count;
    if (source->floors > 0 && !json_floors_state(maze->floors, maze->grid, &source->stated, error))
        return false;
    if (maze->grid->layout == LAYOUT_STRINGS)
        return fill_from_strings(maze, error);
    if (maze->grid->layout == LAYOUT_OBSTACLES)
        return fill_from_obstacles(maze, error);
    if (!json_cells_fill(source, &maze->cells, maze->parser.hints->max_cells, &maze->unread, error))
        return false;
    state_by_key(source, maze->grid->key);
    return cell_source_add_text(source, true, error);
}

/* Leaves no flags unless the grid is of rooms. Numbers that the user gives a meaning are not. */
static bool find_rooms(struct json_maze *maze, struct room_walls *rooms, struct error *error)
{
    const struct json_grid *grid = maze->grid;
    const struct hints *hints = maze->parser.hints;
    if (grid->layout == LAYOUT_WALL_MATRICES)
        return json_rooms_of_matrices(grid->value, hints->max_cells, rooms, error);
    if (grid->layout == LAYOUT_STRINGS)
        return true;
    if (!check_map_size((uint64_t)grid->size.x, (uint64_t)grid->size.y, hints->max_cells, error))
        return false;
    if (grid->layout == LAYOUT_OBSTACLES)
        return true;
    if (!json_cells_gather(grid, &maze->cells, error))
        return false;
    if (hints->has_floors)
        return true;
    bool is_explained = options_name_cells(hints);
    if (is_explained && tree_kind(maze->cells.items[0]) == TREE_NUMBER)
        return true;
    return json_rooms_of_cells(&maze->cells, hints->max_cells, rooms, error);
}

static bool read_json(void *state, size_t index, struct reading *reading, struct error *error)
{
    const struct json_file *file = state;
    struct json_maze maze = {.grid = &file->grids.items[index],
                             .floors = &file->floors,
                             .parser = {.hints = file->hints, .notes = &reading->notes},
                             .maze = &reading->source};
    struct room_walls rooms = {0};
    bool ok = find_rooms(&maze, &rooms, error);
    if (ok && rooms.flags)
        ok = read_rooms(&maze, &rooms, error);
    else if (ok)
        ok = fill_table(&maze, error) && cell_source_read(&maze.parser.source, NULL, file->hints,
                                                          maze.maze, &reading->notes, error);
    if (json_has_diagonals(maze.grid))
        maze.maze->moves = 8;
    const char *unread = maze.unread ? maze.unread : json_unread_key(maze.grid, &file->grids);
    if (ok && unread) {
        char fault[NOTE_TEXT_SIZE];
        snprintf(fault, sizeof fault, "the file has \"%.40s\" that clew cannot read", unread);
        ok = stated_refuse(fault, file->hints, &reading->notes, error);
    }
    room_walls_destroy(&rooms);
    parser_destroy(&maze.parser);
    free(maze.cells.items);
    return ok;
}

static void close_json(void *state)
{
    struct json_file *file = state;
    if (!file)
        return;
    free(file->grids.items);
    json_tree_destroy(file->floors.rows);
    json_tree_destroy(file->root);
    free(file);
}

const struct reader JSON_READER = {
    .recognises = recognises_json, .open = open_json, .read = read_json, .close = close_json};
