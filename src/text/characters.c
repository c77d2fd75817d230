/* Cells that are characters. */
#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "text/dialects.h"

enum {
    MAX_CELL_WIDTH = 3,
    MIN_CELLS = 3,   /* Across, before a pattern in the columns is more than chance. */
    RARE_SHARE = 32, /* Marks are fewer than one column in so many. */
    UPPER_HALF = 0x2580,
    LOWER_HALF = 0x2584,
    FULL_BLOCK = 0x2588,
};

static size_t count_code(const struct symbol_grid *symbols, uint32_t code)
{
    size_t count = 0;
    for (int symbol = 128; symbol < symbols->next_symbol; symbol++)
        count += symbols->codes[symbol] == code ? symbols->counts[symbol] : 0;
    return count;
}

/* Makes two lines of each, where half blocks have packed two rows into one. */
static bool split_half_blocks(struct symbol_grid *symbols, struct error *error)
{
    uint8_t full;
    struct source_text old = {0};
    if (count_code(symbols, UPPER_HALF) + count_code(symbols, LOWER_HALF) < (size_t)symbols->width)
        return true;
    int width = symbols->width, indent = symbols->text->origin.x;
    bool ok = symbol_grid_intern(symbols, "█", strlen("█"), &full, error) &&
              symbol_grid_replace(symbols, width, 2 * symbols->line_count, &old, error);
    for (int y = 0; ok && y < symbols->line_count; y++) {
        for (int x = 0; x < width; x++) {
            uint8_t symbol = row_symbol(old.lines[y / 2], indent + x, ' ');
            uint32_t code = symbols->codes[symbol];
            bool filled = code == FULL_BLOCK || code == (y % 2 ? LOWER_HALF : UPPER_HALF);
            bool emptied = y % 2 || code == LOWER_HALF;
            symbols->text->storage[(size_t)y * (size_t)width + (size_t)x] = filled    ? full
                                                                            : emptied ? ' '
                                                                                      : symbol;
        }
    }
    free(old.lines);
    free(old.storage);
    if (ok) {
        symbol_grid_recount(symbols);
        symbol_grid_crop(symbols);
    }
    return ok;
}

/* Whether each cell is a character and then blanks. */
static bool is_spaced(const struct symbol_grid *symbols, int pitch)
{
    for (int y = 0; y < symbols->line_count; y++) {
        struct row line = symbols->lines[y];
        for (int x = 0; x < line.count; x++)
            if (x % pitch && line.symbols[x] != ' ' && line.symbols[x] != SYMBOL_FILLER)
                return false;
    }
    return true;
}

/* The symbol of a cell that is `pitch` columns wide, or SYMBOL_VOID if they do not make one. A mark
 * may share its cell with floor, or with a number. */
static uint8_t wide_cell(const struct symbol_grid *symbols, struct row line, int x, int pitch)
{
    uint8_t first = line.symbols[x], rarest = first;
    if (pitch == 2 && (row_symbol(line, x + 1, ' ') == SYMBOL_FILLER ||
                       (first == '[' && row_symbol(line, x + 1, ' ') == ']')))
        return first;
    bool uniform = true;
    for (int i = 1; i < pitch; i++) {
        uint8_t symbol = row_symbol(line, x + i, ' ');
        uniform &= symbol == first;
        if (symbol != ' ' && (rarest == ' ' || symbols->counts[symbol] < symbols->counts[rarest]))
            rarest = symbol;
    }
    bool is_mark =
        symbols->counts[rarest] * RARE_SHARE < (size_t)symbols->line_count * (size_t)symbols->width;
    return uniform || is_mark ? rarest : SYMBOL_VOID;
}

static bool repeats_its_rows(const struct symbol_grid *symbols, int pitch)
{
    int repeated = 0, compared = 0;
    for (int y = 1; y < symbols->line_count; y++) {
        struct row line = symbols->lines[y], above = symbols->lines[y - 1];
        compared += y % pitch != 0;
        repeated += y % pitch && line.count == above.count &&
                    memcmp(line.symbols, above.symbols, (size_t)line.count) == 0;
    }
    return 2 * repeated > compared;
}

/* Cells are widened to look square, so a grid whose rows are repeated too is simply a large one. */
static bool is_widened(const struct symbol_grid *symbols, int pitch)
{
    size_t changes = 0;
    for (int y = 0; y < symbols->line_count; y++) {
        struct row line = symbols->lines[y];
        uint8_t last = SYMBOL_VOID;
        for (int x = 0; x < line.count; x += pitch) {
            uint8_t symbol = wide_cell(symbols, line, x, pitch);
            if (symbol == SYMBOL_VOID)
                return false;
            changes += x > 0 && symbol != last;
            last = symbol;
        }
    }
    return symbols->counts[SYMBOL_FILLER] > 0 ||
           (symbols->line_count >= MIN_CELLS && changes > (size_t)symbols->line_count &&
            !repeats_its_rows(symbols, pitch));
}

static int find_pitch(const struct symbol_grid *symbols, int *cell_width)
{
    for (int pitch = MAX_CELL_WIDTH + 1; pitch > 1; pitch--) {
        if (symbols->width <= pitch * (MIN_CELLS - 1))
            continue;
        *cell_width = symbols->counts[SYMBOL_FILLER] > 0 ? 2 : 1;
        if (is_spaced(symbols, pitch))
            return pitch;
        *cell_width = pitch;
        if (pitch <= MAX_CELL_WIDTH && is_widened(symbols, pitch))
            return pitch;
    }
    return *cell_width = 1;
}

static bool refuse_tabs(const struct symbol_grid *symbols, struct error *error)
{
    for (int y = 0; symbols->counts['\t'] > 0 && y < symbols->line_count; y++) {
        const uint8_t *tab =
            memchr(symbols->lines[y].symbols, '\t', (size_t)symbols->lines[y].count);
        if (tab)
            return fail(error,
                        "line %d has a tab among its cells, and there is no telling how wide it "
                        "is; use spaces",
                        symbols->numbers[y]);
    }
    return true;
}

bool read_characters(struct symbol_grid *symbols, bool is_plain, struct cell_table *table,
                     struct error *error)
{
    struct source_text *text = symbols->text;
    if (!refuse_tabs(symbols, error) || (!is_plain && !split_half_blocks(symbols, error)))
        return false;
    text->cell_width = 1;
    int pitch = is_plain ? 1 : find_pitch(symbols, &text->cell_width);
    text->pitch = (struct point){pitch, 1};
    if (!table_create(table, symbols, (symbols->width + pitch - 1) / pitch, symbols->line_count,
                      pitch > 1, error))
        return false;
    for (int y = 0; y < table->height; y++) {
        struct row line = symbols->lines[y];
        table->rows[y] =
            pitch == 1 ? line
                       : (struct row){table->rows[y].symbols, (line.count + pitch - 1) / pitch};
        for (int x = 0; pitch > 1 && x < table->rows[y].count; x++)
            *table_cell(table, x, y) = text->cell_width == pitch
                                           ? wide_cell(symbols, line, x * pitch, pitch)
                                           : line.symbols[x * pitch];
    }
    return true;
}
