#include "text/wall_guess.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "text/glyphs.h"

enum {
    COST_NUMBERS = 5,      /* Fewer different numbers are codes: floor, wall, start and goal. */
    BORDER_FIFTHS = 4,     /* A border with more of one symbol than this is a wall with doors. */
    PLAIN_FLOOR_NAMES = 4, /* The first so many mean floor beyond doubt. */
};

/* In order of likelihood. The first two mean a wall however few there are. */
static const char *const WALL_NAMES[] = {"#", "%", "X", "x", "W", "w", "@", "*", "-1", "inf", "H"};
enum { SURE_WALL_NAMES = 2 };
static const char *const FLOOR_NAMES[] = {" ", ".", "·", "0", "O", "o", "_",
                                          "-", "c", "░", "□", "⬜", "•"};

static int find(const struct legend *legend, const char *name)
{
    return legend_find(legend, name, strlen(name));
}

static double number_of(const struct legend *legend, int symbol)
{
    char *end;
    double number = strtod(legend_name(legend, symbol), &end);
    return legend->counts[symbol] > 0 && end > legend_name(legend, symbol) && !*end ? number : NAN;
}

/* As an option that a shell would pass on unchanged. */
static void format_walls_option(const struct legend *legend, const bool *set,
                                char option[NOTE_OPTION_SIZE])
{
    int length = snprintf(option, NOTE_OPTION_SIZE, "--walls '"), first = length;
    for (int symbol = ' '; symbol < SYMBOLS && length + SYMBOL_NAME_SIZE + 2 < NOTE_OPTION_SIZE;
         symbol++)
        if (set[symbol] && legend->counts[symbol] > 0)
            length += snprintf(option + length, SYMBOL_NAME_SIZE + 1, "%s%s",
                               length > first && legend->table->of_tokens ? "," : "",
                               symbol == '\'' ? "'\\''" : legend_name(legend, symbol));
    snprintf(option + length, 2, "'");
}

static void take_wall(struct legend *legend, int wall, int other, enum note_level level)
{
    char option[NOTE_OPTION_SIZE], other_option[NOTE_OPTION_SIZE];
    bool others[SYMBOLS] = {0};
    legend->is_wall[wall] = true;
    format_walls_option(legend, legend->is_wall, option);
    if (level == NOTE_VERBOSE || other < 0) {
        notes_add(legend->notes, level, option, "took '%s' for the wall%s",
                  legend_name(legend, wall),
                  level == NOTE_VERBOSE ? "" : "; --walls names another");
    } else {
        others[other] = true;
        format_walls_option(legend, others, other_option);
        notes_add(legend->notes, level, option, "took '%s' for the wall; %s takes the other",
                  legend_name(legend, wall), other_option);
    }
    if (other >= 0)
        legend->is_known[other] = true;
}

/* The commonest symbol whose meaning is open, but for `except`; or -1. */
static int commonest(const struct legend *legend, int except)
{
    int best = -1;
    for (int symbol = ' '; symbol < SYMBOLS; symbol++)
        if (symbol != except && !legend->is_known[symbol] && !legend->is_wall[symbol] &&
            legend->counts[symbol] > (best < 0 ? 0 : legend->counts[best]))
            best = symbol;
    return best;
}

static bool fills_border(const struct cell_table *table, int symbol)
{
    int64_t count = 0, cells = 0;
    for (int y = 0; y < table->height; y++) {
        bool whole_row = y == 0 || y == table->height - 1 || table->width == 1;
        for (int x = 0; x < table->width; x += whole_row ? 1 : table->width - 1, cells++)
            count += table_at(table, x, y) == symbol;
    }
    return 5 * count > BORDER_FIFTHS * cells || (cells - count <= 2 && 2 * count > cells);
}

