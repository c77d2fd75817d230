#include "app/solve/movement.h"

#include "grid/sets/boxes.h"
#include "grid/sets/components.h"
#include "grid/sets/sets.h"
#include "recognise/page.h"

enum { LONGEST_NAME = 40 }; /* In a message. */

static const char *option_of(const struct cell_name *name)
{
    static const char *const OPTIONS[] = {
        [CELL_VIA] = "--via",       [CELL_TELEPORT] = "--teleport", [CELL_TARGET] = "--collect",
        [CELL_STAIRS] = "--stairs", [CELL_KEY] = "--key",           [CELL_DOOR] = "--key"};
    return cell_name_is_arrow(name) ? "--one-way" : OPTIONS[name->rule];
}

static int shown_length(const struct cell_name *name)
{
    return min_int((int)name->length, LONGEST_NAME);
}

/* Steps through a set: `for (struct point at = {-1, 0}; next_member(set, &at);)`. */
static bool next_member(const struct grid *set, struct point *at)
{
    for (at->x++; at->y < set->height; at->y++, at->x = 0)
        if ((at->x = grid_scan(set, at->x, at->y, true)) < set->width)
            return true;
    return false;
}

/* Whether each named pixel is in an open node of the lattice, and unless it `may_be_aside`, so is
 * the middle of that node. A door drawn between two rooms is not. */
static bool suits_lattice(const struct grid *pixels, const struct maze *lattice, bool may_be_aside)
{
    for (struct point at = {-1, 0}; next_member(pixels, &at);) {
        struct point node = maze_node_at(lattice, at), middle = maze_position(lattice, node);
        if (!grid_open(&lattice->grid, node.x, node.y) ||
            !rectangle_holds(maze_span(lattice, node), at) ||
            !(may_be_aside || grid_open(pixels, middle.x, middle.y)))
            return false;
    }
    return true;
}

/* In a picture, a blob of several pixels each way is one target, at its middle. */
static bool shrink_blobs(struct grid *set, struct error *error)
{
    struct grid rest = {0}, blob = {0};
    struct flood_fill fill = {
        .set = &rest, .diagonal = true, .visit = add_run_to_set, .context = &blob};
    struct component part;
    bool ok = grid_copy(&rest, set, error) && grid_create_like(&blob, set, error);
    for (struct point at; ok && flood_fill_next_seed(&fill, &at);) {
        if (!(ok = flood_fill_take(&fill, at, &part, error)))
            break;
        if (box_short_side(part.box) > 1) {
            struct point middle = {part.box.x + part.box.width / 2,
                                   part.box.y + part.box.height / 2};
            set_nearest(&blob, middle, box_long_side(part.box), &at);
            ok = component_move(set, &blob, at, true, &part, error);
            grid_set(set, at.x, at.y, true);
        }
        grid_fill(&blob, part.box, false);
    }
    flood_fill_destroy(&fill);
    grid_destroy(&rest);
    grid_destroy(&blob);
    return ok;
}

static bool find_picture_targets(struct level *level, struct error *error)
{
    const struct cell_names *names = &level->settings->hints.names;
    struct reading *reading = &level->reading;
    if (!level->document->picture || reading->source.corridor == 1)
        return true;
    for (size_t i = 0; i < names->count; i++) {
        struct grid *set = &reading->source.named.sets[i];
        bool fills_cells = reading->lattice.grid.bits &&
                           suits_lattice(set, &reading->lattice, false) &&
                           reading->lattice.grid.step == 1;
        if (names->items[i].rule == CELL_TARGET && !fills_cells && !shrink_blobs(set, error))
            return false;
    }
    return true;
}

