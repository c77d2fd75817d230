#include "app/margin.h"

#include <math.h>
#include <stdlib.h>

#include "search/search.h"

/* Lists the cleared nodes that are next to the margin. */
static bool list_rim(const struct grid *floor, const struct grid *cleared, struct points *rim,
                     struct error *error)
{
    for (int row = 0; row < grid_rows(floor); row++) {
        for (int column = 0; column < grid_columns(floor); column++) {
            struct point node = grid_node(floor, column, row);
            bool is_on_rim = false;
            for (int way = NORTH; way <= EAST && grid_open(cleared, node.x, node.y); way++) {
                struct point next = point_moved(node, way, floor->step);
                is_on_rim |= grid_contains(floor, next) && !grid_open(cleared, next.x, next.y);
            }
            if (is_on_rim && !points_add(rim, node, error))
                return false;
        }
    }
    return true;
}

/* A diagonal needs the cells beside it too. */
static void open_route(struct grid *cleared, const struct grid *floor, const struct route *route)
{
    for (size_t i = 1; i < route->count; i++) {
        struct point a = route->nodes[i - 1], b = route->nodes[i];
        for (int y = min_int(a.y, b.y); y <= max_int(a.y, b.y); y++)
            for (int x = min_int(a.x, b.x); x <= max_int(a.x, b.x); x++)
                grid_set(cleared, x, y, grid_open(floor, x, y));
    }
}

bool margin_open_way_out(struct level *level, struct error *error)
{
    const struct maze *source = &level->reading.source;
    const struct settings *settings = level->settings;
    struct grid *cleared = &level->cleared.grid;
    bool has_one_route = source->starts.count == 1 && view_needs_route(settings->view) &&
                         !settings->queries && !settings->script;
    if (!has_one_route || !maze_contains(source, source->starts.items->at))
        return true;
    struct point at = source->starts.items->at, start = maze_node_at(source, at);
    if (!grid_open(&source->grid, start.x, start.y) || grid_open(cleared, start.x, start.y))
        return true;

    struct rules rules = {.moves = level->rules.moves, .range = INFINITY, .threads = 1};
    struct points rim = {0};
    struct route route = {0};
    bool ok = list_rim(&source->grid, cleared, &rim, error) &&
              (rim.count == 0 || search_route(&source->grid, &rules, (struct nodes){&start, 1},
                                              nodes_of(rim), &route, NULL, error));
    if (ok && route.found) {
        open_route(cleared, &source->grid, &route);
        notes_add(&level->reading.notes, NOTE_WARNING, "",
                  "the start %s is within --clearance of a wall; the route leaves that margin "
                  "at %s",
                  level_text(level, at).text,
                  level_text(level, maze_position(source, route.to)).text);
    }
    route_destroy(&route);
    free(rim.items);
    return ok;
}
