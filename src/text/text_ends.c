#include "text/text_ends.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "grid/boxes.h"
#include "text/outer_wall.h"

enum side { START, GOAL };

/* In order of likelihood. The first of each is a mark however many there are. */
static const char *const MARKS[2][16] = {
    {"S", "s", "A", "a", "P", "p", "^", "@", "M", "R", "☺", "☻"},
    {"E", "e", "G", "g", "F", "f", "B", "b", "Z", "X", "x", "T", "D", "$", "⚑"},
};
static const char *const SIDE_NAMES[2] = {"start", "goal"}, *const OPTION_NAMES[2] = {"--from",
                                                                                      "--to"};

struct finder {
    const struct legend *legend;
    struct maze *maze;
    struct source_text *text;
    struct ends *ends[2];
    struct outer_wall border;
    struct error *error;
};

static struct point position_of(const struct maze *maze, struct point cell)
{
    int halve = maze->grid.step - 1;
    return (struct point){min_int(cell.x >> halve, maze->width - 1),
                          min_int(cell.y >> halve, maze->height - 1)};
}

static bool add_cell(struct finder *finder, enum side side, struct point cell)
{
    return ends_add(finder->ends[side], (struct end){.at = position_of(finder->maze, cell)},
                    finder->error);
}

/* Adds each cell that has the symbol: for the one side, or with `alternate` for each in turn. */
static bool add_marked(struct finder *finder, enum side side, int symbol, bool alternate)
{
    const struct cell_table *table = finder->legend->table;
    for (int y = 0; y < table->height; y++) {
        const uint8_t *first = table->rows[y].symbols, *end = first + table->rows[y].count;
        for (const uint8_t *at = first; (at = memchr(at, symbol, (size_t)(end - at))); at++) {
            if (!add_cell(finder, side, (struct point){(int)(at - first), y}))
                return false;
            side = alternate ? !side : side;
        }
    }
    finder->text->roles[symbol] = side == START ? ROLE_START : ROLE_GOAL;
    return true;
}

static bool add_place(struct finder *finder, enum side side, const struct place *place)
{
    const struct grid *grid = &finder->maze->grid;
    struct point node;
    if (place->kind == PLACE_POINT)
        return ends_add(finder->ends[side], (struct end){.at = place->point, .given = true},
                        finder->error);
    if (place->kind == PLACE_SPOT)
        return grid_nearest_open(grid, spot_within(place->point, grid_area(grid)), &node)
                   ? add_cell(finder, side, node)
                   : fail(finder->error, "the map has no floor; --walls says what the walls are");
    int symbol = legend_find(finder->legend, place->text, strlen(place->text));
    if (symbol < 0)
        return fail(finder->error,
                    "%s names '%.40s', and the map has none; give a character of it, or X,Y",
                    OPTION_NAMES[side], place->text);
    return add_marked(finder, side, symbol, false);
}

static bool is_free(const struct finder *finder, int symbol)
{
    const struct legend *legend = finder->legend;
    return symbol > ' ' && legend->counts[symbol] > 0 && !legend->is_wall[symbol] &&
           finder->text->roles[symbol] == ROLE_FLOOR;
}

static int usual_mark(const struct finder *finder, enum side side)
{
    const struct legend *legend = finder->legend;
    bool is_pacman = legend->is_wall['%'] && legend->counts['P'] > 0 && legend->counts[' '] > 0;
    if (side == GOAL && is_pacman && is_free(finder, '.'))
        return '.';
    for (size_t i = 0; i < COUNT_OF(MARKS[side]) && MARKS[side][i]; i++) {
        int symbol = legend_find(legend, MARKS[side][i], strlen(MARKS[side][i]));
        if (is_free(finder, symbol) &&
            (i == 0 || (!legend->is_known[symbol] && legend_is_rare(legend, symbol))))
            return symbol;
    }
    return -1;
}

static bool lacks(const struct finder *finder, enum side side)
{
    return finder->ends[side]->count == 0;
}

static void tell(const struct finder *finder, enum side side, enum note_level level,
                 const char *what)
{
    char option[NOTE_OPTION_SIZE];
    struct point at = finder->ends[side]->items->at;
    snprintf(option, sizeof option, "%s %d,%d", OPTION_NAMES[side], at.x, at.y);
    /* One point would not repeat a wide gap. */
    if (finder->ends[side]->count > 1)
        *option = '\0';
    if (level == NOTE_VERBOSE)
        notes_add(finder->legend->notes, NOTE_VERBOSE, option, "took %s for the %s", what,
                  SIDE_NAMES[side]);
    else
        notes_add(finder->legend->notes, NOTE_WARNING, option,
                  "took %s at %d,%d for the %s; %s X,Y names another", what, at.x, at.y,
                  SIDE_NAMES[side], OPTION_NAMES[side]);
}

