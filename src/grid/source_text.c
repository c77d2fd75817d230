#include "grid/source_text.h"

#include <stdlib.h>

struct slot source_text_cell(const struct source_text *sheet, const struct grid *grid,
                             struct point cell)
{
    if (sheet->slots)
        return sheet->slots[(size_t)cell.y * (size_t)grid->width + (size_t)cell.x];
    /* Rounding down the page puts a room whose floor is an underscore on the line of that. */
    return (struct slot){sheet->origin.y + (cell.y * sheet->pitch.y + grid->step - 1) / grid->step,
                         sheet->origin.x + cell.x * sheet->pitch.x / grid->step, sheet->cell_width};
}

void source_text_destroy(struct source_text *sheet)
{
    if (!sheet)
        return;
    free(sheet->lines);
    free(sheet->storage);
    free(sheet->slots);
    free(sheet);
}
