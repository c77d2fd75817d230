#include "text/end_symbols.h"

#include <math.h>
#include <string.h>

#include "grid/end_search.h"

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

void end_symbols_choose(struct legend *legend)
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
