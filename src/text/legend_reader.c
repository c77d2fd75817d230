#include "text/legend_reader.h"

#include <ctype.h>
#include <string.h>

#include "base/numbers.h"
#include "grid/end_search.h"
#include "text/cost_guess.h"
#include "text/drawn_route.h"
#include "text/end_symbols.h"
#include "text/numerals.h"
#include "text/tile_export.h"
#include "text/usual_walls.h"
#include "text/wall_guess.h"

/* Adds what a key names to a set: a token, or else each of its characters. Says if it named any. */
static bool select_key(const struct legend *legend, const char *key, size_t length, bool *set)
{
    int symbol = legend_find(legend, key, length);
    if (symbol >= 0) {
        set[symbol] = true;
        return true;
    }
    bool is_number = strspn(key, "+-.0123456789") >= length ||
                     token_is_number((const uint8_t *)key, (int)length);
    if (legend->table->of_tokens && is_number)
        return false;
    bool any = false;
    struct line line = {.data = (const uint8_t *)key, .size = (int)length};
    for (int at = 0; at < line.size;) {
        struct character character = line_next_character(&line, &at);
        symbol = legend_find(legend, (const char *)character.data, (size_t)character.size);
        if (symbol >= 0)
            any = set[symbol] = true;
    }
    return any;
}

static bool select_list(const struct legend *legend, const char *list, bool *set)
{
    bool any = false;
    if (!legend->table->of_tokens)
        return select_key(legend, list, strlen(list), set);
    while (*list) {
        size_t length = strcspn(list, ",");
        size_t blanks = strspn(list, " "); /* As in "1, 10". A blank alone names empty cells. */
        if (blanks == length)
            blanks = 0;
        any |= select_key(legend, list + blanks, length - blanks, set);
        list += length + (list[length] == ',');
    }
    return any;
}

static void apply_cost_options(struct legend *legend)
{
    const struct hints *hints = legend->hints;
    for (size_t i = 0; i < hints->cost_count; i++) {
        const struct cost_option *option = &hints->costs[i];
        bool selected[SYMBOLS] = {0};
        if (!select_key(legend, option->key, option->key_length, selected))
            notes_add(legend->notes, NOTE_WARNING, "", "--cost names '%.*s', and the map has none",
                      min_int((int)option->key_length, SYMBOL_NAME_SIZE), option->key);
        for (int symbol = 0; symbol < SYMBOLS; symbol++) {
            if (!selected[symbol])
                continue;
            legend->costs[symbol] = option->cost;
            legend->is_known[symbol] = true;
        }
    }
}

static void apply_walls_option(struct legend *legend)
{
    const char *walls = legend->hints->walls;
    if (!walls || select_list(legend, walls, legend->is_wall))
        return;
    /* The lines of line art are walls already, and are not among its cells. */
    if (legend->table->step == 1)
        notes_add(legend->notes, NOTE_WARNING, "", "--walls names nothing that is in the map");
}

static void apply_end_option(struct legend *legend, const struct places *places)
{
    for (size_t i = 0; i < places->count; i++) {
        const struct place *place = &places->items[i];
        if (place->kind != PLACE_KEY)
            continue;
        int symbol = legend_find(legend, place->text, strlen(place->text));
        if (symbol >= 0)
            legend->is_known[symbol] = legend->is_given_end[symbol] = true;
    }
}

/* What --walls names stays wall, so that `--walls ^ --one-way` leaves three arrows. */
static void apply_rule_options(struct legend *legend)
{
    const struct hints *hints = legend->hints;
    for (size_t i = 0; i < hints->names.count; i++) {
        int symbol = legend_find(legend, hints->names.items[i].text, hints->names.items[i].length);
        if (symbol < 0 || (legend->is_wall[symbol] && !hints->invert))
            continue;
        legend->is_known[symbol] = legend->has_rule[symbol] = true;
        legend->is_no_end[symbol] |= hints->names.items[i].rule != CELL_VIA;
    }
}

/* How many cells have a symbol that is no mark, and that no option explains. */
static size_t count_unexplained(const struct legend *legend, int symbol)
{
    bool is_named_wall = legend->is_wall[symbol] && (legend->hints->walls || legend->format_walls);
    bool is_explained = legend->is_known[symbol] || is_named_wall || legend_is_mark(legend, symbol);
    return is_explained ? 0 : legend->counts[symbol];
}

