#include "grid/input/crop.h"

#include "grid/sets/boxes.h"

bool crop_find(const struct hints *hints, struct point size, struct rectangle *area,
               struct error *error)
{
    *area = (struct rectangle){0, 0, size.x, size.y};
    if (hints->crop.numbers.width == 0)
        return true;
    struct rectangle crop = area_resolved(hints->crop, size);
    if (!rectangle_holds(*area, (struct point){crop.x, crop.y}))
        return fail(error, "--crop begins at %d,%d, which is off the map; the map is %dx%d", crop.x,
                    crop.y, size.x, size.y);
    *area = box_overlap(*area, crop);
    return true;
}

struct rectangle crop_cells(const struct maze *maze, struct rectangle area)
{
    if (maze->grid.step == 1)
        return area;
    return (struct rectangle){2 * area.x, 2 * area.y, 2 * area.width + 1, 2 * area.height + 1};
}

void crop_close_beyond(struct grid *grid, struct rectangle cells)
{
    int right = box_right(cells), bottom = box_bottom(cells);
    const struct rectangle sides[] = {
        box_between(0, 0, grid->width, cells.y), box_between(0, bottom, grid->width, grid->height),
        box_between(0, cells.y, cells.x, bottom), box_between(right, cells.y, grid->width, bottom)};
    for (int i = 0; i < 4; i++)
        if (box_area(sides[i]) > 0)
            grid_fill(grid, sides[i], false);
}
