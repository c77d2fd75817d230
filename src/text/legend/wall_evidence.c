#include "text/legend/wall_evidence.h"

#include <math.h>

#include "grid/sets/components.h"
#include "grid/sets/sets.h"

enum {
    BORDER_FIFTHS = 4,       /* A border with more of one symbol than this is a wall with doors. */
    MAX_DOOR_CELLS = 2,      /* A maze with no border has more walls that reach the edge. */
    MAX_WIDE_DOOR_CELLS = 4, /* Two doors of two cells. */
    THIN_EIGHTHS = 9,        /* Links for each cell. A line has one, and a wide area nearly two. */
    MAX_MARKS = 4,           /* More cells of other symbols are terrain or items. */
    POCKET_SHARE = 4,        /* A pocket has at most one cell in so many of the floor... */
    LARGE_THIRDS = 2,        /* ...and a large region at least so many thirds of it. */
    USUAL_TENTHS = 9,        /* So many passages lie between walls. The rest are slips. */
    MAX_USUAL_COST = 9,
    FLIPPED_BELOW = -(1 << 28), /* A flipped tile has its high bits set. */
};

struct border_count border_count(const struct cell_table *table, int symbol)
{
    struct border_count count = {0};
    for (int y = 0; y < table->height; y++) {
        bool is_whole_row = y == 0 || y == table->height - 1 || table->width == 1;
        for (int x = 0; x < table->width; x += is_whole_row ? 1 : table->width - 1) {
            count.cells++;
            count.found += table_at(table, x, y) == symbol;
        }
    }
    return count;
}

