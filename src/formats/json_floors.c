#include "formats/json_floors.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "formats/json_keys.h"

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

bool json_floors_find(const struct tree *root, struct json_floors *floors, struct json_grids *grids,
                      struct error *error)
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

bool json_floors_state(const struct json_floors *floors, const struct json_grid *grid,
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
