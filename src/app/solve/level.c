#include "app/solve/level.h"

#include <math.h>
#include <stdlib.h>

#include "app/solve/keep_away.h"
#include "app/solve/movement.h"
#include "base/numbers.h"
#include "grid/input/hints.h"
#include "grid/input/source_text.h"
#include "grid/sets/boxes.h"
#include "grid/sets/sets.h"
#include "grid/tiles.h"
#include "search/search.h"

/* A way out for a start that is on the floor, but within --clearance of a wall. */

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

/* Opens the cheapest way from such a start in the level's cleared maze, with a warning. Does
 * nothing for several starts, whose ways together could open a passage that is too narrow. */
static bool margin_open_way_out(struct level *level, struct error *error)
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

/* Whether anything is drawn at a corner between rooms, in line art or in a picture. */
static bool is_post_drawn(const struct maze *rooms, const struct maze *source, struct point corner)
{
    if (rooms != source) {
        struct rectangle pixels = maze_span(rooms, corner);
        return set_count(&source->grid, pixels) < box_area(pixels);
    }
    const struct source_text *text = source->text;
    int line = source_text_cell(text, &source->grid, corner).line;
    int column = source_text_cell(text, &source->grid, corner).column;
    if (line < 0 || line >= text->line_count)
        return false;
    return row_symbol(text->lines[line], column, ' ') != ' ';
}

static bool find_posts(struct maze *rooms, const struct maze *source, struct error *error)
{
    struct grid *grid = &rooms->grid;
    if (grid->step != 2 || (rooms == source && !source->text))
        return true;
    if (!grid_add_posts(grid, error))
        return false;
    for (struct point corner = {2, 2}; corner.y < grid->height - 1; corner.y += 2)
        for (corner.x = 2; corner.x < grid->width - 1; corner.x += 2)
            grid_set(grid->posts, corner.x, corner.y, is_post_drawn(rooms, source, corner));
    return true;
}

/* Only diagonal moves and straight legs can meet a post. */
static bool add_posts(struct level *level, struct error *error)
{
    struct maze *source = &level->reading.source;
    if (level->rules.moves == 4 && !level->settings->smooth)
        return true;
    return find_posts(source, source, error) && find_posts(&level->reading.lattice, source, error);
}

static bool keep_unedited(struct maze *maze, struct error *error)
{
    return !maze->grid.bits || grid_copy(&maze->unedited, &maze->grid, error);
}

static bool apply_edits(struct level *level, struct error *error)
{
    struct reading *reading = &level->reading;
    const struct settings *settings = level->settings;
    bool may_change = settings->edits.count > 0 || settings->script;
    if (may_change &&
        !(keep_unedited(&reading->source, error) && keep_unedited(&reading->lattice, error)))
        return false;
    for (size_t i = 0; i < settings->edits.count; i++) {
        struct typed_edit typed = settings->edits.items[i];
        struct edit edit = {.open = typed.open};
        if (!level_area(level, typed.area, &edit.area, error) ||
            !level_clip(level, &edit.area, error))
            return false;
        if (box_area(edit.area) == 0)
            continue;
        maze_edit(&reading->source, edit);
        /* Opening the whole of a cell for a part of it could invent a route. */
        if (reading->lattice.grid.bits && edit.open &&
            !maze_is_aligned(&reading->lattice, edit.area))
            maze_destroy(&reading->lattice);
        if (reading->lattice.grid.bits)
            maze_edit(&reading->lattice, edit);
    }
    return true;
}

/* The clearance, in cells of the source. */
static double radius_of(const struct level *level)
{
    const struct maze *source = &level->reading.source;
    return units_to_input(&source->units, level->settings->clearance) * source->grid.step;
}

static bool apply_clearance(struct level *level, struct error *error)
{
    struct maze *source = level->untiled = &level->reading.source;
    if (level->settings->clearance == 0)
        return true;
    level->untiled = &level->cleared;
    maze_destroy(&level->reading.lattice);
    return maze_copy_cells(&level->cleared, source, error) &&
           grid_keep_clear(&level->cleared.grid, &source->grid, radius_of(level),
                           level->settings->movement.wraps, grid_area(&source->grid), error) &&
           margin_open_way_out(level, error);
}

