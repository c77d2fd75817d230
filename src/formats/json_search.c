#include "formats/json_search.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "formats/json_cells.h"
#include "formats/json_grid.h"
#include "formats/json_keys.h"
#include "formats/json_rooms.h"
#include "text/vocabulary.h"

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
    bool has_ends = (json_has_ends(grid) && has_few_symbols && first_length > 2) ||
                    (counts.of['#'] > 0 && counts.of['S'] == 1);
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

bool json_search(const struct tree *root, const struct hints *hints, struct json_grids *grids,
                 struct error *error)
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
