#include "app/solve/edit.h"

#include "grid/sets/sets.h"

void maze_edit(struct maze *maze, struct edit edit)
{
    struct rectangle cells = maze_cells_in(maze, edit.area);
    grid_fill(&maze->grid, cells, edit.open);
    if (maze->grid.step == 1)
        return;
    if (maze->grid.posts && edit.open)
        grid_fill(maze->grid.posts, cells, false);
    for (int y = cells.y + cells.y % 2; y < cells.y + cells.height; y += 2) {
        for (int x = cells.x + cells.x % 2; x < cells.x + cells.width; x += 2)
            grid_set(&maze->grid, x, y, false);
    }
}

bool maze_is_aligned(const struct maze *maze, struct rectangle area)
{
    struct rectangle cells = maze_cells_in(maze, area);
    if (cells.width == 0 || cells.height == 0)
        return false;
    struct rectangle first = maze_span(maze, (struct point){cells.x, cells.y});
    struct rectangle last =
        maze_span(maze, (struct point){cells.x + cells.width - 1, cells.y + cells.height - 1});
    return first.x == area.x && first.y == area.y && last.x + last.width == area.x + area.width &&
           last.y + last.height == area.y + area.height;
}

bool patch_save(struct patch *patch, const struct grid *grid, struct rectangle cells,
                struct error *error)
{
    patch->cells = cells;
    patch->posts = (struct grid){0};
    if (!set_cut(&patch->saved, grid, cells, error))
        return false;
    if (!grid->posts || set_cut(&patch->posts, grid->posts, cells, error))
        return true;
    patch_destroy(patch);
    return false;
}

static void paste(struct grid *set, const struct grid *part, struct rectangle cells)
{
    for (int y = 0; y < cells.height; y++) {
        for (int x = 0; x < cells.width; x++)
            grid_set(set, cells.x + x, cells.y + y, grid_open(part, x, y));
    }
}

void patch_restore(const struct patch *patch, struct grid *grid)
{
    paste(grid, &patch->saved, patch->cells);
    if (grid->posts)
        paste(grid->posts, &patch->posts, patch->cells);
}

void patch_destroy(struct patch *patch)
{
    grid_destroy(&patch->saved);
    grid_destroy(&patch->posts);
}
