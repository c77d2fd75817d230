#include "text/split/symbol_grid.h"

#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "base/utf8.h"
#include "text/legend/vocabulary.h"
#include "text/split/glyphs.h"

/* Words and arrows that people write beside a maze's doors, like START--> and <--END. */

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

enum { MAX_DOOR_MARGIN = 2 }; /* A door or a mark moves the edge of a row by so many columns. */

/* Names are a few bytes and differ at their ends, so this is faster than memcmp(). */
static bool is_named(const char known[SYMBOL_NAME_SIZE], const char *name, size_t length)
{
    if (known[length])
        return false;
    while (length > 0 && known[length - 1] == name[length - 1])
        length--;
    return length == 0;
}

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
    while (found < symbols->next_symbol && !is_named(names[found], name, length))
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

static bool intern_character(struct symbol_grid *symbols, struct character character,
                             bool keep_underline, uint8_t *symbol, struct error *error)
{
    size_t size = (size_t)character.size;
    if (character.code >= FIRST_FREE_SYMBOL && glyph_is_space(character.code)) {
        *symbol = ' ';
        return true;
    }
    if (character.is_underlined && keep_underline && size == 1) {
        char name[] = "?" UTF8_UNDERLINE;
        *name = (char)character.code;
        return symbol_grid_intern(symbols, name, strlen(name), symbol, error);
    }
    if (size >= SYMBOL_NAME_SIZE) { /* A long emoji is known by its first part. */
        uint32_t first;
        size = utf8_decode(character.data, size, &first);
    }
    if (!symbol_grid_intern(symbols, (const char *)character.data, size, symbol, error))
        return false;
    symbols->codes[*symbol] = character.code;
    return true;
}

/* No character takes more columns than it has bytes, so the symbols fit where its bytes would. */
static bool translate(struct symbol_grid *symbols, const struct line *line, bool keep_underline,
                      uint8_t *out, int *count, struct error *error)
{
    for (int at = 0; at < line->size;) {
        struct character character = line_next_character(line, &at);
        if (character.code != '\t' && is_control_code(character.code))
            return fail(error, "line %d has the control character 0x%02x at column %d; remove it",
                        line->number, character.code, *count + 1);
        if (character.width == 0)
            continue;
        uint8_t symbol;
        if (!intern_character(symbols, character, keep_underline, &symbol, error))
            return false;
        out[(*count)++] = symbol;
        if (character.width == 2)
            out[(*count)++] = symbol == ' ' ? ' ' : SYMBOL_FILLER;
    }
    return true;
}

static bool fill_lines(struct symbol_grid *symbols, struct block block, bool plain,
                       struct error *error)
{
    struct source_text *text = symbols->text;
    size_t size = 0;
    bool keep_underline = false; /* In |_ line art it is a wall. Elsewhere it is decoration. */
    for (const struct line *line = block.first; line < block.end && !plain; line++) {
        size += (size_t)line->size;
        keep_underline |= memchr(line->data, '|', (size_t)line->size) != NULL;
    }
    if (!plain && !(text->storage = allocate_raw(size, 1, error)))
        return false;
    uint8_t *next = text->storage;
    for (int y = 0; y < symbols->line_count; y++) {
        const struct line *line = block.first + y;
        struct row row = {line->data, line->size};
        if (!plain) {
            row = (struct row){next, 0};
            if (!translate(symbols, line, keep_underline, next, &row.count, error))
                return false;
            next += row.count;
        }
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

void symbol_grid_begin(struct symbol_grid *symbols, struct source_text *text, uint64_t max_cells)
{
    *symbols = (struct symbol_grid){
        .text = text, .next_symbol = FIRST_FREE_SYMBOL, .max_cells = max_cells};
    for (int symbol = '\t'; symbol < FIRST_FREE_SYMBOL; symbol++) {
        symbols->codes[symbol] = (uint32_t)symbol;
        text->names[symbol][0] = (char)symbol;
    }
}

bool symbol_grid_create(struct symbol_grid *symbols, struct source_text *text, struct block block,
                        bool plain, uint64_t max_cells, struct error *error)
{
    size_t count = (size_t)(block.end - block.first);
    symbol_grid_begin(symbols, text, max_cells);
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

bool symbol_grid_add_lines(struct symbol_grid *symbols, struct point size, struct error *error)
{
    struct source_text *text = symbols->text;
    if (!create_lines(symbols, (size_t)size.y, error) ||
        !(text->storage = allocate_raw((size_t)size.x, (size_t)size.y, error)))
        return false;
    memset(text->storage, ' ', (size_t)size.x * (size_t)size.y);
    for (int y = 0; y < size.y; y++)
        text->lines[y] = symbols->lines[y] =
            (struct row){text->storage + (size_t)y * (size_t)size.x, size.x};
    return true;
}

bool symbol_grid_redraw(struct symbol_grid *symbols, struct point size, symbol_painter *paint,
                        const void *context, struct error *error)
{
    struct source_text *text = symbols->text, old = *text;
    text->lines = NULL;
    text->storage = NULL;
    symbol_grid_destroy(symbols);
    bool ok = check_map_size((uint64_t)size.x, (uint64_t)size.y, symbols->max_cells, error) &&
              symbol_grid_add_lines(symbols, size, error);
    uint8_t *next = text->storage;
    for (struct point at = {0, 0}; ok && next && at.y < size.y; at.y++)
        for (at.x = 0; at.x < size.x; at.x++)
            *next++ = paint(&old, at, context);
    free(old.lines);
    free(old.storage);
    if (ok) {
        symbol_grid_recount(symbols);
        symbol_grid_crop(symbols);
    }
    return ok;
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
    int first_end = 0, reaching = 0, longest = 0;
    bool uneven = false;
    for (int y = 0; y < symbols->line_count; y++) {
        struct row row = symbols->lines[y];
        int end = row.count;
        if (end != symbols->width)
            return false;
        while (end > 0 && is_blank(row.symbols[end - 1]))
            end--;
        if (y == 0)
            first_end = end;
        if (end > longest)
            reaching = 0;
        longest = max_int(longest, end);
        reaching += end == longest;
        bool ends_elsewhere = abs(end - first_end) > MAX_DOOR_MARGIN;
        bool is_last = y == symbols->line_count - 1;
        uneven |= ends_elsewhere && (is_last || indent_of(row) > MAX_DOOR_MARGIN);
    }
    bool lacks_right_wall = 3 * reaching < 2 * symbols->line_count && symbols->counts['|'] == 0;
    return (uneven || lacks_right_wall) && !symbols->storage;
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
        bool is_full_width = symbols->lines[y].count == symbols->width && symbols->width > 2;
        bool is_blank_floor = is_inner && is_full_width;
        if (row.count == 0 && !is_blank_floor)
            continue;
        symbols->lines[kept] = row;
        symbols->numbers[kept] = symbols->numbers[y];
        text->lines[kept++] = cropped(text->lines[y], shown_indent, padded);
    }
    symbols->line_count = text->line_count = kept;
    if (changed)
        symbol_grid_recount(symbols);
}
