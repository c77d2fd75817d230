#include "grid/input/source_text.h"

#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"

bool symbol_is_underlined(const struct source_text *text, uint8_t symbol)
{
    return strcmp(text->names[symbol] + 1, UTF8_UNDERLINE) == 0;
}

size_t source_text_index(const struct source_text *text, const struct grid *grid, struct point cell)
{
    cell = floors_stacked(text->floors, cell);
    return (size_t)cell.y * (size_t)(text->floors.count ? text->floors.width : grid->width) +
           (size_t)cell.x;
}

struct text_span source_text_cell(const struct source_text *text, const struct grid *grid,
                                  struct point cell)
{
    if (text->spans)
        return text->spans[source_text_index(text, grid, cell)];
    cell = floors_stacked(text->floors, cell);
    /* Rounding up puts a room of |_ art on the line of the underscore below it.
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
    free(text->cells);
    free(text);
}