bool border_is_filled(const struct cell_table *table, int symbol)
{
    struct border_count count = border_count(table, symbol);
    bool lacks_only_doors =
        count.found + MAX_DOOR_CELLS >= count.cells && 2 * count.found > count.cells;
    return lacks_only_doors || 5 * count.found > BORDER_FIFTHS * count.cells;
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

bool border_is_wall(const struct cell_table *table, int outer, int inner)
{
    struct interior interior = measure_interior(table, outer, inner);
    if (interior.doors + interior.marks < 2)
        return false;
    bool is_well_linked = interior.links + 1 >= interior.cells;
    /* In so much of the outer symbol, the rest is a passage only if it is one thin line. */
    bool is_sparse = 2 * interior.outer_blocks >= 3 * interior.cells;
    if (is_sparse && interior.marks == 0 && !interior.has_route) {
        bool lies_along_edge =
            interior.doors > MAX_DOOR_CELLS && 4 * interior.doors > interior.cells;
        bool is_thin = 8 * interior.links <= THIN_EIGHTHS * interior.cells;
        return is_well_linked && is_thin && !lies_along_edge;
    }
    /* A drawn route links whatever it passes, walls too, so then the doors must be few as well. */
    bool route_may_link_walls = interior.has_route && interior.doors > MAX_WIDE_DOOR_CELLS;
    if (is_well_linked && !route_may_link_walls)
        return true;
    /* Passages that a wall cuts in pieces are still long, and have little between them. */
    bool has_passages = 2 * interior.links >= interior.cells;
    bool has_open_ground = interior.outer_squares >= interior.cells;
    bool has_few_doors = interior.doors <= MAX_DOOR_CELLS && !interior.has_corner;
    return has_passages && has_few_doors && !has_open_ground;
}

/* A blank beyond the text. */
static uint8_t symbol_at(const struct cell_table *table, int x, int y)
{
    return y >= 0 && y < table->height ? row_symbol(table->rows[y], x, ' ') : ' ';
}

/* A corner counts only where the route does not go round it. */
static int count_route_links(const struct cell_table *table, int x, int y)
{
    int links = 0;
    for (int direction = NORTH; direction <= NORTH_EAST; direction++) {
        struct point next = point_moved((struct point){x, y}, direction, 1);
        bool goes_round = direction > EAST && (symbol_at(table, next.x, y) == DRAWN_ROUTE ||
                                               symbol_at(table, x, next.y) == DRAWN_ROUTE);
        links += symbol_at(table, next.x, next.y) == DRAWN_ROUTE && !goes_round;
    }
    return links;
}

/* Whether the cells make a line with two tips and no branch. */
static bool is_one_line(const struct cell_table *table)
{
    int tips = 0;
    for (struct point at = {0, 0}; at.y < table->height; at.y++) {
        for (at.x = 0; at.x < table->width; at.x++) {
            if (table_at(table, at.x, at.y) != DRAWN_ROUTE)
                continue;
            int links = count_route_links(table, at.x, at.y);
            if (links == 0 || links > 2)
                return false;
            tips += links == 1;
        }
    }
    return tips == 2;
}

/* Whether the map has another symbol that is common enough to be its wall. */
static bool has_other_wall(const struct legend *legend)
{
    for (int symbol = '!'; symbol < SYMBOLS; symbol++) {
        bool is_floor = legend->is_known[symbol] || (symbol == '.' && legend->counts[' '] == 0);
        bool is_candidate = symbol != DRAWN_ROUTE && !is_floor;
        if (is_candidate && !legend_is_rare(legend, symbol))
            return true;
    }
    return false;
}

bool has_drawn_route(const struct legend *legend)
{
    if (legend->counts[DRAWN_ROUTE] == 0)
        return false;
    /* A wall may also be one line, but then nothing else looks like a wall. */
    return has_other_wall(legend) && is_one_line(legend->table);
}

bool lines_are_passages(const struct legend *legend)
{
    const struct cell_table *table = legend->table;
    size_t lines = legend->counts['-'] + legend->counts['|'], between_walls = 0;
    if (lines == 0 || legend->counts['#'] == 0)
        return false;
    for (int y = 0; y < table->height; y++) {
        for (int x = 0; x < table->rows[y].count; x++) {
            uint8_t symbol = table_at(table, x, y);
            int dx = symbol == '|', dy = symbol == '-';
            between_walls += dx != dy && symbol_at(table, x - dx, y - dy) == '#' &&
                             symbol_at(table, x + dx, y + dy) == '#';
        }
    }
    return 10 * between_walls >= USUAL_TENTHS * lines;
}

static int count_neighbours(const struct cell_table *table, struct point at, const char *symbols)
{
    int count = 0;
    for (int direction = NORTH; direction <= EAST; direction++) {
        struct point next = point_moved(at, direction, 1);
        count += is_in(symbols, symbol_at(table, next.x, next.y));
    }
    return count;
}

bool is_dungeon(const struct legend *legend)
{
    const struct cell_table *table = legend->table;
    size_t corridors_in_rock = 0, dots_in_rooms = 0;
    for (const char *symbol = "#.|- "; *symbol; symbol++)
        if (legend->counts[(uint8_t)*symbol] == 0)
            return false;
    for (struct point at = {0, 0}; at.y < table->height; at.y++) {
        for (at.x = 0; at.x < table->rows[at.y].count; at.x++) {
            uint8_t symbol = table_at(table, at.x, at.y);
            if (symbol == '#')
                corridors_in_rock += count_neighbours(table, at, ".") == 0;
            else if (symbol == '.')
                dots_in_rooms += count_neighbours(table, at, " #") == 0;
        }
    }
    /* A doorway with no door is a dot beside a corridor, and a small dungeon has many. */
    return 3 * corridors_in_rock >= LARGE_THIRDS * legend->counts['#'] &&
           3 * dots_in_rooms >= LARGE_THIRDS * legend->counts['.'];
}

int count_given_points(const struct legend *legend, int on_symbol[SYMBOLS])
{
    const struct cell_table *table = legend->table;
    int count = 0;
    memset(on_symbol, 0, SYMBOLS * sizeof *on_symbol);
    for (enum end_role role = START; role <= GOAL; role++) {
        const struct places *places = end_places(legend->hints, role);
        if (places->count == 0 || places->items->kind != PLACE_POINT)
            continue;
        struct point size = {table->width, table->height};
        struct point at = point_resolved(places->items->point, places->items->percents, size);
        if (table_contains(table, at)) {
            on_symbol[table_at(table, at.x, at.y)]++;
            count++;
        }
    }
    return count;
}

/* In other tables -1 is the wall, among zeros or costs. So it takes evidence to read it as floor.
 */
bool is_tile_export(const struct legend *legend, int empty)
{
    bool has_flipped = false, has_large = false;
    for (int symbol = ' '; symbol < SYMBOLS; symbol++) {
        if (legend->counts[symbol] == 0 || symbol == empty ||
            symbol == legend->table->shared_symbol)
            continue;
        double number = legend_number(legend, symbol);
        if (!isfinite(number) || number != floor(number) || (number < 0 && number >= FLIPPED_BELOW))
            return false;
        has_flipped |= number < 0;
        has_large |= number > MAX_USUAL_COST;
    }
    int on_symbol[SYMBOLS], points = count_given_points(legend, on_symbol);
    if (has_flipped || on_symbol[empty] < points)
        return has_flipped;
    /* Costs nearly always include 1, and a maze's outer wall would be -1 if that were the wall. */
    struct border_count border = border_count(legend->table, empty);
    bool are_like_ids = has_large && legend->counts['1'] == 0;
    bool is_mostly_empty = 2 * legend->counts[empty] > legend->cells;
    if (points > 0)
        return are_like_ids || border.found <= MAX_DOOR_CELLS || (has_large && is_mostly_empty);
    return are_like_ids && is_mostly_empty && border.found + MAX_DOOR_CELLS < border.cells;
}

/* Returns how many there are, or more than MAX_MARKS. */
static int find_marks(const struct cell_table *table, const bool *is_wall, int floor,
                      struct point marks[MAX_MARKS + 1])
{
    int count = 0;
    for (struct point at = {0, 0}; at.y < table->height; at.y++) {
        for (at.x = 0; at.x < table->rows[at.y].count && count <= MAX_MARKS; at.x++) {
            uint8_t symbol = table_at(table, at.x, at.y);
            if (symbol != floor && symbol != SYMBOL_VOID && !is_wall[symbol])
                marks[count++] = at;
        }
    }
    return count;
}

bool find_mark_regions(const struct legend *legend, const bool is_wall[SYMBOLS], int floor,
                       enum mark_regions *regions, struct error *error)
{
    struct point marks[MAX_MARKS + 1];
    int count = find_marks(legend->table, is_wall, floor, marks), region_count = 0;
    *regions = MARKS_UNCLEAR;
    if (count < 2 || count > MAX_MARKS)
        return true;
    struct grid grid;
    if (!grid_create(&grid, legend->table->width, legend->table->height, error))
        return false;
    table_fill_grid(legend->table, is_wall, &grid);
    struct flood_fill fill = {.set = &grid};
    int64_t all = set_count(&grid, grid_area(&grid)), smallest = all;
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        struct component region;
        ok = flood_fill_take(&fill, marks[i], &region, error);
        region_count += ok && region.size > 0; /* Otherwise it lay in that of an earlier mark. */
        if (ok && region.size > 0 && region.size < smallest)
            smallest = region.size;
    }
    if (region_count > 1 && smallest * POCKET_SHARE <= all)
        *regions = MARKS_IN_POCKET;
    if (region_count == 1 && 3 * smallest >= LARGE_THIRDS * all)
        *regions = MARKS_IN_LARGE_REGION;
    flood_fill_destroy(&fill);
    grid_destroy(&grid);
    return ok;
}
