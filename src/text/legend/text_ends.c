#include "text/legend/text_ends.h"

#include <stdio.h>
#include <string.h>

#include "grid/input/crop.h"
#include "grid/input/hints.h"
#include "grid/sets/boxes.h"
#include "grid/sets/sets.h"

/* The outer wall of a text maze, and the gaps in it. */

enum { MAX_GAPS = 16 };

struct gap_run {
    int first, count; /* Places along the border, as for box_rim_cell(). */
};

struct outer_wall {
    struct rectangle box;
    bool is_wall;                  /* For the most part. */
    struct gap_run gaps[MAX_GAPS]; /* In reading order. */
    int gap_count;                 /* MAX_GAPS stands for that many or more. */
};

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

static void insert_gap(struct outer_wall *wall, struct gap_run gap)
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
            insert_gap(wall, (struct gap_run){place - run, run});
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

/* Looks within `cells`, and closes all beyond them. If the walls have a blank margin round them,
 * closes that too, but for the way in from each mark. */
static void outer_wall_find(struct outer_wall *wall, const struct legend *legend, struct grid *grid,
                            struct rectangle cells)
{
    if (legend->floor_height > 0) { /* The rim of the table is no floor's outer wall. */
        *wall = (struct outer_wall){.box = cells};
        return;
    }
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

struct end_finder {
    struct end_search search;
    const struct legend *legend;
    struct maze *maze;
    struct source_text *text;
    struct rectangle cells; /* Those that --crop leaves. */
    struct outer_wall wall;
};

static bool is_missing(const struct end_finder *finder, enum end_role role)
{
    return end_is_missing(&finder->search, role);
}

/* In the maze's own units, which for line art are rooms. */
static struct point position_of(const struct maze *maze, struct point cell)
{
    int step = maze->grid.step;
    return (struct point){min_int(cell.x / step, maze->width - 1),
                          min_int(cell.y / step, maze->height - 1)};
}

static bool add_cell(struct end_finder *finder, enum end_role role, struct point cell,
                     struct error *error)
{
    struct end end = {.at = position_of(finder->maze, cell)};
    return ends_add(finder->search.ends[role], end, error);
}

static void set_role(struct end_finder *finder, int symbol, enum end_role role)
{
    finder->text->roles[symbol] = role == START ? ROLE_START : ROLE_GOAL;
}

/* Adds each cell that has the symbol. The first has the role `first`, and the others `rest`. */
static bool add_marked(struct end_finder *finder, int symbol, enum end_role first,
                       enum end_role rest, struct error *error)
{
    const struct cell_table *table = finder->legend->table;
    enum end_role role = first;
    set_role(finder, symbol, first);
    for (int y = 0; y < table->height; y++) {
        const uint8_t *row = table->rows[y].symbols, *end = row + table->rows[y].count;
        for (const uint8_t *at = row; (at = memchr(at, symbol, (size_t)(end - at))); at++) {
            struct point cell = {(int)(at - row), y};
            if (!rectangle_holds(finder->cells, cell))
                continue;
            if (!add_cell(finder, role, cell, error))
                return false;
            role = rest;
        }
    }
    return true;
}

static bool add_place(struct end_finder *finder, enum end_role role, const struct place *place,
                      struct error *error)
{
    if (place->kind == PLACE_POINT) {
        struct point size = {finder->maze->width, finder->maze->height};
        struct end end = {.at = point_resolved(place->point, place->percents, size), .given = true};
        return ends_add(finder->search.ends[role], end, error);
    }
    if (place->kind == PLACE_SPOT) {
        const struct grid *grid = &finder->maze->grid;
        struct point node;
        if (!grid_nearest_open(grid, spot_within(place->point, finder->cells), &node))
            return fail(error, "the map has no floor; name its walls with --walls");
        return add_cell(finder, role, node, error);
    }
    int symbol = legend_find(finder->legend, place->text, strlen(place->text));
    size_t known = finder->search.ends[role]->count;
    if (symbol >= 0 && !add_marked(finder, symbol, role, role, error))
        return false;
    if (finder->search.ends[role]->count == known)
        return fail(error, "%s names '%.40s', and the map has none; give a character of it, or X,Y",
                    END_OPTIONS[role], place->text);
    return true;
}

static bool use_given(void *context, struct error *error)
{
    struct end_finder *finder = context;
    for (enum end_role role = START; role <= GOAL; role++) {
        const struct places *places = end_places(finder->search.hints, role);
        for (size_t i = 0; i < places->count; i++)
            if (!add_place(finder, role, &places->items[i], error))
                return false;
    }
    return true;
}

static bool use_mark(struct end_finder *finder, enum end_role role, struct error *error)
{
    struct end_symbol mark = finder->legend->marks[role];
    if (!mark.symbol)
        return true;
    set_role(finder, mark.symbol, role);
    if (!is_missing(finder, role))
        return true;
    if (!add_marked(finder, mark.symbol, role, role, error))
        return false;
    if (mark.is_guess && !is_missing(finder, role)) {
        char what[SYMBOL_NAME_SIZE + 2];
        snprintf(what, sizeof what, "'%s'", legend_name(finder->legend, mark.symbol));
        end_search_note(&finder->search, role, NOTE_WARNING, what);
    }
    return true;
}

static bool use_marks(void *context, struct error *error)
{
    struct end_finder *finder = context;
    const struct end_symbol *marks = finder->legend->marks;
    bool share_a_symbol = marks[START].symbol && marks[START].symbol == marks[GOAL].symbol;
    if (!share_a_symbol || !is_missing(finder, START))
        return use_mark(finder, START, error) && use_mark(finder, GOAL, error);
    if (!add_marked(finder, marks[START].symbol, START, GOAL, error))
        return false;
    if (!is_missing(finder, START))
        end_search_note(&finder->search, START, NOTE_WARNING, "the first of two equal marks");
    return true;
}

/* Uses the file's points if they are at least that sure. */
static bool use_stated(struct end_finder *finder, enum point_source least, struct error *error)
{
    const struct stated_points *stated = &finder->legend->stated->points;
    for (enum end_role role = START; role <= GOAL && stated->source >= least; role++) {
        const struct points *points = &stated->lists[role];
        if (!is_missing(finder, role) || points->count == 0)
            continue;

        for (size_t i = 0; i < points->count; i++)
            if (!ends_add(finder->search.ends[role], (struct end){.at = points->items[i]}, error))
                return false;
        end_search_note(&finder->search, role, stated->level,
                        stated->what ? stated->what : "the file's own point");
    }
    return true;
}

/* Whether the marks are only a guess, so that the file's own points are surer. */
static bool marks_are_guessed(const struct legend *legend)
{
    return legend->marks[START].is_guess || legend->marks[GOAL].is_guess;
}

static bool use_marks_or_stated(void *context, struct error *error)
{
    struct end_finder *finder = context;
    enum point_source before_marks =
        marks_are_guessed(finder->legend) ? POINTS_AFTER_SIZE : POINTS_NAMED;
    return use_stated(finder, before_marks, error) && use_marks(finder, error) &&
           use_stated(finder, POINTS_AFTER_SIZE, error);
}

static struct point gap_cell(const struct end_finder *finder, int gap, int index)
{
    return box_rim_cell(finder->wall.box, finder->wall.gaps[gap].first + index);
}

static bool add_gap(struct end_finder *finder, enum end_role role, int gap, struct error *error)
{
    int width = finder->wall.gaps[gap].count;
    for (int i = 0; i < width; i++)
        if (!add_cell(finder, role, gap_cell(finder, gap, i), error))
            return false;
    if (role == START && width > 1)
        finder->maze->one_start = true;
    return true;
}

/* In the maze's own units. */
static double distance_to_gap(const struct end_finder *finder, int gap, struct point at)
{
    double least = INFINITY;
    for (int i = 0; i < finder->wall.gaps[gap].count; i++)
        least =
            fmin(least, point_distance(at, position_of(finder->maze, gap_cell(finder, gap, i))));
    return least;
}

/* Whether one of the ends already stands in a gap, or just within or outside it. */
static bool is_taken(const struct end_finder *finder, int gap, const struct ends *ends)
{
    struct rectangle box = finder->wall.box;
    int step = finder->maze->grid.step;
    struct point first = position_of(finder->maze, (struct point){box.x, box.y});
    struct point last = {(box_right(box) - 1) / step, (box_bottom(box) - 1) / step};
    int reach = step == 1; /* In line art, a gap has the position of the room within it. */
    for (size_t i = 0; i < ends->count; i++) {
        struct point at = ends->items[i].at;
        at = (struct point){clamp_int(at.x, first.x, last.x), clamp_int(at.y, first.y, last.y)};
        if (distance_to_gap(finder, gap, at) <= reach)
            return true;
    }
    return false;
}

/* Of two gaps, the one nearer to a label like START; or else the first. */
static int start_gap(const struct end_finder *finder)
{
    const struct symbol_grid *symbols = finder->legend->symbols;
    if (!symbols->has_start_label)
        return 0;
    double distances[2];
    for (int gap = 0; gap < 2; gap++) {
        struct text_span span =
            source_text_cell(finder->text, &finder->maze->grid, gap_cell(finder, gap, 0));
        distances[gap] =
            point_distance(symbols->start_label, (struct point){span.column, span.line});
    }
    return distances[1] < distances[0];
}

static bool use_gap(struct end_finder *finder, enum end_role role, int gap, enum note_level level,
                    struct error *error)
{
    if (!add_gap(finder, role, gap, error))
        return false;
    end_search_note(&finder->search, role, level, "a gap in the border");
    return true;
}

/* With a start, every other gap is a goal. With a goal, at most two gaps may be left as the start.
 */
static bool use_free_gaps(struct end_finder *finder, enum end_role role, struct error *error)
{
    int gaps[MAX_GAPS], count = 0;
    for (int gap = 0; gap < finder->wall.gap_count; gap++)
        if (!is_taken(finder, gap, finder->search.ends[!role]))
            gaps[count++] = gap;
    if (count == 0)
        return true;
    if (count == 1)
        return use_gap(finder, role, gaps[0], NOTE_VERBOSE, error);
    bool is_tour = finder->search.hints->needs_start && !finder->search.hints->needs_goal;
    if (role == GOAL &&
        is_tour) /* It may end anywhere, and the gaps may be the tunnel of a Pac-Man. */
        return true;
    if (role == START)
        return count > 2 || use_gap(finder, START, gaps[0], NOTE_WARNING, error);
    for (int i = 0; i < count; i++)
        if (!add_gap(finder, GOAL, gaps[i], error))
            return false;
    notes_add(finder->search.notes, NOTE_WARNING, "",
              "took the nearest of %d gaps in the border for the goal; --to X,Y sets one", count);
    return true;
}

static bool gap_holds(const struct end_finder *finder, int gap, struct point cell)
{
    for (int i = 0; i < finder->wall.gaps[gap].count; i++)
        if (point_equal(gap_cell(finder, gap, i), cell))
            return true;
    return false;
}

/* A map with no border, whose route runs from corner to corner, seems to have a gap at each. */
static bool use_corner_gaps(struct end_finder *finder, struct error *error)
{
    struct rectangle box = finder->wall.box;
    struct point corners[2] = {{box.x, box.y}, {box_right(box) - 1, box_bottom(box) - 1}};
    if (!gap_holds(finder, 0, corners[START]) || !gap_holds(finder, 1, corners[GOAL]))
        return true;
    for (enum end_role role = START; role <= GOAL; role++) {
        if (!add_cell(finder, role, corners[role], error))
            return false;
        end_search_note(&finder->search, role, NOTE_VERBOSE, "the open corner");
    }
    return true;
}

static bool use_gaps(void *context, struct error *error)
{
    struct end_finder *finder = context;
    const struct stated *stated = finder->legend->stated;
    if (!finder->wall.is_wall || finder->wall.gap_count == MAX_GAPS)
        return true;
    if (*stated->unread && stated->points.source == POINTS_NAMED)
        return true;
    if (*stated->unread)
        notes_add(finder->search.notes, NOTE_WARNING, "", "ignored %s", stated->unread);
    if (!is_missing(finder, START))
        return use_free_gaps(finder, GOAL, error);
    if (!is_missing(finder, GOAL))
        return use_free_gaps(finder, START, error);
    if (finder->wall.gap_count != 2)
        return true;
    int first = start_gap(finder);
    if (first == 0 && !use_corner_gaps(finder, error))
        return false;
    if (!is_missing(finder, START))
        return true;
    return use_gap(finder, START, first, NOTE_VERBOSE, error) &&
           use_gap(finder, GOAL, !first, NOTE_VERBOSE, error);
}

static bool has_any_mark(const struct end_finder *finder)
{
    for (int symbol = 0; symbol < SYMBOLS; symbol++)
        if (finder->text->roles[symbol] == ROLE_START || finder->text->roles[symbol] == ROLE_GOAL)
            return true;
    return false;
}

/* Corner to corner, or in a maze with no doors from just within one to just within the other. */
static bool use_corners(void *context, struct error *error)
{
    struct end_finder *finder = context;
    if (!use_stated(finder, POINTS_BARE, error))
        return false;
    if (has_any_mark(finder) || *finder->legend->stated->unread)
        return true;
    bool is_closed = finder->wall.is_wall && finder->wall.gap_count == 0;
    struct rectangle box = box_grown(finder->wall.box, is_closed ? -1 : 0);
    struct point corners[2] = {{box.x, box.y}, {box_right(box) - 1, box_bottom(box) - 1}};
    for (enum end_role role = START; role <= GOAL; role++)
        if (is_missing(finder, role) &&
            !grid_open(&finder->maze->grid, corners[role].x, corners[role].y))
            return true;
    for (enum end_role role = START; role <= GOAL; role++) {
        if (!end_is_needed(finder->search.hints, role) || !is_missing(finder, role))
            continue;
        if (!add_cell(finder, role, corners[role], error))
            return false;
        end_search_note(&finder->search, role, NOTE_WARNING, "the corner");
    }
    return true;
}

static bool check_ends(const struct end_finder *finder, struct error *error)
{
    char gaps[MESSAGE_SIZE / 2] = "";
    int count = finder->wall.is_wall ? finder->wall.gap_count : 0;
    for (int gap = 0, used = 0; gap < count && used < (int)sizeof gaps; gap++) {
        struct point at = position_of(finder->maze, gap_cell(finder, gap, 0));
        used += snprintf(gaps + used, sizeof gaps - (size_t)used, "%s %d,%d",
                         gap == 0 ? "the border is open at" : "", at.x, at.y);
    }
    const struct stated *stated = finder->legend->stated;
    if (*stated->unread)
        snprintf(gaps, sizeof gaps, "cannot use %s", stated->unread);
    const char *advice = stated->has_no_ends ? "" : "or mark the start S and the goal E";
    return end_search_check(&finder->search, gaps, advice, error);
}

bool text_ends_find(const struct legend *legend, struct maze *maze, struct error *error)
{
    static const struct end_sources MAZE_SOURCES = {use_given, use_marks_or_stated, use_gaps,
                                                    use_corners};
    static const struct end_sources GIVEN_SOURCES = {.given = use_given};
    struct end_finder finder = {.search = {legend->hints,
                                           {&maze->starts, &maze->goals},
                                           legend->notes,
                                           legend->floor_height},
                                .legend = legend,
                                .maze = maze,
                                .text = legend->symbols->text};
    struct rectangle area;
    if (!crop_find(legend->hints, (struct point){maze->width, maze->height}, &area, error))
        return false;
    finder.cells = crop_cells(maze, area);
    outer_wall_find(&finder.wall, legend, &maze->grid, finder.cells);
    const struct end_sources *sources =
        legend->stated->has_no_ends ? &GIVEN_SOURCES : &MAZE_SOURCES;
    return end_search_run(&finder.search, sources, &finder, error) && check_ends(&finder, error);
}
