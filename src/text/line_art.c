/* Line art. The columns that have vertical lines, and the lines that have horizontal ones, make a
 * lattice; its pitch is the greatest common divisor of where they lie. */
#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "text/dialects.h"
#include "text/glyphs.h"

/* Anything larger is a plan of halls, with a cell to a character. */
enum { MAX_ROOM_WIDTH = 8, MAX_ROOM_HEIGHT = 4 };

struct line_art {
    struct symbol_grid *symbols;
    uint8_t arms[SYMBOLS];
    bool underscored; /* A horizontal wall is the bottom of the room's last line, not a line of its
                       * own.
                       */
    struct point first, last, pitch;
};

static int common_divisor(int a, int b)
{
    while (b) {
        int rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static bool is_horizontal(const struct line_art *art, uint8_t symbol)
{
    return art->arms[symbol] && !(art->arms[symbol] & ARMS_VERTICAL);
}

static bool is_vertical(const struct line_art *art, uint8_t symbol)
{
    return art->arms[symbol] & ARMS_VERTICAL;
}

static uint8_t symbol_at(const struct line_art *art, int x, int y)
{
    return y < 0 || y >= art->symbols->line_count ? ' '
                                                  : row_symbol(art->symbols->lines[y], x, ' ');
}

/* Fills in the arms, and says whether lines make up most of what is drawn. */
static bool find_lines(struct line_art *art)
{
    const struct symbol_grid *symbols = art->symbols;
    const size_t *counts = symbols->counts;
    size_t vertical = 0, horizontal = 0, drawn = 0;
    art->underscored = counts['_'] > counts['-'];
    for (int symbol = 0; symbol < SYMBOLS; symbol++)
        art->arms[symbol] = (uint8_t)glyph_arms(symbols->codes[symbol]);
    art->arms[art->underscored ? '_' : '-'] = art->arms['='] = ARMS_HORIZONTAL;
    art->arms[counts['|'] ? '|' : counts['I'] > counts['!'] ? 'I' : '!'] = ARMS_VERTICAL;
    art->arms['+'] = art->underscored ? 0 : ARMS_HORIZONTAL | ARMS_VERTICAL;
    for (int symbol = '!'; symbol < SYMBOLS; symbol++) {
        vertical += is_vertical(art, (uint8_t)symbol) ? counts[symbol] : 0;
        horizontal += is_horizontal(art, (uint8_t)symbol) ? counts[symbol] : 0;
        drawn += symbol == '.' || symbol == '*' ? 0 : counts[symbol];
    }
    return vertical > 1 && horizontal > 0 && 2 * (vertical + horizontal) > drawn;
}

/* Whether the line has a horizontal wall, or the end of an vertical one. */
static bool is_between_rooms(const struct line_art *art, int y)
{
    struct row line = art->symbols->lines[y];
    for (int x = 0; x < line.count; x++)
        if (art->arms[line.symbols[x]] && art->arms[line.symbols[x]] != ARMS_VERTICAL)
            return true;
    return false;
}

/* Takes in one more column or line of the lattice. They need not come in order. */
static void add_position(int position, int *first, int *last, int *pitch)
{
    if (*last >= 0)
        *pitch = common_divisor(*pitch, abs(position - *first));
    *first = *last < 0 ? position : min_int(*first, position);
    *last = max_int(*last, position);
}

/* Posts may be any character. The one that the top wall begins with stands for them all. */
static uint8_t find_post(const struct line_art *art)
{
    for (int y = 0; y < art->symbols->line_count && !art->underscored; y++)
        for (int x = 0; x < art->symbols->lines[y].count; x++)
            if (is_horizontal(art, symbol_at(art, x, y)))
                return symbol_at(art, x - 1, y) == ' ' ? SYMBOL_VOID : symbol_at(art, x - 1, y);
    return SYMBOL_VOID;
}

static void measure(struct line_art *art)
{
    uint8_t post = find_post(art);
    art->last = (struct point){-1, -1};
    art->pitch = (struct point){0, 0};
    for (int y = 0; y < art->symbols->line_count; y++) {
        struct row line = art->symbols->lines[y];
        bool is_wall_line = is_between_rooms(art, y) || row_symbol(line, art->first.x, ' ') == post;
        if (is_wall_line)
            add_position(y, &art->first.y, &art->last.y, &art->pitch.y);
        for (int x = 0; x < line.count; x++)
            if (is_vertical(art, line.symbols[x]) || (is_wall_line && line.symbols[x] == post))
                add_position(x, &art->first.x, &art->last.x, &art->pitch.x);
    }
    /* Characters are tall, so a room is never more lines high than columns wide. A small maze may
     * seem so, if no horizontal wall happens to lie on the lines between. */
    int lowest = art->underscored ? 1 : 2;
    if (art->pitch.y >= art->pitch.x + lowest - 1 && art->pitch.y > lowest &&
        art->pitch.y % lowest == 0)
        art->pitch.y = lowest;
}

/* Whether box characters stand side by side, or line under line, with no rooms written between. */
static bool is_compact(const struct line_art *art)
{
    int64_t boxes = 0, posts = 0;
    if (art->pitch.y != 1 || art->pitch.x == 0)
        return false;
    for (int y = art->first.y; y <= art->last.y; y++) {
        for (int x = art->first.x; x <= art->last.x; x += art->pitch.x, posts++)
            boxes += symbol_at(art, x, y) >= 128 && art->arms[symbol_at(art, x, y)];
    }
    return 8 * boxes >= 7 * posts;
}

/* What goes at a place of the spread-out symbol grid, which is `across` times as wide and twice as
 * tall.
 */
static uint8_t spread_symbol(const struct line_art *art, const struct source_text *old, int across,
                             struct point at, const uint8_t strokes[2])
{
    int x = old->origin.x + at.x / across, y = at.y / 2;
    uint8_t here = row_symbol(old->lines[y], x, ' ');
    if (at.y % 2 == 0 && at.x % across == 0)
        return here;
    if (at.y % 2 == 0)
        return art->arms[here] & ARM_RIGHT &&
                       art->arms[row_symbol(old->lines[y], x + 1, ' ')] & ARM_LEFT
                   ? strokes[0]
                   : ' ';
    return at.x % across == 0 && art->arms[here] & ARM_DOWN &&
                   art->arms[row_symbol(old->lines[y + 1], x, ' ')] & ARM_UP
               ? strokes[1]
               : ' ';
}

/* Writes the rooms in, so that there is somewhere to mark a route. */
static bool spread_out(struct line_art *art, struct error *error)
{
    struct symbol_grid *symbols = art->symbols;
    struct source_text old = {0};
    uint8_t strokes[2];
    int across = art->pitch.x == 1 ? 2 : 1, width = (symbols->width - 1) * across + 1;
    bool ok = symbol_grid_intern(symbols, "─", strlen("─"), &strokes[0], error) &&
              symbol_grid_intern(symbols, "│", strlen("│"), &strokes[1], error) &&
              symbol_grid_replace(symbols, width, 2 * symbols->line_count - 1, &old, error);
    uint8_t *next = symbols->text->storage;
    for (struct point at = {0, 0}; ok && at.y < symbols->line_count; at.y++)
        for (at.x = 0; at.x < width; at.x++)
            *next++ = spread_symbol(art, &old, across, at, strokes);
    free(old.lines);
    free(old.storage);
    if (ok) {
        symbol_grid_recount(symbols);
        symbol_grid_crop(symbols);
        find_lines(art);
        measure(art);
    }
    return ok;
}

struct interval {
    int first, last;
};

/* The columns or lines of a cell: one for a wall, and those between two walls for a room. */
static struct interval interval_of(int cell, int origin, int pitch)
{
    int wall = origin + cell / 2 * pitch;
    return cell % 2 ? (struct interval){wall + 1, wall + max_int(pitch - 1, 1)}
                    : (struct interval){wall, wall};
}

static bool is_walled(const struct line_art *art, struct interval across, struct interval down,
                      int arms)
{
    for (int y = down.first; y <= down.last; y++)
        for (int x = across.first; x <= across.last; x++)
            if (!(art->arms[symbol_at(art, x, y)] & arms))
                return false;
    return true;
}

/* The rarest symbol there that is no line, or else a blank. */
static uint8_t mark_in(const struct line_art *art, struct interval across, struct interval down)
{
    const size_t *counts = art->symbols->counts;
    uint8_t mark = ' ';
    for (int y = down.first; y <= down.last; y++) {
        for (int x = across.first; x <= across.last; x++) {
            uint8_t symbol = symbol_at(art, x, y);
            if (symbol > ' ' && !art->arms[symbol] &&
                (mark == ' ' || counts[symbol] < counts[mark]))
                mark = symbol;
        }
    }
    return mark;
}

/* A mark may stand outside the gap that it means. */
static struct interval reach_outside(struct interval interval, int cell, int cells, int length)
{
    return (struct interval){cell == 0 ? 0 : interval.first,
                             cell == cells - 1 ? length - 1 : interval.last};
}

static uint8_t cell_symbol(const struct line_art *art, const struct cell_table *table, int x, int y)
{
    struct interval across = interval_of(x, art->first.x, art->pitch.x);
    struct interval down = interval_of(y, art->first.y, art->pitch.y);
    if (x % 2 == 0 && y % 2 == 0)
        return '#';
    if (x % 2 != y % 2 && is_walled(art, across, down, x % 2 ? ARMS_HORIZONTAL : ARMS_VERTICAL))
        return '#';
    if (art->underscored && y % 2 == 0 && y > 0 && y + 1 < table->height)
        return ' ';
    if (art->underscored && y % 2)
        down.last = down.first + art->pitch.y - 1;
    down = reach_outside(down, y, table->height, art->symbols->line_count);
    down.first += art->underscored && y == table->height - 1;
    return mark_in(art, reach_outside(across, x, table->width, art->symbols->width), down);
}

static bool is_lattice(const struct line_art *art)
{
    struct point pitch = art->pitch;
    return pitch.x > 1 && pitch.x <= MAX_ROOM_WIDTH && pitch.y > !art->underscored &&
           pitch.y <= MAX_ROOM_HEIGHT &&
           (art->last.x - art->first.x > pitch.x || art->last.y - art->first.y > pitch.y);
}

bool read_line_art(struct symbol_grid *symbols, struct cell_table *table, struct error *error)
{
    struct line_art art = {.symbols = symbols};
    if (!find_lines(&art))
        return true;
    measure(&art);
    if (is_compact(&art) && !spread_out(&art, error))
        return false;
    if (!is_lattice(&art))
        return true;
    if (!table_create(table, symbols, 2 * (art.last.x - art.first.x) / art.pitch.x + 1,
                      2 * (art.last.y - art.first.y) / art.pitch.y + 1, true, error))
        return false;
    table->step = 2;
    for (int y = 0; y < table->height; y++)
        for (int x = 0; x < table->width; x++)
            *table_cell(table, x, y) = cell_symbol(&art, table, x, y);
    struct source_text *text = symbols->text;
    text->origin = (struct point){text->origin.x + art.first.x, art.first.y};
    text->pitch = art.pitch;
    text->cell_width = 1;
    for (int symbol = 0; symbol < SYMBOLS; symbol++)
        text->roles[symbol] = art.arms[symbol] ? ROLE_WALL : ROLE_FLOOR;
    return true;
}
