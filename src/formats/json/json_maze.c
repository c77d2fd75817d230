/* The stages from JSON to a maze:
 *   json_search  the grids in the file
 *   json_grid    the cells of one of them
 *   json_keys    what the keys beside it say
 *   json_rooms   its walls, if the cells are rooms; or else
 *   json_cells   a table of cells, which is then read as that of a text is */
#include "formats/json/json_maze.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/utf8.h"
#include "formats/json/json_cells.h"
#include "formats/json/json_grid.h"
#include "formats/json/json_keys.h"
#include "formats/json/json_rooms.h"
#include "grid/input/hints.h"
#include "text/legend/vocabulary.h"
#include "text/split/text_parser.h"

/* Finds the grids in a JSON file, under any key and at any depth. */

#define GRID_NAMES                                                                                 \
    "maze mazes grid grids map maps board layout level levels cells tiles labyrinth rooms"

enum {
    MIN_UNNAMED_SIDE = 4, /* Smaller matrices are common in any data: rotations, points, colours. */
    /* The two commonest symbols fill at least so many percent of a maze, and less of prose. */
    MIN_NAMED_PERCENT = 50,
    MIN_UNNAMED_PERCENT = 70,
    BUCKETS = 256,
};

struct search {
    const struct hints *hints;
    struct json_grids *grids;
    bool has_named;
    struct error fault; /* Why something with the name of a grid is none; or empty. */
    struct error *error;
};

/* A grid with no key is the whole file, which says as much as a name. */
static bool is_named(const char *key)
{
    return !*key || json_is_name(key, GRID_NAMES) || name_meaning(key) >= MEANS_WALL ||
           json_is_compound(key, GRID_NAMES, "data matrix array layout grid map rows string") ||
           json_is_compound(key, "tile game occupancy collision", GRID_NAMES);
}

static bool is_result(const char *key)
{
    return name_is_about(key, TOPIC_RESULT) && !is_named(key);
}

static int count_of(const struct tree *list)
{
    return tree_count(list) < INT_MAX ? (int)tree_count(list) : INT_MAX;
}

static bool is_cell(const struct tree *cell)
{
    return json_cell_value(cell) || json_is_room(cell);
}

/* Like "S.#", and unlike a word or a colour. */
static bool is_row_of_cells(const char *text)
{
    return text && strlen(text) > 1 && strchr(text, '#') && strpbrk(text + 1, "#. ");
}

static bool measure_rows(struct search *search, struct json_grid *grid)
{
    const struct tree *first = tree_item(grid->value, 0), *cell = tree_item(first, 0);
    grid->layout = LAYOUT_ROWS;
    grid->size = (struct point){count_of(first), count_of(grid->value)};
    if (is_row_of_cells(tree_string(cell)))
        return false;
    if (grid->size.x < 2 || grid->size.y < 2 || (!is_cell(cell) && tree_kind(cell) != TREE_LIST))
        return false;
    for (int y = 1; y < grid->size.y; y++) {
        int length = count_of(tree_item(grid->value, (size_t)y));
        if (length == grid->size.x)
            continue;
        if (is_named(grid->key) && is_cell(cell) && !*search->fault.message)
            error_set(&search->fault, "row %d of \"%.40s\" has %d cells, and the first has %d",
                      y + 1, grid->key, length, grid->size.x);
        return false;
    }
    return true;
}

static bool measure_strings(struct json_grid *grid)
{
    grid->layout = LAYOUT_STRINGS;
    grid->size = (struct point){0, count_of(grid->value)};
    for (int y = 0; y < grid->size.y; y++)
        if (!tree_string(tree_item(grid->value, (size_t)y)))
            return false;
    for (const char *rest = tree_string(grid->value); rest && *rest; grid->size.y++) {
        rest += strspn(rest, "\r\n");
        rest += strcspn(rest, "\r\n");
        rest += strspn(rest, "\r\n");
    }
    return grid->size.y >= 2;
}

