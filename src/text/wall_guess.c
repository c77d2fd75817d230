#include "text/wall_guess.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "text/drawn_route.h"
#include "text/glyphs.h"
#include "text/wall_rivals.h"

enum {
    BORDER_FIFTHS = 4,       /* A border with more of one symbol than this is a wall with doors. */
    CERTAIN_WALL_NAMES = 2,  /* The first so many mean a wall however few there are. */
    CERTAIN_FLOOR_NAMES = 4, /* The first so many always mean floor. */
    MAX_DOOR_CELLS = 2,      /* A maze with no border has more walls that reach the edge. */
    MAX_WIDE_DOOR_CELLS = 4, /* Two doors of two cells. */

};

/* In order of likelihood. */
static const char *const WALL_NAMES[] = {"#", "%", "X", "x", "W", "w", "@", "*", "-1", "inf", "H"};
static const char *const FLOOR_NAMES[] = {" ", ".", "·", "0", "O", "o", "_",
                                          "-", "c", "░", "□", "⬜", "•"};

static int find(const struct legend *legend, const char *name)
{
    return legend_find(legend, name, strlen(name));
}

/* Whether the symbol is in the table, and its meaning is still open. */
static bool is_undecided(const struct legend *legend, int symbol)
{
    if (symbol < 0 || legend->counts[symbol] == 0)
        return false;
    return !legend->is_known[symbol] && !legend->is_wall[symbol];
}

/* As an option that a shell would pass on unchanged. */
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

static void take_certain_wall(struct legend *legend, int wall)
{
    char *option = legend->symbols->text->guessed_walls;
    legend->is_wall[wall] = true;
    format_walls_option(legend, legend->is_wall, option);
    notes_add(legend->notes, NOTE_VERBOSE, option, "took '%s' for the wall",
              legend_name(legend, wall));
}

static void take_likely_wall(struct legend *legend, int wall, int floor)
{
    char *option = legend->symbols->text->guessed_walls, other_option[WALLS_OPTION_SIZE];
    bool other[SYMBOLS] = {0};
    legend->is_wall[wall] = other[floor] = true;
    format_walls_option(legend, legend->is_wall, option);
    format_walls_option(legend, other, other_option);
    notes_add(legend->notes, NOTE_WARNING, option, "took '%s' for the wall; %s takes the other",
              legend_name(legend, wall), other_option);
}

static void make_wall_if_undecided(struct legend *legend, int symbol)
{
    if (is_undecided(legend, symbol))
        legend->is_wall[symbol] = true;
}

/* Makes walls of all solid characters. Returns one of them, or -1. */
static int take_solid_characters(struct legend *legend)
{
    int solid = -1;
    for (int symbol = FIRST_FREE_SYMBOL; symbol < SYMBOLS; symbol++) {
        if (is_undecided(legend, symbol) && glyph_is_solid(legend->symbols->codes[symbol])) {
            legend->is_wall[symbol] = true;
            solid = symbol;
        }
    }
    return solid;
}

static int find_wall_name(const struct legend *legend)
{
    bool is_usual_grid = legend->counts['.'] + legend->counts[' '] + legend->counts['S'] > 0;
    for (size_t i = 0; i < COUNT_OF(WALL_NAMES); i++) {
        int symbol = find(legend, WALL_NAMES[i]);
        if (!is_undecided(legend, symbol))
            continue;
        bool is_certain = i < CERTAIN_WALL_NAMES && is_usual_grid;
        if (is_certain || !legend_is_rare(legend, symbol))
            return symbol;
    }
    return -1;
}

/* Lines that make no line art are walls among the other cells. Says if there are any. */
static bool take_lines(struct legend *legend)
{
    if (lines_are_passages(legend)) {
        legend->is_known['-'] = legend->is_known['|'] = legend->is_known['O'] = true;
        return false;
    }
    if (legend->counts['|'] < 2 || legend->counts['-'] + legend->counts['_'] == 0)
        return false;
    for (const char *line = "+-_|"; *line; line++)
        make_wall_if_undecided(legend, *line);
    return true;
}

/* The other case of a letter is a wall too, if there are too many of it for a start and a goal. */
static void take_other_case(struct legend *legend, int wall)
{
    if (wall < 'A' || wall > 'z')
        return;
    int other = wall ^ ('a' - 'A');
    if (legend->counts[other] > 2)
        make_wall_if_undecided(legend, other);
}

static void take_dungeon_walls(struct legend *legend)
{
    for (const char *wall = " -|"; *wall; wall++)
        make_wall_if_undecided(legend, *wall);
    legend->is_known['#'] = legend->is_known['+'] = true;
    take_certain_wall(legend, '|');
}

bool walls_find_usual(struct legend *legend)
{
    if (is_dungeon(legend)) {
        take_dungeon_walls(legend);
        return true;
    }
    int wall = take_solid_characters(legend);
    if (wall < 0)
        wall = find_wall_name(legend);
    bool has_lines = take_lines(legend);
    make_wall_if_undecided(legend, find(legend, "inf"));
    if (wall < 0 && !has_lines) {
        make_wall_if_undecided(legend, frame_symbol(legend));
        return false;
    }
    if (wall >= FIRST_FREE_SYMBOL)
        make_wall_if_undecided(legend, '#');
    take_other_case(legend, wall);
    if (wall == '#' && !has_lines)
        legend->is_wall['#'] = true;
    else if (wall >= 0)
        take_certain_wall(legend, wall);
    else if (legend->is_wall['|'])
        take_certain_wall(legend, '|');
    return true;
}

