/* The pitch on each axis is the greatest common divisor of the places where walls lie. */
#include "text/wall_lattice.h"

#include <stdlib.h>

#include "base/numbers.h"
#include "text/glyphs.h"

/* Anything larger is a plan of halls, with a cell for each character. */
enum { MAX_ROOM_WIDTH = 8, MAX_ROOM_HEIGHT = 4 };
enum { MIN_PITCH = 2 }; /* A wall and a room. */

static bool is_vertical(const struct wall_lattice *lattice, uint8_t symbol)
{
    return lattice->arms[symbol] & ARMS_VERTICAL;
}

static bool is_horizontal(const struct wall_lattice *lattice, uint8_t symbol)
{
    return lattice->arms[symbol] && !is_vertical(lattice, symbol);
}

static uint8_t vertical_character(const size_t *counts)
{
    if (counts['|'] > 0)
        return '|';
    return counts['I'] > counts['!'] ? 'I' : '!';
}

static void find_arms(struct wall_lattice *lattice)
{
    const struct symbol_grid *symbols = lattice->symbols;
    lattice->underscored = symbols->counts['_'] > symbols->counts['-'];
    for (int symbol = 0; symbol < SYMBOLS; symbol++) {
        lattice->arms[symbol] = (uint8_t)glyph_arms(symbols->codes[symbol]);
        if (lattice->underscored && symbol_is_underlined(symbols->text, (uint8_t)symbol))
            lattice->arms[symbol] = ARMS_HORIZONTAL;
    }
    lattice->arms[lattice->underscored ? '_' : '-'] = lattice->arms['='] = ARMS_HORIZONTAL;
    lattice->arms[vertical_character(symbols->counts)] = ARMS_VERTICAL;
    if (!lattice->underscored)
        lattice->arms['+'] = ARMS_HORIZONTAL | ARMS_VERTICAL;
}

static bool is_mostly_lines(const struct wall_lattice *lattice)
{
    size_t vertical = 0, horizontal = 0, drawn = 0;
    for (int symbol = '!'; symbol < SYMBOLS; symbol++) {
        size_t count = lattice->symbols->counts[symbol];
        if (is_vertical(lattice, (uint8_t)symbol))
            vertical += count;
        if (is_horizontal(lattice, (uint8_t)symbol))
            horizontal += count;
        bool is_floor_or_route = symbol == '.' || symbol == '*';
        if (!is_floor_or_route)
            drawn += count;
    }
    return vertical > 1 && horizontal > 0 && 2 * (vertical + horizontal) > drawn;
}

/* Whether the line has a horizontal wall, or the end of a vertical one. */
static bool is_between_rooms(const struct wall_lattice *lattice, int y)
{
    struct row line = lattice->symbols->lines[y];
    for (int x = 0; x < line.count; x++) {
        int arms = lattice->arms[line.symbols[x]];
        if (arms && arms != ARMS_VERTICAL)
            return true;
    }
    return false;
}

/* Takes in one more column or line of the lattice. They need not come in order. */
static void add_position(int position, int *first, int *last, int *pitch)
{
    if (*last < 0) {
        *first = *last = position;
        return;
    }
    *pitch = common_divisor(*pitch, abs(position - *first));
    *first = min_int(*first, position);
    *last = max_int(*last, position);
}

/* Posts may be any character. The one that the top wall begins with stands for them all. */
static uint8_t find_post(const struct wall_lattice *lattice)
{
    if (lattice->underscored)
        return SYMBOL_VOID;
    for (int y = 0; y < lattice->symbols->line_count; y++) {
        for (int x = 0; x < lattice->symbols->lines[y].count; x++) {
            if (!is_horizontal(lattice, wall_lattice_symbol(lattice, x, y)))
                continue;
            uint8_t before = wall_lattice_symbol(lattice, x - 1, y);
            return before == ' ' ? SYMBOL_VOID : before;
        }
    }
    return SYMBOL_VOID;
}

/* Also gives the first and last lines that have a vertical wall. */
static void measure(struct wall_lattice *lattice, uint8_t post, int *top, int *bottom)
{
    *top = *bottom = -1;
    lattice->last = (struct point){-1, -1};
    for (int y = 0; y < lattice->symbols->line_count; y++) {
        struct row line = lattice->symbols->lines[y];
        bool is_wall_line =
            is_between_rooms(lattice, y) || row_symbol(line, lattice->first.x, ' ') == post;
        if (is_wall_line)
            add_position(y, &lattice->first.y, &lattice->last.y, &lattice->pitch.y);
        for (int x = 0; x < line.count; x++) {
            bool is_post = is_wall_line && line.symbols[x] == post;
            if (!is_post && !is_vertical(lattice, line.symbols[x]))
                continue;
            add_position(x, &lattice->first.x, &lattice->last.x, &lattice->pitch.x);
            if (*top < 0)
                *top = y;
            *bottom = y;
        }
    }
}

