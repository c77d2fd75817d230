/* Cells that are characters. */
#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "text/dialects.h"

enum {
    WIDEST_CELL = 3,
    FEWEST_CELLS = 3, /* Across, before a pattern in the columns is more than chance. */
    RARE_SHARE = 32,  /* Marks are fewer than one column in so many. */
    UPPER_HALF = 0x2580,
    LOWER_HALF = 0x2584,
    FULL_BLOCK = 0x2588,
};

static size_t count_code(const struct page *page, uint32_t code)
{
    size_t count = 0;
    for (int symbol = 128; symbol < page->next_symbol; symbol++)
        count += page->codes[symbol] == code ? page->counts[symbol] : 0;
    return count;
}

/* Makes two lines of each, where half blocks have packed two rows into one. */
static bool split_half_blocks(struct page *page, struct error *error)
{
    uint8_t full;
    struct source_text old = {0};
    if (count_code(page, UPPER_HALF) + count_code(page, LOWER_HALF) < (size_t)page->width)
        return true;
    int width = page->width, indent = page->text->origin.x;
    bool ok = page_intern(page, "█", strlen("█"), &full, error) &&
              page_renew(page, width, 2 * page->line_count, &old, error);
    for (int y = 0; ok && y < page->line_count; y++) {
        for (int x = 0; x < width; x++) {
            uint8_t symbol = row_symbol(old.lines[y / 2], indent + x, ' ');
            uint32_t code = page->codes[symbol];
            bool filled = code == FULL_BLOCK || code == (y % 2 ? LOWER_HALF : UPPER_HALF);
            bool emptied = y % 2 || code == LOWER_HALF;
            page->text->storage[(size_t)y * (size_t)width + (size_t)x] = filled    ? full
                                                                         : emptied ? ' '
                                                                                   : symbol;
        }
    }
    free(old.lines);
    free(old.storage);
    if (ok) {
        page_recount(page);
        page_crop(page);
    }
    return ok;
}

/* Whether each cell is a character and then blanks. */
static bool is_spaced(const struct page *page, int pitch)
{
    for (int y = 0; y < page->line_count; y++) {
        struct row line = page->lines[y];
        for (int x = 0; x < line.count; x++)
            if (x % pitch && line.symbols[x] != ' ' && line.symbols[x] != SYMBOL_FILLER)
                return false;
    }
    return true;
}

/* The symbol of a cell that is `pitch` columns wide, or SYMBOL_VOID if they do not make one. A mark
 * may share its cell with floor, or with a number. */
static uint8_t wide_cell(const struct page *page, struct row line, int x, int pitch)
{
    uint8_t first = line.symbols[x], rarest = first;
    if (pitch == 2 && (row_symbol(line, x + 1, ' ') == SYMBOL_FILLER ||
                       (first == '[' && row_symbol(line, x + 1, ' ') == ']')))
        return first;
    bool uniform = true;
    for (int i = 1; i < pitch; i++) {
        uint8_t symbol = row_symbol(line, x + i, ' ');
        uniform &= symbol == first;
        if (symbol != ' ' && (rarest == ' ' || page->counts[symbol] < page->counts[rarest]))
            rarest = symbol;
    }
    bool is_mark =
        page->counts[rarest] * RARE_SHARE < (size_t)page->line_count * (size_t)page->width;
    return uniform || is_mark ? rarest : SYMBOL_VOID;
}

static bool repeats_its_rows(const struct page *page, int pitch)
{
    int repeated = 0, compared = 0;
    for (int y = 1; y < page->line_count; y++) {
        struct row line = page->lines[y], above = page->lines[y - 1];
        compared += y % pitch != 0;
        repeated += y % pitch && line.count == above.count &&
                    memcmp(line.symbols, above.symbols, (size_t)line.count) == 0;
    }
    return 2 * repeated > compared;
}

/* Cells are widened to look square, so a grid whose rows are repeated too is simply a large one. */
static bool is_widened(const struct page *page, int pitch)
{
    size_t changes = 0;
    for (int y = 0; y < page->line_count; y++) {
        struct row line = page->lines[y];
        uint8_t last = SYMBOL_VOID;
        for (int x = 0; x < line.count; x += pitch) {
            uint8_t symbol = wide_cell(page, line, x, pitch);
            if (symbol == SYMBOL_VOID)
                return false;
            changes += x > 0 && symbol != last;
            last = symbol;
        }
    }
    return page->counts[SYMBOL_FILLER] > 0 ||
           (page->line_count >= FEWEST_CELLS && changes > (size_t)page->line_count &&
            !repeats_its_rows(page, pitch));
}

static int find_pitch(const struct page *page, int *cell_width)
{
    for (int pitch = WIDEST_CELL + 1; pitch > 1; pitch--) {
        if (page->width <= pitch * (FEWEST_CELLS - 1))
            continue;
        *cell_width = page->counts[SYMBOL_FILLER] > 0 ? 2 : 1;
        if (is_spaced(page, pitch))
            return pitch;
        *cell_width = pitch;
        if (pitch <= WIDEST_CELL && is_widened(page, pitch))
            return pitch;
    }
    return *cell_width = 1;
}

static bool refuse_tabs(const struct page *page, struct error *error)
{
    for (int y = 0; page->counts['\t'] > 0 && y < page->line_count; y++) {
        const uint8_t *tab = memchr(page->lines[y].symbols, '\t', (size_t)page->lines[y].count);
        if (tab)
            return fail(error,
                        "line %d has a tab among its cells, and there is no telling how wide it "
                        "is; use spaces",
                        page->numbers[y]);
    }
    return true;
}

bool read_characters(struct page *page, bool as_is, struct table *table, struct error *error)
{
    struct source_text *sheet = page->text;
    if (!refuse_tabs(page, error) || (!as_is && !split_half_blocks(page, error)))
        return false;
    sheet->cell_width = 1;
    int pitch = as_is ? 1 : find_pitch(page, &sheet->cell_width);
    sheet->pitch = (struct point){pitch, 1};
    if (!table_create(table, page, (page->width + pitch - 1) / pitch, page->line_count, pitch > 1,
                      error))
        return false;
    for (int y = 0; y < table->height; y++) {
        struct row line = page->lines[y];
        table->rows[y] =
            pitch == 1 ? line
                       : (struct row){table->rows[y].symbols, (line.count + pitch - 1) / pitch};
        for (int x = 0; pitch > 1 && x < table->rows[y].count; x++)
            *table_cell(table, x, y) = sheet->cell_width == pitch
                                           ? wide_cell(page, line, x * pitch, pitch)
                                           : line.symbols[x * pitch];
    }
    return true;
}
