#include "text/legend/legend.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/utf8.h"
#include "text/legend/vocabulary.h"
#include "text/split/tokens.h"

/* Keyboards differ in whether they add the selector to an emoji. */
static size_t without_emoji_selector(const char *name, size_t length)
{
    size_t size = strlen(UTF8_EMOJI_SELECTOR);
    bool has_selector =
        length > size && memcmp(name + length - size, UTF8_EMOJI_SELECTOR, size) == 0;
    return has_selector ? length - size : length;
}

int legend_find(const struct legend *legend, const char *name, size_t length)
{
    char token[TOKEN_NAME_SIZE];
    if (legend->table->of_tokens &&
        token_standard_name((const uint8_t *)name, (int)length, token)) {
        name = token;
        length = strlen(token);
    }
    length = without_emoji_selector(name, length);
    for (int symbol = ' '; symbol < SYMBOLS; symbol++) {
        const char *other = legend_name(legend, symbol);
        if (legend->counts[symbol] == 0 || without_emoji_selector(other, strlen(other)) != length)
            continue;
        if ((length > 1 ? strncasecmp : strncmp)(other, name, length) == 0)
            return symbol;
    }
    /* The characters of a plain grid also name the words that stand for them. */
    const char *word =
        length == 1 && *name != CELL_SCENERY ? memchr(legend->stated_cell, *name, SYMBOLS) : NULL;
    return word ? (int)(word - legend->stated_cell) : -1;
}

double legend_number(const struct legend *legend, int symbol)
{
    if (legend->counts[symbol] == 0)
        return NAN;
    char *end;
    const char *name = legend_name(legend, symbol);
    double number = strtod(name, &end);
    return end > name && !*end ? number : NAN;
}

bool legend_is_rare(const struct legend *legend, int symbol)
{
    return legend->counts[symbol] <= 1 || legend->counts[symbol] * COMMON_SHARE < legend->cells;
}

static bool add_terrain(const struct legend *legend, struct grid *grid, struct error *error)
{
    uint8_t kinds[SYMBOLS] = {0};
    for (int symbol = 1; symbol < SYMBOLS; symbol++) {
        double cost = legend->costs[symbol];
        if (cost == 0 || cost == 1 || legend->is_wall[symbol])
            continue;
        if (!grid->terrain && !grid_add_terrain(grid, error))
            return false;
        kinds[symbol] = (uint8_t)grid->terrain->kinds;
        grid->terrain->cost[grid->terrain->kinds++] = round(cost * COST_SCALE) / COST_SCALE;
    }
    for (int y = 0; grid->terrain && y < grid->height; y++) {
        struct row row = legend->table->rows[y];
        uint8_t *out = grid->terrain->kind + (size_t)y * (size_t)grid->width;
        for (int x = 0; x < row.count; x++)
            out[x] = kinds[row.symbols[x]];
    }
    return true;
}

static bool needs_weights(const struct legend *legend)
{
    for (int symbol = ' '; symbol < SYMBOLS; symbol++)
        if (!legend->is_wall[symbol] && !cost_suits_kinds(legend->costs[symbol]))
            return true;
    return legend->table->shared_symbol != SYMBOL_VOID;
}

/* A wall costs 0. */
static void read_costs(const struct number_rows *rows, int y, double *costs)
{
    const struct legend *legend = rows->source;
    const struct cell_table *table = legend->table;
    int shared = -1;
    if (table->shared_symbol && !legend->is_wall[table->shared_symbol]) {
        shared = table->shared_symbol;
        table->numbers.read(&table->numbers, y, costs);
    }
    struct row row = table->rows[y];
    for (int x = 0; x < rows->width; x++) {
        uint8_t symbol = row_symbol(row, x, table->beyond);
        if (symbol == shared)
            continue;
        if (symbol < ' ' || legend->is_wall[symbol])
            costs[x] = 0;
        else
            costs[x] = legend->costs[symbol] > 0 ? legend->costs[symbol] : 1;
    }
}

static bool make_grid(const struct legend *legend, struct maze *maze, struct error *error)
{
    if (needs_weights(legend)) {
        struct number_rows costs = {legend->table->width, legend->table->height, read_costs, legend,
                                    0};
        return maze_from_costs(maze, &costs, legend->notes, error);
    }
    const struct cell_table *table = legend->table;
    bool ok = table->step == 2 ? maze_create_rooms(maze, table->width / 2, table->height / 2, error)
                               : maze_create(maze, table->width, table->height, error);
    if (!ok)
        return false;
    table_fill_grid(table, legend->is_wall, &maze->grid);
    return add_terrain(legend, &maze->grid, error);
}

bool legend_apply(const struct legend *legend, struct maze *maze, struct error *error)
{
    const struct cell_names *names = &legend->hints->names;
    if (!make_grid(legend, maze, error) || !maze_add_named(maze, names->count, error))
        return false;
    for (size_t i = 0; i < names->count; i++) {
        bool is_other[SYMBOLS];
        int symbol = legend_find(legend, names->items[i].text, names->items[i].length);
        if (symbol < 0 || !legend->has_rule[symbol])
            continue;
        for (int other = 0; other < SYMBOLS; other++)
            is_other[other] = other != symbol;
        legend->symbols->text->roles[symbol] = ROLE_RULE;
        table_fill_grid(legend->table, is_other, &maze->named.sets[i]);
    }
    return true;
}
