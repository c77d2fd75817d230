#include "text/labels.h"

#include <string.h>

#include "base/memory.h"
#include "text/glyphs.h"
#include "text/vocabulary.h"

/* Between separators, a word is a cell of a table. */
static bool touches_separator(struct row row, int x, int way)
{
    while (is_in(" \"", row_symbol(row, x, 0)))
        x += way;
    return is_in(",;\t", row_symbol(row, x, 0));
}

/* 'S' or 'E' for a label; else 0. */
static char label_at(struct row row, int x, int *length)
{
    for (*length = 0; symbol_is_letter(row_symbol(row, x + *length, 0));)
        ++*length;
    char cell = word_as_cell(row.symbols + x, *length);
    if (!is_in("SE", (uint8_t)cell) || touches_separator(row, x - 1, -1) ||
        touches_separator(row, x + *length, 1))
        return 0;
    return cell;
}

/* Whether nothing but blanks and arrows lie that way. */
static bool is_margin(struct row row, int x, int way)
{
    while (is_in(" -=<>:", row_symbol(row, x, 0)))
        x += way;
    return x < 0 || x >= row.count;
}

/* Erases the arrow that begins the line from `x` on, or ends it. It has a head and a shaft. */
static void erase_arrow(uint8_t *chars, int count, int x, int way)
{
    struct row row = {chars, count};
    while (row_symbol(row, x, 0) == ' ')
        x += way;
    int end = x;
    bool head = false, shaft = false;
    for (; !(head && shaft) && is_in("-=<>", row_symbol(row, end, 0)); end += way) {
        head |= is_in("<>", chars[end]);
        shaft |= is_in("-=", chars[end]);
    }
    while (is_in("-=<>", row_symbol(row, end, 0)) && chars[end] == chars[end - way])
        end += way;
    for (; head && shaft && x != end; x += way)
        chars[x] = ' ';
}

static void erase_in_line(struct symbol_grid *symbols, uint8_t *chars, int y)
{
    struct row row = {chars, symbols->lines[y].count};
    for (int x = 0, length; x < row.count; x += length + 1) {
        char mark = label_at(row, x, &length);
        if (!mark)
            continue;
        memset(chars + x, ' ', (size_t)length + (row_symbol(row, x + length, 0) == ':'));
        if (!is_margin(row, x, -1) && !is_margin(row, x, 1)) {
            chars[x + length / 2] = (uint8_t)mark;
        } else if (mark == 'S') {
            symbols->has_start_label = true;
            symbols->start_label = (struct point){x + length / 2, y};
        }
    }
    erase_arrow(chars, row.count, 0, 1);
    erase_arrow(chars, row.count, row.count - 1, -1);
}

/* Each word has one of these letters, and each arrow a head. */
static bool may_have_labels(const struct symbol_grid *symbols)
{
    for (const char *sign = "nNtTlL<>"; *sign; sign++)
        if (symbols->counts[(uint8_t)*sign] > 0)
            return true;
    return false;
}

bool labels_erase(struct symbol_grid *symbols, struct error *error)
{
    size_t size = 0;
    bool erased = false;
    if (!may_have_labels(symbols))
        return true;
    for (int y = 0; y < symbols->line_count; y++)
        size += (size_t)symbols->lines[y].count;
    uint8_t *next = symbols->storage = allocate_raw(size, 1, error);
    if (!next)
        return false;
    for (int y = 0; y < symbols->line_count; next += symbols->lines[y++].count) {
        memcpy(next, symbols->lines[y].symbols, (size_t)symbols->lines[y].count);
        erase_in_line(symbols, next, y);
        if (memcmp(next, symbols->lines[y].symbols, (size_t)symbols->lines[y].count) != 0) {
            symbols->lines[y].symbols = next;
            erased = true;
        }
    }
    if (erased) {
        symbol_grid_recount(symbols);
    } else {
        free(symbols->storage);
        symbols->storage = NULL;
    }
    return true;
}
