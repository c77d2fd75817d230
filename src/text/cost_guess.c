#include "text/cost_guess.h"

#include <math.h>
#include <stdlib.h>

#include "text/drawn_route.h"

enum {
    MIN_COSTS = 5,        /* Fewer different numbers are codes: floor, wall, start and goal. */
    MIN_COMMON_COSTS = 3, /* But codes have only two that are common. */
    MAX_CODES = 10,       /* More different numbers, on most of the cells, are no marks. */
    NUMBER_SHARE = 4,     /* At least one cell in so many is a number. */
};

/* NAN if the symbol is no number, or is not in the table. */
static double number_of(const struct legend *legend, int symbol)
{
    if (legend->counts[symbol] == 0)
        return NAN;
    char *end;
    const char *name = legend_name(legend, symbol);
    double number = strtod(name, &end);
    return end > name && !*end ? number : NAN;
}

struct number_counts {
    int different;
    int common; /* Those above 0 that are not rare. */
    size_t cells, rare_cells;
};

static struct number_counts count_numbers(const struct legend *legend, bool with_walls)
{
    struct number_counts counts = {0};
    for (int symbol = ' '; symbol < SYMBOLS; symbol++) {
        double number = number_of(legend, symbol);
        if (!isfinite(number) || (legend->is_wall[symbol] && !with_walls))
            continue;
        counts.different++;
        counts.common += number > 0 && !legend_is_rare(legend, symbol);
        counts.cells += legend->counts[symbol];
        if (legend_is_rare(legend, symbol))
            counts.rare_cells += legend->counts[symbol];
    }
    return counts;
}

bool numbers_are_costs(const struct legend *legend)
{
    bool has_zero = legend->counts['0'] > 0;
    /* To name one cost as a wall leaves the others costs. But where 0 is left as the floor, the
     * numbers that --walls names are codes. */
    bool zero_is_floor = has_zero && !legend->is_wall['0'];
    struct number_counts counts = count_numbers(legend, legend->hints->walls && !zero_is_floor);
    if (legend->table->shared_symbol || (legend->hints->as_costs && counts.cells > 0))
        return true;
    if (NUMBER_SHARE * counts.cells < legend->cells)
        return false;
    if (counts.different < MIN_COSTS)
        return counts.common >= MIN_COMMON_COSTS && !has_zero;
    bool can_have_rare_symbols = legend->cells > (size_t)COMMON_SHARE * 2;
    bool marks_are_few = counts.different < MAX_CODES || 2 * counts.rare_cells < counts.cells;
    bool is_bits_with_marks =
        has_zero && counts.common < 2 && can_have_rare_symbols && marks_are_few;
    return !is_bits_with_marks;
}

static void take_number(struct legend *legend, int symbol)
{
    double number = number_of(legend, symbol);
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
        if (is_decided || isnan(number_of(legend, symbol)))
            continue;
        take_number(legend, symbol);
        made_walls |= legend->is_wall[symbol];
    }
    if (legend->hints->as_costs)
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
