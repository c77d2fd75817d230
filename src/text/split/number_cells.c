#include "text/split/number_cells.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/words.h"
#include "text/split/numerals.h"

enum { SPARE_SYMBOLS = 48 }; /* For words, and for the numbers that options name. */

/* A number in an option names the cells that are so near, also where they were written as text. */
static const double NAME_PRECISION = 1e-7;

static bool intern(struct symbol_grid *symbols, const char *name, uint8_t *symbol,
                   struct error *error)
{
    return symbol_grid_intern(symbols, name, strlen(name), symbol, error);
}

static bool intern_number(struct symbol_grid *symbols, double number, uint8_t *symbol,
                          struct error *error)
{
    char name[TOKEN_NAME_SIZE];
    number_name(number, name);
    return intern(symbols, name, symbol, error);
}

static bool find_symbol(struct number_namer *namer, double number, uint8_t *symbol,
                        struct error *error)
{
    struct symbol_grid *symbols = namer->symbols;
    bool needs_name = number == 0 || isinf(number);
    if (needs_name || symbols->next_symbol < SYMBOLS - SPARE_SYMBOLS)
        return intern_number(symbols, number, symbol, error);
    if (!namer->table->shared_symbol &&
        !intern(symbols, "number", &namer->table->shared_symbol, error))
        return false;
    *symbol = namer->table->shared_symbol;
    return number > 0 || intern_number(symbols, -INFINITY, symbol, error);
}

bool number_symbol(struct number_namer *namer, double number, uint8_t *symbol, struct error *error)
{
    if (namer->table->shared_symbol && number > 0 && number < INFINITY) {
        *symbol = namer->table->shared_symbol;
        return true;
    }
    if (isnan(number))
        number = INFINITY;
    if (namer->table->shared_symbol && number < 0)
        number = -INFINITY;
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    size_t place = (bits ^ bits >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> (64 - NUMBER_CACHE_BITS);
    if (!namer->cache[place].symbol || namer->cache[place].number != number) {
        namer->cache[place].number = number;
        if (!find_symbol(namer, number, &namer->cache[place].symbol, error))
            return false;
    }
    *symbol = namer->cache[place].symbol;
    return true;
}

/* Keeps the value of a cell that has no symbol of its own. Other cells have NaN. */
static bool keep_number(struct cell_table *table, struct point cell, double number,
                        struct error *error)
{
    size_t width = (size_t)table->width;
    if (!table->number_storage) {
        table->number_storage = allocate_raw(width * (size_t)table->height, sizeof number, error);
        if (!table->number_storage)
            return false;
        for (size_t i = 0; i < width * (size_t)table->height; i++)
            table->number_storage[i] = NAN;
        table->numbers = number_rows_of(table->number_storage, table->width, table->height);
    }
    table->number_storage[(size_t)cell.y * width + (size_t)cell.x] = number;
    return true;
}

bool number_set_cell(struct number_namer *namer, struct point cell, double number,
                     struct error *error)
{
    return number_symbol(namer, number, table_cell(namer->table, cell.x, cell.y), error) &&
           (!namer->table->shared_symbol || keep_number(namer->table, cell, number, error));
}

/* Gives the cells that have the number in a key a symbol of their own. */
static bool name_key(struct number_namer *namer, const char *key, size_t length,
                     struct error *error)
{
    struct cell_table *table = namer->table;
    if (length >= TOKEN_NAME_SIZE || !token_is_number((const uint8_t *)key, (int)length))
        return true;
    double number = token_number((const uint8_t *)key, (int)length);
    double tolerance = fabs(number) * fmax(table->numbers.precision, NAME_PRECISION);
    if (!table->shared_symbol && number == floor(number))
        return true;
    double *row = allocate_raw((size_t)table->width, sizeof *row, error);
    uint8_t symbol;
    bool ok = row && intern_number(namer->symbols, number, &symbol, error);
    for (int y = 0; ok && y < table->height; y++) {
        table->numbers.read(&table->numbers, y, row);
        for (int x = 0; x < table->width; x++)
            if (fabs(row[x] - number) <= tolerance)
                *table_cell(table, x, y) = symbol;
    }
    free(row);
    return ok;
}

bool numbers_name_options(struct number_namer *namer, const struct hints *hints,
                          const struct stated *stated, struct error *error)
{
    if (!namer->table->numbers.read)
        return true;
    const char *list = hints->walls, *key;
    bool ok = true;
    for (size_t length; ok && list_next(&list, &key, &length);)
        ok = name_key(namer, key, length, error);
    for (enum end_role role = START; role <= GOAL; role++) {
        const struct places *places = end_places(hints, role);
        for (size_t i = 0; ok && i < places->count; i++)
            ok = places->items[i].kind != PLACE_KEY ||
                 name_key(namer, places->items[i].text, strlen(places->items[i].text), error);
    }
    for (size_t i = 0; ok && i < hints->cost_count; i++)
        ok = name_key(namer, hints->costs[i].key, hints->costs[i].key_length, error);
    for (size_t i = 0; ok && i < hints->names.count; i++)
        ok = name_key(namer, hints->names.items[i].text, hints->names.items[i].length, error);
    for (int i = 0; ok && i < stated->symbol_count; i++)
        ok = name_key(namer, stated->symbols[i].name, strlen(stated->symbols[i].name), error);
    return ok;
}