static bool apply_keep_away(struct level *level, struct error *error)
{
    struct maze *source = &level->reading.source;
    double radius = units_to_input(&source->units, level->settings->movement.keep_away);
    if (radius == 0)
        return true;
    maze_destroy(&level->reading.lattice);
    if (level->settings->script &&
        !grid_crop(&level->own_costs, &source->grid, grid_area(&source->grid), error))
        return false;
    return grid_keep_away(&source->grid, radius * source->grid.step,
                          level->settings->movement.wraps, error);
}

/* For a weave maze whose rooms are not searched. Its pixels have no way under the bridges. */
static bool refuse_without_bridges(const struct settings *settings, struct error *error)
{
    const char *option = settings->hints.names.count > 0 ? "a rule that names a colour" : "--open";
    if (settings->tile != TILE_AUTO)
        option = "--tile";
    if (settings->movement.keep_away > 0)
        option = "--keep-away";
    if (settings->clearance > 0)
        option = "--clearance";
    return fail(error, "a maze with bridges is solved room by room, so %s cannot be used; drop it",
                option);
}

static bool copy_ends(struct ends *copy, const struct ends *ends, struct error *error)
{
    copy->count = 0;
    for (size_t i = 0; i < ends->count; i++)
        if (!ends_add(copy, ends->items[i], error))
            return false;
    return true;
}

bool level_use(struct level *level, struct maze *maze, struct error *error)
{
    const struct maze *source = &level->reading.source;
    level->maze = maze;
    maze->units.floors = source->units.floors;
    maze->one_start = source->one_start;
    if (maze != source && !(copy_ends(&maze->starts, &source->starts, error) &&
                            copy_ends(&maze->goals, &source->goals, error)))
        return false;
    return movement_apply(level, error);
}

bool level_use_tiles(struct level *level, int size, struct error *error)
{
    if (size == 1)
        return level_use(level, level->untiled, error);
    if (level->untiled->grid.step == 2)
        return fail(error, "line art is solved room by room, so --tile cannot be used; drop it");
    maze_destroy(&level->tiled);
    return maze_tile(level->untiled, size, level->settings->cover, &level->tiled, error) &&
           level_use(level, &level->tiled, error);
}

static bool choose_grid(struct level *level, struct error *error)
{
    struct maze *lattice = &level->reading.lattice;
    int tile = level->settings->tile;
    bool names_lattice = tile > 1 && tile == lattice->tile;
    if (lattice->grid.bits && (tile == TILE_AUTO || names_lattice))
        return level_use(level, lattice, error);
    maze_destroy(lattice);
    return level_use_tiles(level, max_int(tile, 1), error);
}

static bool check_ends(const struct maze *maze, const struct ends *ends, const char *role,
                       struct error *error)
{
    for (size_t i = 0; i < ends->count; i++)
        if (is_off_map(maze, ends->items[i].at, role, error))
            return false;
    return true;
}

/* Readers of maps that are not in metres take only the whole part of a typed number. */
static bool check_fractions(const struct level *level, struct error *error)
{
    const struct hints *hints = &level->settings->hints;
    struct rectangle area;
    struct point at;
    for (enum end_role role = START; role <= GOAL; role++) {
        const struct places *places = end_places(hints, role);
        for (size_t i = 0; i < places->count; i++)
            if (places->items[i].kind == PLACE_POINT &&
                !level_point(level, places->items[i].exact, places->items[i].percents, &at, error))
                return false;
    }
    return hints->crop.numbers.width == 0 || level_area(level, hints->crop, &area, error);
}

static bool check_floors(const struct level *level, struct error *error)
{
    const struct settings *settings = level->settings;
    if (level->reading.source.units.floors.count == 0)
        return !settings->hints.has_floors ||
               fail(error, "floors are the blocks of a text, or the planes of a JSON or .npy "
                           "array; join those of other maps with --teleport");
    bool measures_walls = settings->clearance > 0 || settings->movement.keep_away > 0;
    if (measures_walls && (settings->script || settings->movement.wraps.x))
        return fail(
            error,
            "on floors, --clearance and --keep-away cannot be used with --script or --wrap x");
    const char *option = settings->tile > 1 ? "--tile" : NULL;
    if (settings->nearest != NEAREST_OFF)
        option = "--nearest";
    if (settings->layer)
        option = "--layer";
    if (settings->hints.crop.numbers.width > 0)
        option = "--crop";
    return !option || fail(error, "%s needs a flat map, and this one has floors", option);
}

