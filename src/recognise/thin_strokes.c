#include "recognise/thin_strokes.h"

#include "grid/boxes.h"
#include "grid/sets.h"
#include "recognise/morphology.h"
#include "recognise/tuning.h"

enum { WIDEST_RADIUS = 12 }; /* Pixels. The working copy's walls are thinner than twice this. */

/* The widest opening that most of the ink survives. */
static bool find_wall_radius(const struct grid *ink, struct rectangle box, int *radius,
                             struct error *error)
{
    double all = (double)set_count(ink, box);
    bool ok = true, survives = true;
    for (*radius = 0; ok && survives && *radius < WIDEST_RADIUS; *radius += survives) {
        struct grid opened = {0};
        ok = grid_copy(&opened, ink, error) && set_open(&opened, *radius + 1, error);
        survives = ok && (double)set_count(&opened, box) >= WALL_INK_SHARE * all;
        grid_destroy(&opened);
    }
    return ok;
}

bool thin_strokes_erase(struct grid *floor, struct rectangle box, bool *erased, struct error *error)
{
    struct grid ink = {0};
    int radius = 0;
    int64_t before = set_count(floor, box);
    bool ok = set_complement(&ink, floor, error) && find_wall_radius(&ink, box, &radius, error);
    if (ok && radius > 1) {
        /* The extra pixel gives the walls their corners and their soft edges back. */
        ok = set_open(&ink, radius / 2, error) && set_grow(&ink, 1, error);
        set_invert(&ink);
        set_add(floor, &ink);
    }
    *erased = ok && (double)(set_count(floor, box) - before) >
                        THIN_INK_SHARE * (double)(box_area(box) - before);
    grid_destroy(&ink);
    return ok;
}
