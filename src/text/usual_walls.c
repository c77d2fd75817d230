#include "text/usual_walls.h"

#include <string.h>

#include "base/memory.h"
#include "text/glyphs.h"
#include "text/wall_choice.h"
#include "text/wall_rivals.h"

/* In order of likelihood. */
static const char *const WALL_NAMES[] = {"#", "%", "X", "x", "W", "w", "@", "*", "-1", "inf", "H"};
enum { CERTAIN_WALL_NAMES = 2 }; /* The first so many mean a wall however few there are. */

static int find(const struct legend *legend, const char *name)
{
    return legend_find(legend, name, strlen(name));
}

static void make_wall_if_undecided(struct legend *legend, int symbol)
{
    if (legend_is_undecided(legend, symbol))
        legend->is_wall[symbol] = true;
}

/* Makes walls of all solid characters. Returns one of them, or -1. */
static int take_solid_characters(struct legend *legend)
{
    int solid = -1;
    for (int symbol = FIRST_FREE_SYMBOL; symbol < SYMBOLS; symbol++) {
        if (legend_is_undecided(legend, symbol) && glyph_is_solid(legend->symbols->codes[symbol])) {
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
        if (!legend_is_undecided(legend, symbol))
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
