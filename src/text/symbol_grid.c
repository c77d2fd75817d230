#include "text/symbol_grid.h"

#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "base/utf8.h"
#include "text/glyphs.h"

enum { FIRST_FREE_SYMBOL = 128 };

bool symbol_grid_intern(struct symbol_grid *symbols, const char *name, size_t length,
                        uint8_t *symbol, struct error *error)
{
    char(*names)[SYMBOL_NAME_SIZE] = symbols->text->names;
    if (length == 1 && (uint8_t)*name < FIRST_FREE_SYMBOL) {
        *symbol = (uint8_t)*name;
        return true;
    }
    if (length >= SYMBOL_NAME_SIZE)
        return fail(error, "the cell '%.*s...' is too long", SYMBOL_NAME_SIZE, name);
    int found = FIRST_FREE_SYMBOL;
    while (found < symbols->next_symbol &&
           (names[found][length] || memcmp(names[found], name, length) != 0))
        found++;
    if (found == SYMBOLS)
        return fail(error, "the map has over %d kinds of cell besides single ASCII characters",
                    SYMBOLS - FIRST_FREE_SYMBOL);
    if (found == symbols->next_symbol) {
        uint32_t code;
        memcpy(names[symbols->next_symbol++], name, length);
        symbols->codes[found] =
            utf8_decode((const uint8_t *)name, length, &code) == length ? code : 0;
    }
    *symbol = (uint8_t)found;
    return true;
}

void count_symbols(const struct row *rows, int count, size_t counts[SYMBOLS])
{
    /* Four counters take turns, so that a run of one symbol does not wait on its own counter. */
    uint32_t partial[4][SYMBOLS] = {{0}};
    for (const struct row *row = rows; row < rows + count; row++) {
        const uint8_t *at = row->symbols, *end = at + row->count;
        for (; end - at >= 4; at += 4) {
            partial[0][at[0]]++;
            partial[1][at[1]]++;
            partial[2][at[2]]++;
            partial[3][at[3]]++;
        }
        while (at < end)
            partial[0][*at++]++;
    }
    for (int i = 0; i < SYMBOLS; i++)
        counts[i] = (size_t)partial[0][i] + partial[1][i] + partial[2][i] + partial[3][i];
}

void symbol_grid_recount(struct symbol_grid *symbols)
{
    symbols->width = 0;
    for (int y = 0; y < symbols->line_count; y++)
        symbols->width = max_int(symbols->width, symbols->lines[y].count);
    count_symbols(symbols->lines, symbols->line_count, symbols->counts);
}

/* No character takes more columns than it has bytes, so the symbols fit where its bytes would. */
static bool translate(struct symbol_grid *symbols, const struct line *line, uint8_t *chars,
                      int *count, struct error *error)
{
    for (int at = 0; at < line->size;) {
        uint32_t code = line_next(line, &at);
        int width = code < 128 ? 1 : glyph_width(code);
        size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
        bool is_space = code >= 128 && glyph_is_space(code);
        if (code != '\t' && is_control_code(code))
            return fail(error, "line %d has the control character 0x%02x at column %d; remove it",
                        line->number, code, *count + 1);
        if (width == 0)
            continue;
        chars[*count] = ' ';
        if (!is_space && !symbol_grid_intern(symbols, (const char *)line->data + at - length,
                                             length, &chars[*count], error))
            return false;
        if (width == 2)
            chars[++*count] = is_space ? ' ' : SYMBOL_FILLER;
        ++*count;
    }
    return true;
}

static bool fill_lines(struct symbol_grid *symbols, struct block block, bool plain,
                       struct error *error)
{
    struct source_text *text = symbols->text;
    size_t size = 0;
    for (const struct line *line = block.first; line < block.end; line++)
        size += (size_t)line->size;
    if (!plain && !(text->storage = allocate_raw(size, 1, error)))
        return false;
    uint8_t *next = text->storage;
    for (int y = 0; y < symbols->line_count; y++) {
        const struct line *line = block.first + y;
        struct row row = {plain ? line->data : next, plain ? line->size : 0};
        if (!plain && !translate(symbols, line, next, &row.count, error))
            return false;
        if (!plain)
            next += row.count;
        text->lines[y] = symbols->lines[y] = row;
        symbols->numbers[y] = line->number;
    }
    return true;
}

static bool create_lines(struct symbol_grid *symbols, size_t count, struct error *error)
{
    symbols->line_count = symbols->text->line_count = (int)count;
    return (symbols->text->lines = allocate(count, sizeof(struct row), error)) &&
           (symbols->lines = allocate(count, sizeof(struct row), error)) &&
           (symbols->numbers = allocate(count, sizeof *symbols->numbers, error));
}

