#include "recognise/route_check.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "grid/boxes.h"
#include "grid/components.h"
#include "grid/sets.h"
#include "recognise/cracks.h"
#include "recognise/hue.h"
#include "recognise/morphology.h"
#include "search/search.h"

/* The route keeps this share of a passage from the walls if it can, and failing that half of it. */
enum { CORRIDOR_PER_NARROWING = 6 };

enum { UNKNOWN_LEVEL = -1 };

static int64_t count_ends_within(const struct grid *region, const struct ends *ends)
{
    int64_t count = 0;
    for (size_t i = 0; i < ends->count; i++)
        count += set_holds(region, ends->items[i].at);
    return count;
}

static struct point first_within(const struct grid *region, const struct ends *ends)
{
    for (size_t i = 0; i < ends->count; i++)
        if (set_holds(region, ends->items[i].at))
            return ends->items[i].at;
    return ends->items->at;
}

/* Creates the start's region. */
static bool measure_regions(struct route_facts *facts, struct grid *region,
                            const struct candidate *candidate, struct error *error)
{
    const struct ends *ends = candidate->choice.ends;
    struct grid rest = {0}, other = {0};
    struct component starts = {0}, goals = {0};
    if (!candidate_inner_floor(candidate, &rest, error))
        return false;
    double all = (double)candidate->outline.inner_floor + 1;
    if (candidate->outline.is_open_sided)
        all = (double)set_count(&rest, grid_area(&rest)) + 1;
    bool ok =
        grid_create_like(region, &rest, error) &&
        component_move(&rest, region, first_within(&rest, &ends[START]), false, &starts, error);
    facts->is_connected = ok && count_ends_within(region, &ends[GOAL]) > 0;
    if (ok && !facts->is_connected)
        ok = component_copy(&other, &rest, first_within(&rest, &ends[GOAL]), &goals, error);
    double room = (double)candidate->walls.corridor * candidate->walls.corridor;
    facts->share = (double)(starts.size + goals.size) / all;
    /* A large sealed hall has much area, but little outline. */
    if (ok && facts->is_connected)
        facts->share =
            fmax(facts->share, (double)starts.runs / (double)(starts.runs + set_count_runs(&rest)));
    facts->smaller_rooms = fmin((double)starts.size, (double)goals.size) / room;
    grid_destroy(&rest);
    grid_destroy(&other);
    return ok;
}

/* Finds a route only if the narrowing cuts off no end. */
static bool find_narrowed_route(struct route *route, const struct grid *region,
                                const struct ends ends[2], int narrowing, struct error *error)
{
    static const struct rules RULES = {.moves = 4, .range = INFINITY, .threads = 1};
    struct point from = first_within(region, &ends[START]), to = first_within(region, &ends[GOAL]);
    struct grid narrowed = {0}, reached = {0};
    struct component component;
    bool ok = cracks_narrow(&narrowed, region, ends, narrowing, error), cuts_off = false;
    if (ok && ends[START].count + ends[GOAL].count > 2) {
        ok = component_copy(&reached, &narrowed, from, &component, error);
        for (enum end_role role = START; ok && role <= GOAL; role++)
            cuts_off |=
                count_ends_within(&reached, &ends[role]) < count_ends_within(region, &ends[role]);
    }
    if (ok && !cuts_off)
        ok = search_route(&narrowed, &RULES, (struct nodes){&from, 1}, (struct nodes){&to, 1},
                          route, NULL, error);
    grid_destroy(&narrowed);
    grid_destroy(&reached);
    return ok;
}

static bool find_route(struct route *route, struct route_facts *facts, const struct grid *region,
                       const struct candidate *candidate, bool is_crisp, struct error *error)
{
    const struct ends *ends = candidate->choice.ends;
    int width = candidate->walls.corridor, finest = width / (2 * CORRIDOR_PER_NARROWING);
    /* Slivers between the strokes of a pen make the usual run too short. */
    if (!is_crisp)
        width = max_int(width,
                        (int)(set_count(region, grid_area(region)) / (3 * set_count_runs(region))));
    facts->narrowing = width / CORRIDOR_PER_NARROWING;
    for (;;) {
        if (!find_narrowed_route(route, region, ends, facts->narrowing, error))
            return false;
        if (route->found)
            return true;
        if (facts->narrowing == finest)
            break;
        facts->narrowing = max_int(facts->narrowing / 2, finest);
    }
    facts->narrowing = 0;
    facts->needs_crack = true;
    return find_narrowed_route(route, region, ends, 0, error);
}

/* Where a mark, a named colour or an end is, the pixels say nothing about walls. */
static bool is_covered(const struct candidate *candidate, const struct picture_info *info,
                       struct point at)
{
    enum { SOFT_EDGE = 2 };
    for (enum end_role role = START; role <= GOAL; role++)
        if (rectangle_holds(box_grown(candidate->choice.origins[role].mark, SOFT_EDGE), at))
            return true;
    return set_holds(&info->named_floor, at) || set_holds(&candidate->walls.glyphs, at) ||
           blobs_find(&info->marks, at, SOFT_EDGE);
}

