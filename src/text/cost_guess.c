#include "text/cost_guess.h"

#include <math.h>
#include <stdlib.h>

#include "text/wall_evidence.h"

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

void costs_take_numbers(struct legend *legend)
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
