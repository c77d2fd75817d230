#include "text/number_cells.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "text/numerals.h"

enum { SPARE_SYMBOLS = 48 }; /* For words, and for the numbers that options name. */

/* A number in an option names the cells that are so near. A single float is no more precise. */
static const double MATCH_TOLERANCE = 1e-7;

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

struct renaming {
    struct symbol_grid *symbols;
    struct cell_table *table;
    double *row;
    struct error *error;
};

static bool name_key(const struct renaming *renaming, const char *key, size_t length)
{
    struct cell_table *table = renaming->table;
    if (length >= TOKEN_NAME_SIZE || !token_is_number((const uint8_t *)key, (int)length))
        return true;
    double number = token_number((const uint8_t *)key, (int)length);
    uint8_t symbol = SYMBOL_VOID;
    for (int y = 0; y < table->height; y++) {
        table->numbers.read(&table->numbers, y, renaming->row);
        for (int x = 0; x < table->width; x++) {
            bool matches = fabs(renaming->row[x] - number) <= fabs(number) * MATCH_TOLERANCE;
            if (!matches)
                continue;
            if (!symbol && !intern_number(renaming->symbols, number, &symbol, renaming->error))
                return false;
            *table_cell(table, x, y) = symbol;
        }
    }
    return true;
}

static bool name_list(const struct renaming *renaming, const char *list)
{
    while (list && *list) {
        list += strspn(list, " ");
        size_t length = strcspn(list, ",");
        if (!name_key(renaming, list, length))
            return false;
        list += length + (list[length] == ',');
    }
    return true;
}

static bool name_places(const struct renaming *renaming, const struct places *places)
{
    for (size_t i = 0; i < places->count; i++) {
        const struct place *place = &places->items[i];
        if (place->kind == PLACE_KEY && !name_key(renaming, place->text, strlen(place->text)))
            return false;
    }
    return true;
}

bool numbers_name_options(struct symbol_grid *symbols, struct cell_table *table,
                          const struct hints *hints, struct error *error)
{
    if (!table->shared_symbol)
        return true;
    double *row = allocate_raw((size_t)table->width, sizeof *row, error);
    struct renaming renaming = {symbols, table, row, error};
    bool ok = row && name_list(&renaming, hints->walls) && name_places(&renaming, &hints->from) &&
              name_places(&renaming, &hints->to);
    for (size_t i = 0; ok && i < hints->cost_count; i++)
        ok = name_key(&renaming, hints->costs[i].key, hints->costs[i].key_length);
    for (size_t i = 0; ok && i < hints->names.count; i++)
        ok = name_key(&renaming, hints->names.items[i].text, hints->names.items[i].length);
    free(row);
    return ok;
}
