#include "recognise/wall_tone.h"

#include <math.h>
#include <stdlib.h>

#include "grid/boxes.h"
#include "grid/convex_hull.h"
#include "grid/sets.h"
#include "recognise/morphology.h"
#include "recognise/tuning.h"

enum { MAX_RING_BREAKS = 2 }; /* The doors of an outer wall. */

/* Creates the line that runs `depth` pixels within the convex hull of a set with a clear edge. */
static bool trace_ring(struct grid *ring, const struct grid *set, int depth, struct error *error)
{
    struct grid within = {0};
    bool ok = convex_hull(ring, set, error) && set_erode(ring, depth, error) &&
              grid_copy(&within, ring, error) && set_erode(&within, 1, error);
    if (ok)
        set_remove(ring, &within);
    grid_destroy(&within);
    return ok;
}

/* A maze's outermost passage is cut by many walls. Its outer wall is cut only by the doors. */
static bool floor_forms_a_ring(const struct candidate *candidate, bool *is_ring,
                               struct error *error)
{
    int corridor = candidate->walls.corridor;
    struct grid inner = {0}, padded = {0}, ring = {0};
    size_t breaks = 0;
    /* A lone region is taken alone, since stray bits of floor would move the hull. */
    bool is_lone = candidate->outline.share >= WHOLE_SHARE && !candidate->outline.is_open_sided;
    bool ok = is_lone ? grid_copy(&inner, &candidate->outline.main, error)
                      : candidate_inner_floor(candidate, &inner, error);
    ok = ok && set_cut(&padded, &inner, box_grown(grid_area(&inner), 1), error) &&
         trace_ring(&ring, &padded, corridor / 2, error);
    if (ok)
        set_remove(&ring, &padded);
    ok = ok && set_count_parts(&ring, &breaks, error);
    *is_ring = ok && breaks <= MAX_RING_BREAKS &&
               set_count(&ring, grid_area(&ring)) <= 2 * MAX_RING_BREAKS * corridor;
    grid_destroy(&inner);
    grid_destroy(&padded);
    grid_destroy(&ring);
    return ok;
}

static double floor_share(const struct candidate *candidate)
{
    return (double)candidate->outline.inner_floor / (double)box_area(candidate->walls.box);
}

/* Floor that comes in at a door is the page, and the page is no wall. */
static double penalty_for_a_ring(const struct candidate *candidate)
{
    const struct outline *outline = &candidate->outline;
    const struct wall_mask *walls = &candidate->walls;
    enum frame frame = candidate->method.drops_frame ? FRAME_NONE : walls->frame;
    if (!outline->is_open_sided && doors_count_open(&outline->doors) > 0)
        return 0;
    if (walls->fills_picture && 1 - floor_share(candidate) < FIELD_WALL_SHARE)
        return FIELD_RING_PENALTY;
    if (frame == FRAME_SURE || 2 * walls->wall > walls->corridor)
        return FLOOR_RING_PENALTY;
    return frame == FRAME_MAYBE ? FLOOR_RING_PENALTY / 2 : 0;
}

/* Off the picture counts as ink. */
static double ink_share_along(const struct grid *floor, struct rectangle box)
{
    int ink = 0;
    for (int place = 0; place < box_rim_length(box); place++)
        ink += !set_holds(floor, box_rim_cell(box, place));
    return (double)ink / box_rim_length(box);
}

/* That margin is the outer wall of the maze that the other tone makes. */
static bool has_narrow_margin(const struct candidate *candidate)
{
    const struct wall_mask *walls = &candidate->walls;
    struct rectangle margin = box_grown(walls->box, (walls->corridor + 1) / 2);
    struct rectangle beyond = box_grown(walls->box, walls->corridor + (walls->corridor + 1) / 2);
    if (2 * walls->wall <= walls->corridor || !box_holds(grid_area(&candidate->floor), beyond))
        return false;
    return ink_share_along(&candidate->floor, margin) < 1 - WHOLE_SHARE &&
           ink_share_along(&candidate->floor, beyond) > WHOLE_SHARE;
}

/* In a maze of blocks, a room has a post at each corner, and a post has a room at each corner. */
static bool is_on_a_post(const struct candidate *candidate, const struct blob *mark)
{
    int walls = 0, block = candidate->walls.corridor;
    for (int direction = 0; direction < 8; direction++) {
        bool is_wall = !set_holds(&candidate->floor, point_moved(mark->pixel, direction, block));
        if (is_wall && direction >= NORTH_WEST)
            return false;
        walls += is_wall;
    }
    return walls > 0;
}

static bool has_marks_on_posts(const struct candidate *candidate, const struct blobs *marks)
{
    const struct wall_mask *walls = &candidate->walls;
    bool has_blocks = 4 * abs(walls->wall - walls->corridor) <= walls->corridor;
    if (!has_blocks || marks->count < 2 || 1 - floor_share(candidate) < FIELD_WALL_SHARE)
        return false;
    int on_posts = 0;
    for (int i = 0; i < marks->count; i++)
        on_posts += is_on_a_post(candidate, &marks->items[i]);
    return on_posts >= 2 && 2 * on_posts > marks->count;
}

static double most_for_thick_walls(const struct candidate *candidate)
{
    if (candidate->method.light_walls)
        return THICK_LIGHT_WALLS_MAX;
    /* Roads on a dark ground have no outer wall, and lose points for that already. */
    return candidate->outline.is_open_sided ? THICK_WALLS_MAX / 2 : THICK_WALLS_MAX;
}

bool wall_tone_penalty(const struct candidate *candidate, const struct blobs *marks,
                       double *penalty, struct error *error)
{
    /* Half a pixel is allowed for rounding. */
    double thickness = (candidate->walls.wall - 0.5) / candidate->walls.corridor;
    bool is_ring = false;
    double for_a_ring = penalty_for_a_ring(candidate);
    if (for_a_ring > 0 && !floor_forms_a_ring(candidate, &is_ring, error))
        return false;
    *penalty = is_ring ? for_a_ring : 0;
    /* Light tiles that close only a part of a grid's rim are more likely its outermost floor. */
    bool has_broken_rim = !candidate->outline.is_open_sided && candidate->outline.doors.count > 0;
    if (candidate->walls.fills_picture && candidate->method.light_walls && has_broken_rim)
        *penalty += OPEN_LIGHT_WALLS_PENALTY;
    if (has_marks_on_posts(candidate, marks))
        *penalty += MARKS_ON_POSTS_PENALTY;
    if (has_narrow_margin(candidate))
        *penalty += NARROW_MARGIN_PENALTY;
    if (thickness > 1)
        *penalty += fmin(THICK_WALLS_WEIGHT * log(thickness), most_for_thick_walls(candidate));
    if (candidate->method.light_walls)
        *penalty +=
            candidate->outline.is_open_sided ? OPEN_LIGHT_WALLS_PENALTY : LIGHT_WALLS_PENALTY;
    return true;
}