/* The edge of a floor is no wall, so the gaps between them are open meanwhile. */
static bool keep_from_walls(struct level *level, struct error *error)
{
    struct maze *source = &level->reading.source;
    floors_fill_gaps(source->units.floors, &source->grid, true);
    bool ok = apply_keep_away(level, error) && apply_clearance(level, error);
    floors_fill_gaps(source->units.floors, &source->grid, false);
    if (ok)
        floors_fill_gaps(source->units.floors, &level->untiled->grid, false);
    return ok;
}

bool level_load(struct level *level, const struct document *document, size_t index,
                const struct settings *settings, struct error *error)
{
    *level = (struct level){.settings = settings, .document = document, .rules = settings->rules};
    const struct maze *source = &level->reading.source;
    if (!document_read(document, index, &level->reading, error) || !check_floors(level, error) ||
        !check_fractions(level, error))
        return false;
    if (level->rules.moves == MOVES_AUTO)
        level->rules.moves = source->moves ? source->moves : 4;
    bool starts_are_answered = view_needs_route(settings->view) && !settings->script;
    bool is_weave = level->reading.lattice.tunnels.count > 0 || source->tunnels.count > 0;
    bool ok = check_ends(source, &source->goals, "goal", error) &&
              (starts_are_answered || check_ends(source, &source->starts, "start", error)) &&
              add_posts(level, error) && apply_edits(level, error) &&
              movement_prepare(level, error) && keep_from_walls(level, error) &&
              choose_grid(level, error);
    if (ok && is_weave && level->maze->tunnels.count == 0)
        return refuse_without_bridges(settings, error);
    return ok;
}

void level_destroy(struct level *level)
{
    topology_destroy(&level->topology);
    grid_destroy(&level->own_costs);
    maze_destroy(&level->cleared);
    maze_destroy(&level->tiled);
    reading_destroy(&level->reading);
}

struct maze *level_editable_maze(struct level *level)
{
    return level->maze == &level->reading.lattice ? level->maze : &level->reading.source;
}

bool level_refresh(struct level *level, struct rectangle area, struct rectangle *cells,
                   struct error *error)
{
    const struct grid *editable = &level_editable_maze(level)->grid;
    *cells = maze_cells_in(level_editable_maze(level), area);
    if (level->untiled == &level->cleared) {
        struct wraps wraps = level->settings->movement.wraps;
        *cells = grid_within_reach(editable, *cells, radius_of(level), wraps);
        if (!grid_keep_clear(&level->cleared.grid, editable, radius_of(level), wraps, *cells,
                             error))
            return false;
    }
    if (level->maze == &level->tiled) {
        *cells = maze_cells_in(&level->tiled, *cells);
        maze_retile(level->untiled, level->settings->cover, &level->tiled, *cells);
    }
    return true;
}

struct scene level_scene(const struct level *level)
{
    const struct document *document = level->document;
    const struct reading *reading = &level->reading;
    bool has_labels = level->settings->view == VIEW_GRID;
    struct scene scene = {.view = level->settings->view,
                          .maze = level->maze,
                          .source = &reading->source,
                          .topology = level->rules.topology,
                          .picture = document->picture,
                          .labelled = reading->clues.places,
                          .labelled_count = has_labels ? (size_t)reading->clues.count : 0,
                          .pen = level->settings->pen,
                          .paper = document_paper(document, level->settings),
                          .shows_costs = level->settings->hints.as_costs && !level->settings->mask,
                          .scale = level->settings->scale,
                          .threads = level->rules.threads,
                          .max_cells = level->settings->hints.max_cells};
    scene.is_generated = level->settings->generate && level->settings->recipe.shape != SHAPE_BLOCKS;
    if (document->generated.image.pixels) {
        scene.walls = &document->generated.maze.walls;
        scene.scale = min_int(scene.scale, 1); /* It was drawn at that scale. */
    }
    return scene;
}