bool walls_take_costs(struct legend *legend)
{
    int different = 0, common = 0;
    size_t cells = 0;
    for (int symbol = ' '; symbol < SYMBOLS; symbol++) {
        if (isfinite(number_of(legend, symbol)) && !legend->is_wall[symbol]) {
            different++;
            common += !legend_is_rare(legend, symbol) && number_of(legend, symbol) > 0;
            cells += legend->counts[symbol];
        }
    }
    bool few = different < COST_NUMBERS;
    bool is_coded =
        find(legend, "0") >= 0 && common < 2 && legend->cells > (size_t)COMMON_SHARE * 2;
    if (4 * cells < legend->cells || (few ? common < 3 || find(legend, "0") >= 0 : is_coded))
        return false;
    bool closed = false;
    for (int symbol = ' '; symbol < SYMBOLS; symbol++) {
        double number = number_of(legend, symbol);
        if (isnan(number) || legend->is_wall[symbol] || legend->costs[symbol] > 0)
            continue;
        legend->is_known[symbol] = true;
        legend->is_wall[symbol] = number <= 0 || number > MAX_COST;
        legend->costs[symbol] = fmax(round(number * COST_SCALE), 1) / COST_SCALE;
        closed |= legend->is_wall[symbol];
    }
    notes_add(legend->notes, few || closed ? NOTE_WARNING : NOTE_VERBOSE, "",
              "took the numbers for costs%s",
              closed ? ", and those not above 0 for walls; --cost 0=N opens them" : "");
    return true;
}

static bool take_named_wall(struct legend *legend)
{
    int solid = -1;
    for (int symbol = 128; symbol < SYMBOLS; symbol++) {
        if (legend->counts[symbol] > 0 && !legend->is_known[symbol] &&
            glyph_is_solid(legend->symbols->codes[symbol])) {
            legend->is_wall[symbol] = true;
            solid = symbol;
        }
    }
    for (size_t i = 0; solid < 0 && i < COUNT_OF(WALL_NAMES); i++) {
        int symbol = find(legend, WALL_NAMES[i]);
        bool is_usual = legend->counts['.'] + legend->counts[' '] + legend->counts['S'] > 0;
        if (symbol >= 0 && !legend->is_known[symbol] &&
            ((i < SURE_WALL_NAMES && is_usual) || !legend_is_rare(legend, symbol)))
            solid = symbol;
    }
    /* Lines that make no lattice are walls among the other cells. */
    bool has_lines = legend->counts['|'] > 1 && legend->counts['-'] + legend->counts['_'] > 0;
    for (const char *line = "+-_|"; has_lines && *line; line++)
        legend->is_wall[(uint8_t)*line] = !legend->is_known[(uint8_t)*line];
    if (solid < 0 && !has_lines)
        return false;
    legend->is_wall['#'] |= !legend->is_known['#'] && solid >= 128;
    /* The other case of a letter, if there are too many of it for a start and a goal. */
    int twin = solid >= 'A' && solid <= 'z' ? solid ^ ('a' - 'A') : SYMBOL_VOID;
    legend->is_wall[twin] |= twin && legend->counts[twin] > 2 && !legend->is_known[twin];
    if (solid == '#' && !has_lines)
        legend->is_wall['#'] = true;
    else
        take_wall(legend, solid < 0 ? '|' : solid, -1, NOTE_VERBOSE);
    return true;
}

static int floor_rank(const struct legend *legend, int symbol)
{
    int rank = 0;
    while (rank < (int)COUNT_OF(FLOOR_NAMES) &&
           strcmp(FLOOR_NAMES[rank], legend_name(legend, symbol)) != 0)
        rank++;
    return rank;
}

/* The symbol under the first point that the user gave, or -1. */
static int symbol_pointed_at(const struct legend *legend)
{
    const struct cell_table *table = legend->table;
    const struct places *places =
        legend->hints->from.count ? &legend->hints->from : &legend->hints->to;
    if (places->count == 0 || places->items->kind != PLACE_POINT)
        return -1;
    struct point at = places->items->point;
    bool on_map = rectangle_holds((struct rectangle){0, 0, table->width, table->height}, at);
    return on_map ? table_at(table, at.x, at.y) : -1;
}

static size_t count_marks(const struct legend *legend, int floor, int wall)
{
    return legend->cells - legend->counts[floor] - legend->counts[wall] -
           legend->counts[SYMBOL_VOID];
}