/* The commonest symbol whose meaning is open, but for `except`; or -1. */
static int commonest_undecided(const struct legend *legend, int except)
{
    int best = -1;
    for (int symbol = ' '; symbol < SYMBOLS; symbol++) {
        if (symbol == except || !is_undecided(legend, symbol))
            continue;
        if (best < 0 || legend->counts[symbol] > legend->counts[best])
            best = symbol;
    }
    return best;
}

static bool fills_border(const struct cell_table *table, int symbol)
{
    int64_t count = 0, cells = 0;
    for (int y = 0; y < table->height; y++) {
        bool is_whole_row = y == 0 || y == table->height - 1 || table->width == 1;
        for (int x = 0; x < table->width; x += is_whole_row ? 1 : table->width - 1, cells++)
            count += table_at(table, x, y) == symbol;
    }
    bool lacks_only_two_doors = cells - count <= 2 && 2 * count > cells;
    return 5 * count > BORDER_FIFTHS * cells || lacks_only_two_doors;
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

static bool begins_square(const struct cell_table *table, int x, int y, int side, int symbol)
{
    for (struct point at = {x, y}; at.y < y + side; at.y++)
        for (at.x = x; at.x < x + side; at.x++)
            if (!table_contains(table, at) || table_at(table, at.x, at.y) != symbol)
                return false;
    return true;
}

/* What lies within a border of one symbol, the outer one. */
struct interior {
    size_t cells;         /* Those that are not of the outer symbol. */
    size_t links;         /* Pairs of them that are neighbours. */
    size_t doors, marks;  /* Those on the border, and those of a third symbol. */
    size_t outer_squares; /* Squares of 3x3 outer cells, which open ground has and walls lack. */
    size_t outer_blocks;  /* Squares of 2x2, which only thick walls have. */
    bool has_corner, has_route;
};

static struct interior measure_interior(const struct cell_table *table, int outer, int inner)
{
    struct interior interior = {0};
    for (int y = 0; y < table->height; y++) {
        for (int x = 0; x < table->width; x++) {
            uint8_t symbol = table_at(table, x, y);
            if (symbol == outer || symbol == SYMBOL_VOID) {
                interior.outer_squares += begins_square(table, x, y, 3, outer);
                interior.outer_blocks += begins_square(table, x, y, 2, outer);
                continue;
            }
            bool at_side = x == 0 || x == table->width - 1;
            bool at_end = y == 0 || y == table->height - 1;
            interior.cells++;
            interior.has_route |= symbol == DRAWN_ROUTE;
            interior.doors += at_side || at_end;
            interior.has_corner |= at_side && at_end;
            interior.marks += symbol != inner && symbol != DRAWN_ROUTE;
            interior.links += x > 0 && table_at(table, x - 1, y) != outer;
            interior.links += y > 0 && table_at(table, x, y - 1) != outer;
        }
    }
    return interior;
}

/* Whether the symbol that fills the border is a wall, and not open ground round obstacles. */
static bool is_outer_wall(const struct cell_table *table, int outer, int inner)
{
    struct interior interior = measure_interior(table, outer, inner);
    if (interior.doors + interior.marks < 2)
        return false;
    /* In so much of the outer symbol, the rest is a passage only if it is one thin line. */
    bool is_sparse = 2 * interior.outer_blocks >= 3 * interior.cells;
    if (is_sparse && interior.marks == 0 && !interior.has_route) {
        bool lies_along_edge =
            interior.doors > MAX_DOOR_CELLS && 4 * interior.doors > interior.cells;
        bool is_thin = 8 * interior.links <= 9 * interior.cells;
        return interior.links + 1 >= interior.cells && is_thin && !lies_along_edge;
    }
    /* A drawn route links whatever it passes, walls too, so then the doors must be few as well. */
    bool is_well_linked = interior.links + 1 >= interior.cells;
    bool route_may_link_walls = interior.has_route && interior.doors > MAX_WIDE_DOOR_CELLS;
    if (is_well_linked && !route_may_link_walls)
        return true;
    /* Passages that a wall cuts in pieces are still long, and have little between them. */
    bool has_passages = 2 * interior.links >= interior.cells;
    bool has_open_ground = interior.outer_squares >= interior.cells;
    bool has_few_doors = interior.doors <= MAX_DOOR_CELLS && !interior.has_corner;
    return has_passages && has_few_doors && !has_open_ground;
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
    if (fills_border(table, floor))
        return is_outer_wall(table, floor, wall);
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
    return !has_usual_floor && !fills_border(legend->table, wall) &&
           table_symbol_at_first_point(legend->table, legend->hints) != floor;
}

static bool choose_between(struct legend *legend, int floor, int wall, struct error *error)
{
    bool is_certain = fills_border(legend->table, wall) &&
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
    if ((first == '0' || first == '1') && is_undecided(legend, other_bit))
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
    return symbol == '1' || fills_border(legend->table, symbol);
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
    if (symbol <= ' ' || !is_undecided(legend, symbol) || is_usual_end(symbol))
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
