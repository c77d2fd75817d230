#include "output/marked_text.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "grid/source_text.h"
#include "output/pen.h"

/* What becomes of each column of the sheet. An empty cell has none, so its change is INSERTED
 * before the column that follows it. */
enum change { KEEP, MARK, BLANK, NEW_WALL, NEW_FLOOR, INSERTED = 8 };

struct overlay {
    const struct source_text *text;
    const struct grid *grid;
    uint8_t *changes; /* At line * width + column. */
    int width;
};

static uint8_t symbol_at(const struct source_text *sheet, int line, int column)
{
    return row_symbol(sheet->lines[line], column, ' ');
}

static void change(struct overlay *overlay, int line, int column, enum change change)
{
    if (line < overlay->text->line_count && column >= 0 && column < overlay->width)
        overlay->changes[(size_t)line * (size_t)overlay->width + (size_t)column] = (uint8_t)change;
}

/* A doubled cell gets two marks, and a token one, at its right. */
static void change_slot(struct overlay *overlay, struct slot slot, enum change how)
{
    const struct source_text *sheet = overlay->text;
    if (sheet->slots && slot.width == 0 && how != NEW_FLOOR)
        change(overlay, slot.line, slot.column, how | INSERTED);
    for (int i = 0; how == MARK && i < slot.width && (!sheet->slots || slot.width == 1); i++)
        if (sheet->roles[symbol_at(sheet, slot.line, slot.column + i)] >= ROLE_START)
            return;
    for (int i = 0; i < slot.width; i++)
        change(overlay, slot.line, slot.column + i,
               sheet->slots && i + 1 < slot.width ? BLANK : how);
}

/* A passage is drawn from the middle of one room to the middle of the next. */
static void mark_passage(struct overlay *overlay, struct point cell)
{
    const struct source_text *sheet = overlay->text;
    int way = cell.x % 2 ? SOUTH : EAST;
    struct slot from = source_text_cell(sheet, overlay->grid, point_moved(cell, way, -1));
    struct slot to = source_text_cell(sheet, overlay->grid, point_moved(cell, way, 1));
    for (int line = max_int(from.line, 0); line <= to.line && line < sheet->line_count; line++)
        for (int column = from.column; column <= to.column; column++)
            change_slot(overlay, (struct slot){line, column, 1}, MARK);
}

static void add_marks(struct overlay *overlay, const struct grid *marked)
{
    for (struct point cell = {0, 0}; cell.y < marked->height; cell.y++) {
        for (cell.x = 0; (cell.x = grid_scan(marked, cell.x, cell.y, true)) < marked->width;
             cell.x++) {
            if (marked->step == 2 && !(cell.x & cell.y & 1))
                mark_passage(overlay, cell);
            else
                change_slot(overlay, source_text_cell(overlay->text, marked, cell), MARK);
        }
    }
}

static void add_edits(struct overlay *overlay, const struct grid *old)
{
    const struct source_text *sheet = overlay->text;
    const struct grid *grid = overlay->grid;
    for (struct point cell = {0, 0}; old->bits && cell.y < grid->height; cell.y++) {
        for (cell.x = 0; cell.x < grid->width; cell.x++) {
            bool open = grid_open(grid, cell.x, cell.y);
            if (open == grid_open(old, cell.x, cell.y))
                continue;
            struct slot slot = source_text_cell(sheet, grid, cell);
            if (grid->step == 2 && cell.x % 2) {
                slot.column -= sheet->pitch.x / 2 - 1;
                slot.width = sheet->pitch.x - 1;
            }
            change_slot(overlay, slot, open ? NEW_FLOOR : NEW_WALL);
        }
    }
}

static void write_column(const struct overlay *overlay, struct pen *pen, uint8_t symbol,
                         enum change how, char glyph)
{
    static const int COLOURS[] = {PEN_NONE, PEN_WALL, PEN_START, PEN_GOAL};
    const struct source_text *sheet = overlay->text;
    if (how == MARK) {
        /* A combining low line keeps the wall that the mark stands on. */
        bool on_wall = symbol == '_' && overlay->grid->step == 2;
        pen_write(pen, PEN_MARK, 0, (char[]){glyph, '\0'});
        pen_write(pen, PEN_MARK, 0, on_wall ? "\u0332" : "");
        return;
    }
    symbol = how == BLANK       ? ' '
             : how == NEW_WALL  ? sheet->wall
             : how == NEW_FLOOR ? sheet->floor
                                : symbol;
    pen_write(pen, symbol == ' ' ? pen->colour : COLOURS[sheet->roles[symbol]], 0,
              sheet->names[symbol]);
}

bool marked_text_write(FILE *out, const struct maze *maze, const struct grid *marked, char glyph,
                       bool colour, struct error *error)
{
    const struct source_text *sheet = maze->text;
    struct overlay overlay = {.text = sheet, .grid = &maze->grid};
    struct pen pen = {out, colour, PEN_NONE};
    if (glyph == ROUTE_GLYPH)
        glyph = sheet->route_glyph;
    for (int line = 0; line < sheet->line_count; line++)
        overlay.width = max_int(overlay.width, sheet->lines[line].count + sheet->cell_width + 1);
    if (!(overlay.changes = allocate((size_t)sheet->line_count, (size_t)overlay.width, error)))
        return false;
    add_edits(&overlay, &maze->unedited);
    add_marks(&overlay, marked);
    for (int line = 0; line < sheet->line_count; line++) {
        const uint8_t *changes = overlay.changes + (size_t)line * (size_t)overlay.width;
        int end = overlay.width;
        while (end > sheet->lines[line].count && changes[end - 1] == KEEP)
            end--;
        for (int column = 0; column < end; column++) {
            uint8_t symbol = symbol_at(sheet, line, column);
            write_column(&overlay, &pen, symbol, changes[column] & ~INSERTED, glyph);
            if (changes[column] & INSERTED && column < sheet->lines[line].count)
                write_column(&overlay, &pen, symbol, KEEP, glyph);
        }
        pen_write(&pen, PEN_NONE, 0, "\n");
    }
    free(overlay.changes);
    return true;
}
