/* Line art. The columns that have upright lines, and the lines that have level ones, make a
 * lattice; its pitch is the greatest common divisor of where they lie. */
#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "text/dialects.h"
#include "text/glyphs.h"

/* Anything larger is a plan of halls, with a cell to a character. */
enum { WIDEST_ROOM = 8, TALLEST_ROOM = 4 };

struct art {
    struct page *page;
    uint8_t arms[SYMBOLS];
    bool underscored; /* A level wall is the bottom of the room's last line, not a line of its own.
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

static bool is_level(const struct art *art, uint8_t symbol)
{
    return art->arms[symbol] && !(art->arms[symbol] & ARMS_UPRIGHT);
}

static bool is_upright(const struct art *art, uint8_t symbol)
{
    return art->arms[symbol] & ARMS_UPRIGHT;
}

static uint8_t symbol_at(const struct art *art, int x, int y)
{
    return y < 0 || y >= art->page->line_count ? ' ' : row_symbol(art->page->lines[y], x, ' ');
}

/* Fills in the arms, and says whether lines make up most of what is drawn. */
static bool find_lines(struct art *art)
{
    const struct page *page = art->page;
    const size_t *counts = page->counts;
    size_t upright = 0, level = 0, drawn = 0;
    art->underscored = counts['_'] > counts['-'];
    for (int symbol = 0; symbol < SYMBOLS; symbol++)
        art->arms[symbol] = (uint8_t)glyph_arms(page->codes[symbol]);
    art->arms[art->underscored ? '_' : '-'] = art->arms['='] = ARMS_LEVEL;
    art->arms[counts['|'] ? '|' : counts['I'] > counts['!'] ? 'I' : '!'] = ARMS_UPRIGHT;
    art->arms['+'] = art->underscored ? 0 : ARMS_LEVEL | ARMS_UPRIGHT;
    for (int symbol = '!'; symbol < SYMBOLS; symbol++) {
        upright += is_upright(art, (uint8_t)symbol) ? counts[symbol] : 0;
        level += is_level(art, (uint8_t)symbol) ? counts[symbol] : 0;
        drawn += symbol == '.' || symbol == '*' ? 0 : counts[symbol];
    }
    return upright > 1 && level > 0 && 2 * (upright + level) > drawn;
}

/* Whether the line has a level wall, or the end of an upright one. */
static bool is_between_rooms(const struct art *art, int y)
{
    struct row line = art->page->lines[y];
    for (int x = 0; x < line.count; x++)
        if (art->arms[line.symbols[x]] && art->arms[line.symbols[x]] != ARMS_UPRIGHT)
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
static uint8_t find_post(const struct art *art)
{
    for (int y = 0; y < art->page->line_count && !art->underscored; y++)
        for (int x = 0; x < art->page->lines[y].count; x++)
            if (is_level(art, symbol_at(art, x, y)))
                return symbol_at(art, x - 1, y) == ' ' ? SYMBOL_VOID : symbol_at(art, x - 1, y);
    return SYMBOL_VOID;
}

static void measure(struct art *art)
{
    uint8_t post = find_post(art);
    art->last = (struct point){-1, -1};
    art->pitch = (struct point){0, 0};
    for (int y = 0; y < art->page->line_count; y++) {
        struct row line = art->page->lines[y];
        bool is_wall_line = is_between_rooms(art, y) || row_symbol(line, art->first.x, ' ') == post;
        if (is_wall_line)
            add_position(y, &art->first.y, &art->last.y, &art->pitch.y);
        for (int x = 0; x < line.count; x++)
            if (is_upright(art, line.symbols[x]) || (is_wall_line && line.symbols[x] == post))
                add_position(x, &art->first.x, &art->last.x, &art->pitch.x);
    }
    /* Characters are tall, so a room is never more lines high than columns wide. A small maze may
     * seem so, if no level wall happens to lie on the lines between. */
    int lowest = art->underscored ? 1 : 2;
    if (art->pitch.y >= art->pitch.x + lowest - 1 && art->pitch.y > lowest &&
        art->pitch.y % lowest == 0)
        art->pitch.y = lowest;
}

/* Whether box characters stand side by side, or line under line, with no rooms written between. */
static bool is_compact(const struct art *art)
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

/* What goes at a place of the spread-out page, which is `across` times as wide and twice as tall.
 */
static uint8_t spread_symbol(const struct art *art, const struct source_text *old, int across,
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
static bool spread_out(struct art *art, struct error *error)
{
    struct page *page = art->page;
    struct source_text old = {0};
    uint8_t strokes[2];
    int across = art->pitch.x == 1 ? 2 : 1, width = (page->width - 1) * across + 1;
    bool ok = page_intern(page, "─", strlen("─"), &strokes[0], error) &&
              page_intern(page, "│", strlen("│"), &strokes[1], error) &&
              page_renew(page, width, 2 * page->line_count - 1, &old, error);
    uint8_t *next = page->text->storage;
    for (struct point at = {0, 0}; ok && at.y < page->line_count; at.y++)
        for (at.x = 0; at.x < width; at.x++)
            *next++ = spread_symbol(art, &old, across, at, strokes);
    free(old.lines);
    free(old.storage);
    if (ok) {
        page_recount(page);
        page_crop(page);
        find_lines(art);
        measure(art);
    }
    return ok;
}

struct span {
    int first, last;
};

/* The columns or lines of a cell: one for a wall, and those between two walls for a room. */
static struct span span_of(int cell, int origin, int pitch)
{
    int wall = origin + cell / 2 * pitch;
    return cell % 2 ? (struct span){wall + 1, wall + max_int(pitch - 1, 1)}
                    : (struct span){wall, wall};
}

static bool is_walled(const struct art *art, struct span across, struct span down, int arms)
{
    for (int y = down.first; y <= down.last; y++)
        for (int x = across.first; x <= across.last; x++)
            if (!(art->arms[symbol_at(art, x, y)] & arms))
                return false;
    return true;
}

/* The rarest symbol there that is no line, or else a blank. */
static uint8_t mark_in(const struct art *art, struct span across, struct span down)
{
    const size_t *counts = art->page->counts;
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
static struct span reach_outside(struct span span, int cell, int cells, int length)
{
    return (struct span){cell == 0 ? 0 : span.first, cell == cells - 1 ? length - 1 : span.last};
}

static uint8_t cell_symbol(const struct art *art, const struct table *table, int x, int y)
{
    struct span across = span_of(x, art->first.x, art->pitch.x);
    struct span down = span_of(y, art->first.y, art->pitch.y);
    if (x % 2 == 0 && y % 2 == 0)
        return '#';
    if (x % 2 != y % 2 && is_walled(art, across, down, x % 2 ? ARMS_LEVEL : ARMS_UPRIGHT))
        return '#';
    if (art->underscored && y % 2 == 0 && y > 0 && y + 1 < table->height)
        return ' ';
    if (art->underscored && y % 2)
        down.last = down.first + art->pitch.y - 1;
    down = reach_outside(down, y, table->height, art->page->line_count);
    down.first += art->underscored && y == table->height - 1;
    return mark_in(art, reach_outside(across, x, table->width, art->page->width), down);
}

static bool is_lattice(const struct art *art)
{
    struct point pitch = art->pitch;
    return pitch.x > 1 && pitch.x <= WIDEST_ROOM && pitch.y > !art->underscored &&
           pitch.y <= TALLEST_ROOM &&
           (art->last.x - art->first.x > pitch.x || art->last.y - art->first.y > pitch.y);
}

bool read_line_art(struct page *page, struct table *table, struct error *error)
{
    struct art art = {.page = page};
    if (!find_lines(&art))
        return true;
    measure(&art);
    if (is_compact(&art) && !spread_out(&art, error))
        return false;
    if (!is_lattice(&art))
        return true;
    if (!table_create(table, page, 2 * (art.last.x - art.first.x) / art.pitch.x + 1,
                      2 * (art.last.y - art.first.y) / art.pitch.y + 1, true, error))
        return false;
    table->step = 2;
    for (int y = 0; y < table->height; y++)
        for (int x = 0; x < table->width; x++)
            *table_cell(table, x, y) = cell_symbol(&art, table, x, y);
    struct source_text *sheet = page->text;
    sheet->origin = (struct point){sheet->origin.x + art.first.x, art.first.y};
    sheet->pitch = art.pitch;
    sheet->cell_width = 1;
    for (int symbol = 0; symbol < SYMBOLS; symbol++)
        sheet->roles[symbol] = art.arms[symbol] ? ROLE_WALL : ROLE_FLOOR;
    return true;
}
