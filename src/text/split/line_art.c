/* Line art: rooms with walls drawn as lines between them, in +--+, |_ or box-drawing characters. */
#include "text/split/dialects.h"

#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"
#include "text/split/glyphs.h"
#include "text/split/symbol_grid.h"

/* Where the walls of line art can be: the columns and lines between its rooms. The pitch on each
 * axis is the greatest common divisor of the places where walls lie. */

struct wall_lattice {
    const struct symbol_grid *symbols;
    uint8_t arms[SYMBOLS]; /* The directions in which lines leave each symbol, as in glyphs.h. */
    bool underscored;      /* A horizontal wall is the bottom of the room's last line. */
    struct point first, last, pitch;
};

/* A blank outside the text. */
static inline uint8_t wall_lattice_symbol(const struct wall_lattice *lattice, int x, int y)
{
    if (y < 0 || y >= lattice->symbols->line_count)
        return ' ';
    return row_symbol(lattice->symbols->lines[y], x, ' ');
}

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

/* Returns false if lines are not most of what is drawn. */
static bool wall_lattice_find(struct wall_lattice *lattice, const struct symbol_grid *symbols)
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

/* Whether it has at least two rooms, of a size that rooms have. */
static bool wall_lattice_has_rooms(const struct wall_lattice *lattice)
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

enum { COMPACT_EIGHTHS = 7 }; /* Of the posts. The others may stand alone, and be left blank. */

/* Whether box characters stand side by side, or line under line, with no rooms written between. */
static bool is_compact(const struct wall_lattice *lattice)
{
    int64_t boxes = 0, posts = 0;
    if (lattice->pitch.y != 1 || lattice->pitch.x == 0 || lattice->underscored)
        return false;
    for (int y = lattice->first.y; y <= lattice->last.y; y++) {
        for (int x = lattice->first.x; x <= lattice->last.x; x += lattice->pitch.x, posts++) {
            uint8_t symbol = wall_lattice_symbol(lattice, x, y);
            boxes += symbol >= FIRST_FREE_SYMBOL && lattice->arms[symbol];
        }
    }
    return 8 * boxes >= COMPACT_EIGHTHS * posts;
}

/* Compact box drawing, while it is made `across` times as wide and twice as tall. */
struct spreader {
    const uint8_t *arms;
    int across;
    uint8_t horizontal, vertical; /* The symbols that join the old ones. */
};

static uint8_t spread_symbol(const struct source_text *old, struct point at, const void *context)
{
    const struct spreader *spreader = context;
    const struct row *line = &old->lines[at.y / 2];
    int x = old->origin.x + at.x / spreader->across;
    bool is_old_line = at.y % 2 == 0, is_old_column = at.x % spreader->across == 0;
    uint8_t here = row_symbol(*line, x, ' ');
    int arms = spreader->arms[here];
    if (is_old_line && is_old_column)
        return here;
    if (is_old_line && arms & ARM_RIGHT && spreader->arms[row_symbol(*line, x + 1, ' ')] & ARM_LEFT)
        return spreader->horizontal;
    if (is_old_column && arms & ARM_DOWN && spreader->arms[row_symbol(line[1], x, ' ')] & ARM_UP)
        return spreader->vertical;
    return ' ';
}

/* Writes the rooms in, so that there is somewhere to mark a route. */
static bool spread_out(struct symbol_grid *symbols, const struct wall_lattice *lattice,
                       struct error *error)
{
    struct spreader spreader = {.arms = lattice->arms, .across = lattice->pitch.x == 1 ? 2 : 1};
    struct point size = {(symbols->width - 1) * spreader.across + 1, 2 * symbols->line_count - 1};
    return symbol_grid_intern(symbols, "─", strlen("─"), &spreader.horizontal, error) &&
           symbol_grid_intern(symbols, "│", strlen("│"), &spreader.vertical, error) &&
           symbol_grid_redraw(symbols, size, spread_symbol, &spreader, error);
}

/* Columns or lines, both ends included. */
struct interval {
    int first, last;
};

/* The columns or lines of a cell: one for a wall, and those between two walls for a room. */
static struct interval interval_of(int cell, int origin, int pitch)
{
    int wall = origin + cell / 2 * pitch;
    if (cell % 2 == 0)
        return (struct interval){wall, wall};
    return (struct interval){wall + 1, wall + max_int(pitch - 1, 1)};
}

/* In |_ art a room shares its line with the wall below, so a mark may hide a part of the wall. */
static bool is_walled(const struct wall_lattice *lattice, struct interval across,
                      struct interval down, int arms)
{
    bool marks_may_hide =
        lattice->underscored && arms == ARMS_HORIZONTAL && down.first > lattice->first.y;
    bool has_line = false;
    for (int y = down.first; y <= down.last; y++) {
        for (int x = across.first; x <= across.last; x++) {
            uint8_t symbol = wall_lattice_symbol(lattice, x, y);
            if (lattice->arms[symbol] & arms)
                has_line = true;
            else if (symbol == ' ' || !marks_may_hide)
                return false;
        }
    }
    return has_line;
}