static bool check_names(struct level *level, struct error *error)
{
    const struct cell_names *names = &level->settings->hints.names;
    struct reading *reading = &level->reading;
    bool wants_arrows = false, has_arrows = false;
    for (size_t i = 0; i < names->count; i++) {
        const struct cell_name *name = &names->items[i];
        const struct grid *set = &reading->source.named.sets[i];
        int64_t count = set_count(set, grid_area(set));
        if (reading->lattice.grid.bits &&
            !suits_lattice(set, &reading->lattice, name->rule == CELL_TARGET))
            maze_destroy(&reading->lattice);
        if (cell_name_is_arrow(name)) {
            wants_arrows = true;
            has_arrows |= count > 0;
        } else if (count == 0 && name->rule == CELL_VIA) {
            return fail(error, "--via names '%.*s', and the map has none; give X,Y",
                        shown_length(name), name->text);
        } else if (count == 0) {
            notes_add_missing(&reading->notes, option_of(name), name->text, name->length);
        } else if (count == 1 && name->rule == CELL_TELEPORT) {
            notes_add(&reading->notes, NOTE_WARNING, "",
                      "--teleport names '%.*s', and the map has only one", shown_length(name),
                      name->text);
        }
    }
    if (wants_arrows && !has_arrows)
        notes_add(&reading->notes, NOTE_WARNING, "", "--one-way finds no ^, <, v or > in the map");
    return true;
}

bool movement_prepare(struct level *level, struct error *error)
{
    const struct hints *hints = &level->settings->hints;
    const struct image *picture = level->document->picture;
    struct maze *source = &level->reading.source;
    if (hints->names.count == 0)
        return true;
    if (picture && source->named.count == 0 &&
        !named_colours_add_cells(picture, hints, source, error))
        return false;
    if (source->named.count == 0)
        return fail(error, "%s names cells, and the cells of this map have no names",
                    option_of(hints->names.items));
    return find_picture_targets(level, error) && check_names(level, error);
}

/* Gives the feature to the node of each cell of the name with this index. */
static bool add_named(struct level *level, size_t index, enum feature_kind kind, size_t value,
                      struct error *error)
{
    const struct maze *maze = level->maze;
    const struct cell_name *name = &level->settings->hints.names.items[index];
    const struct grid *set = &level->reading.source.named.sets[index];
    for (struct point at = {-1, 0}; next_member(set, &at);) {
        struct point node = at;
        if (maze == &level->tiled)
            return fail(error, "%s names single cells, so --tile cannot be used; drop it",
                        option_of(name));
        if (maze == &level->reading.lattice) {
            node = maze_node_at(maze, at);
            if (kind != FEATURE_TARGET && !point_equal(at, maze_position(maze, node)))
                continue;
        }
        if (maze->grid.step == 2 && !(node.x & node.y & 1))
            return fail(error, "%s names '%.*s', which is between two rooms; put it in a room",
                        option_of(name), shown_length(name), name->text);
        if (kind == FEATURE_TARGET)
            value = level->topology.targets.count;
        if (!topology_add(&level->topology, node, kind, value, error))
            return false;
    }
    return true;
}

static bool add_place(struct level *level, const struct place *place, enum feature_kind kind,
                      size_t value, struct error *error)
{
    const char *role = kind == FEATURE_WAYPOINT ? "waypoint" : "teleport";
    struct point at, node;
    if (place->kind == PLACE_SPOT) {
        node = maze_node_at(level->maze, spot_within(place->point, level->reading.area));
        if (!grid_nearest_open(&level->maze->grid, node, &node))
            return fail(error, "the map has no floor for the %s", role);
    } else if (!level_point(level, place->exact, place->percents, &at, error) ||
               level_locate(level, at, role, &node, error) != LOCATED_ON_FLOOR) {
        return false;
    }
    return topology_add(&level->topology, node, kind, value, error);
}

static bool add_waypoints(struct level *level, struct error *error)
{
    const struct places *via = &level->settings->movement.via;
    const struct cell_name *names = level->settings->hints.names.items;
    bool ok = true;
    for (size_t i = 0, name = 0; ok && i < via->count; i++) {
        if (via->items[i].kind != PLACE_KEY) {
            ok = add_place(level, &via->items[i], FEATURE_WAYPOINT, i, error);
            continue;
        }
        while (names[name].rule != CELL_VIA)
            name++;
        ok = add_named(level, name++, FEATURE_WAYPOINT, i, error);
    }
    return ok;
}

