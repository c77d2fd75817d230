#include "app/solve/level_places.h"

#include "grid/sets/boxes.h"
#include "grid/tiles.h"

bool level_point(const struct level *level, struct coordinates typed, unsigned percents,
                 struct point *at, struct error *error)
{
    return units_point(&level->reading.source.units, typed, percents, level_size(level), at, error);
}

bool level_area(const struct level *level, struct typed_area typed, struct rectangle *area,
                struct error *error)
{
    return units_area(&level->reading.source.units, typed, level_size(level), area, error);
}

struct point_text level_text(const struct level *level, struct point at)
{
    return units_text(&level->reading.source.units, at);
}

bool is_off_map(const struct maze *maze, struct point at, const char *role, struct error *error)
{
    if (maze_contains(maze, at))
        return false;
    if (units_are_metres(&maze->units)) {
        struct point_text corners[2];
        units_extent(&maze->units, (struct point){maze->width, maze->height}, corners);
        error_set(error, "the %s %s is off the map, which goes from %s to %s in metres", role,
                  units_text(&maze->units, at).text, corners[0].text, corners[1].text);
        return true;
    }
    bool swapped = maze_contains(maze, (struct point){at.y, at.x});
    error_set(error, "the %s %d,%d is off the map, which is %dx%d%s; points are X,Y from 0,0%s",
              role, at.x, at.y, maze->width, maze->height, maze->grid.step == 2 ? " rooms" : "",
              swapped ? ", and X and Y look swapped" : " at the top left");
    return true;
}

bool level_clip(const struct level *level, struct rectangle *area, struct error *error)
{
    const struct maze *source = &level->reading.source;
    if (is_off_map(source, (struct point){area->x, area->y}, "corner", error))
        return false;
    *area = box_overlap(*area, level->reading.area);
    return true;
}

static bool is_floor(const struct maze *maze, struct point at)
{
    struct point node = maze_node_at(maze, at);
    return grid_open(&maze->grid, node.x, node.y);
}

enum located level_locate(const struct level *level, struct point at, const char *role,
                          struct point *node, struct error *error)
{
    const struct maze *maze = level->maze;
    if (is_off_map(&level->reading.source, at, role, error))
        return LOCATED_OFF_MAP;
    *node = maze_node_at(maze, at);
    if (!rectangle_holds(level->reading.area, at)) {
        error_set(error, "the %s %s is outside the part that --crop or --maze chose", role,
                  level_text(level, at).text);
        return LOCATED_ON_WALL;
    }
    if (level->ends_are_pinned && !is_floor(maze, at)) {
        error_set(error, "the %s %s has been blocked", role, level_text(level, at).text);
        return LOCATED_CUT_OFF;
    }
    if (level->ends_are_pinned)
        return LOCATED_ON_FLOOR;
    /* Under --cover a speck of wall is floor, and a script may have opened a lattice's cell. */
    bool may_lie_on_wall = level->settings->cover > 0 || level->settings->script;
    bool trusts_node = maze == level->untiled || (may_lie_on_wall && !is_floor(level->untiled, at));
    if (trusts_node && is_floor(maze, at))
        return LOCATED_ON_FLOOR;
    if (!is_floor(level->untiled, at)) {
        bool is_too_near = is_floor(&level->reading.source, at);
        error_set(error, "the %s %s is %s; choose a point on the floor", role,
                  level_text(level, at).text,
                  is_too_near ? "within --clearance of a wall" : "on a wall");
        return LOCATED_ON_WALL;
    }
    bool found;
    if (!maze_walk_to_node(level->untiled, maze, at, node, &found, error))
        return LOCATED_FAILED;
    if (found)
        return LOCATED_ON_FLOOR;
    *node = maze_node_at(maze, at);
    error_set(error, "at tile size %d the %s %s has only walls around it; give a smaller --tile",
              maze->tile, role, level_text(level, at).text);
    return LOCATED_CUT_OFF;
}

bool level_locate_ends(const struct level *level, const struct ends *ends, const char *role,
                       struct end_rules rules, struct points *nodes, struct error *error)
{
    size_t old_count = nodes->count;
    bool any_rejected = false;
    for (size_t i = 0; i < ends->count; i++) {
        struct point node;
        struct error cause;
        enum located located = level_locate(level, ends->items[i].at, role, &node, &cause);
        if (located == LOCATED_ON_FLOOR && !points_add(nodes, node, error))
            return false;
        if (end_rules_accept(rules, located))
            continue;
        *error = cause;
        any_rejected = true;
        if (rules.needs_all || ends->items[i].given || located == LOCATED_FAILED)
            return false;
    }
    return !any_rejected || nodes->count > old_count;
}