static bool measure_flat(struct search *search, struct json_grid *grid)
{
    int count = count_of(grid->value);
    if (count < 4 || !is_cell(tree_item(grid->value, 0)))
        return false;
    struct point size = json_grid_stated_size(grid);
    if (size.x == 0 && size.y == 0)
        return false;
    grid->layout = LAYOUT_FLAT;
    grid->size = (struct point){size.x ? size.x : count / size.y, size.y ? size.y : count / size.x};
    if ((int64_t)grid->size.x * grid->size.y == count)
        return grid->size.x >= 2 && grid->size.y >= 2;
    if (is_named(grid->key) && !*search->fault.message)
        error_set(&search->fault, "\"%.40s\" has %d cells, which do not fill %dx%d", grid->key,
                  count, grid->size.x, grid->size.y);
    return false;
}

static bool measure_obstacles(struct json_grid *grid)
{
    struct point at;
    const struct tree *first = tree_item(grid->value, 0);
    if (!meaning_blocks(name_meaning(grid->key)) || tree_kind(grid->value) != TREE_LIST)
        return false;
    /* With a size or a side of its own, it is more than one cell, or less. */
    if (first &&
        (json_point(first, &at) == FORM_NONE ||
         json_member(first, "w width x2 side dir direction orientation") || json_is_room(first)))
        return false;
    grid->layout = LAYOUT_OBSTACLES;
    grid->size = json_grid_stated_size(grid);
    bool may_be_rows = grid->size.x == 2 && grid->size.y == count_of(grid->value);
    if (grid->size.x <= 0 || grid->size.y <= 0 || may_be_rows)
        return false;
    return first || json_has_ends(grid);
}

/* Sets the layout and the size, if the value has the shape of a grid. */
static bool measure(struct search *search, struct json_grid *grid)
{
    const struct tree *first = tree_item(grid->value, 0);
    struct point at;
    if (json_has_wall_matrices(grid->value)) {
        grid->layout = LAYOUT_WALL_MATRICES;
        return true;
    }
    if (measure_obstacles(grid))
        return true;
    if (tree_kind(first) == TREE_LIST)
        return measure_rows(search, grid);
    if (tree_kind(first) == TREE_OBJECT && json_point(first, &at) != FORM_NONE) {
        grid->layout = LAYOUT_PLACED;
        grid->size = (struct point){count_of(grid->value), 1};
        return is_cell(first) && grid->size.x >= 4;
    }
    return measure_flat(search, grid) || measure_strings(grid);
}

/* How often each symbol occurs. Some share a bucket, as all the pieces of box drawing do. */
struct symbol_counts {
    size_t of[BUCKETS], all;
};

static bool two_symbols_fill(const struct symbol_counts *counts, size_t percent)
{
    size_t first = 0, second = 0;
    for (int i = 0; i < BUCKETS; i++) {
        if (counts->of[i] > second)
            second = counts->of[i] > first ? first : counts->of[i];
        if (counts->of[i] > first)
            first = counts->of[i];
    }
    return second > 0 && 100 * (first + second) >= percent * counts->all;
}

static bool strings_are_maze(const struct json_grid *grid)
{
    struct symbol_counts counts = {0};
    size_t rows = tree_count(grid->value), first_length = 0;
    bool is_even = true;
    for (size_t y = 0; y < rows || y == 0; y++) {
        for (const char *at = tree_string(rows ? tree_item(grid->value, y) : grid->value); *at;
             at++) {
            bool starts_character = ((uint8_t)*at & 0xc0) != 0x80;
            counts.of[(uint8_t)*at] += starts_character;
            counts.all += starts_character;
        }
        first_length = y == 0 ? counts.all : first_length;
        is_even &= counts.all == (y + 1) * first_length;
    }
    bool has_few_symbols = two_symbols_fill(&counts, MIN_NAMED_PERCENT);
    if (is_named(grid->key))
        return has_few_symbols || (is_even && json_has_ends(grid));
    bool has_marks = counts.of['#'] > 0 && counts.of['S'] == 1;
    bool has_ends = has_marks || (json_has_ends(grid) && has_few_symbols && first_length > 2);
    bool is_large = grid->size.y >= MIN_UNNAMED_SIDE - 1 && first_length >= MIN_UNNAMED_SIDE;
    return is_even && (has_ends || (is_large && two_symbols_fill(&counts, MIN_UNNAMED_PERCENT)));
}

