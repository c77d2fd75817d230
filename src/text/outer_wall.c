#include "text/outer_wall.h"

#include "grid/boxes.h"
#include "grid/crop.h"
#include "grid/sets.h"

enum { MIN_SIDE = 3 }; /* A wall, a room and a wall. */

static bool is_open_at(const struct outer_wall *wall, const struct grid *grid, int place)
{
    struct point cell = box_rim_cell(wall->box, place);
    return grid_open(grid, cell.x, cell.y);
}

static bool comes_before(const struct outer_wall *wall, struct gap_run a, struct gap_run b)
{
    struct point first = box_rim_cell(wall->box, a.first + a.count / 2);
    struct point second = box_rim_cell(wall->box, b.first + b.count / 2);
    return first.y != second.y ? first.y < second.y : first.x < second.x;
}

static void add_gap(struct outer_wall *wall, struct gap_run gap)
{
    if (wall->gap_count == MAX_GAPS)
        return;
    int at = wall->gap_count++;
    for (; at > 0 && comes_before(wall, gap, wall->gaps[at - 1]); at--)
        wall->gaps[at] = wall->gaps[at - 1];
    wall->gaps[at] = gap;
}

/* Returns how many of the border's cells are wall. */
static int find_gaps(struct outer_wall *wall, const struct grid *grid, struct rectangle box)
{
    *wall = (struct outer_wall){.box = box};
    int length = box_rim_length(box), first = 0, walls = 0;
    if (box_short_side(box) < MIN_SIDE)
        return 0;
    while (first < length && is_open_at(wall, grid, first))
        first++;
    for (int place = first, run = 0; first < length && place <= first + length; place++) {
        bool open = is_open_at(wall, grid, place);
        if (!open && run > 0)
            add_gap(wall, (struct gap_run){place - run, run});
        walls += !open && place > first;
        run = open ? run + 1 : 0;
    }
    wall->is_wall = 2 * walls > length;
    return walls;
}

/* Whether all beyond the box is blank, or marks. */
static bool is_margin(const struct legend *legend, struct rectangle box)
{
    const struct cell_table *table = legend->table;
    for (struct point at = {0, 0}; at.y < table->height; at.y++) {
        for (at.x = 0; at.x < table->rows[at.y].count; at.x++) {
            uint8_t symbol = table_at(table, at.x, at.y);
            if (!rectangle_holds(box, at) && symbol != ' ' && !legend_is_rare(legend, symbol))
                return false;
        }
    }
    return true;
}

/* Closes all outside the box, and then opens the straight way from each mark there to the wall. */
static void close_margin(const struct cell_table *table, struct rectangle box, struct grid *grid)
{
    for (struct point at = {0, 0}; at.y < table->height; at.y++)
        for (at.x = 0; at.x < table->width; at.x++)
            if (!rectangle_holds(box, at))
                grid_fill(grid, box_around(at, 0), false);
    for (struct point at = {0, 0}; at.y < table->height; at.y++) {
        for (at.x = 0; at.x < table->width; at.x++) {
            if (rectangle_holds(box, at) || table_at(table, at.x, at.y) <= ' ')
                continue;
            struct point edge = {clamp_int(at.x, box.x - 1, box_right(box)),
                                 clamp_int(at.y, box.y - 1, box_bottom(box))};
            grid_fill(grid, box_union(box_around(at, 0), box_around(edge, 0)), true);
        }
    }
}

void outer_wall_find(struct outer_wall *wall, const struct legend *legend, struct grid *grid,
                     struct rectangle cells)
{
    if (box_area(cells) < box_area(grid_area(grid))) {
        crop_close_beyond(grid, cells);
        find_gaps(wall, grid, cells);
        return;
    }
    struct rectangle box = set_bounds(grid, false);
    bool has_room_outside = box_area(box) > 0 && box_area(box) < box_area(grid_area(grid));
    if (has_room_outside && legend->hints->treatment != AS_MAP) {
        bool is_mostly_wall = 3 * find_gaps(wall, grid, box) > 2 * box_rim_length(box);
        if (is_mostly_wall && is_margin(legend, box)) {
            close_margin(legend->table, box, grid);
            return;
        }
    }
    find_gaps(wall, grid, grid_area(grid));
}
