#include "output/text/marked_text.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/utf8.h"
#include "grid/input/source_text.h"
#include "output/text/colour_writer.h"

/* What becomes of each column of the source text. An empty cell has none, so its change is INSERTED
 * before the column that follows it. */
enum change { KEEP, MARK, BLANK, REMOVE, NEW_WALL, NEW_FLOOR, INSERTED = 8 };

struct text_changes {
    const struct source_text *text;
    const struct grid *grid;
    uint8_t *changes; /* At line * width + column. */
    int width;
};

static uint8_t symbol_at(const struct source_text *text, int line, int column)
{
    return row_symbol(text->lines[line], column, ' ');
}

static void change(struct text_changes *edited, int line, int column, enum change change)
{
    struct rectangle area = {0, 0, edited->width, edited->text->line_count};
    if (rectangle_holds(area, (struct point){column, line}))
        edited->changes[(size_t)line * (size_t)edited->width + (size_t)column] = (uint8_t)change;
}

static bool holds_an_end(const struct source_text *text, struct text_span span)
{
    for (int i = 0; i < span.width; i++)
        if (text->roles[symbol_at(text, span.line, span.column + i)] >= ROLE_START)
            return true;
    return false;
}

/* A doubled cell gets two marks. A token gets one, at its right. */
static void change_span(struct text_changes *edited, struct text_span span, enum change how)
{
    const struct source_text *text = edited->text;
    bool is_token = text->spans != NULL;
    if (span.line < 0)
        return;
    if (is_token && span.width == 0 && how != NEW_FLOOR)
        change(edited, span.line, span.column, how | INSERTED);
    bool is_wide_character = symbol_at(text, span.line, span.column + 1) == SYMBOL_FILLER;
    if (how == MARK && !is_token && holds_an_end(text, span))
        return;
    for (int i = 0; i < span.width; i++) {
        bool is_last = i + 1 == span.width;
        if (is_token && is_wide_character && !is_last)
            change(edited, span.line, span.column + i, REMOVE);
        else
            change(edited, span.line, span.column + i, is_token && !is_last ? BLANK : how);
    }
}

/* A passage is drawn from the middle of one room to the middle of the next. */
static void mark_passage(struct text_changes *edited, struct point cell)
{
    const struct source_text *text = edited->text;
    int way = cell.x % 2 ? SOUTH : EAST;
    struct text_span from = source_text_cell(text, edited->grid, point_moved(cell, way, -1));
    struct text_span to = source_text_cell(text, edited->grid, point_moved(cell, way, 1));
    for (int line = max_int(from.line, 0); line <= to.line && line < text->line_count; line++)
        for (int column = from.column; column <= to.column; column++)
            change_span(edited, (struct text_span){line, column, 1}, MARK);
}

static bool is_end_token(const struct text_changes *edited, struct point cell)
{
    const struct source_text *text = edited->text;
    size_t index = source_text_index(text, edited->grid, cell);
    return text->cells && text->roles[text->cells[index]] >= ROLE_START;
}

static void add_marks(struct text_changes *edited, const struct grid *marked)
{
    for (struct point cell = {0, 0}; cell.y < marked->height; cell.y++) {
        for (cell.x = 0; (cell.x = grid_scan(marked, cell.x, cell.y, true)) < marked->width;
             cell.x++) {
            if (marked->step == 2 && !(cell.x & cell.y & 1))
                mark_passage(edited, cell);
            else if (!is_end_token(edited, cell))
                change_span(edited, source_text_cell(edited->text, marked, cell), MARK);
        }
    }
}

static void add_edits(struct text_changes *edited, const struct grid *old)
{
    const struct source_text *text = edited->text;
    const struct grid *grid = edited->grid;
    for (struct point cell = {0, 0}; old->bits && cell.y < grid->height; cell.y++) {
        for (cell.x = 0; cell.x < grid->width; cell.x++) {
            bool open = grid_open(grid, cell.x, cell.y);
            if (open == grid_open(old, cell.x, cell.y))
                continue;
            struct text_span span = source_text_cell(text, grid, cell);
            if (grid->step == 2 && cell.x % 2) {
                span.column -= text->pitch.x / 2 - 1;
                span.width = text->pitch.x - 1;
            }
            change_span(edited, span, open ? NEW_FLOOR : NEW_WALL);
        }
    }
}

static uint8_t changed_symbol(const struct source_text *text, uint8_t symbol, enum change how)
{
    switch (how) {
    case BLANK:
        return ' ';
    case REMOVE:
        return SYMBOL_VOID;
    case NEW_WALL:
        return text->wall;
    case NEW_FLOOR:
        return text->floor;
    default:
        return symbol;
    }
}

static void write_column(const struct text_changes *edited, struct colour_writer *writer,
                         uint8_t symbol, enum change how, char glyph)
{
    static const int COLOURS[] = {TERMINAL_DEFAULT, TERMINAL_WALL, TERMINAL_START, TERMINAL_GOAL,
                                  TERMINAL_RULE};
    const struct source_text *text = edited->text;
    if (how != MARK) {
        symbol = changed_symbol(text, symbol, how);
        write_coloured(writer, symbol == ' ' ? writer->colour : COLOURS[text->roles[symbol]], 0,
                       text->names[symbol]);
        return;
    }
    const char *name = text->names[symbol];
    bool is_underlined = edited->grid->step == 2 && symbol_is_underlined(text, symbol);
    bool is_end = is_underlined && text->roles[(uint8_t)*name] >= ROLE_START;
    write_coloured(writer, TERMINAL_MARK, 0,
                   is_end ? (char[]){*name, '\0'} : (char[]){glyph, '\0'});
    /* An underline keeps the wall that the mark stands on. */
    if (is_underlined || (edited->grid->step == 2 && symbol == '_'))
        write_coloured(writer, TERMINAL_MARK, 0, UTF8_UNDERLINE);
}

bool marked_text_write(FILE *out, const struct maze *maze, const struct grid *marked, char glyph,
                       bool colour, struct error *error)
{
    const struct source_text *text = maze->text;
    struct text_changes edited = {.text = text, .grid = &maze->grid};
    struct colour_writer writer = {out, colour, TERMINAL_DEFAULT};
    if (glyph == ROUTE_GLYPH)
        glyph = text->route_glyph;
    for (int line = 0; line < text->line_count; line++)
        edited.width = max_int(edited.width, text->lines[line].count + text->cell_width + 1);
    if (!(edited.changes = allocate((size_t)text->line_count, (size_t)edited.width, error)))
        return false;
    add_edits(&edited, &maze->unedited);
    add_marks(&edited, marked);
    for (int line = 0, floor = 1; line < text->line_count; line++) {
        struct point next_floor = {floor * text->floors.pitch, 0};
        if (floor < text->floors.count &&
            line == source_text_cell(text, &maze->grid, next_floor).line) {
            fputc('\n', out);
            floor++;
        }
        const uint8_t *changes = edited.changes + (size_t)line * (size_t)edited.width;
        int end = edited.width;
        while (end > text->lines[line].count && changes[end - 1] == KEEP)
            end--;
        for (int column = 0; column < end; column++) {
            uint8_t symbol = symbol_at(text, line, column);
            write_column(&edited, &writer, symbol, changes[column] & ~INSERTED, glyph);
            if (changes[column] & INSERTED && column < text->lines[line].count)
                write_column(&edited, &writer, symbol, KEEP, glyph);
        }
        write_coloured(&writer, TERMINAL_DEFAULT, 0, "\n");
    }
    free(edited.changes);
    return true;
}
