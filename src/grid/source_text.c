#include "grid/source_text.h"

#include <stdlib.h>

struct text_span source_text_cell(const struct source_text *text, const struct grid *grid,
                                  struct point cell)
{
    if (text->spans)
        return text->spans[(size_t)cell.y * (size_t)grid->width + (size_t)cell.x];
    /* Rounding down the symbol grid puts a room whose floor is an underscore on the line of that.
     */
    return (struct text_span){
        text->origin.y + (cell.y * text->pitch.y + grid->step - 1) / grid->step,
        text->origin.x + cell.x * text->pitch.x / grid->step, text->cell_width};
}

void source_text_destroy(struct source_text *text)
{
    if (!text)
        return;
    free(text->lines);
    free(text->storage);
    free(text->spans);
    free(text);
}