/* A route that could not keep away from the walls touches their soft edges, but only at one side.
 * A wall that it crosses is at both. */
static int level_across(const struct route *route, size_t step, const struct grid *floor,
                        const struct image *image, uint32_t wall)
{
    struct point at = route->nodes[step];
    struct point before = route->nodes[step > 0 ? step - 1 : 0];
    struct point after = route->nodes[step + 1 < route->count ? step + 1 : step];
    struct point aside = {after.y != before.y, after.x != before.x};
    int level = 0;
    if (aside.x && aside.y && (after.x > before.x) == (after.y > before.y))
        aside.x = -1;
    for (int way = -1; way <= 1; way++) {
        struct point beside = {at.x + way * aside.x, at.y + way * aside.y};
        if (set_holds(floor, beside))
            level = max_int(level, colour_distance(image_colour(image, beside.x, beside.y), wall));
    }
    return level;
}

/* The deepest valley that is no wider than twice `reach`, as a share of its lower side. */
static double deepest_dip(const int *levels, int count, int reach, int usual)
{
    double deepest = 0;
    for (int i = 0; i < count; i++) {
        int before = 0, after = 0;
        if (levels[i] == UNKNOWN_LEVEL)
            continue;
        for (int step = 1; step <= reach; step++) {
            /* Beyond the ends lies floor, so that a faint wall cannot pass for a door. */
            before = max_int(before, i >= step ? levels[i - step] : usual);
            after = max_int(after, i + step < count ? levels[i + step] : usual);
        }
        int side = min_int(before, after);
        /* Where the floor itself is near the walls' colour, noise would look deep. */
        deepest =
            fmax(deepest, (double)(side - levels[i]) / max_int(max_int(side, 2 * usual / 3), 1));
    }
    return deepest;
}

static bool measure_crossing(struct route_facts *facts, const struct route *route,
                             const struct candidate *candidate, const struct picture_info *info,
                             struct error *error)
{
    const struct image *image = &info->copy.image;
    uint32_t wall = candidate->colour.usual;
    int counts[LEVELS] = {0}, *levels = allocate_raw(route->count, sizeof *levels, error);
    if (!levels)
        return false;
    for (size_t i = 0; i < route->count; i++) {
        struct point at = route->nodes[i];
        levels[i] = UNKNOWN_LEVEL;
        if (is_covered(candidate, info, at))
            continue;
        if (facts->narrowing == 0)
            levels[i] = level_across(route, i, &candidate->floor, image, wall);
        else
            levels[i] = colour_distance(image_colour(image, at.x, at.y), wall);
        counts[levels[i]]++;
    }
    facts->crossing =
        deepest_dip(levels, (int)route->count, candidate->walls.wall + 2, median_level(counts));
    free(levels);
    return true;
}

static int count_walls_towards(const struct wall_mask *walls, struct point at, int way)
{
    int count = 0;
    for (bool was_clear = true; count < 2 && rectangle_holds(walls->box, at);
         at = point_moved(at, way, 1)) {
        bool is_clear = grid_open(&walls->clear, at.x, at.y);
        count += was_clear && !is_clear;
        was_clear = is_clear;
    }
    return count;
}

static double outermost_share(const struct route *route, const struct wall_mask *walls)
{
    enum { SAMPLES = 64 };
    int outermost = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        struct point at = route->nodes[(2 * i + 1) * route->count / (2 * SAMPLES)];
        int way = NORTH;
        while (way <= EAST && count_walls_towards(walls, at, way) > 1)
            way++;
        outermost += way <= EAST;
    }
    return (double)outermost / SAMPLES;
}

bool route_check(struct route_facts *facts, const struct candidate *candidate,
                 const struct picture_info *info, struct error *error)
{
    struct grid region = {0};
    struct route route = {0};
    *facts = (struct route_facts){0};
    bool ok = measure_regions(facts, &region, candidate, error);
    if (ok && facts->is_connected)
        ok = find_route(&route, facts, &region, candidate, info->is_crisp, error);
    if (ok && route.found) {
        facts->length = (double)route.count / sqrt((double)box_area(candidate->walls.box));
        facts->outermost = outermost_share(&route, &candidate->walls);
        facts->is_in_sight = set_holds_line(&candidate->walls.clear, route.from, route.to);
        bool may_have_missed_walls = info->histogram.distinct > 2 && !walls_given(info->hints);
        if (may_have_missed_walls && !candidate->method.erases_thin_strokes)
            ok = measure_crossing(facts, &route, candidate, info, error);
    }
    route_destroy(&route);
    grid_destroy(&region);
    return ok;
}
