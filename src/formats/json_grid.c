#include "formats/json_grid.h"

#include <limits.h>

#include "base/memory.h"
#include "formats/json_names.h"

const struct tree *json_grid_context(const struct json_grid *grid, int index)
{
    static const char *const DETAILS[] = {"meta metadata info config settings properties header",
                                          "points positions endpoints markers"};
    const struct tree *scope = grid->scopes[index / 3];
    return index % 3 == 0 ? scope : json_member(scope, DETAILS[index % 3 - 1]);
}

const struct tree *json_grid_member(const struct json_grid *grid, const char *names)
{
    const struct tree *value = NULL;
    for (int i = 0; !value && i < JSON_CONTEXTS; i++)
        value = json_member(json_grid_context(grid, i), names);
    return value;
}

struct point json_grid_stated_size(const struct json_grid *grid)
{
    static const char *const NAMES[] = {
        "width w cols columns numcols ncols numcolumns gridwidth mapwidth mazewidth",
        "height h rows numrows nrows gridheight mapheight mazeheight"};
    const struct tree *size = json_grid_member(grid, "size dimensions gridsize shape");
    struct point pair = {0};
    int sides[2] = {0}, square = 0;
    /* A pair gives the size only if its order does not matter. */
    enum point_form form = json_point(size, &pair);
    bool is_certain = form != FORM_NONE && (form != FORM_PAIR || pair.x == pair.y);
    json_whole(size, &square);
    for (int i = 0; i < 2; i++) {
        if (json_whole(json_member(size, NAMES[i]), &sides[i]) ||
            json_whole(json_grid_member(grid, NAMES[i]), &sides[i]))
            continue;
        sides[i] = square;
        if (is_certain)
            sides[i] = i == 0 ? pair.x : pair.y;
    }
    return (struct point){max_int(sides[0], 0), max_int(sides[1], 0)};
}

/* In the order of the file. */
static const struct tree *cell_at(const struct json_grid *grid, size_t index)
{
    size_t width = (size_t)grid->size.x;
    if (grid->layout != LAYOUT_ROWS)
        return tree_item(grid->value, index);
    return tree_item(tree_item(grid->value, index / width), index % width);
}

static bool position_of(const struct tree *cell, struct point *at)
{
    return tree_kind(cell) == TREE_OBJECT && json_point(cell, at) != FORM_NONE;
}

/* Whether the cells' own positions fill a rectangle. If so, puts each in its place. */
static bool place_cells(const struct json_grid *grid, size_t count, struct json_cells *cells)
{
    struct point low = {INT_MAX, INT_MAX}, high = {INT_MIN, INT_MIN}, at;
    for (size_t i = 0; i < count; i++) {
        if (!position_of(cell_at(grid, i), &at))
            return false;
        low = (struct point){min_int(low.x, at.x), min_int(low.y, at.y)};
        high = (struct point){max_int(high.x, at.x), max_int(high.y, at.y)};
    }
    cells->size = (struct point){high.x - low.x + 1, high.y - low.y + 1};
    if ((uint64_t)cells->size.x * (uint64_t)cells->size.y != count)
        return false;
    for (size_t i = 0; i < count; i++) {
        position_of(cell_at(grid, i), &at);
        size_t index = (size_t)(at.y - low.y) * (size_t)cells->size.x + (size_t)(at.x - low.x);
        if (cells->items[index])
            return false;
        cells->items[index] = cell_at(grid, i);
    }
    cells->first = low;
    return true;
}

bool json_cells_gather(const struct json_grid *grid, struct json_cells *cells, struct error *error)
{
    *cells = (struct json_cells){.size = grid->size};
    size_t count = json_cells_count(cells);
    if (!(cells->items = allocate(count, sizeof(const struct tree *), error)))
        return false;
    cells->has_positions = place_cells(grid, count, cells);
    if (cells->has_positions)
        return true;
    cells->size = grid->size;
    if (grid->layout == LAYOUT_PLACED) {
        free(cells->items);
        cells->items = NULL;
    }
    for (size_t i = 0; cells->items && i < count; i++)
        cells->items[i] = cell_at(grid, i);
    return true;
}
