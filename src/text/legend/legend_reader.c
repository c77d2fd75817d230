#include "text/legend/legend_reader.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/words.h"
#include "grid/input/hints.h"
#include "text/legend/vocabulary.h"
#include "text/legend/walls.h"
#include "text/split/numerals.h"

/* Which symbols mark the start and the goal of a text maze. */

/* In order of likelihood. The first of each is a mark however many there are. */
static const char *const USUAL_MARKS[2][16] = {
    {"S", "s", "A", "a", "P", "p", "^", "@", "M", "R", "☺", "☻"},
    {"E", "e", "G", "g", "F", "f", "B", "b", "Z", "X", "x", "T", "D", "$", "⚑"},
};

static bool is_free(const struct legend *legend, int symbol)
{
    if (symbol <= ' ' || legend->counts[symbol] == 0)
        return false;
    if (legend->is_wall[symbol] || legend->is_given_end[symbol] || legend->is_no_end[symbol])
        return false;
    return symbol != legend->marks[START].symbol && symbol != legend->marks[GOAL].symbol;
}

static bool is_pacman(const struct legend *legend)
{
    return legend->is_wall['%'] && legend->counts['P'] > 0 && legend->counts[' '] > 0;
}

/* Returns SYMBOL_VOID if there is none. */
static int usual_mark(const struct legend *legend, enum end_role role)
{
    for (int symbol = '!'; symbol < SYMBOLS; symbol++) {
        bool may_be_code = legend->counts[symbol] <= 2 || legend_is_rare(legend, symbol) ||
                           isnan(legend_number(legend, symbol));
        if (legend->stated_cell[symbol] == *USUAL_MARKS[role][0] && is_free(legend, symbol) &&
            may_be_code)
            return symbol;
    }
    if (role == GOAL && is_pacman(legend) && is_free(legend, '.'))
        return '.';
    for (const char *const *name = USUAL_MARKS[role]; *name; name++) {
        int symbol = legend_find(legend, *name, strlen(*name));
        if (!is_free(legend, symbol) || legend->stated_cell[symbol])
            continue;
        if (name == USUAL_MARKS[role])
            return symbol;
        if (!legend->is_known[symbol] && legend_is_rare(legend, symbol))
            return symbol;
    }
    return SYMBOL_VOID;
}

/* Counts the unexplained symbols that occur so many times, and gives the lowest two. */
static int find_unusual(const struct legend *legend, size_t occurrences, int lowest[2])
{
    int count = 0;
    for (int symbol = ' ' + 1; symbol < SYMBOLS; symbol++) {
        bool is_floor = legend->is_known[symbol] || symbol == '.' || symbol == '0';
        if (is_floor || !is_free(legend, symbol) || legend->counts[symbol] != occurrences)
            continue;
        if (count < 2)
            lowest[count] = symbol;
        count++;
    }
    return count;
}

static bool is_given(const struct legend *legend, enum end_role role)
{
    return end_places(legend->hints, role)->count > 0;
}

/* The symbols that occur once, lowest first; or else the one symbol that occurs twice. */
static void choose_unusual_marks(struct legend *legend)
{
    struct end_symbol *marks = legend->marks;
    int singles[2] = {0}, pairs[2] = {0};
    int single_count = find_unusual(legend, 1, singles),
        pair_count = find_unusual(legend, 2, pairs);
    int wanted = !marks[START].symbol + !marks[GOAL].symbol;
    bool lacks_both = wanted == 2 && !is_given(legend, START) && !is_given(legend, GOAL);
    if (lacks_both && single_count == 0 && pair_count == 1)
        marks[START] = marks[GOAL] = (struct end_symbol){pairs[0], .is_guess = true};
    if (single_count != wanted)
        return;
    const int *next = singles;
    for (enum end_role role = START; role <= GOAL; role++) {
        if (marks[role].symbol)
            continue;
        if (!is_given(legend, role))
            marks[role] = (struct end_symbol){*next, .is_guess = true};
        next++;
    }
}

/* In a roguelike the player goes to the stairs down, whatever letters the monsters have. */
static bool choose_roguelike_marks(struct legend *legend)
{
    bool has_player = is_free(legend, '@') && legend->counts['@'] == 1;
    bool has_usual_marks = is_free(legend, 'S') && is_free(legend, 'E');
    if (!has_player || !is_free(legend, '>') || !is_free(legend, '.') || has_usual_marks)
        return false;
    legend->marks[START].symbol = '@';
    legend->marks[GOAL].symbol = '>';
    return true;
}

static bool is_usual_mark(int symbol, enum end_role role)
{
    for (const char *const *name = USUAL_MARKS[role]; *name; name++)
        if ((uint8_t) * *name == symbol)
            return true;
    return false;
}

