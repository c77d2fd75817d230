#include "text/page.h"

#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "base/utf8.h"
#include "text/glyphs.h"

enum { FIRST_FREE_SYMBOL = 128 };

bool page_intern(struct page *page, const char *name, size_t length, uint8_t *symbol,
                 struct error *error)
{
    char(*names)[SYMBOL_NAME_SIZE] = page->text->names;
    if (length == 1 && (uint8_t)*name < FIRST_FREE_SYMBOL) {
        *symbol = (uint8_t)*name;
        return true;
    }
    if (length >= SYMBOL_NAME_SIZE)
        return fail(error, "the cell '%.*s...' is too long", SYMBOL_NAME_SIZE, name);
    int found = FIRST_FREE_SYMBOL;
    while (found < page->next_symbol &&
           (names[found][length] || memcmp(names[found], name, length) != 0))
        found++;
    if (found == SYMBOLS)
        return fail(error, "the map has over %d kinds of cell besides single ASCII characters",
                    SYMBOLS - FIRST_FREE_SYMBOL);
    if (found == page->next_symbol) {
        uint32_t code;
        memcpy(names[page->next_symbol++], name, length);
        page->codes[found] = utf8_decode((const uint8_t *)name, length, &code) == length ? code : 0;
    }
    *symbol = (uint8_t)found;
    return true;
}

void count_symbols(const struct row *rows, int count, size_t counts[SYMBOLS])
{
    /* Four tallies take turns, so that a run of one symbol does not wait on its own counter. */
    uint32_t tallies[4][SYMBOLS] = {{0}};
    for (const struct row *row = rows; row < rows + count; row++) {
        const uint8_t *at = row->symbols, *end = at + row->count;
        for (; end - at >= 4; at += 4) {
            tallies[0][at[0]]++;
            tallies[1][at[1]]++;
            tallies[2][at[2]]++;
            tallies[3][at[3]]++;
        }
        while (at < end)
            tallies[0][*at++]++;
    }
    for (int i = 0; i < SYMBOLS; i++)
        counts[i] = (size_t)tallies[0][i] + tallies[1][i] + tallies[2][i] + tallies[3][i];
}

void page_recount(struct page *page)
{
    page->width = 0;
    for (int y = 0; y < page->line_count; y++)
        page->width = max_int(page->width, page->lines[y].count);
    count_symbols(page->lines, page->line_count, page->counts);
}

/* No character takes more columns than it has bytes, so the symbols fit where its bytes would. */
static bool translate(struct page *page, const struct line *line, uint8_t *symbols, int *count,
                      struct error *error)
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
        symbols[*count] = ' ';
        if (!is_space && !page_intern(page, (const char *)line->data + at - length, length,
                                      &symbols[*count], error))
            return false;
        if (width == 2)
            symbols[++*count] = is_space ? ' ' : SYMBOL_FILLER;
        ++*count;
    }
    return true;
}

static bool fill_lines(struct page *page, struct block block, bool plain, struct error *error)
{
    struct source_text *sheet = page->text;
    size_t size = 0;
    for (const struct line *line = block.first; line < block.end; line++)
        size += (size_t)line->size;
    if (!plain && !(sheet->storage = allocate_raw(size, 1, error)))
        return false;
    uint8_t *next = sheet->storage;
    for (int y = 0; y < page->line_count; y++) {
        const struct line *line = block.first + y;
        struct row row = {plain ? line->data : next, plain ? line->size : 0};
        if (!plain && !translate(page, line, next, &row.count, error))
            return false;
        if (!plain)
            next += row.count;
        sheet->lines[y] = page->lines[y] = row;
        page->numbers[y] = line->number;
    }
    return true;
}

static bool create_lines(struct page *page, size_t count, struct error *error)
{
    page->line_count = page->text->line_count = (int)count;
    return (page->text->lines = allocate(count, sizeof(struct row), error)) &&
           (page->lines = allocate(count, sizeof(struct row), error)) &&
           (page->numbers = allocate(count, sizeof *page->numbers, error));
}

