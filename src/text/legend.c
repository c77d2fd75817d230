#include "text/legend.h"

#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "base/utf8.h"
#include "text/tokens.h"
#include "text/wall_guess.h"

int legend_find(const struct legend *legend, const char *name, size_t length)
{
    const char *meant =
        legend->table->of_tokens ? token_word_name((const uint8_t *)name, (int)length) : NULL;
    if (meant) {
        name = meant;
        length = strlen(meant);
    }
    for (int symbol = ' '; symbol < SYMBOLS; symbol++)
        if (legend->counts[symbol] > 0 && strlen(legend_name(legend, symbol)) == length &&
            memcmp(legend_name(legend, symbol), name, length) == 0)
            return symbol;
    return -1;
}

bool legend_is_rare(const struct legend *legend, int symbol)
{
    return legend->counts[symbol] <= 1 || legend->counts[symbol] * COMMON_SHARE < legend->cells;
}

/* Adds what a key names to a set: a token, or else each of its characters. */
static bool select_key(const struct legend *legend, const char *key, size_t length, bool *set)
{
    int symbol = legend_find(legend, key, length);
    bool is_number = legend->table->of_tokens && strspn(key, "+-.0123456789") >= length;
    bool any = symbol >= 0;
    if (any)
        set[symbol] = true;
    for (size_t at = 0, size; symbol < 0 && !is_number && at < length; at += size ? size : 1) {
        uint32_t code;
        size = utf8_decode((const uint8_t *)key + at, length - at, &code);
        int one = legend_find(legend, key + at, size);
        if (one >= 0)
            any = set[one] = true;
    }
    return any;
}

static bool select_list(const struct legend *legend, const char *list, bool *set)
{
    bool any = false;
    if (!legend->table->of_tokens)
        return select_key(legend, list, strlen(list), set);
    for (size_t length; *list; list += length + (list[length] == ',')) {
        length = strcspn(list, ",");
        any |= select_key(legend, list, length, set);
    }
    return any;
}

static void apply_cost_options(struct legend *legend)
{
    const struct hints *hints = legend->hints;
    for (const struct cost_option *tag = hints->costs;
         tag != END_OF(hints->costs, hints->cost_count); tag++) {
        bool priced[SYMBOLS] = {0};
        if (!select_key(legend, tag->key, tag->key_length, priced))
            notes_add(legend->notes, NOTE_WARNING, "", "--cost names '%.*s', and the map has none",
                      min_int((int)tag->key_length, SYMBOL_NAME_SIZE), tag->key);
        for (int symbol = 0; symbol < SYMBOLS; symbol++) {
            legend->costs[symbol] = priced[symbol] ? tag->cost : legend->costs[symbol];
            legend->is_known[symbol] |= priced[symbol];
        }
    }
}

static void know_places(struct legend *legend, const struct places *places)
{
    for (const struct place *place = places->items; place != END_OF(places->items, places->count);
         place++)
        if (place->kind == PLACE_KEY && legend_find(legend, place->text, strlen(place->text)) >= 0)
            legend->is_known[legend_find(legend, place->text, strlen(place->text))] = true;
}

static void count_cells(struct legend *legend)
{
    const struct cell_table *table = legend->table;
    if (table->storage)
        count_symbols(table->rows, table->height, legend->counts);
    else
        memcpy(legend->counts, legend->symbols->counts, sizeof legend->counts);
    for (int symbol = 0; symbol < SYMBOLS; symbol++)
        legend->cells += legend->counts[symbol];
}

/* The marks stay floor. */
static void invert(struct legend *legend)
{
    int floor = -1;
    for (int symbol = ' '; symbol < SYMBOLS; symbol++)
        if (!legend->is_wall[symbol] &&
            (floor < 0 || legend->counts[symbol] > legend->counts[floor]))
            floor = symbol;
    for (int symbol = ' '; symbol < SYMBOLS; symbol++) {
        bool is_ground =
            symbol == floor || symbol == ' ' || symbol == '.' || legend->counts[symbol] > 2;
        legend->is_known[symbol] |= legend->is_wall[symbol];
        legend->is_wall[symbol] = !legend->is_wall[symbol] && is_ground && !strchr("SE", symbol);
    }
}

void legend_read(struct legend *legend)
{
    const struct hints *hints = legend->hints;
    count_cells(legend);
    apply_cost_options(legend);
    if (hints->walls && !select_list(legend, hints->walls, legend->is_wall))
        notes_add(legend->notes, NOTE_WARNING, "", "--walls names nothing that is in the map");
    know_places(legend, &hints->from);
    know_places(legend, &hints->to);
    if (legend->usual_walls && (!hints->walls || legend->table->step == 2)) {
        bool usual[SYMBOLS] = {0};
        select_key(legend, legend->usual_walls, strlen(legend->usual_walls), usual);
        for (int symbol = 0; symbol < SYMBOLS; symbol++)
            legend->is_wall[symbol] |= usual[symbol] && legend->costs[symbol] == 0;
    } else if (!hints->walls) {
        walls_guess(legend);
    } else {
        walls_take_costs(legend);
    }
    if (hints->invert)
        invert(legend);
}

static void fill_row(const struct cell_table *table, const uint8_t is_open[SYMBOLS],
                     struct grid *grid, int y)
{
    struct row row = table->rows[y];
    uint64_t *words = grid_row(grid, y);
    int x = 0;
    for (; x + 8 <= row.count; x += 8) {
        const uint8_t *at = row.symbols + x;
        unsigned bits = (unsigned)(is_open[at[0]] | is_open[at[1]] << 1 | is_open[at[2]] << 2 |
                                   is_open[at[3]] << 3 | is_open[at[4]] << 4 | is_open[at[5]] << 5 |
                                   is_open[at[6]] << 6 | is_open[at[7]] << 7);
        words[x / 64] |= (uint64_t)bits << x % 64;
    }
    for (; x < row.count; x++)
        words[x / 64] |= (uint64_t)is_open[row.symbols[x]] << x % 64;
    grid_fill(grid, (struct rectangle){x, y, table->width - x, 1}, is_open[table->beyond]);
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
        grid->terrain->cost[grid->terrain->kinds++] = cost;
    }
    for (int y = 0; grid->terrain && y < grid->height; y++) {
        struct row row = legend->table->rows[y];
        uint8_t *out = grid->terrain->kind + (size_t)y * (size_t)grid->width;
        for (int x = 0; x < row.count; x++)
            out[x] = kinds[row.symbols[x]];
    }
    return true;
}

bool legend_apply(const struct legend *legend, struct maze *maze, struct error *error)
{
    const struct cell_table *table = legend->table;
    uint8_t is_open[SYMBOLS] = {0};
    if (!(table->step == 2 ? maze_create_rooms : maze_create)(maze, table->width / table->step,
                                                              table->height / table->step, error))
        return false;
    for (int symbol = ' '; symbol < SYMBOLS; symbol++)
        is_open[symbol] = !legend->is_wall[symbol];
    for (int y = 0; y < table->height; y++)
        fill_row(table, is_open, &maze->grid, y);
    return add_terrain(legend, &maze->grid, error);
}
