#include "output/marked_text.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "grid/source_text.h"
#include "output/pen.h"

/* What becomes of each column of the source text. An empty cell has none, so its change is INSERTED
 * before the column that follows it. */
enum change { KEEP, MARK, BLANK, NEW_WALL, NEW_FLOOR, INSERTED = 8 };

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

static void change(struct text_changes *overlay, int line, int column, enum change change)
{
    if (line < overlay->text->line_count && column >= 0 && column < overlay->width)
        overlay->changes[(size_t)line * (size_t)overlay->width + (size_t)column] = (uint8_t)change;
}

/* A doubled cell gets two marks, and a token one, at its right. */
static void change_span(struct text_changes *overlay, struct text_span span, enum change how)
{
    const struct source_text *text = overlay->text;
    if (text->spans && span.width == 0 && how != NEW_FLOOR)
        change(overlay, span.line, span.column, how | INSERTED);
    for (int i = 0; how == MARK && i < span.width && (!text->spans || span.width == 1); i++)
        if (text->roles[symbol_at(text, span.line, span.column + i)] >= ROLE_START)
            return;
    for (int i = 0; i < span.width; i++)
        change(overlay, span.line, span.column + i,
               text->spans && i + 1 < span.width ? BLANK : how);
}

/* A passage is drawn from the middle of one room to the middle of the next. */
static void mark_passage(struct text_changes *overlay, struct point cell)
{
    const struct source_text *text = overlay->text;
    int way = cell.x % 2 ? SOUTH : EAST;
    struct text_span from = source_text_cell(text, overlay->grid, point_moved(cell, way, -1));
    struct text_span to = source_text_cell(text, overlay->grid, point_moved(cell, way, 1));
    for (int line = max_int(from.line, 0); line <= to.line && line < text->line_count; line++)
        for (int column = from.column; column <= to.column; column++)
            change_span(overlay, (struct text_span){line, column, 1}, MARK);
}

static void add_marks(struct text_changes *overlay, const struct grid *marked)
{
    for (struct point cell = {0, 0}; cell.y < marked->height; cell.y++) {
        for (cell.x = 0; (cell.x = grid_scan(marked, cell.x, cell.y, true)) < marked->width;
             cell.x++) {
            if (marked->step == 2 && !(cell.x & cell.y & 1))
                mark_passage(overlay, cell);
            else
                change_span(overlay, source_text_cell(overlay->text, marked, cell), MARK);
        }
    }
}

static void add_edits(struct text_changes *overlay, const struct grid *old)
{
    const struct source_text *text = overlay->text;
    const struct grid *grid = overlay->grid;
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
            change_span(overlay, span, open ? NEW_FLOOR : NEW_WALL);
        }
    }
}

static void write_column(const struct text_changes *overlay, struct pen *pen, uint8_t symbol,
                         enum change how, char glyph)
{
    static const int COLOURS[] = {PEN_NONE, PEN_WALL, PEN_START, PEN_GOAL};
    const struct source_text *text = overlay->text;
    if (how == MARK) {
        /* A combining low line keeps the wall that the mark stands on. */
        bool on_wall = symbol == '_' && overlay->grid->step == 2;
        pen_write(pen, PEN_MARK, 0, (char[]){glyph, '\0'});
        pen_write(pen, PEN_MARK, 0, on_wall ? "\u0332" : "");
        return;
    }
    symbol = how == BLANK       ? ' '
             : how == NEW_WALL  ? text->wall
             : how == NEW_FLOOR ? text->floor
                                : symbol;
    pen_write(pen, symbol == ' ' ? pen->colour : COLOURS[text->roles[symbol]], 0,
              text->names[symbol]);
}

bool marked_text_write(FILE *out, const struct maze *maze, const struct grid *marked, char glyph,
                       bool colour, struct error *error)
{
    const struct source_text *text = maze->text;
    struct text_changes overlay = {.text = text, .grid = &maze->grid};
    struct pen pen = {out, colour, PEN_NONE};
    if (glyph == ROUTE_GLYPH)
        glyph = text->route_glyph;
    for (int line = 0; line < text->line_count; line++)
        overlay.width = max_int(overlay.width, text->lines[line].count + text->cell_width + 1);
    if (!(overlay.changes = allocate((size_t)text->line_count, (size_t)overlay.width, error)))
        return false;
    add_edits(&overlay, &maze->unedited);
    add_marks(&overlay, marked);
    for (int line = 0; line < text->line_count; line++) {
        const uint8_t *changes = overlay.changes + (size_t)line * (size_t)overlay.width;
        int end = overlay.width;
        while (end > text->lines[line].count && changes[end - 1] == KEEP)
            end--;
        for (int column = 0; column < end; column++) {
            uint8_t symbol = symbol_at(text, line, column);
            write_column(&overlay, &pen, symbol, changes[column] & ~INSERTED, glyph);
            if (changes[column] & INSERTED && column < text->lines[line].count)
                write_column(&overlay, &pen, symbol, KEEP, glyph);
        }
        pen_write(&pen, PEN_NONE, 0, "\n");
    }
    free(overlay.changes);
    return true;
}
