/* Cells that are characters. */
#include <string.h>

#include "base/memory.h"
#include "text/split/dialects.h"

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
    for (int symbol = FIRST_FREE_SYMBOL; symbol < symbols->next_symbol; symbol++)
        count += symbols->codes[symbol] == code ? symbols->counts[symbol] : 0;
    return count;
}

struct halves {
    const struct symbol_grid *symbols;
    uint8_t full;
};

/* A character that is no block stays in the upper half. */
static uint8_t paint_half(const struct source_text *old, struct point at, const void *context)
{
    const struct halves *halves = context;
    uint8_t symbol = row_symbol(old->lines[at.y / 2], old->origin.x + at.x, ' ');
    uint32_t code = halves->symbols->codes[symbol];
    if (code == FULL_BLOCK || code == (at.y % 2 ? LOWER_HALF : UPPER_HALF))
        return halves->full;
    return at.y % 2 || code == LOWER_HALF ? ' ' : symbol;
}

/* Makes two lines of each, where half blocks have packed two rows into one. */
static bool split_half_blocks(struct symbol_grid *symbols, struct error *error)
{
    struct halves halves = {.symbols = symbols};
    struct point size = {symbols->width, 2 * symbols->line_count};
    if (count_code(symbols, UPPER_HALF) + count_code(symbols, LOWER_HALF) < (size_t)symbols->width)
        return true;
    return symbol_grid_intern(symbols, "█", strlen("█"), &halves.full, error) &&
           symbol_grid_redraw(symbols, size, paint_half, &halves, error);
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
    uint8_t second = row_symbol(line, x + 1, ' ');
    bool is_one_shape = second == SYMBOL_FILLER || (first == '[' && second == ']');
    if (pitch == 2 && is_one_shape)
        return first;
    if (first == SYMBOL_FILLER)
        return SYMBOL_VOID;
    bool uniform = true;
    for (int i = 1; i < pitch; i++) {
        uint8_t symbol = row_symbol(line, x + i, ' ');
        uniform &= symbol == first;
        if (symbol == ' ')
            continue;
        if (rarest == ' ' || symbols->counts[symbol] < symbols->counts[rarest])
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
        if (y % pitch == 0)
            continue;
        compared++;
        repeated += line.count == above.count &&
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
    if (symbols->counts[SYMBOL_FILLER] > 0)
        return true;
    bool has_enough_detail =
        symbols->line_count >= MIN_CELLS && changes > (size_t)symbols->line_count;
    return has_enough_detail && !repeats_its_rows(symbols, pitch);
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
                        "line %d has a tab among its cells, and its width is unknown; use spaces",
                        symbols->numbers[y]);
    }
    return true;
}

static int count_characters(struct row line)
{
    int count = 0;
    for (int x = 0; x < line.count; x++)
        count += line.symbols[x] != SYMBOL_FILLER;
    return count;
}

/* Whether wide and narrow characters are mixed with no padding, so that only counting aligns them.
 */
static bool has_uneven_cells(const struct symbol_grid *symbols)
{
    if (symbols->counts[SYMBOL_FILLER] == 0)
        return false;
    for (int y = 1; y < symbols->line_count; y++)
        if (count_characters(symbols->lines[y]) != count_characters(symbols->lines[0]))
            return false;
    return true;
}

static bool read_uneven_cells(struct symbol_grid *symbols, struct cell_table *table,
                              struct error *error)
{
    struct source_text *text = symbols->text;
    int width = count_characters(symbols->lines[0]);
    if (!table_create(table, symbols, width, symbols->line_count, true, error))
        return false;
    if (!(text->spans =
              allocate((size_t)width * (size_t)table->height, sizeof *text->spans, error)))
        return false;
    struct text_span *span = text->spans;
    for (int y = 0; y < table->height; y++) {
        struct row line = symbols->lines[y];
        for (int x = 0, column = 0; x < width; x++) {
            int columns = 1 + (row_symbol(line, column + 1, ' ') == SYMBOL_FILLER);
            *table_cell(table, x, y) = line.symbols[column];
            *span++ = (struct text_span){y, text->origin.x + column, columns};
            column += columns;
        }
    }
    return true;
}

/* In a row of narrow characters, a wide one covers two cells. */
static void fill_cells(const struct symbol_grid *symbols, int pitch, struct cell_table *table)
{
    bool is_doubled = pitch > 1 && symbols->text->cell_width == pitch;
    for (int y = 0; y < table->height; y++) {
        struct row line = symbols->lines[y];
        table->rows[y].count = (line.count + pitch - 1) / pitch;
        for (int x = 0, column = 0; column < line.count; x++, column += pitch) {
            bool is_covered = column > 0 && line.symbols[column] == SYMBOL_FILLER;
            *table_cell(table, x, y) = is_doubled ? wide_cell(symbols, line, column, pitch)
                                                  : line.symbols[column - is_covered];
        }
    }
}

bool read_characters(struct symbol_grid *symbols, bool is_plain, struct cell_table *table,
                     struct error *error)
{
    struct source_text *text = symbols->text;
    if (!refuse_tabs(symbols, error))
        return false;
    if (!is_plain && !split_half_blocks(symbols, error))
        return false;
    text->cell_width = 1;
    int pitch = is_plain ? 1 : find_pitch(symbols, &text->cell_width);
    text->pitch = (struct point){pitch, 1};
    if (pitch == 1 && has_uneven_cells(symbols))
        return read_uneven_cells(symbols, table, error);
    bool are_lines = pitch == 1 && symbols->counts[SYMBOL_FILLER] == 0;
    int width = (symbols->width + pitch - 1) / pitch;
    if (!table_create(table, symbols, width, symbols->line_count, !are_lines, error))
        return false;
    if (!are_lines)
        fill_cells(symbols, pitch, table);
    else
        memcpy(table->rows, symbols->lines, (size_t)table->height * sizeof *table->rows);
    return true;
}