static bool add_odd_one(struct finder *finder, enum side side, int symbol)
{
    char what[SYMBOL_NAME_SIZE + 2];
    snprintf(what, sizeof what, "'%s'", legend_name(finder->legend, symbol));
    if (!add_marked(finder, side, symbol, false))
        return false;
    tell(finder, side, NOTE_WARNING, what);
    return true;
}

/* Marks of no usual kind: the symbols that occur once, lowest first, or the one that occurs twice.
 */
static bool use_odd_marks(struct finder *finder, const int usual[2])
{
    const struct legend *legend = finder->legend;
    int once[2] = {0}, once_count = 0, twice = 0, twice_count = 0;
    for (int symbol = SYMBOLS - 1; symbol > ' '; symbol--) {
        if (!is_free(finder, symbol) || legend->is_known[symbol] || strchr(".0", symbol))
            continue;
        if (legend->counts[symbol] == 1) {
            once[1] = once[0];
            once[0] = symbol;
            once_count++;
        }
        twice = legend->counts[symbol] == 2 ? symbol : twice;
        twice_count += legend->counts[symbol] == 2;
    }
    int wanted = (usual[START] < 0) + (usual[GOAL] < 0);
    if (wanted == 2 && once_count == 0 && twice_count == 1 && lacks(finder, START) &&
        lacks(finder, GOAL)) {
        if (!add_marked(finder, START, twice, true))
            return false;
        tell(finder, START, NOTE_WARNING, "the first of two like marks");
    }
    for (int side = START, next = 0; once_count == wanted && side <= GOAL; side++) {
        int symbol = usual[side] < 0 ? once[next++] : -1;
        if (symbol >= 0 && lacks(finder, (enum side)side) &&
            !add_odd_one(finder, (enum side)side, symbol))
            return false;
    }
    return true;
}

static bool use_marks(struct finder *finder)
{
    int usual[2];
    for (enum side side = START; side <= GOAL; side++) {
        usual[side] = usual_mark(finder, side);
        if (usual[side] >= 0 && lacks(finder, side) &&
            !add_marked(finder, side, usual[side], false))
            return false;
        if (usual[side] >= 0)
            finder->text->roles[usual[side]] = side == START ? ROLE_START : ROLE_GOAL;
    }
    return use_odd_marks(finder, usual);
}

static bool add_gap(struct finder *finder, enum side side, int number)
{
    struct gap_run gap = finder->border.gaps[number];
    for (int i = 0; i < gap.count; i++)
        if (!add_cell(finder, side, box_rim_cell(finder->border.box, gap.first + i)))
            return false;
    finder->maze->one_start |= side == START && gap.count > 1;
    return true;
}

/* How near a gap comes to a place, in the maze's own units. */
static double distance_to_gap(const struct finder *finder, int number, struct point at)
{
    struct gap_run gap = finder->border.gaps[number];
    double least = INFINITY;
    for (int i = 0; i < gap.count; i++)
        least = fmin(least,
                     point_distance(at, position_of(finder->maze, box_rim_cell(finder->border.box,
                                                                               gap.first + i))));
    return least;
}

/* Whether one of the ends already stands in a gap, or just within or outside it. */
static bool is_taken(const struct finder *finder, int number, const struct ends *ends)
{
    for (size_t i = 0; i < ends->count; i++) {
        struct point at = ends->items[i].at,
                     inside = position_of(finder->maze, box_rim_cell(finder->border.box, 0));
        int step = finder->maze->grid.step;
        struct rectangle box = finder->border.box;
        at = (struct point){clamp_int(at.x, inside.x, (box_right(box) - 1) / step),
                            clamp_int(at.y, inside.y, (box_bottom(box) - 1) / step)};
        if (distance_to_gap(finder, number, at) <= 2 - step)
            return true;
    }
    return false;
}

static int labelled_gap(const struct finder *finder)
{
    const struct symbol_grid *symbols = finder->legend->symbols;
    double distances[2];
    for (int number = 0; number < 2; number++) {
        struct text_span span =
            source_text_cell(finder->text, &finder->maze->grid,
                             box_rim_cell(finder->border.box, finder->border.gaps[number].first));
        distances[number] =
            point_distance(symbols->start_label, (struct point){span.column, span.line});
    }
    return symbols->has_start_label && distances[1] < distances[0];
}

static bool use_two_gaps(struct finder *finder)
{
    int first = labelled_gap(finder);
    if (!add_gap(finder, START, first) || !add_gap(finder, GOAL, !first))
        return false;
    tell(finder, START, NOTE_VERBOSE, "a gap in the border");
    tell(finder, GOAL, NOTE_VERBOSE, "a gap in the border");
    return true;
}