/* In |_ art, a top or bottom wall that is all door leaves no trace but the sides. */
static void extend_to_sides(struct wall_lattice *lattice, int top, int bottom)
{
    add_position(bottom, &lattice->first.y, &lattice->last.y, &lattice->pitch.y);
    if (top <= lattice->first.y)
        add_position(top - 1, &lattice->first.y, &lattice->last.y, &lattice->pitch.y);
}

/* Whether the horizontal wall from the post at `x` to the next is whole or absent. */
static bool segment_fits(const struct wall_lattice *lattice, int x, int y, int pitch)
{
    int walls = 0, blanks = 0;
    for (int i = 1; i < pitch; i++) {
        uint8_t symbol = wall_lattice_symbol(lattice, x + i, y);
        walls += is_horizontal(lattice, symbol);
        blanks += symbol == ' ' || symbol == '*';
    }
    if (walls > 0 && blanks > 0)
        return false;
    /* Only |_ art leaves the post between two walls blank. In other styles that is a door. */
    bool has_blank_post = x > lattice->first.x && wall_lattice_symbol(lattice, x, y) == ' ';
    bool follows_wall = is_horizontal(lattice, wall_lattice_symbol(lattice, x - 1, y));
    return lattice->underscored || !(walls > 0 && has_blank_post && follows_wall);
}

static bool pitch_fits(const struct wall_lattice *lattice, int pitch)
{
    for (int y = max_int(lattice->first.y, 0); y <= lattice->last.y; y++) {
        int end = min_int(lattice->last.x, lattice->symbols->lines[y].count);
        for (int x = lattice->first.x; x < end; x += pitch)
            if (!segment_fits(lattice, x, y, pitch))
                return false;
    }
    return true;
}

/* Where no posts are drawn, a column of the lattice may happen to have no vertical wall. The ends
 * of the horizontal walls show it. */
static void refine_pitch(struct wall_lattice *lattice)
{
    if (lattice->pitch.x < 2 * MIN_PITCH || pitch_fits(lattice, lattice->pitch.x))
        return;
    for (int pitch = min_int(lattice->pitch.x / 2, MAX_ROOM_WIDTH); pitch >= MIN_PITCH; pitch--) {
        if (lattice->pitch.x % pitch == 0 && pitch_fits(lattice, pitch)) {
            lattice->pitch.x = pitch;
            return;
        }
    }
}

/* Characters are tall, so a room is never more lines high than columns wide. A small maze may seem
 * so, if no horizontal wall happens to lie on the lines between. */
static void limit_room_height(struct wall_lattice *lattice)
{
    int lowest = lattice->underscored ? 1 : MIN_PITCH;
    bool seems_tall = lattice->pitch.y >= lattice->pitch.x + lowest - 1;
    if (seems_tall && lattice->pitch.y > lowest && lattice->pitch.y % lowest == 0)
        lattice->pitch.y = lowest;
}

bool wall_lattice_find(struct wall_lattice *lattice, const struct symbol_grid *symbols)
{
    *lattice = (struct wall_lattice){.symbols = symbols};
    find_arms(lattice);
    if (!is_mostly_lines(lattice))
        return false;
    uint8_t post = find_post(lattice);
    int top, bottom;
    measure(lattice, post, &top, &bottom);
    if (lattice->underscored)
        extend_to_sides(lattice, top, bottom);
    bool has_posts = post != SYMBOL_VOID && post < FIRST_FREE_SYMBOL;
    if (!has_posts && lattice->pitch.y > !lattice->underscored)
        refine_pitch(lattice);
    limit_room_height(lattice);
    return true;
}

bool wall_lattice_has_rooms(const struct wall_lattice *lattice)
{
    struct point pitch = lattice->pitch;
    int lowest = lattice->underscored ? 1 : MIN_PITCH;
    if (pitch.x < MIN_PITCH || pitch.x > MAX_ROOM_WIDTH)
        return false;
    if (pitch.y < lowest || pitch.y > MAX_ROOM_HEIGHT)
        return false;
    return lattice->last.x - lattice->first.x > pitch.x ||
           lattice->last.y - lattice->first.y > pitch.y;
}
