/* Each symbol that could be the wall gives one reading of the map. score_reading() weighs them, and
 * the best is taken, with a warning unless it is far ahead. */
#include "text/legend/walls.h"

#include <math.h>
#include <stdio.h>

#include "base/memory.h"
#include "text/legend/wall_evidence.h"
#include "text/split/glyphs.h"

/* Reading the numbers of a table as the costs of its cells. */

enum {
    MIN_COSTS = 5,     /* Fewer different numbers may be codes: floor, wall, start and goal. */
    MIN_FEW_COSTS = 3, /* But codes have only two kinds of ground. */

    NUMBER_SHARE = 4, /* At least one cell in so many is a number. */
};

struct number_counts {
    int different, common, singles; /* Only those above 0 count as common or single. */
    size_t cells, rare_cells;
    bool has_fraction, has_infinite;
    int points; /* How many given points lie on a common number above 0. */
};

static struct number_counts count_numbers(const struct legend *legend, bool with_walls)
{
    struct number_counts counts = {0};
    int points_on[SYMBOLS];
    count_given_points(legend, points_on);
    for (int symbol = ' '; symbol < SYMBOLS; symbol++) {
        double number = legend_number(legend, symbol);
        counts.has_infinite |= isinf(number) || (symbol == '#' && legend->counts[symbol] > 0);
        if (!isfinite(number) || (legend->is_wall[symbol] && !with_walls))
            continue;
        bool is_rare = legend_is_rare(legend, symbol);
        counts.different++;
        counts.cells += legend->counts[symbol];
        counts.rare_cells += is_rare ? legend->counts[symbol] : 0;
        if (number <= 0)
            continue;
        counts.common += !is_rare;
        counts.points += is_rare ? 0 : points_on[symbol];
        counts.singles += legend->counts[symbol] == 1;
        counts.has_fraction |= number != floor(number);
    }
    return counts;
}

static bool ends_are_known(const struct legend *legend)
{
    const struct hints *hints = legend->hints;
    bool has_marks = legend->counts['S'] > 0 && legend->counts['E'] > 0;
    bool are_sought = hints->needs_start || hints->needs_goal;
    return has_marks || !are_sought || hints->from.count > 0 ||
           legend->stated->points.lists[START].count > 0;
}

bool numbers_are_costs(const struct legend *legend)
{
    /* To name one cost as a wall leaves the others costs. But where 0 is left as the floor, the
     * numbers that --walls names are codes. */
    bool zero_is_open = legend->counts['0'] > 0 && !legend->is_wall['0'];
    struct number_counts counts = count_numbers(legend, legend->hints->walls && !zero_is_open);
    bool are_called_costs = legend->hints->as_costs || legend->stated->has_costs;
    if (legend->table->shared_symbol || (are_called_costs && counts.cells > 0))
        return true;
    if (NUMBER_SHARE * counts.cells < legend->cells)
        return false;
    bool zero_may_be_floor = zero_is_open && counts.points < 2;
    if (counts.different >= MIN_COSTS) {
        bool marks_are_few = 2 * counts.rare_cells < counts.cells;
        bool is_bits_with_marks =
            counts.common < 2 && !legend_is_rare(legend, '0') && marks_are_few;
        bool walls_are_codes = legend->is_wall['0'] && !ends_are_known(legend);
        return !(is_bits_with_marks && (zero_may_be_floor || walls_are_codes));
    }
    if (zero_may_be_floor)
        return false;
    int marks = counts.singles == 2 && !ends_are_known(legend) ? 2 : 0;
    for (enum end_role role = START; role <= GOAL; role++)
        marks += end_places(legend->hints, role)->count > 0 &&
                 end_places(legend->hints, role)->items->kind == PLACE_KEY;
    return counts.has_fraction || counts.different + counts.has_infinite - marks >= MIN_FEW_COSTS;
}

static void take_number(struct legend *legend, int symbol)
{
    double number = legend_number(legend, symbol);
    legend->is_known[symbol] = true;
    if (number <= 0 || isinf(number))
        legend->is_wall[symbol] = true;
    else
        legend->costs[symbol] = number;
}

