#include "text/drawn_route.h"

static uint8_t symbol_at(const struct cell_table *table, struct point at)
{
    return table_contains(table, at) ? table_at(table, at.x, at.y) : SYMBOL_VOID;
}

/* The first four are the sides, and the others the corners. */
static const struct point NEIGHBOURS[] = {{1, 0}, {0, 1},  {-1, 0}, {0, -1},
                                          {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
enum { SIDES = 4, SIDES_AND_CORNERS = 8 };

static uint8_t neighbour(const struct cell_table *table, struct point at, struct point offset)
{
    return symbol_at(table, (struct point){at.x + offset.x, at.y + offset.y});
}

/* A corner counts only where the route does not go round it. */
static int count_links(const struct cell_table *table, struct point at)
{
    int links = 0;
    for (int i = 0; i < SIDES_AND_CORNERS; i++) {
        struct point offset = NEIGHBOURS[i];
        if (neighbour(table, at, offset) != DRAWN_ROUTE)
            continue;
        bool goes_round = neighbour(table, at, (struct point){offset.x, 0}) == DRAWN_ROUTE ||
                          neighbour(table, at, (struct point){0, offset.y}) == DRAWN_ROUTE;
        links += i < SIDES || !goes_round;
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
            int links = count_links(table, at);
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