/* The rarest symbol there that is no line, or else a blank. */
static uint8_t mark_in(const struct wall_lattice *lattice, struct interval across,
                       struct interval down)
{
    const struct symbol_grid *symbols = lattice->symbols;
    uint8_t mark = ' ';
    for (int y = down.first; y <= down.last; y++) {
        for (int x = across.first; x <= across.last; x++) {
            uint8_t symbol = wall_lattice_symbol(lattice, x, y);
            if (symbol >= FIRST_FREE_SYMBOL && symbol_is_underlined(symbols->text, symbol))
                symbol = (uint8_t)symbols->codes[symbol];
            if (symbol <= ' ' || lattice->arms[symbol])
                continue;
            if (mark == ' ' || symbols->counts[symbol] < symbols->counts[mark])
                mark = symbol;
        }
    }
    return mark;
}

/* A mark may stand outside the gap that it means. */
static struct interval reach_outside(struct interval interval, int cell, int cells, int length)
{
    if (cell == 0)
        interval.first = 0;
    if (cell == cells - 1)
        interval.last = length - 1;
    return interval;
}

static uint8_t cell_symbol(const struct wall_lattice *lattice, const struct cell_table *table,
                           int x, int y)
{
    bool in_room_column = x % 2, in_room_row = y % 2;
    if (!in_room_column && !in_room_row)
        return SYMBOL_VOID;
    struct interval across = interval_of(x, lattice->first.x, lattice->pitch.x);
    struct interval down = interval_of(y, lattice->first.y, lattice->pitch.y);
    bool is_room = in_room_column && in_room_row;
    if (!is_room &&
        is_walled(lattice, across, down, in_room_column ? ARMS_HORIZONTAL : ARMS_VERTICAL))
        return SYMBOL_VOID;
    /* In |_ art, what is written on the line of a wall belongs to the room above it. */
    if (lattice->underscored) {
        if (in_room_row)
            down.last = down.first + lattice->pitch.y - 1;
        else if (y == table->height - 1)
            down.first++;
        else if (y > 0)
            return ' ';
    }
    return mark_in(lattice, reach_outside(across, x, table->width, lattice->symbols->width),
                   reach_outside(down, y, table->height, lattice->symbols->line_count));
}

bool read_line_art(struct symbol_grid *symbols, struct cell_table *table, struct error *error)
{
    struct wall_lattice lattice;
    if (!wall_lattice_find(&lattice, symbols))
        return true;
    if (is_compact(&lattice)) {
        if (!spread_out(symbols, &lattice, error))
            return false;
        wall_lattice_find(&lattice, symbols);
    }
    if (!wall_lattice_has_rooms(&lattice))
        return true;
    int columns = (lattice.last.x - lattice.first.x) / lattice.pitch.x;
    int rows = (lattice.last.y - lattice.first.y) / lattice.pitch.y;
    if (!table_create(table, symbols, 2 * columns + 1, 2 * rows + 1, true, error))
        return false;
    table->step = 2;
    for (int y = 0; y < table->height; y++)
        for (int x = 0; x < table->width; x++)
            *table_cell(table, x, y) = cell_symbol(&lattice, table, x, y);
    struct source_text *text = symbols->text;
    text->origin = (struct point){text->origin.x + lattice.first.x, lattice.first.y};
    text->pitch = lattice.pitch;
    text->cell_width = 1;
    for (int symbol = 0; symbol < SYMBOLS; symbol++)
        text->roles[symbol] = lattice.arms[symbol] ? ROLE_WALL : ROLE_FLOOR;
    return true;
}

/* Whether every other column is a separator, and some wall is two dashes long. With walls of one
 * dash the fields are as good a grid of cells. */
static bool is_separated_art(const struct symbol_grid *symbols)
{
    bool has_long_wall = false;
    if (symbols->counts['|'] < 2)
        return false;
    for (int y = 0; y < symbols->line_count; y++) {
        struct row line = symbols->lines[y];
        for (int x = 1; x < line.count; x += 2) {
            if (!is_in(",;", line.symbols[x]))
                return false;
            has_long_wall |= line.symbols[x - 1] == '-' && row_symbol(line, x + 1, ' ') == '-';
        }
    }
    return has_long_wall;
}

static uint8_t without_separators(const struct source_text *old, struct point at,
                                  const void *context)
{
    (void)context;
    return row_symbol(old->lines[at.y], old->origin.x + 2 * at.x, ' ');
}

bool read_separated_line_art(struct symbol_grid *symbols, struct cell_table *table,
                             struct error *error)
{
    struct point size = {(symbols->width + 1) / 2, symbols->line_count};
    return !is_separated_art(symbols) ||
           (symbol_grid_redraw(symbols, size, without_separators, NULL, error) &&
            read_line_art(symbols, table, error));
}

void line_art_state_walls(struct stated *stated)
{
    stated_add_symbol(stated, "#", (struct stated_symbol){.cell = '#', .is_fixed = true});
    stated->has_all_walls = true;
}
