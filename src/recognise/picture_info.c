#include "recognise/picture_info.h"

#include <stdlib.h>

#include "base/memory.h"
#include "grid/end_search.h"
#include "grid/sets.h"
#include "recognise/colour_marks.h"
#include "recognise/morphology.h"
#include "recognise/tuning.h"

static int is_rare_colour(uint32_t colour, const void *context)
{
    const struct image *image = context;
    int count = 0;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            count += image_colour(image, x, y) == colour;
    return count <= MAX_TILE_MARKS;
}

/* Among tiles, any colour that only a few have is a mark. */
static bool find_marked_tiles(struct picture_info *info, struct error *error)
{
    const struct image *image = &info->copy.image;
    struct plane rare;
    info->colourful = 1;
    return plane_measure(&rare, image, is_rare_colour, image, error) &&
           plane_select_range(&rare, 1, 1, &info->marks.pixels, error) &&
           blobs_list(&info->marks, image, 0, error);
}

/* A colour that has a cost, or is named as a wall, is ground and no mark. */
static bool find_marks(struct picture_info *info, struct error *error)
{
    struct blobs *marks = &info->marks;
    if (info->hints->treatment == AS_MAP && walls_given(info->hints))
        return true;
    if (info->copy.is_tiles)
        return find_marked_tiles(info, error);
    struct colour_survey survey;
    if (!colour_marks_find(&info->copy.image, marks, &survey, error))
        return false;
    info->colourful = survey.colourful;
    info->marks_are_crowded = survey.is_crowded;
    int kept = 0;
    for (const struct blob *blob = marks->items; blob < marks->items + marks->count; blob++) {
        bool is_named_wall = info->named_walls.bits &&
                             set_holds(&info->named_walls, blob->pixel) != info->hints->invert;
        if (!is_named_wall && !set_holds(&info->named_floor, blob->pixel))
            marks->items[kept++] = *blob;
    }
    marks->count = kept;
    return true;
}

/* A named end that is a mark anyway is cleared as a mark, with care for the walls under it. */
static bool open_named_ends(struct picture_info *info, const struct named_colours *named,
                            struct error *error)
{
    struct grid ends = {0};
    if (!resampled_reduce_set(&info->copy, &named->ends, &ends, error))
        return false;
    if (!ends.bits)
        return true;
    for (int i = 0; i < info->marks.count && info->hints->treatment != AS_MAP; i++)
        grid_fill(&ends, info->marks.items[i].box, false);
    if (info->named_floor.bits)
        set_add(&ends, &info->named_floor);
    grid_destroy(&info->named_floor);
    info->named_floor = ends;
    return true;
}

static bool copy_places(struct picture_info *info, enum end_role role, const struct places *places,
                        struct error *error)
{
    struct place *items = allocate(places->count, sizeof *items, error);
    if (!items)
        return false;
    info->places[role] = (struct places){items, places->count, places->count};
    for (size_t i = 0; i < places->count; i++) {
        items[i] = places->items[i];
        if (items[i].kind != PLACE_SPOT)
            items[i].point = resampled_from_picture(&info->copy, items[i].point);
    }
    return true;
}

static bool is_crisp(const struct histogram *histogram)
{
    uint64_t ink = histogram->counts[histogram->ink], paper = histogram->counts[histogram->paper];
    return histogram->distinct <= CRISP_LEVELS ||
           (double)(ink + paper) >= CRISP_SHARE * (double)histogram->total;
}

bool picture_info_complete(struct picture_info *info, const struct named_colours *named,
                           struct error *error)
{
    if (!plane_of_luma(&info->luma, &info->copy.image, error))
        return false;
    histogram_of(&info->histogram, &info->luma, info->core);
    info->is_crisp = info->copy.is_tiles || is_crisp(&info->histogram);
    return resampled_reduce_set(&info->copy, &named->walls, &info->named_walls, error) &&
           resampled_reduce_set(&info->copy, &named->costs, &info->named_floor, error) &&
           find_marks(info, error) && open_named_ends(info, named, error) &&
           copy_places(info, START, &named->places[START], error) &&
           copy_places(info, GOAL, &named->places[GOAL], error);
}

void picture_info_destroy(struct picture_info *info)
{
    plane_destroy(&info->luma);
    resampled_destroy(&info->copy);
    grid_destroy(&info->marks.pixels);
    grid_destroy(&info->named_walls);
    grid_destroy(&info->named_floor);
    free(info->places[START].items);
    free(info->places[GOAL].items);
    *info = (struct picture_info){0};
}

static void apply_options(const struct picture_info *info, struct grid *floor)
{
    if (info->hints->invert)
        set_invert(floor);
    if (info->named_floor.bits)
        set_add(floor, &info->named_floor);
}

bool picture_info_select_floor(const struct picture_info *info, const struct plane *plane,
                               int least, int most, struct grid *floor, struct error *error)
{
    if (!plane_select_range(plane, least, most, floor, error))
        return false;
    apply_options(info, floor);
    return true;
}

bool picture_info_given_floor(const struct picture_info *info, struct grid *floor,
                              struct error *error)
{
    if (!info->named_walls.bits)
        return picture_info_select_floor(info, &info->luma, info->hints->threshold, LIGHTEST, floor,
                                         error);
    if (!grid_copy(floor, &info->named_walls, error))
        return false;
    set_invert(floor);
    apply_options(info, floor);
    return true;
}