static bool values_are_maze(const struct search *search, const struct json_grid *grid,
                            const struct json_cells *cells)
{
    if (json_is_room(cells->items[0]) || !json_cell_value(cells->items[0]))
        return json_is_room(cells->items[0]);
    bool has_ends =
        json_has_ends(grid) || (search->hints->from.count > 0 && search->hints->to.count > 0);
    if (is_named(grid->key) || (has_ends && cells->size.x > 2)) /* Rows of two are points. */
        return true;
    struct symbol_counts counts = {.all = json_cells_count(cells)};
    for (size_t i = 0; i < counts.all; i++) {
        const struct tree *value = json_cell_value(cells->items[i]);
        unsigned hash = (unsigned)fmod(fabs(tree_number(value, tree_is_true(value))), BUCKETS);
        for (const char *at = tree_string(value); at && *at; at++)
            hash = hash * 31 + (uint8_t)*at;
        counts.of[hash % BUCKETS]++;
    }
    return min_int(cells->size.x, cells->size.y) >= MIN_UNNAMED_SIDE &&
           two_symbols_fill(&counts, MIN_UNNAMED_PERCENT);
}

static bool judge(const struct search *search, const struct json_grid *grid, bool *is_maze)
{
    *is_maze = grid->layout != LAYOUT_STRINGS || strings_are_maze(grid);
    if (grid->layout >= LAYOUT_STRINGS)
        return true;
    struct json_cells cells;
    struct room_walls rooms = {0};
    if (!json_cells_gather(grid, &cells, search->error))
        return false;
    *is_maze = cells.items && values_are_maze(search, grid, &cells);
    bool ok = *is_maze || !cells.items ||
              json_rooms_of_cells(&cells, search->hints->max_cells, &rooms, search->error);
    *is_maze |= rooms.flags != NULL;
    free(rooms.flags);
    free(cells.items);
    return ok;
}

static bool add_grid(struct search *search, const struct json_grid *grid)
{
    struct json_grids *grids = search->grids;
    bool is_sure = is_named(grid->key) || grid->layout == LAYOUT_WALL_MATRICES;
    if (search->has_named && !is_sure)
        return true;
    if (is_sure && !search->has_named)
        grids->count = 0;
    search->has_named = is_sure;
    if (!reserve(&grids->items, &grids->capacity, grids->count + 1, sizeof *grid, search->error))
        return false;
    grids->items[grids->count++] = *grid;
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion): the parser limits the depth of the tree.
static bool visit(struct search *search, struct json_grid place)
{
    const struct tree *value = place.value;
    bool is_maze = false;
    if (tree_kind(value) < TREE_STRING)
        return true;
    if (tree_kind(value) == TREE_OBJECT) {
        memmove(place.scopes + 1, place.scopes, (MAX_SCOPES - 1) * sizeof(const struct tree *));
        place.scopes[0] = value;
    }
    if (measure(search, &place) && !judge(search, &place, &is_maze))
        return false;
    if (is_maze)
        return add_grid(search, &place);
    for (size_t i = 0; i < tree_count(value); i++) {
        place.value = tree_item(value, i);
        if (!visit(search, place))
            return false;
    }
    for (struct tree_member member = {0}; tree_next_member(value, &member);) {
        place.key = member.key;
        place.value = member.value;
        if (!is_result(member.key) && !visit(search, place))
            return false;
    }
    return true;
}

/* Lists them in the order of the file, and fails if there is none. If some have keys like "maze"
 * or "grid", the others are left out. The caller frees the items, also after a failure. */
static bool json_search(const struct tree *root, const struct hints *hints,
                        struct json_grids *grids, struct error *error)
{
    struct search search = {.hints = hints, .grids = grids, .error = error};
    *grids = (struct json_grids){0};
    if (!visit(&search, (struct json_grid){.value = root, .key = ""}))
        return false;
    /* Reading the others would give them the wrong numbers, or solve one that was not meant. */
    if (*search.fault.message)
        return fail(error, "%s", search.fault.message);
    return grids->count > 0 || fail(error, "this JSON holds no map; put its rows under a key like "
                                           "\"grid\", or see `man clew-maps`");
}

/* A JSON list of grids that are the floors of one map. */

/* Starts zeroed. The owner destroys the `rows`. */
struct json_floors {
    const struct tree *list;
    struct tree *rows; /* Of all the floors. */
    int count;
};

static size_t row_width(const struct tree *row)
{
    if (tree_string(row))
        return strlen(tree_string(row));
    return tree_kind(tree_item(row, 0)) == TREE_LIST ? 0 : tree_count(row);
}