static bool add_names(struct level *level, struct error *error)
{
    const struct cell_names *names = &level->settings->hints.names;
    bool ok = true;
    for (size_t i = 0, key = 0; ok && i < names->count; i++) {
        enum cell_rule rule = names->items[i].rule;
        if (cell_name_is_arrow(&names->items[i]))
            ok = add_named(level, i, FEATURE_EXITS, 1U << rule, error);
        else if (rule == CELL_TELEPORT)
            ok = add_named(level, i, FEATURE_TELEPORT, level->topology.teleports.count, error);
        else if (rule == CELL_TARGET || rule == CELL_STAIRS)
            ok = add_named(level, i, rule == CELL_TARGET ? FEATURE_TARGET : FEATURE_STAIRS, 0,
                           error);
        else if (rule == CELL_KEY)
            ok = add_named(level, i, FEATURE_KEY, key, error);
        else if (rule == CELL_DOOR)
            ok = add_named(level, i, FEATURE_DOOR, key++, error);
    }
    return ok;
}

const struct cell_name *movement_key_name(const struct level *level, int key)
{
    const struct cell_name *name = level->settings->hints.names.items;
    while (name->rule != CELL_KEY || key-- > 0)
        name++;
    return name;
}

static bool add_links(struct level *level, struct error *error)
{
    const struct places *jumps = &level->settings->movement.jumps;
    const struct tunnels *tunnels = &level->maze->tunnels;
    size_t first = level->topology.teleports.count;
    bool ok = true;
    for (size_t i = 0; ok && i < jumps->count; i++)
        ok = add_place(level, &jumps->items[i], FEATURE_TELEPORT, first + i / 2, error);
    for (size_t i = 0; ok && i < tunnels->count; i++)
        ok = topology_add_tunnel(&level->topology, tunnels->items[i].from, tunnels->items[i].to,
                                 error);
    return ok;
}

/* The option of a rule that is in force, or NULL. With `ways_only`, one that changes where a route
 * can go, and not just what it costs. */
static const char *rule_in_force(const struct settings *settings, bool ways_only)
{
    const struct movement *movement = &settings->movement;
    if (settings->hints.names.count > 0)
        return option_of(settings->hints.names.items);
    if (movement->via.count > 0)
        return "--via";
    if (movement->jumps.count > 0)
        return "--teleport";
    if (movement->wraps.x || movement->wraps.y)
        return "--wrap";
    if (movement->cuts_corners)
        return "--cut-corners";
    if (!ways_only && movement->turn_cost > 0)
        return "--turn-cost";
    return !ways_only && movement->diagonal_cost > 0 ? "--diagonal-cost" : NULL;
}

static bool check_views(const struct level *level, struct error *error)
{
    const struct settings *settings = level->settings;
    bool is_chokes = settings->view == VIEW_CHOKES;
    const char *rule = rule_in_force(settings, is_chokes);
    const char *option = is_chokes ? "--print chokes" : "--smooth";
    if (level->maze->tunnels.count > 0)
        rule = "the bridges of a weave maze";
    if (level->reading.source.units.floors.count > 1)
        rule = "floors";
    if (rule && (is_chokes || settings->smooth))
        return fail(error, "%s knows only walls, so it cannot be used with %s", option, rule);
    bool is_outward = settings->hints.from.count > 0 && settings->hints.to.count == 0;
    if (settings->view == VIEW_FLOW && is_outward && !settings->script)
        return fail(error, "with %s, --print flow can only lead to a goal; give --to", rule);
    return true;
}

bool movement_apply(struct level *level, struct error *error)
{
    const struct movement *movement = &level->settings->movement;
    struct topology *topology = &level->topology;
    level->rules.topology = NULL;
    topology_destroy(topology);
    struct floors floors = level->reading.source.units.floors;
    if (!rule_in_force(level->settings, false) && level->maze->tunnels.count == 0 &&
        floors.count < 2)
        return true;
    if (!check_views(level, error) || !topology_create(topology, &level->maze->grid, error))
        return false;
    topology->floors = floors;
    topology->needs_stairs = hints_have_rule(&level->settings->hints, CELL_STAIRS);
    topology->wraps_x = movement->wraps.x;
    topology->wraps_y = movement->wraps.y;
    topology->cuts_corners = movement->cuts_corners;
    topology->diagonal_cost = movement->diagonal_cost;
    topology->turn_cost = movement->turn_cost;
    topology->facing = movement->has_facing ? (int)movement->facing : FACING_ANY;
    level->rules.topology = topology;
    return add_waypoints(level, error) && add_names(level, error) && add_links(level, error);
}