/* A letter that occurs once, and could as well mark that end; or -1. */
static int competing_letter(const struct legend *legend, enum end_role role)
{
    int mark = legend->marks[role].symbol;
    bool is_plain_mark =
        legend->stated_cell[mark] || (mark == *USUAL_MARKS[role][0] && legend->counts[mark] == 1);
    if (!mark || is_plain_mark || is_given(legend, role) || !end_is_needed(legend->hints, role))
        return -1;
    for (int symbol = 'A'; symbol <= 'Z'; symbol++) {
        bool is_unexplained = is_free(legend, symbol) && !legend->is_known[symbol];
        bool fits = role == GOAL || is_usual_mark(symbol, role);
        if (is_unexplained && fits && legend->counts[symbol] == 1)
            return symbol;
    }
    return -1;
}

/* Fills in `legend->marks`, once the walls are known. */
static void end_symbols_choose(struct legend *legend)
{
    if (choose_roguelike_marks(legend))
        return;
    for (enum end_role role = START; role <= GOAL; role++)
        legend->marks[role].symbol = usual_mark(legend, role);
    choose_unusual_marks(legend);
    for (enum end_role role = START; role <= GOAL; role++) {
        int other = competing_letter(legend, role);
        if (other >= 0)
            notes_add(legend->notes, NOTE_WARNING, "",
                      "took '%s' for the %s, but the map also has '%c'; %s %c takes that",
                      legend_name(legend, legend->marks[role].symbol), END_NAMES[role], other,
                      END_OPTIONS[role], other);
    }
}

/* Two letters may well be two cells. */
static bool is_word(const char *key, size_t length)
{
    size_t letters = 0;
    while (letters < length && isalpha((unsigned char)key[letters]))
        letters++;
    return letters > 2;
}

/* Whether a key is a word that would name some cells only by chance, with a few of its letters. */
static bool is_absent_word(const struct legend *legend, const char *key, size_t length)
{
    for (size_t i = 0; is_word(key, length) && i < length; i++)
        if (legend->counts[(uint8_t)key[i]] == 0)
            return legend_find(legend, key, length) < 0;
    return false;
}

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
    if (legend->table->of_tokens && (is_number || is_word(key, length)))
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