/* Gives each number its cost, and makes walls of those not above 0. */
static void costs_take_numbers(struct legend *legend)
{
    if (legend->table->shared_symbol)
        legend->is_known[legend->table->shared_symbol] = true;
    bool are_few = count_numbers(legend, true).different < MIN_COSTS, made_walls = false;
    for (int symbol = ' '; symbol < SYMBOLS; symbol++) {
        bool is_decided = legend->is_wall[symbol] || legend->costs[symbol] > 0;
        if (is_decided || isnan(legend_number(legend, symbol)))
            continue;
        take_number(legend, symbol);
        made_walls |= legend->is_wall[symbol];
    }
    if (legend->hints->as_costs || legend->stated->has_costs)
        return;
    if (made_walls)
        notes_add(
            legend->notes, NOTE_WARNING, "",
            "took the numbers for costs, and those not above 0 for walls; --cost 0=N opens them");
    else
        notes_add(legend->notes, are_few ? NOTE_WARNING : NOTE_VERBOSE, "",
                  "took the numbers for costs");
    if (legend->is_known[DRAWN_ROUTE] && legend->costs[DRAWN_ROUTE] == 0 &&
        !legend->is_wall[DRAWN_ROUTE])
        notes_add(legend->notes, NOTE_WARNING, "",
                  "a drawn route hides some costs; took 1 for each");
}

/* Evidence, in the units of LOOKS. */
enum {
    USUAL_WALL =
        2, /* From this look up, a symbol may be the wall although two others are commoner. */
    CERTAIN_WALL = 7, /* From this one up, however rare it is. */
    SOLID_LOOK = 9,
    CERTAIN_FLOOR = -10,
    BORDER_SCORE = 5,      /* Enough to put x before #, or 0 before 1. */
    END_ON_WALL = -4,      /* For each. One mistyped point does not outweigh a border. */
    TOP_LEFT_ON_WALL = -2, /* Where nothing else gives the ends, they are the corners. */
    BOTTOM_RIGHT_ON_WALL = -1,
    CLOSE_LEAD = 3, /* Only so small a lead can be undone by where the marks lie. */
    CERTAIN_LEAD = 6,
    MAX_READINGS = 16,
};

/* How much a symbol looks like a wall. Any other has 0. */
static const struct {
    const char *name;
    int look;
} LOOKS[] = {
    {"#", 8},  {"inf", 8}, {"%", 7},   {"X", 6},   {"x", 6},   {"W", 5},  {"w", 5},
    {"-1", 5}, {"@", 4},   {"*", 2},   {"H", 2},   {"B", 1},   {"1", 1},  {"0", -1},
    {"c", -2}, {"-", -3},  {"_", -4},  {"o", -5},  {"O", -6},  {"░", -6}, {"□", -6},
    {"⬜", -6}, {"•", -6},  {"·", -10}, {".", -10}, {" ", -18},
};

struct wall_reading {
    int wall, floor; /* The main symbol of each. The floor is -1 if there are only marks. */
    bool is_wall[SYMBOLS];
    int score;
};

struct wall_guesser {
    struct legend *legend;
    bool has_lines;                 /* - and | are walls, although they make no line art. */
    int points_on[SYMBOLS], points; /* Those that are given. */
    struct wall_reading readings[MAX_READINGS];
    int count;
};

static int look_of(const struct wall_guesser *guesser, int symbol)
{
    const struct legend *legend = guesser->legend;
    int look = glyph_is_solid(legend->symbols->codes[symbol]) ? SOLID_LOOK : 0;
    for (size_t i = 0; i < COUNT_OF(LOOKS); i++)
        if (strcmp(LOOKS[i].name, legend_name(legend, symbol)) == 0)
            look = LOOKS[i].look;
    if (symbol == '|' && guesser->has_lines)
        look = CERTAIN_WALL;
    /* What --cost has opened gives way to any usual wall. */
    return legend->costs[symbol] > 0 ? min_int(look, USUAL_WALL - 1) : look;
}

static bool is_ground(const struct legend *legend, int symbol)
{
    bool is_mark =
        symbol == 'S' || symbol == 'E' || legend->is_given_end[symbol] || legend->has_rule[symbol];
    return legend->counts[symbol] > 0 && !is_mark && !legend->is_wall[symbol];
}

/* The commonest ground but for `except` and a drawn route; or -1. */
static int commonest_ground(const struct legend *legend, int except)
{
    int best = -1;
    for (int symbol = ' '; symbol < SYMBOLS; symbol++) {
        bool is_route = symbol == DRAWN_ROUTE && legend->is_known[symbol];
        if (symbol == except || is_route || !is_ground(legend, symbol))
            continue;
        if (best < 0 || legend->counts[symbol] > legend->counts[best])

            best = symbol;
    }
    return best;
}