bool symbol_grid_create(struct symbol_grid *symbols, struct source_text *text, struct block block,
                        bool plain, uint64_t max_cells, struct error *error)
{
    size_t count = (size_t)(block.end - block.first);
    *symbols = (struct symbol_grid){
        .text = text, .next_symbol = FIRST_FREE_SYMBOL, .max_cells = max_cells};
    for (int symbol = '\t'; symbol < FIRST_FREE_SYMBOL; symbol++) {
        symbols->codes[symbol] = (uint32_t)symbol;
        text->names[symbol][0] = (char)symbol;
    }
    if (!check_map_size(1, count, max_cells, error) || !create_lines(symbols, count, error) ||
        !fill_lines(symbols, block, plain, error))
        return false;
    symbol_grid_recount(symbols);
    return true;
}

void symbol_grid_destroy(struct symbol_grid *symbols)
{
    free(symbols->lines);
    free(symbols->storage);
    free(symbols->numbers);
    symbols->lines = NULL;
    symbols->storage = NULL;
    symbols->numbers = NULL;
}

bool symbol_grid_replace(struct symbol_grid *symbols, int width, int height,
                         struct source_text *old, struct error *error)
{
    struct source_text *text = symbols->text;
    *old = *text;
    text->lines = NULL;
    text->storage = NULL;
    symbol_grid_destroy(symbols);
    if (!check_map_size((uint64_t)width, (uint64_t)height, symbols->max_cells, error) ||
        !create_lines(symbols, (size_t)height, error) ||
        !(text->storage = allocate_raw((size_t)width, (size_t)height, error)))
        return false;
    memset(text->storage, ' ', (size_t)width * (size_t)height);
    for (int y = 0; y < height; y++)
        text->lines[y] = symbols->lines[y] =
            (struct row){text->storage + (size_t)y * (size_t)width, width};
    return true;
}

static bool is_blank(uint8_t symbol)
{
    return symbol == ' ' || symbol == '\t';
}

static int indent_of(struct row row)
{
    int indent = 0;
    while (indent < row.count && is_blank(row.symbols[indent]))
        indent++;
    return indent;
}

/* Whether the blanks all round are floor that someone typed: the lines are of one length, and
 * what is drawn on them has no frame that would end each at the same place. */
static bool is_padded(const struct symbol_grid *symbols)
{
    int first_end = 0;
    bool uneven = false;
    for (int y = 0; y < symbols->line_count; y++) {
        struct row row = symbols->lines[y];
        int end = row.count;
        if (end != symbols->width)
            return false;
        while (end > 0 && is_blank(row.symbols[end - 1]))
            end--;
        first_end = y == 0 ? end : first_end;
        uneven |= abs(end - first_end) > 2 && (y == symbols->line_count - 1 || indent_of(row) > 2);
    }
    return uneven && !symbols->storage;
}

static struct row cropped(struct row row, int indent, bool padded)
{
    while (!padded && row.count > 0 && is_blank(row.symbols[row.count - 1]))
        row.count--;
    indent = min_int(indent, row.count);
    return (struct row){row.symbols + indent, row.count - indent};
}

void symbol_grid_crop(struct symbol_grid *symbols)
{
    struct source_text *text = symbols->text;
    bool padded = is_padded(symbols), changed = false;
    int indent = padded ? 0 : symbols->width, shown_indent = indent, kept = 0;
    for (int y = 0; y < symbols->line_count; y++) {
        if (indent_of(symbols->lines[y]) < symbols->lines[y].count)
            indent = min_int(indent, indent_of(symbols->lines[y]));
        if (indent_of(text->lines[y]) < text->lines[y].count)
            shown_indent = min_int(shown_indent, indent_of(text->lines[y]));
    }
    text->origin.x = indent - shown_indent;
    symbols->start_label.x -= shown_indent;
    for (int y = 0; y < symbols->line_count; y++) {
        struct row row = cropped(symbols->lines[y], indent, padded);
        bool is_inner = kept > 0 && y + 1 < symbols->line_count;
        changed |= row.count != symbols->lines[y].count;
        if (row.count == 0 &&
            !(is_inner && symbols->lines[y].count == symbols->width && symbols->width > 2))
            continue;
        symbols->lines[kept] = row;
        symbols->numbers[kept] = symbols->numbers[y];
        text->lines[kept++] = cropped(text->lines[y], shown_indent, padded);
    }
    symbols->line_count = text->line_count = kept;
    if (changed)
        symbol_grid_recount(symbols);
}

bool table_create(struct cell_table *table, const struct symbol_grid *symbols, int width,
                  int height, bool with_storage, struct error *error)
{
    *table = (struct cell_table){.width = width, .height = height, .step = 1};
    if (!check_map_size((uint64_t)width, (uint64_t)height, symbols->max_cells, error) ||
        !(table->rows = allocate((size_t)height, sizeof *table->rows, error)) ||
        (with_storage && !(table->storage = allocate((size_t)height, (size_t)width, error))))
        return false;
    for (int y = 0; with_storage && y < height; y++)
        table->rows[y] = (struct row){table_cell(table, 0, y), width};
    return true;
}

void table_destroy(struct cell_table *table)
{
    free(table->rows);
    free(table->storage);
    *table = (struct cell_table){0};
}