// NOLINTNEXTLINE(misc-no-recursion): the parser limits the depth of the tree.
static bool find_list(struct json_grid *place)
{
    struct json_grid inner = *place;
    const struct tree *value = place->value;
    if (row_width(tree_item(tree_item(value, 0), 0)) > 0)
        return true;
    if (tree_kind(value) == TREE_OBJECT) {
        memmove(inner.scopes + 1, inner.scopes, (MAX_SCOPES - 1) * sizeof(const struct tree *));
        inner.scopes[0] = value;
    }
    for (struct tree_member member = {0}; tree_next_member(value, &member);) {
        *place = inner;
        place->key = member.key;
        place->value = member.value;
        if (find_list(place))
            return true;
    }
    return false;
}

/* Finds the first such list, and adds the grid of all its rows. */
static bool json_floors_find(const struct tree *root, struct json_floors *floors,
                             struct json_grids *grids, struct error *error)
{
    struct json_grid grid = {.value = root, .key = ""};
    if (!find_list(&grid))
        return fail(error, "this JSON holds no floors; write them as a list of grids");
    floors->list = grid.value;
    floors->count = (int)tree_count(grid.value);
    size_t height = tree_count(tree_item(grid.value, 0));
    const struct tree *first = tree_item(tree_item(grid.value, 0), 0);
    for (size_t z = 0; z < tree_count(grid.value); z++) {
        const struct tree *floor = tree_item(grid.value, z);
        bool fits = tree_count(floor) == height;
        for (size_t y = 0; y < height; y++)
            fits &= tree_kind(tree_item(floor, y)) == tree_kind(first) &&
                    tree_count(tree_item(floor, y)) == tree_count(first);
        if (!fits)
            return fail(error, "floors have one size, but floor %zu differs from the first row's",
                        z);
    }
    if (!tree_flatten(grid.value, &floors->rows, error) ||
        !(grids->items = allocate(1, sizeof grid, error)))
        return false;
    grid.value = floors->rows;
    grid.layout = tree_string(first) ? LAYOUT_STRINGS : LAYOUT_ROWS;
    grid.size = (struct point){(int)tree_count(first), (int)tree_count(floors->rows)};
    grids->items[grids->count++] = grid;
    return true;
}

/* Three numbers may be floor, row and column, as the array is indexed, or X, Y and Z. They are
 * read only if that makes no difference, or if just one order lies on the map. */
static bool read_point(const struct tree *value, int count, struct point size, struct point *at)
{
    int numbers[3], found = 0;
    struct rectangle floor = {0, 0, size.x, size.y};
    bool is_list = tree_count(value) == COUNT_OF(numbers);
    for (size_t i = 0; is_list && i < COUNT_OF(numbers); i++)
        is_list = json_whole(tree_item(value, i), &numbers[i]);
    if (!is_list) {
        if (json_prefixed_point(value, "", at) == FORM_NONE ||
            !json_whole(json_member(value, "z floor level layer"), &numbers[2]))
            return false;
        numbers[0] = at->x;
        numbers[1] = at->y;
    }
    for (int order = 0; order <= is_list; order++) {
        struct point own = {numbers[order ? 2 : 0], numbers[1]};
        int z = numbers[order ? 0 : 2];
        if (z < 0 || z >= count || !rectangle_holds(floor, own))
            continue;
        own.y += z * size.y;
        found += found == 0 || !point_equal(own, *at);
        *at = own;
    }
    return found == 1;
}

/* Replaces the stated ends by those that have a floor, as positions in that grid. */
static bool json_floors_state(const struct json_floors *floors, const struct json_grid *grid,
                              struct stated *stated, struct error *error)
{
    struct point size = {(int)row_width(tree_item(floors->rows, 0)), grid->size.y / floors->count},
                 at;
    bool had_points = stated->points.lists[START].count + stated->points.lists[GOAL].count > 0;
    if (!had_points && !*stated->unread)
        return true;
    stated_destroy(stated);
    for (enum end_role role = START; role <= GOAL; role++) {
        struct tree_member member = json_end_member(grid->scopes[0], role);
        if (!read_point(member.value, floors->count, size, &at))
            snprintf(stated->unread, sizeof stated->unread,
                     "the file's own points, since their floors are not clear");
        else if (!stated_add_point(stated, (int)role, FORM_ROW_COLUMN, at, error))
            return false;
    }
    stated->points.is_settled = true;
    return true;
}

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
