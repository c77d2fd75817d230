#include "text/table_border.h"

#include "text/drawn_route.h"

enum {
    BORDER_FIFTHS = 4,       /* A border with more of one symbol than this is a wall with doors. */
    MAX_DOOR_CELLS = 2,      /* A maze with no border has more walls that reach the edge. */
    MAX_WIDE_DOOR_CELLS = 4, /* Two doors of two cells. */
    THIN_EIGHTHS = 9,        /* Links for each cell. A line has one, and a wide area nearly two. */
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

bool border_lacks_only_doors(struct border_count count)
{
    return count.found + MAX_DOOR_CELLS >= count.cells && 2 * count.found > count.cells;
}

bool border_is_filled(const struct cell_table *table, int symbol)
{
    struct border_count count = border_count(table, symbol);
    return 5 * count.found > BORDER_FIFTHS * count.cells || border_lacks_only_doors(count);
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