/* Whether the symbol that fills the border is a wall rather than open ground. It is if what it
 * holds runs on from cell to cell as passages do, and reaches the border or a mark. */
static bool is_a_frame(const struct legend *legend, int outer, int inner)
{
    const struct cell_table *table = legend->table;
    size_t links = 0, doors = 0, marks = 0;
    for (int y = 0; y < table->height; y++) {
        for (int x = 0; x < table->width; x++) {
            uint8_t symbol = table_at(table, x, y);
            bool on_border = x == 0 || y == 0 || x == table->width - 1 || y == table->height - 1;
            if (symbol == outer || symbol == SYMBOL_VOID)
                continue;
            doors += on_border;
            marks += symbol != inner;
            links += x > 0 && table_at(table, x - 1, y) != outer;
            links += y > 0 && table_at(table, x, y - 1) != outer;
        }
    }
    return doors + marks >= 2 && links + 1 >= legend->counts[inner] + marks;
}

/* Two symbols, either of which could be the wall. `floor` is the one that looks more like floor. */
static void choose_between(struct legend *legend, int floor, int wall)
{
    const struct cell_table *table = legend->table;
    int pointed_at = symbol_pointed_at(legend);
    bool are_bits = floor == '0' || floor_rank(legend, floor) == COUNT_OF(FLOOR_NAMES);
    bool marked = count_marks(legend, floor, wall) > 0, swapped;
    if (fills_border(table, wall) && pointed_at != wall) {
        take_wall(legend, wall, floor, NOTE_VERBOSE);
        return;
    }
    if (!are_bits)
        swapped = false;
    else if (pointed_at == floor || pointed_at == wall)
        swapped = pointed_at == wall;
    else if (fills_border(table, floor))
        swapped = is_a_frame(legend, floor, wall);
    else
        swapped = !marked && table_at(table, 0, 0) == wall;
    take_wall(legend, swapped ? floor : wall, swapped ? wall : floor, NOTE_WARNING);
}

void walls_guess(struct legend *legend)
{
    bool named = take_named_wall(legend);
    int endless = find(legend, "inf");
    if (endless >= 0)
        legend->is_wall[endless] = !legend->is_known[endless];
    if (walls_take_costs(legend) || named)
        return;
    int first = commonest(legend, -1), second = commonest(legend, first);
    if (second >= 0 && legend_is_rare(legend, second)) {
        /* Few walls are still walls, if they are the other half of a usual pair. */
        int pair = first == '0' ? '1' : first == '1' ? '0' : -1;
        second = pair >= 0 && legend->counts[pair] > 0 && !legend->is_known[pair] ? pair : -1;
    }
    if (second < 0 || strchr("SE", first) || strchr("SE", second))
        return;
    if (floor_rank(legend, second) < floor_rank(legend, first))
        choose_between(legend, second, first);
    else
        choose_between(legend, first, second);
}

void walls_warn_unknown(const struct legend *legend)
{
    bool suspects[SYMBOLS];
    int first = -1, usual_floor = commonest(legend, -1);
    if (legend->hints->walls || legend->usual_walls)
        return;
    for (int symbol = SYMBOLS - 1; symbol >= 0; symbol--) {
        bool unknown =
            symbol > ' ' && legend->counts[symbol] > 0 && !legend->is_wall[symbol] &&
            !legend->is_known[symbol] && floor_rank(legend, symbol) >= PLAIN_FLOOR_NAMES &&
            legend->symbols->text->roles[symbol] == ROLE_FLOOR && !strchr("SE", symbol) &&
            (symbol != usual_floor || legend_is_rare(legend, symbol) ||
             legend->counts['.'] + legend->counts[' '] > 0);
        first = unknown ? symbol : first;
        suspects[symbol] = unknown || legend->is_wall[symbol];
    }
    if (first < 0)
        return;
    char option[NOTE_OPTION_SIZE];
    format_walls_option(legend, suspects, option);
    notes_add(legend->notes, NOTE_WARNING, "",
              "took '%s' for floor; %s makes it a wall, and --cost prices it",
              legend_name(legend, first), option);
}
