#include "recognise/weave_maze.h"

#include <math.h>

#include "base/memory.h"
#include "grid/boxes.h"
#include "grid/sets.h"
#include "recognise/choose_ends.h"
#include "recognise/clear_marks.h"
#include "recognise/morphology.h"
#include "recognise/tuning.h"

enum { NARROWEST_PASSAGE = 3 }; /* Pixels. In a finer maze, a rail cannot be told from a wall. */

static bool find_in_floor(struct weave *weave, const struct candidate *candidate,
                          struct error *error)
{
    return candidate->walls.corridor < NARROWEST_PASSAGE ||
           weave_find(weave, &candidate->floor, candidate->walls.box, error);
}

static bool is_clear(const struct weave *weave)
{
    return weave->rooms.bits && weave->loose_ends == 0;
}

static bool make_by_luma(struct candidate *candidate, const struct picture_info *info,
                         bool light_walls, struct error *error)
{
    int threshold = info->histogram.otsu;
    *candidate = (struct candidate){.method = {.threshold = threshold, .light_walls = light_walls}};
    if (!picture_info_select_floor(info, &info->luma, light_walls ? 0 : threshold,
                                   light_walls ? threshold - 1 : LIGHTEST, &candidate->floor,
                                   error))
        return false;
    marks_clear(info, &candidate->floor, light_walls);
    return candidate_find_walls(candidate, info, error);
}

static bool find_by_luma(struct weave *best, struct candidate *candidate,
                         const struct picture_info *info, bool light_walls, struct error *error)
{
    struct candidate other;
    struct weave weave = {0};
    bool ok =
        make_by_luma(&other, info, light_walls, error) && find_in_floor(&weave, &other, error);
    if (!ok || !weave_is_better(&weave, best)) {
        candidate_destroy(&other);
        weave_destroy(&weave);
        return ok;
    }
    candidate_destroy(candidate);
    weave_destroy(best);
    *candidate = other;
    *best = weave;
    return true;
}

/* The bridges cut a weave's floor to pieces, while its walls all join. So its walls often score
 * better as the floor. */
static bool has_sure_walls(const struct candidate *candidate)
{
    int corridor = candidate->walls.corridor, wall = candidate->walls.wall;
    if (candidate->verdict != VERDICT_SOLVED)
        return false;
    bool is_plain = !candidate->outline.main.bits;
    if (is_plain || max_int(corridor, wall) < NARROWEST_PASSAGE)
        return true;
    return corridor >= 2 * wall || (corridor > wall && candidate->score >= SURE_SCORE);
}

bool weave_find_in(struct weave *weave, struct candidate *candidate,
                   const struct picture_info *info, struct error *error)
{
    *weave = (struct weave){0};
    if (!find_in_floor(weave, candidate, error))
        return false;
    if (walls_given(info->hints) || (!weave->rooms.bits && has_sure_walls(candidate)))
        return true;
    for (int light_walls = 0; light_walls < 2 && !is_clear(weave); light_walls++)
        if (!find_by_luma(weave, candidate, info, light_walls, error))
            return false;
    return true;
}

static void list_doors(struct doors *doors, const struct weave *weave, struct rectangle box,
                       int width)
{
    struct rectangle rooms = grid_area(&weave->rooms);
    for (int place = 0; place < box_rim_length(rooms); place++) {
        struct point cell = box_rim_cell(rooms, place);
        if (grid_open(&weave->rooms, cell.x, cell.y))
            doors_add(doors,
                      (struct door){box_nearest(box, weave_position(weave, cell)), width, false});
    }
}

bool weave_choose_ends(struct candidate *candidate, const struct weave *weave,
                       const struct picture_info *info, struct error *error)
{
    struct outline *outline = &candidate->outline;
    struct wall_mask *walls = &candidate->walls;
    outline_destroy(outline);
    *outline = (struct outline){.share = 1, .door_share = 1, .enclosure = 1};
    walls->corridor = (int)(weave->across.pitch / 2);
    list_doors(&outline->doors, weave, walls->box, walls->corridor);
    if (!grid_create_like(&outline->outside, &candidate->floor, error) ||
        !grid_copy(&outline->main, &candidate->floor, error))
        return false;
    grid_fill(&outline->outside, walls->box, true);
    set_invert(&outline->outside);
    set_keep_within(&outline->main, walls->box);
    candidate->narrowing = 0;
    /* Where tubes meet, they make blots and eyes, which are no marks. */
    if (!choose_ends(candidate, info, CHOOSE_WITHOUT_GUESSES, error))
        return false;
    bool has_ends =
        candidate->choice.ends[START].count > 0 && candidate->choice.ends[GOAL].count > 0;
    candidate->verdict = has_ends ? VERDICT_SOLVED : VERDICT_NO_ENDS;
    return true;
}

/* A wall has no width. The first and last boundaries may lie just off the picture. */
static int *list_edges(struct tile_axis axis, const int *copy_edges, int copy_length, int length,
                       struct error *error)
{
    int *edges = allocate(2 * (size_t)axis.count + 2, sizeof *edges, error);
    double first = copy_edges ? copy_edges[0] : 0;
    double scale = copy_edges ? (copy_edges[copy_length - 1] - first) / (copy_length - 1) : 1;
    for (int room = 0; edges && room <= axis.count; room++) {
        int edge =
            clamp_int((int)lround(first + scale * (axis.first + room * axis.pitch)), 0, length);
        edges[2 * room] = edges[2 * room + 1] = edge;
    }
    return edges;
}

bool weave_to_lattice(struct maze *lattice, struct weave *weave, const struct resampled *copy,
                      const struct image *picture, struct error *error)
{
    *lattice = (struct maze){.grid = weave->rooms,
                             .width = picture->width,
                             .height = picture->height,
                             .tunnels = weave->tunnels};
    weave->rooms = (struct grid){0};
    weave->tunnels = (struct tunnels){0};
    lattice->x_edges =
        list_edges(weave->across, copy->x_edges, copy->image.width, picture->width, error);
    lattice->y_edges =
        list_edges(weave->down, copy->y_edges, copy->image.height, picture->height, error);
    if (!lattice->x_edges || !lattice->y_edges)
        return false;
    int columns = weave->across.count;
    lattice->tile = (lattice->x_edges[2 * columns] - lattice->x_edges[0] + columns / 2) / columns;
    return true;
}
