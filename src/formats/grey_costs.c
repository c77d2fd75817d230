#include "formats/grey_costs.h"

#include "grid/crop.h"
#include "image/colour.h"
#include "recognise/recognise.h"
#include "text/table_maze.h"

static void read_lumas(const struct number_rows *rows, int y, double *numbers)
{
    for (int x = 0; x < rows->width; x++)
        numbers[x] = colour_luma(image_colour(rows->source, x, y));
}

bool grey_costs_read(const struct image *picture, const double *levels, const struct hints *hints,
                     struct reading *reading, struct error *error)
{
    struct number_rows rows = {picture->width, picture->height, read_lumas, picture, 0};
    if (levels)
        rows = number_rows_of(levels, rows.width, rows.height);
    /* The ends are those of a picture, which may be named by colour. */
    struct hints without_ends = *hints;
    without_ends.from = without_ends.to = (struct places){0};
    without_ends.needs_start = without_ends.needs_goal = false;
    without_ends.treatment = AS_MAP;
    return number_maze_read(&rows, &without_ends, &reading->source, &reading->notes, error) &&
           crop_find(hints, (struct point){rows.width, rows.height}, &reading->area, error) &&
           recognise_places(picture, hints, reading->area, &reading->source, error);
}