/* Whether the map has only this number and one other, and it cannot be a mark. */
static bool is_second_number(const struct wall_guesser *guesser, int symbol, int first)
{
    const struct legend *legend = guesser->legend;
    if (isnan(legend_number(legend, symbol)) || isnan(legend_number(legend, first)))
        return false;
    bool are_bits = (symbol ^ first) == ('0' ^ '1') && is_in("01", (uint8_t)symbol);
    return are_bits || (first == '0' && (legend->counts[symbol] > 2 || guesser->points == 2));
}

static bool may_be_wall(const struct wall_guesser *guesser, int symbol, int first, int second)
{
    const struct legend *legend = guesser->legend;
    if (!is_ground(legend, symbol) || (legend->is_known[symbol] && legend->costs[symbol] == 0))
        return false;
    int look = look_of(guesser, symbol);
    if (look >= CERTAIN_WALL || (symbol != first && is_second_number(guesser, symbol, first)))
        return true;
    if (legend_is_rare(legend, symbol))
        return false;
    if (symbol != first)
        return symbol == second || look >= USUAL_WALL;
    if (look <= CERTAIN_FLOOR && (second < 0 || legend->is_known[second]))
        return false;
    if (second >= 0 &&
        (!legend_is_rare(legend, second) || is_second_number(guesser, second, first)))
        return true;
    /* The only ground is the floor, unless marks or a drawn route cover all of that. */
    bool is_drawn_over = legend->is_known[DRAWN_ROUTE] && look >= -1;
    return look >= USUAL_WALL ||
           (is_drawn_over && (symbol == '1' || border_is_filled(legend->table, symbol)));
}

/* Whether a symbol is a wall whenever another is the main one. */
static bool goes_with(const struct wall_guesser *guesser, int symbol, int wall)
{
    const struct legend *legend = guesser->legend;
    bool is_many = legend->counts[symbol] > 2; /* Too many for a start and a goal. */
    if (symbol == '#' || look_of(guesser, symbol) > CERTAIN_WALL)
        return true;
    if (is_in("+-_|", (uint8_t)symbol))
        return guesser->has_lines;
    if (symbol_is_letter(symbol))
        return is_many && (symbol ^ wall) == 'a' - 'A';
    /* An occupancy grid has 100 for a wall, and -1 where nothing is known. */
    double number = legend_number(legend, symbol);
    bool is_occupied = number < 0 || (number == 100 && legend_number(legend, wall) < 0);
    return is_occupied && (is_many || guesser->points == 2);
}

static void make_reading(const struct wall_guesser *guesser, int wall, struct wall_reading *reading)
{
    const struct legend *legend = guesser->legend;
    *reading = (struct wall_reading){.wall = wall, .floor = -1};
    for (int symbol = ' '; symbol < SYMBOLS; symbol++) {
        bool joins = symbol != wall && legend_is_undecided(legend, symbol) &&
                     goes_with(guesser, symbol, wall);
        reading->is_wall[symbol] = symbol == wall || joins || legend->is_wall[symbol];
        if (!reading->is_wall[symbol] && is_ground(legend, symbol) &&
            (reading->floor < 0 || legend->counts[symbol] > legend->counts[reading->floor]))
            reading->floor = symbol;
    }
    /* Some ground must be left to walk on. */
    int other = commonest_ground(legend, wall);
    bool lacks_floor = reading->floor < 0 || legend_is_rare(legend, reading->floor);
    if (lacks_floor && other >= 0 && !legend_is_rare(legend, other) &&
        look_of(guesser, wall) < CERTAIN_WALL) {
        reading->floor = other;
        reading->is_wall[other] = false;
    }
}

static bool is_walled_in(const struct wall_guesser *guesser, const struct wall_reading *reading)
{
    const struct cell_table *table = guesser->legend->table;
    if (!border_is_filled(table, reading->wall))
        return false;
    bool looks_more_like_wall =
        reading->floor < 0 || look_of(guesser, reading->wall) >= look_of(guesser, reading->floor);
    bool may_matter = look_of(guesser, reading->wall) > CERTAIN_FLOOR;
    return looks_more_like_wall ||
           (may_matter && border_is_wall(table, reading->wall, reading->floor));
}

static bool goes_corner_to_corner(const struct wall_guesser *guesser,
                                  const struct wall_reading *reading)
{
    const struct legend *legend = guesser->legend;
    if (guesser->points > 0 || legend->stated->points.lists[START].count > 0 || reading->floor < 0)
        return false;
    size_t ground = legend->counts[reading->wall] + legend->counts[reading->floor] +
                    legend->counts[SYMBOL_VOID];
    return ground == legend->cells && !border_is_filled(legend->table, reading->wall) &&
           !border_is_filled(legend->table, reading->floor);
}

