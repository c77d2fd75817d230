#include "text/wall_guess.h"

#include <string.h>

#include "base/memory.h"
#include "text/drawn_route.h"
#include "text/table_border.h"
#include "text/wall_choice.h"
#include "text/wall_rivals.h"

/* In order of likelihood. */
static const char *const FLOOR_NAMES[] = {" ", ".", "·", "0", "O", "o", "_",
                                          "-", "c", "░", "□", "⬜", "•"};
enum { CERTAIN_FLOOR_NAMES = 4 }; /* The first so many always mean floor. */

/* The commonest symbol whose meaning is open, but for `except`; or -1. */
static int commonest_undecided(const struct legend *legend, int except)
{
    int best = -1;
    for (int symbol = ' '; symbol < SYMBOLS; symbol++) {
        if (symbol == except || !legend_is_undecided(legend, symbol))
            continue;
        if (best < 0 || legend->counts[symbol] > legend->counts[best])
            best = symbol;
    }
    return best;
}

/* Lower for what looks more like floor. */
static int floor_rank(const struct legend *legend, int symbol)
{
    int rank = 0;
    while (rank < (int)COUNT_OF(FLOOR_NAMES) &&
           strcmp(FLOOR_NAMES[rank], legend_name(legend, symbol)) != 0)
        rank++;
    return rank;
}

/* Whether `floor`, which looks more like floor than `wall` does, is the wall after all. */
static bool are_swapped(const struct legend *legend, int floor, int wall)
{
    const struct cell_table *table = legend->table;
    bool look_alike = floor == '0' || floor_rank(legend, floor) == COUNT_OF(FLOOR_NAMES);
    if (!look_alike)
        return false;
    int pointed_at = table_symbol_at_first_point(legend->table, legend->hints);
    if (pointed_at == floor || pointed_at == wall)
        return pointed_at == wall;
    if (border_is_filled(table, floor))
        return border_is_wall(table, floor, wall);
    size_t ground = legend->counts[floor] + legend->counts[wall] + legend->counts[SYMBOL_VOID];
    bool has_marks = ground < legend->cells;
    if (has_marks || table_at(table, 0, 0) != wall)
        return false;
    /* Routes go from corner to corner. One corner alone may be an obstacle on open ground. */
    return table_at(table, table->width - 1, table->height - 1) == wall ||
           2 * legend->counts[wall] > legend->counts[floor];
}

static void swap_symbols(int *floor, int *wall)
{
    int other = *floor;
    *floor = *wall;
    *wall = other;
}

/* A border, a usual floor or a given point settles it, even if that leaves no route. */
static bool is_open_to_rival(const struct legend *legend, int floor, int wall)
{
    bool has_usual_floor = floor == '.' || floor == ' ';
    return !has_usual_floor && !border_is_filled(legend->table, wall) &&
           table_symbol_at_first_point(legend->table, legend->hints) != floor;
}

static bool choose_between(struct legend *legend, int floor, int wall, struct error *error)
{
    bool is_certain = border_is_filled(legend->table, wall) &&
                      table_symbol_at_first_point(legend->table, legend->hints) != wall;
    bool prefers_rival = false;
    if (!is_certain && are_swapped(legend, floor, wall))
        swap_symbols(&floor, &wall);
    if (legend->is_known[wall]) /* --cost has opened it. */
        return true;
    bool has_rival = !legend->is_known[floor] && is_open_to_rival(legend, floor, wall);
    if (has_rival && !marks_prefer_swap(legend, floor, wall, &prefers_rival, error))
        return false;
    if (prefers_rival)
        swap_symbols(&floor, &wall);
    legend->is_known[floor] = true;
    if (is_certain)
        take_certain_wall(legend, wall);
    else
        take_likely_wall(legend, wall, floor);
    return true;
}

/* The map's other kind of ground, beside the commonest; or -1. */
static int second_ground(const struct legend *legend, int first)
{
    int second = commonest_undecided(legend, first);
    if (second >= 0 && !legend_is_rare(legend, second))
        return second;
    /* Few walls are still walls, if they are the other half of 0 and 1. */
    int other_bit = first ^ ('0' ^ '1');
    if ((first == '0' || first == '1') && legend_is_undecided(legend, other_bit))
        return other_bit;
    /* To give the floor a cost does not open the walls. */
    for (int symbol = ' '; symbol < SYMBOLS; symbol++) {
        bool is_usual_floor = floor_rank(legend, symbol) < CERTAIN_FLOOR_NAMES || symbol == '1';
        if (legend->costs[symbol] > 0 && is_usual_floor && !legend_is_rare(legend, first))
            return symbol;
    }
    return -1;
}

static bool is_usual_end(int symbol)
{
    return symbol == 'S' || symbol == 'E';
}

/* Whether the only ground that a drawn route leaves is the wall. */
static bool may_be_only_wall(const struct legend *legend, int symbol)
{
    if (symbol == '.' || symbol == ' ')
        return false;
    return symbol == '1' || border_is_filled(legend->table, symbol);
}

bool walls_guess(struct legend *legend, struct error *error)
{
    int first = commonest_undecided(legend, -1);
    if (first < 0 || is_usual_end(first))
        return true;
    int second = second_ground(legend, first);
    bool route_covers_floor = second < 0 && legend->is_known[DRAWN_ROUTE];
    if (route_covers_floor && may_be_only_wall(legend, first))
        take_certain_wall(legend, first);
    if (second < 0 || is_usual_end(second))
        return true;
    if (floor_rank(legend, second) < floor_rank(legend, first))
        return choose_between(legend, second, first, error);
    return choose_between(legend, first, second, error);
}

static bool is_unknown(const struct legend *legend, int symbol, int commonest)
{
    if (symbol <= ' ' || !legend_is_undecided(legend, symbol) || is_usual_end(symbol))
        return false;
    if (floor_rank(legend, symbol) < CERTAIN_FLOOR_NAMES)
        return false;
    if (legend->symbols->text->roles[symbol] != ROLE_FLOOR)
        return false;
    bool has_usual_floor = legend->counts['.'] + legend->counts[' '] > 0;
    bool is_the_floor = symbol == commonest && !legend_is_rare(legend, symbol) && !has_usual_floor;
    return !is_the_floor;
}

void walls_warn_unknown(const struct legend *legend)
{
    if (legend->hints->walls || legend->format_walls)
        return;
    bool possible_walls[SYMBOLS];
    int first = -1, commonest = commonest_undecided(legend, -1);
    for (int symbol = SYMBOLS - 1; symbol >= 0; symbol--) {
        bool unknown = is_unknown(legend, symbol, commonest);
        if (unknown)
            first = symbol;
        possible_walls[symbol] = unknown || legend->is_wall[symbol];
    }
    if (first < 0)
        return;
    char option[WALLS_OPTION_SIZE];
    format_walls_option(legend, possible_walls, option);
    notes_add(legend->notes, NOTE_WARNING, "",
              "took '%s' for floor; %s makes it a wall, and --cost gives it a cost",
              legend_name(legend, first), option);
}
