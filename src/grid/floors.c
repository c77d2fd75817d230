#include "grid/floors.h"

bool floors_next_row(struct floors floors, struct point size, struct rectangle *row)
{
    if (row->height == 0) {
        *row = (struct rectangle){0, 0, floors.count > 0 ? floors.width : size.x, 1};
        return size.y > 0;
    }
    if (++row->y < size.y)
        return true;
    row->y = 0;
    row->x += floors.pitch;
    return floors.count > 0 && row->x < size.x;
}

bool floors_unstack(struct floors floors, struct grid *grid, struct error *error)
{
    struct grid wide;
    if (!grid_create(&wide, (floors.count - 1) * floors.pitch + floors.width, floors.height, error))
        return false;
    if (!grid_add_terrain_like(&wide, grid, error)) {
        grid_destroy(&wide);
        return false;
    }
    for (struct point at = {0, 0}; at.y < wide.height; at.y++) {
        for (at.x = 0; at.x < wide.width; at.x++) {
            struct point old = floors_stacked(floors, at);
            bool is_gap = old.x >= floors.width;
            grid_set(&wide, at.x, at.y, !is_gap && grid_open(grid, old.x, old.y));
            if (wide.terrain)
                grid_set_kind(&wide, at, grid_kind(grid, is_gap ? (struct point){0, 0} : old));
        }
    }
    grid_destroy(grid);
    *grid = wide;
    return true;
}

void floors_fill_gaps(struct floors floors, struct grid *grid, bool open)
{
    for (int floor = 1; floor < floors.count; floor++) {
        int gap = floors.pitch - floors.width;
        grid_fill(grid, (struct rectangle){floor * floors.pitch - gap, 0, gap, floors.height},
                  open);
    }
}