static int score_reading(const struct wall_guesser *guesser, const struct wall_reading *reading)
{
    const struct legend *legend = guesser->legend;
    const struct cell_table *table = legend->table;
    struct point_evidence evidence = {
        {table->width, table->height}, table, reading->is_wall, legend->counts};
    int score = look_of(guesser, reading->wall) + END_ON_WALL * guesser->points_on[reading->wall];
    if (is_walled_in(guesser, reading))
        score += BORDER_SCORE;
    if (legend->stated->points.source != POINTS_BARE &&
        !stated_ends_fit(&legend->stated->points, evidence))
        score += END_ON_WALL;
    if (goes_corner_to_corner(guesser, reading)) {
        score += TOP_LEFT_ON_WALL * (table_at(table, 0, 0) == reading->wall);
        score += BOTTOM_RIGHT_ON_WALL *
                 (table_at(table, table->width - 1, table->height - 1) == reading->wall);
    }
    return score;
}

/* Keeps the readings in order, the best first. Of equals, the rarer symbol is the wall. */
static void insert_reading(struct wall_guesser *guesser, struct wall_reading reading)
{
    const size_t *counts = guesser->legend->counts;
    int at = guesser->count++;
    for (; at > 0; at--) {
        const struct wall_reading *above = &guesser->readings[at - 1];
        if (above->score > reading.score ||
            (above->score == reading.score && counts[above->wall] <= counts[reading.wall]))
            break;
        guesser->readings[at] = *above;
    }
    guesser->readings[at] = reading;
}

/* A maze may have no route, so the marks undo a lead only if they speak against it twice. */
static bool marks_prefer_rival(const struct legend *legend, const struct wall_reading *best,
                               const struct wall_reading *rival, bool *prefers, struct error *error)
{
    enum mark_regions of_best, of_rival = MARKS_UNCLEAR;
    bool ok = find_mark_regions(legend, best->is_wall, best->floor, &of_best, error) &&
              (of_best != MARKS_IN_POCKET ||
               find_mark_regions(legend, rival->is_wall, rival->floor, &of_rival, error));
    *prefers = of_rival == MARKS_IN_LARGE_REGION;
    return ok;
}

/* Writes the symbols of `set` as --walls, quoted for a shell. */
static void format_walls_option(const struct legend *legend, const bool *set,
                                char option[WALLS_OPTION_SIZE])
{
    int length = snprintf(option, WALLS_OPTION_SIZE, "--walls '");
    const char *separator = "";
    for (int symbol = ' '; symbol < SYMBOLS; symbol++) {
        bool has_room = length + SYMBOL_NAME_SIZE + 2 < WALLS_OPTION_SIZE;
        if (!set[symbol] || legend->counts[symbol] == 0 || !has_room)
            continue;
        const char *name = symbol == '\'' ? "'\\''" : legend_name(legend, symbol);
        length += snprintf(option + length, SYMBOL_NAME_SIZE + 1, "%s%s", separator, name);
        if (legend->table->of_tokens)
            separator = ",";
    }
    snprintf(option + length, 2, "'");
}

/* `rival` is NULL if there is no doubt. */
static void take_reading(struct legend *legend, const struct wall_reading *reading,
                         const struct wall_reading *rival)
{
    char *option = legend->symbols->text->guessed_walls, other_option[WALLS_OPTION_SIZE];
    const char *name = legend_name(legend, reading->wall);
    memcpy(legend->is_wall, reading->is_wall, sizeof legend->is_wall);
    if (rival && rival->wall == reading->floor)
        legend->is_known[reading->floor] = true;
    format_walls_option(legend, legend->is_wall, option);
    if (rival) {
        format_walls_option(legend, rival->is_wall, other_option);
        notes_add(legend->notes, NOTE_WARNING, option, "took '%s' for the wall; %s takes the other",
                  name, other_option);
    } else if (strcmp(option, "--walls '#'") == 0) {
        *option = '\0';
    } else {
        notes_add(legend->notes, NOTE_VERBOSE, option, "took '%s' for the wall", name);
    }
}

