#include "formats/json/json_grid.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "text/find/outer_lines.h"
#include "text/legend/vocabulary.h"

/* The many names that people give to one thing in JSON. A list of names is one string, in lower
 * case and with blanks between. Case, blanks, _ and - do not matter in the file, so "startx"
 * matches startX and start_x. */

enum { MAX_WHOLE = 1000000000 };

static const char *skip_joiners(const char *text)
{
    while (*text == '_' || *text == '-' || *text == ' ')
        text++;
    return text;
}

/* What follows the first of the names at the start of the text; or NULL. */
static const char *skip_name(const char *text, const char *name)
{
    for (text = skip_joiners(text); *name && *name != ' '; text = skip_joiners(text + 1))
        if (tolower((unsigned char)*text) != *name++)
            return NULL;
    return text;
}

static const char *next_name(const char *names)
{
    const char *blank = strchr(names, ' ');
    return blank ? blank + 1 : NULL;
}

bool json_is_name(const char *text, const char *names)
{
    for (; text && names; names = next_name(names)) {
        const char *rest = skip_name(text, names);
        if (rest && !*rest)
            return true;
    }
    return false;
}

bool json_is_compound(const char *text, const char *first, const char *second)
{
    for (; text && first; first = next_name(first))
        if (json_is_name(skip_name(text, first), second))
            return true;
    return false;
}

const struct tree *json_compound_member(const struct tree *object, const char *first,
                                        const char *second)
{
    struct tree_member member = {0};
    for (int i = 0; i < JSON_MAX_MEMBERS && tree_next_member(object, &member); i++)
        if (json_is_compound(member.key, first, second))
            return member.value;
    return NULL;
}

const struct tree *json_member(const struct tree *object, const char *names)
{
    return json_compound_member(object, "", names);
}

bool json_whole(const struct tree *value, int *number)
{
    double real = tree_number(value, NAN);
    const char *text = tree_string(value);
    if (text && *text) {
        char *end;
        real = strtod(text, &end);
        if (*end)
            return false;
    }
    if (real != floor(real) || fabs(real) > MAX_WHOLE)
        return false;
    *number = (int)real;
    return true;
}

bool json_is_set(const struct tree *value)
{
    const char *text = tree_string(value);
    if (text)
        return *text && !json_is_name(text, "0 false no none door") && name_as_cell(text) != '.';
    return tree_is_true(value) || tree_number(value, 0) != 0 || tree_kind(value) >= TREE_LIST;
}

static bool read_pair(const struct tree *value, struct point *at)
{
    const char *text = tree_string(value);
    if (!text)
        return tree_count(value) == 2 && json_whole(tree_item(value, 0), &at->x) &&
               json_whole(tree_item(value, 1), &at->y);
    int numbers[2] = {0};
    struct line line = {.data = (const uint8_t *)text, .size = (int)strnlen(text, INT16_MAX)};
    bool is_pair = !strpbrk(text, "-:") && line_bare_numbers(&line, numbers, 2) == 2;
    *at = (struct point){numbers[0], numbers[1]};
    return is_pair;
}

static bool read_members(const struct tree *object, const char *prefixes, const char *across,
                         const char *down, struct point *at)
{
    return json_whole(json_compound_member(object, prefixes, across), &at->x) &&
           json_whole(json_compound_member(object, prefixes, down), &at->y);
}

enum point_form json_prefixed_point(const struct tree *object, const char *prefixes,
                                    struct point *at)
{
    if (read_members(object, prefixes, "col column c j", "row r i", at))
        return FORM_ROW_COLUMN;
    return read_members(object, prefixes, "x", "y", at) ? FORM_X_Y : FORM_NONE;
}

static enum point_form plain_point(const struct tree *value, struct point *at)
{
    if (tree_kind(value) != TREE_OBJECT)
        return read_pair(value, at) ? FORM_PAIR : FORM_NONE;
    return json_prefixed_point(value, " pos position grid", at);
}

enum point_form json_point(const struct tree *value, struct point *at)
{
    enum point_form form = plain_point(value, at);
    if (form != FORM_NONE)
        return form;
    return plain_point(json_member(value, "position pos location coords coordinates cell at"), at);
}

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
