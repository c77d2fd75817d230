/* In other tables -1 is the wall, among zeros or costs. So it takes evidence to read it as floor.
 */
#include "text/tile_export.h"

#include <math.h>
#include <stdlib.h>

#include "grid/boxes.h"
#include "grid/end_search.h"

enum {
    MAX_USUAL_COST = 9,
    FLIPPED_BELOW = -(1 << 28), /* A flipped tile has its high bits set. */
};

struct tile_numbers {
    bool are_whole, has_flipped, has_large;
};

static struct tile_numbers survey_numbers(const struct legend *legend, int empty)
{
    struct tile_numbers numbers = {.are_whole = true};
    for (int symbol = ' '; symbol < SYMBOLS; symbol++) {
        if (legend->counts[symbol] == 0 || symbol == empty ||
            symbol == legend->table->shared_symbol)
            continue;
        char *end;
        double number = strtod(legend_name(legend, symbol), &end);
        bool is_flipped = number < FLIPPED_BELOW;
        bool is_integer = !*end && isfinite(number) && number == floor(number);
        numbers.are_whole &= is_integer && (number >= 0 || is_flipped);
        numbers.has_flipped |= is_flipped;
        numbers.has_large |= number > MAX_USUAL_COST;
    }
    return numbers;
}

static int count_on_border(const struct cell_table *table, int symbol)
{
    struct rectangle box = {0, 0, table->width, table->height};
    int count = 0;
    for (int i = 0; i < box_rim_length(box); i++) {
        struct point at = box_rim_cell(box, i);
        count += table_at(table, at.x, at.y) == symbol;
    }
    return count;
}

/* How many of the given points lie on the symbol; or -1 if one lies on another. */
static int count_points_on(const struct legend *legend, int symbol)
{
    const struct cell_table *table = legend->table;
    struct point size = {table->width, table->height};
    int count = 0;
    for (enum end_role role = START; role <= GOAL; role++) {
        const struct places *places = end_places(legend->hints, role);
        for (size_t i = 0; i < places->count; i++) {
            const struct place *place = &places->items[i];
            struct point at = point_resolved(place->point, place->percents, size);
            if (place->kind != PLACE_POINT || !table_contains(table, at))
                continue;
            if (table_at(table, at.x, at.y) != symbol)
                return -1;
            count++;
        }
    }
    return count;
}

static bool is_export(const struct legend *legend, int empty)
{
    const struct cell_table *table = legend->table;
    struct tile_numbers numbers = survey_numbers(legend, empty);
    if (!numbers.are_whole || numbers.has_flipped)
        return numbers.are_whole;
    int points = count_points_on(legend, empty), on_border = count_on_border(table, empty);
    /* Costs nearly always include 1, and a maze's outer wall would be -1 if that were the wall. */
    bool are_like_ids = numbers.has_large && legend->counts['1'] == 0;
    bool has_border_of_tiles = on_border <= 2;
    bool is_mostly_empty = 2 * legend->counts[empty] > legend->cells;
    if (points > 0)
        return are_like_ids || has_border_of_tiles || (numbers.has_large && is_mostly_empty);
    bool has_empty_border =
        on_border + 2 >= box_rim_length((struct rectangle){0, 0, table->width, table->height});
    return points == 0 && are_like_ids && is_mostly_empty && !has_empty_border;
}

bool tile_export_take_walls(struct legend *legend)
{
    const struct hints *hints = legend->hints;
    if (!legend->table->of_tokens || hints->walls || hints->invert || hints->as_costs)
        return false;
    int empty = legend_find(legend, "-1", 2);
    if (empty < 0 || legend->counts[empty] == legend->cells || !is_export(legend, empty))
        return false;
    for (int symbol = ' '; symbol < SYMBOLS; symbol++) {
        legend->is_wall[symbol] = symbol != empty && !legend->is_known[symbol];
        legend->is_known[symbol] = true;
    }
    notes_add(legend->notes, NOTE_WARNING, "--walls -1 --invert",
              "took the table for a layer from Tiled, where all but -1 is a wall; --walls -1 takes "
              "the other");
    return true;
}
