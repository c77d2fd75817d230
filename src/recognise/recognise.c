#include "recognise/recognise.h"

#include "recognise/border.h"
#include "grid/sets.h"
#include "recognise/tones.h"

static bool place_ends(const struct places *places, const struct outline *outline, int door,
                       bool needed, struct ends *ends, struct error *error)
{
    for (size_t i = 0; i < places->count; i++)
        if (!ends_add(ends, (struct end){.at = places->items[i].point, .given = true}, error))
            return false;
    if (places->count)
        return true;
    if (outline->door_count != 2)
        return !needed || fail(error, "found no two doors; give --from X,Y and --to X,Y");
    struct point at = outline->doors[door].at;
    return ends_add(ends, (struct end){.at = at}, error);
}

bool recognise(const struct image *image, const struct hints *hints, struct maze *pixels,
               struct maze *lattice, struct notes *notes, struct error *error)
{
    struct plane luma;
    struct tones tones;
    struct outline outline = {0};
    *pixels = (struct maze){.width = image->width, .height = image->height, .tile = 1};
    *lattice = (struct maze){0};
    if (!plane_of_luma(&luma, image, error))
        return false;
    tones_survey(&tones, &luma);
    int threshold = hints->threshold == NO_THRESHOLD ? tones.split : hints->threshold;
    notes_add(notes, SURE, "", "took luma below %d for wall", threshold);
    bool ok = plane_select_range(&luma, threshold, LIGHTEST, &pixels->grid, error);
    plane_destroy(&luma);
    if (ok && hints->invert)
        set_invert(&pixels->grid);
    if (ok && hints->treatment != AS_MAP && border_read(&outline, &pixels->grid))
        ok = border_add_outside(&outline, &pixels->grid, error);
    pixels->outside = outline.outside;
    if (pixels->outside.bits)
        set_remove(&pixels->grid, &pixels->outside);
    return ok &&
           place_ends(&hints->from, &outline, 0, hints->needs_start, &pixels->starts, error) &&
           place_ends(&hints->to, &outline, 1, hints->needs_goal, &pixels->goals, error);
}