bool page_create(struct page *page, struct source_text *sheet, struct block block, bool plain,
                 uint64_t max_cells, struct error *error)
{
    size_t count = (size_t)(block.end - block.first);
    *page = (struct page){.text = sheet, .next_symbol = FIRST_FREE_SYMBOL, .max_cells = max_cells};
    for (int symbol = '\t'; symbol < FIRST_FREE_SYMBOL; symbol++) {
        page->codes[symbol] = (uint32_t)symbol;
        sheet->names[symbol][0] = (char)symbol;
    }
    if (!check_map_size(1, count, max_cells, error) || !create_lines(page, count, error) ||
        !fill_lines(page, block, plain, error))
        return false;
    page_recount(page);
    return true;
}

void page_destroy(struct page *page)
{
    free(page->lines);
    free(page->storage);
    free(page->numbers);
    page->lines = NULL;
    page->storage = NULL;
    page->numbers = NULL;
}

bool page_renew(struct page *page, int width, int height, struct source_text *old,
                struct error *error)
{
    struct source_text *sheet = page->text;
    *old = *sheet;
    sheet->lines = NULL;
    sheet->storage = NULL;
    page_destroy(page);
    if (!check_map_size((uint64_t)width, (uint64_t)height, page->max_cells, error) ||
        !create_lines(page, (size_t)height, error) ||
        !(sheet->storage = allocate_raw((size_t)width, (size_t)height, error)))
        return false;
    memset(sheet->storage, ' ', (size_t)width * (size_t)height);
    for (int y = 0; y < height; y++)
        sheet->lines[y] = page->lines[y] =
            (struct row){sheet->storage + (size_t)y * (size_t)width, width};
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
static bool is_padded(const struct page *page)
{
    int first_end = 0;
    bool uneven = false;
    for (int y = 0; y < page->line_count; y++) {
        struct row row = page->lines[y];
        int end = row.count;
        if (end != page->width)
            return false;
        while (end > 0 && is_blank(row.symbols[end - 1]))
            end--;
        first_end = y == 0 ? end : first_end;
        uneven |= abs(end - first_end) > 2 && (y == page->line_count - 1 || indent_of(row) > 2);
    }
    return uneven && !page->storage;
}

static struct row cropped(struct row row, int indent, bool padded)
{
    while (!padded && row.count > 0 && is_blank(row.symbols[row.count - 1]))
        row.count--;
    indent = min_int(indent, row.count);
    return (struct row){row.symbols + indent, row.count - indent};
}

void page_crop(struct page *page)
{
    struct source_text *sheet = page->text;
    bool padded = is_padded(page), changed = false;
    int indent = padded ? 0 : page->width, shown_indent = indent, kept = 0;
    for (int y = 0; y < page->line_count; y++) {
        if (indent_of(page->lines[y]) < page->lines[y].count)
            indent = min_int(indent, indent_of(page->lines[y]));
        if (indent_of(sheet->lines[y]) < sheet->lines[y].count)
            shown_indent = min_int(shown_indent, indent_of(sheet->lines[y]));
    }
    sheet->origin.x = indent - shown_indent;
    page->start_label.x -= shown_indent;
    for (int y = 0; y < page->line_count; y++) {
        struct row row = cropped(page->lines[y], indent, padded);
        bool is_inner = kept > 0 && y + 1 < page->line_count;
        changed |= row.count != page->lines[y].count;
        if (row.count == 0 && !(is_inner && page->lines[y].count == page->width && page->width > 2))
            continue;
        page->lines[kept] = row;
        page->numbers[kept] = page->numbers[y];
        sheet->lines[kept++] = cropped(sheet->lines[y], shown_indent, padded);
    }
    page->line_count = sheet->line_count = kept;
    if (changed)
        page_recount(page);
}

bool table_create(struct table *table, const struct page *page, int width, int height,
                  bool with_storage, struct error *error)
{
    *table = (struct table){.width = width, .height = height, .step = 1};
    if (!check_map_size((uint64_t)width, (uint64_t)height, page->max_cells, error) ||
        !(table->rows = allocate((size_t)height, sizeof *table->rows, error)) ||
        (with_storage && !(table->storage = allocate((size_t)height, (size_t)width, error))))
        return false;
    for (int y = 0; with_storage && y < height; y++)
        table->rows[y] = (struct row){table_cell(table, 0, y), width};
    return true;
}

void table_destroy(struct table *table)
{
    free(table->rows);
    free(table->storage);
    *table = (struct table){0};
}