static void apply_cost_options(struct legend *legend)
{
    const struct hints *hints = legend->hints;
    for (size_t i = 0; i < hints->cost_count; i++) {
        const struct cost_option *option = &hints->costs[i];
        bool selected[SYMBOLS] = {0};
        if (is_absent_word(legend, option->key, option->key_length) ||
            !select_key(legend, option->key, option->key_length, selected))
            notes_add_missing(legend->notes, "--cost", option->key, option->key_length);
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
    const char *list = legend->hints->walls, *key = list;
    if (!list)
        return;
    size_t length = strlen(list);
    bool names_any = false;
    if (legend->table->of_tokens) {
        while (list_next(&list, &key, &length)) {
            bool is_there = select_key(legend, key, length, legend->is_wall);
            names_any |= is_there || is_word(key, length);
            if (!is_there && is_word(key, length))
                notes_add_missing(legend->notes, "--walls", key, length);
        }
    } else if (!name_as_cell(list) || !is_absent_word(legend, list, length)) {
        names_any = select_key(legend, list, length, legend->is_wall);
    }
    /* The lines of line art are walls already, and are not among its cells. */
    if (!names_any && legend->table->step == 1 && name_as_cell(legend->hints->walls))
        notes_add_missing(legend->notes, "--walls", key, length);
    else if (!names_any && legend->table->step == 1)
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
    bool is_named_wall =
        legend->is_wall[symbol] && (legend->hints->walls || legend->has_stated_walls);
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

/* Where most small letters have no capital, they are words or monsters. Says if it warned. */
static bool warn_of_keys(const struct legend *legend)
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
    return keys > others;
}

static bool is_unknown(const struct legend *legend, int symbol, bool has_keys)
{
    bool is_usual =
        is_in(" .0SE", (uint8_t)symbol) || strcmp(legend_name(legend, symbol), "·") == 0;
    if (is_usual || legend->is_wall[symbol] || legend->stated_cell[symbol] ||
        count_unexplained(legend, symbol) == 0)
        return false;
    bool is_key_or_door =
        has_keys && symbol_is_letter(symbol) && legend->counts[symbol ^ ('a' - 'A')] > 0;
    bool is_pellet = symbol == 'o' && legend->is_wall['%'];
    return !is_key_or_door && !is_pellet;
}

/* Names the symbols that were taken for floor only because nothing said otherwise. */
static void warn_of_unknown(const struct legend *legend, bool has_keys)
{
    enum { MAX_LISTED = 8 };
    if (legend->hints->walls || legend->stated->has_all_walls)
        return;
    /* A map must have some floor. */
    int floor = legend->counts['.'] > 0 ? '.' : ' ';
    for (int symbol = '!'; legend->counts['.'] + legend->counts[' '] == 0 && symbol < SYMBOLS;
         symbol++)
        if (!legend->is_wall[symbol] && !legend_is_rare(legend, symbol) &&
            legend->counts[symbol] > legend->counts[floor])
            floor = symbol;
    char list[MAX_LISTED * (SYMBOL_NAME_SIZE + sizeof ", ''")] = "", *end = list;
    for (int symbol = '!', count = 0; symbol < SYMBOLS && count < MAX_LISTED; symbol++)
        if (symbol != floor && is_unknown(legend, symbol, has_keys))
            end += sprintf(end, "%s'%s'", count++ ? ", " : "", legend_name(legend, symbol));
    if (*list)
        notes_add(legend->notes, NOTE_WARNING, "",
                  "took %s for floor; --walls lists all that blocks, and --cost gives a cost",
                  list);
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

/* The options come before what the file says. */
static void apply_stated_symbol(struct legend *legend, int symbol, struct stated_symbol meaning)
{
    const struct hints *hints = legend->hints;
    if (symbol < 0 || !meaning.cell)
        return;
    legend->stated_cell[symbol] = meaning.cell;
    if (!legend_is_undecided(legend, symbol))
        return;
    if (meaning.cell == '#') {
        legend->is_wall[symbol] = !hints->walls || (meaning.is_fixed && !hints->invert);
    } else if (meaning.cell == '.') {
        legend->is_known[symbol] = true;
        legend->costs[symbol] = meaning.cost;
    }
}

/* Nothing in a map's layout shows whether water or lava blocks. */
static bool check_decided(const struct legend *legend, int symbol, struct error *error)
{
    return !legend_is_undecided(legend, symbol) || legend->hints->walls ||
           fail(error,
                "cannot tell whether a cell of '%s' is a wall; list all that blocks with --walls",
                legend_name(legend, symbol));
}

static bool apply_stated(struct legend *legend, struct error *error)
{
    const struct stated *stated = legend->stated;
    legend->has_stated_walls = stated->has_all_walls;
    for (const struct stated_symbol *at = stated->symbols;
         at < stated->symbols + stated->symbol_count; at++) {
        int symbol = legend_find(legend, at->name, strlen(at->name));
        legend->has_stated_walls |= symbol >= 0 && at->cell == '#' && !at->is_fixed;
        apply_stated_symbol(legend, symbol, *at);
        if (at->cell == CELL_SCENERY && !check_decided(legend, symbol, error))
            return false;
    }
    for (int symbol = FIRST_FREE_SYMBOL; symbol < SYMBOLS; symbol++) {
        const char *name = legend_name(legend, symbol);
        bool is_special = strcmp(name, "inf") == 0 || symbol == legend->table->shared_symbol;
        if (legend->counts[symbol] == 0 || legend->stated_cell[symbol] ||
            !isalpha((unsigned char)name[0]) || !isalnum((unsigned char)name[1]) || is_special)
            continue;
        apply_stated_symbol(legend, symbol,
                            (struct stated_symbol){.cell = name_as_cell(name), .is_fixed = true});
        bool is_end = is_in("SE", (uint8_t)legend->stated_cell[symbol]);
        if (!is_end && !check_decided(legend, symbol, error))
            return false;
        legend->has_stated_walls |= legend->is_wall[symbol];
    }
    return true;
}

static bool is_mark(const struct legend *legend, int symbol)
{
    if (legend->is_given_end[symbol] || legend->has_rule[symbol])
        return true;
    return legend_is_mark(legend, symbol);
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
    if (!apply_stated(legend, error))
        return false;
    /* With both options the floor is named, and all other numbers become walls. */
    bool has_all_walls = (hints->walls && hints->invert) ||
                         (legend->stated->has_all_walls && !legend->stated->has_costs);
    if (!has_all_walls && !walls_choose(legend, error))
        return false;
    if (!legend->stated->has_no_ends)
        end_symbols_choose(legend);
    if (hints->invert)
        invert(legend);
    for (int symbol = ' '; symbol < SYMBOLS; symbol++)
        legend->is_wall[symbol] &= !legend->has_rule[symbol];
    warn_of_arrows(legend);
    warn_of_unknown(legend, warn_of_keys(legend));
    return true;
}
