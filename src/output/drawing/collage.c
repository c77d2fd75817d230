#include "output/drawing/collage.h"

#include "base/numbers.h"
#include "grid/sets/sets.h"

typedef void set_operation(struct grid *set, const struct grid *other);

static bool join(struct grid *all, const struct grid *one, set_operation *operation,
                 struct error *error)
{
    if (!one->bits)
        return true;
    if (!all->bits)
        return set_cut(all, one, grid_area(one), error);
    operation(all, one);
    return true;
}

static bool add_floor(struct maze *all, const struct maze *one, struct error *error)
{
    all->width = one->width;
    all->height = one->height;
    all->tile = 1;
    all->corridor = max_int(all->corridor, one->corridor);
    return join(&all->grid, &one->grid, set_add, error) &&
           join(&all->unedited, &one->unedited, set_add, error) &&
           join(&all->outside, &one->outside, set_intersect, error);
}

static bool add_gap(struct gap *all, const struct gap *one, struct error *error)
{
    return !one || (join(&all->regions[0], &one->regions[0], set_add, error) &&
                    join(&all->regions[1], &one->regions[1], set_add, error));
}

bool collage_add(struct collage *collage, const struct scene *scene, struct error *error)
{
    struct viewport viewport;
    bool ok = viewport_create(&viewport, scene, collage->room, error) &&
              tracing_add(&collage->tracing, &viewport, error) &&
              add_floor(&collage->floor, scene->source, error) &&
              add_gap(&collage->gaps, scene->gap, error);
    viewport_destroy(&viewport);
    collage->scene = (struct scene){.view = scene->view,
                                    .maze = &collage->floor,
                                    .source = &collage->floor,
                                    .picture = scene->picture,
                                    .tracing = &collage->tracing,
                                    .gap = collage->gaps.regions[0].bits ? &collage->gaps : NULL,
                                    .pen = scene->pen,
                                    .paper = scene->paper,
                                    .scale = scene->scale,
                                    .threads = scene->threads,
                                    .max_cells = scene->max_cells};
    return ok;
}

void collage_destroy(struct collage *collage)
{
    maze_destroy(&collage->floor);
    gap_destroy(&collage->gaps);
    tracing_destroy(&collage->tracing);
}