static bool rank_readings(struct wall_guesser *guesser, struct error *error)
{
    struct legend *legend = guesser->legend;
    int first = commonest_ground(legend, -1), second = commonest_ground(legend, first);
    for (int symbol = ' '; symbol < SYMBOLS && guesser->count < MAX_READINGS; symbol++) {
        struct wall_reading reading;
        if (!may_be_wall(guesser, symbol, first, second))
            continue;
        make_reading(guesser, symbol, &reading);
        reading.score = score_reading(guesser, &reading);
        insert_reading(guesser, reading);
    }
    const struct wall_reading *best = guesser->readings, *rival = best + 1,
                              *end = best + guesser->count;
    if (guesser->count == 0 || legend->costs[best->wall] > 0)
        return true;
    while (rival < end && best->is_wall[rival->wall])
        rival++;
    int lead = rival < end ? best->score - rival->score : CERTAIN_LEAD;
    bool prefers_rival = false;
    if (lead <= CLOSE_LEAD && !marks_prefer_rival(legend, best, rival, &prefers_rival, error))
        return false;
    if (prefers_rival)
        take_reading(legend, rival, best);
    else
        take_reading(legend, best,
                     rival < end && (lead < CERTAIN_LEAD || best->score < USUAL_WALL) ? rival
                                                                                      : NULL);
    return true;
}

static void take_dungeon(struct legend *legend)
{
    struct wall_reading reading = {.wall = '|'};
    for (const char *wall = " -|"; *wall; wall++)
        reading.is_wall[(uint8_t)*wall] = legend_is_undecided(legend, *wall);
    legend->is_known['#'] = legend->is_known['+'] = true;
    take_reading(legend, &reading, NULL);
}

static void take_tile_export(struct legend *legend, int empty)
{
    for (int symbol = ' '; symbol < SYMBOLS; symbol++) {
        legend->is_wall[symbol] = symbol != empty && !legend->is_known[symbol];
        legend->is_known[symbol] = true;
    }
    notes_add(legend->notes, NOTE_WARNING, "--walls -1 --invert",
              "took the table for a layer from Tiled, where all but -1 is a wall; --walls -1 takes "
              "the other");
}

/* Among costs, only a usual wall that is no number is still to be found. */
static void take_walls_among_costs(const struct wall_guesser *guesser)
{
    struct legend *legend = guesser->legend;
    for (int symbol = ' '; symbol < SYMBOLS; symbol++) {
        int look = legend_is_undecided(legend, symbol) ? look_of(guesser, symbol) : 0;
        legend->is_wall[symbol] |=
            look >= CERTAIN_WALL || (look >= USUAL_WALL && !legend_is_rare(legend, symbol));
    }
}

/* A third number that only frames a matrix of 0 and 1 is a wall, whichever of those is. */
static void take_frame(struct legend *legend)
{
    int frame = table_at(legend->table, 0, 0);
    bool has_bits = !legend_is_rare(legend, '0') && !legend_is_rare(legend, '1');
    if (has_bits && !is_in("01", (uint8_t)frame) && legend_is_undecided(legend, frame) &&
        border_is_filled(legend->table, frame))
        legend->is_wall[frame] = border_count(legend->table, frame).found == legend->counts[frame];
}

bool walls_choose(struct legend *legend, struct error *error)
{
    const struct hints *hints = legend->hints;
    struct wall_guesser guesser = {.legend = legend};
    bool are_known = hints->walls || legend->has_stated_walls;
    int empty = legend->table->of_tokens ? legend_find(legend, "-1", 2) : -1;
    bool may_be_export = !are_known && !hints->invert && !hints->as_costs &&
                         legend_is_undecided(legend, empty) &&
                         legend->counts[empty] < legend->cells;
    if (may_be_export && is_tile_export(legend, empty)) {
        take_tile_export(legend, empty);
        return true;
    }
    legend->is_known[DRAWN_ROUTE] |= has_drawn_route(legend);
    if (!are_known)
        take_frame(legend);
    if (numbers_are_costs(legend)) {
        if (!are_known)
            take_walls_among_costs(&guesser);
        costs_take_numbers(legend);
        return true;
    }
    if (are_known)
        return true;
    if (is_dungeon(legend)) {
        take_dungeon(legend);
        return true;
    }
    if (lines_are_passages(legend))
        legend->is_known['-'] = legend->is_known['|'] = legend->is_known['O'] = true;
    else
        guesser.has_lines =
            legend->counts['|'] > 1 && legend->counts['-'] + legend->counts['_'] > 0;
    guesser.points = count_given_points(legend, guesser.points_on);
    return rank_readings(&guesser, error);
}
