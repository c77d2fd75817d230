/* The point that is printed for a tile is a whole pixel, which is not always the tile's exact
 * centre, and tiles may differ in size. So a leg that clears the tiles may still clip a pixel. */
#include "app/solve/smoothing.h"

#include "grid/sets/line_walk.h"
#include "search/smooth.h"

static bool is_wall(const struct level *level, struct point at)
{
    if (grid_open(&level->untiled->grid, at.x, at.y))
        return false;
    if (level->settings->cover == 0)
        return true;
    /* Under --cover, the specks of wall in an open tile count as floor. */
    struct point node = maze_node_at(level->maze, at);
    return !grid_open(&level->maze->grid, node.x, node.y);
}

static bool is_clear_in_input(const void *context, struct point from, struct point to)
{
    const struct level *level = context;
    struct scene scene = level_scene(level);
    struct line_walk walk = line_walk_begin(node_position(&scene, from), node_position(&scene, to));
    while (!line_walk_done(&walk)) {
        struct point last = walk.at;
        line_walk_next(&walk);
        /* Through a corner these are the two cells beside it; otherwise the old and the new. */
        struct point beside = {walk.at.x, last.y}, below = {last.x, walk.at.y};
        if (is_wall(level, walk.at) || is_wall(level, beside) || is_wall(level, below))
            return false;
    }
    return true;
}

bool level_smooth(const struct level *level, const struct route *routes, size_t count,
                  struct route *smoothed, struct error *error)
{
    struct leg_filter filter = {.context = level};
    if (level->maze != level->untiled)
        filter.allows = is_clear_in_input;
    return search_smooth(&level->maze->grid, filter, routes, count, smoothed, error);
}