/* One < and one > are stairs, and ^ alone is a trap or a mountain. */
static void warn_of_arrows(const struct legend *legend)
{
    size_t left = count_unexplained(legend, '<'), right = count_unexplained(legend, '>');
    size_t up = count_unexplained(legend, '^'), down = count_unexplained(legend, 'v');
    bool has_both_axes = left + right > 0 && up + down > 0 && legend->marks[GOAL].symbol != '>';
    bool has_repeats = left > 1 || right > 1, has_up_and_down = up > 0 && down > 0;
    if (has_repeats || has_up_and_down || has_both_axes)
        notes_add(legend->notes, NOTE_WARNING, "",
                  "the map has arrows; --one-way makes a route follow them");
}

/* Where most small letters have no capital, they are words or monsters. */
static void warn_of_keys(const struct legend *legend)
{
    int keys = 0, others = 0, key = 0;
    for (int letter = 'z'; letter >= 'a'; letter--) {
        size_t count = count_unexplained(legend, letter);
        if (count == 1 && count_unexplained(legend, toupper(letter)) > 0) {
            key = letter;
            keys++;
        } else if (count > 0 && letter != 'v') {
            others++;
        }
    }
    if (keys > others)
        notes_add(legend->notes, NOTE_WARNING, "",
                  "the map seems to have keys and doors; --key %c=%c shuts '%c' until the route "
                  "has been on '%c'",
                  key, toupper(key), toupper(key), key);
}

static void count_cells(struct legend *legend)
{
    const struct cell_table *table = legend->table;
    if (table->storage)
        count_symbols(table->rows, table->height, legend->counts);
    else
        memcpy(legend->counts, legend->symbols->counts, sizeof legend->counts);
    for (int symbol = 0; symbol < SYMBOLS; symbol++)
        legend->cells += legend->counts[symbol];
}

static void apply_format_walls(struct legend *legend)
{
    bool selected[SYMBOLS] = {0};
    select_key(legend, legend->format_walls, strlen(legend->format_walls), selected);
    for (int symbol = 0; symbol < SYMBOLS; symbol++)
        if (selected[symbol] && legend->costs[symbol] == 0 && !legend->has_rule[symbol])
            legend->is_wall[symbol] = true;
}

static bool find_walls(struct legend *legend, struct error *error)
{
    const struct hints *hints = legend->hints;
    if (legend->format_walls) {
        if (!hints->walls || !legend->is_moving_ai)
            apply_format_walls(legend);
        return true;
    }
    /* With both options the floor is named, and all other numbers become walls. */
    if (hints->walls && hints->invert)
        return true;
    if (tile_export_take_walls(legend))
        return true;
    legend->is_known[DRAWN_ROUTE] |= has_drawn_route(legend);
    bool walls_known = hints->walls || walls_find_usual(legend);
    if (numbers_are_costs(legend)) {
        costs_take_numbers(legend);
        return true;
    }
    return walls_known || walls_guess(legend, error);
}

static bool is_mark(const struct legend *legend, int symbol)
{
    if (legend->is_given_end[symbol] || legend->has_rule[symbol])
        return true;
    return !legend->is_moving_ai && legend_is_mark(legend, symbol);
}

static bool has_cost_option(const struct legend *legend, int symbol)
{
    const struct hints *hints = legend->hints;
    for (size_t i = 0; i < hints->cost_count; i++)
        if (legend_find(legend, hints->costs[i].key, hints->costs[i].key_length) == symbol)
            return true;
    return false;
}

/* The marks of the ends, and what --cost names, stay floor. */
static void invert(struct legend *legend)
{
    for (int symbol = ' '; symbol < SYMBOLS; symbol++) {
        if (legend->is_wall[symbol]) {
            legend->is_wall[symbol] = false;
            legend->is_known[symbol] = true;
        } else {
            legend->is_wall[symbol] = !is_mark(legend, symbol) && !has_cost_option(legend, symbol);
        }
    }
}

bool legend_read(struct legend *legend, struct error *error)
{
    const struct hints *hints = legend->hints;
    if (hints->invert && legend->table->step == 2)
        return fail(error, "--invert cannot swap the lines and rooms of line art; remove it, or "
                           "invert the output of --print grid");
    count_cells(legend);
    apply_cost_options(legend);
    apply_walls_option(legend);
    apply_rule_options(legend);
    apply_end_option(legend, &hints->from);
    apply_end_option(legend, &hints->to);
    if (!find_walls(legend, error))
        return false;
    if (!legend->is_moving_ai)
        end_symbols_choose(legend);
    if (hints->invert)
        invert(legend);
    for (int symbol = ' '; symbol < SYMBOLS; symbol++)
        legend->is_wall[symbol] &= !legend->has_rule[symbol];
    warn_of_arrows(legend);
    warn_of_keys(legend);
    return true;
}