/* With a start, every other gap is a way out. With a goal, the way in has to be plain. */
static bool use_gaps(struct finder *finder)
{
    const struct outer_wall *border = &finder->border;
    if (!border->is_wall || border->gap_count == MAX_GAPS ||
        !(lacks(finder, START) || lacks(finder, GOAL)))
        return true;
    if (lacks(finder, START) && lacks(finder, GOAL))
        return border->gap_count != 2 || use_two_gaps(finder);
    enum side side = lacks(finder, START) ? START : GOAL;
    int open[MAX_GAPS], count = 0;
    for (int number = 0; number < border->gap_count; number++)
        if (!is_taken(finder, number, finder->ends[!side]))
            open[count++] = number;
    if (count == 0 || (side == START && count > 2))
        return true;
    for (int i = 0; i < (side == GOAL ? count : 1); i++)
        if (!add_gap(finder, side, open[i]))
            return false;
    if (side == GOAL && count > 1)
        notes_add(finder->legend->notes, NOTE_WARNING, "",
                  "took the nearest of %d gaps in the border for the goal; --to X,Y names one",
                  count);
    else
        tell(finder, side, count > 1 ? NOTE_WARNING : NOTE_VERBOSE, "a gap in the border");
    return true;
}

static bool has_any_mark(const struct finder *finder)
{
    for (int symbol = 0; symbol < SYMBOLS; symbol++)
        if (finder->text->roles[symbol] >= ROLE_START)
            return true;
    return false;
}

/* Corner to corner, or in a maze with no doors from just within one to just within the other. */
static bool use_corners(struct finder *finder, const bool needed[2])
{
    const struct grid *grid = &finder->maze->grid;
    bool closed = finder->border.is_wall && finder->border.gap_count == 0;
    struct rectangle box = box_grown(finder->border.box, -closed);
    struct point corners[2] = {{box.x, box.y}, {box_right(box) - 1, box_bottom(box) - 1}};
    for (enum side side = START; side <= GOAL; side++)
        if (lacks(finder, side) && !grid_open(grid, corners[side].x, corners[side].y))
            return true;
    for (enum side side = START; side <= GOAL && !has_any_mark(finder); side++) {
        if (!needed[side] || !lacks(finder, side))
            continue;
        if (!add_cell(finder, side, corners[side]))
            return false;
        tell(finder, side, NOTE_WARNING, "the corner");
    }
    return true;
}

static bool refuse(const struct finder *finder, enum side side)
{
    const struct outer_wall *border = &finder->border;
    char gaps[MESSAGE_SIZE / 2] = "";
    for (int i = 0, used = 0; border->is_wall && i < border->gap_count && used < (int)sizeof gaps;
         i++) {
        struct point at =
            position_of(finder->maze, box_rim_cell(border->box, border->gaps[i].first));
        used += snprintf(gaps + used, sizeof gaps - (size_t)used, "%s %d,%d",
                         i ? "" : " (the border is open at", at.x, at.y);
    }
    bool both = lacks(finder, START) && lacks(finder, GOAL) && finder->legend->hints->needs_start;
    return fail(finder->error, "there is no telling where the %s%s%s; %s",
                both            ? "start and the goal are"
                : side == START ? "start is"
                                : "goal is",
                gaps, *gaps ? ")" : "",
                both            ? "mark them S and E, or give --from X,Y and --to X,Y"
                : side == START ? "mark it S, or give --from X,Y"
                                : "mark it E, or give --to X,Y");
}

bool text_ends_find(const struct legend *legend, struct maze *maze, struct error *error)
{
    const struct hints *hints = legend->hints;
    const struct places *places[2] = {&hints->from, &hints->to};
    const bool needed[2] = {hints->needs_start, hints->needs_goal};
    struct finder finder = {
        legend, maze, legend->symbols->text, {&maze->starts, &maze->goals}, .error = error};
    outer_wall_find(&finder.border, legend, &maze->grid);
    for (enum side side = START; side <= GOAL; side++)
        for (size_t i = 0; i < places[side]->count; i++)
            if (!add_place(&finder, side, &places[side]->items[i]))
                return false;
    bool has_marks = maze->moves == 0; /* In a Moving AI map, S and G are kinds of ground. */
    bool may_guess = has_marks && hints->treatment != AS_MAP;
    if ((has_marks && !use_marks(&finder)) ||
        (may_guess && !(use_gaps(&finder) && use_corners(&finder, needed))))
        return false;
    for (enum side side = START; side <= GOAL; side++)
        if (needed[side] && lacks(&finder, side))
            return refuse(&finder, side);
    return true;
}
