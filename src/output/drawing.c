#include "output/drawing.h"

#include <math.h>

#include "base/memory.h"
#include "grid/sets.h"
#include "output/backdrop.h"
#include "output/overlays.h"

enum {
    COLOUR_SAMPLES = 512,
    ALIKE = 110 * 110,   /* Colours closer than this are confused in a thin line. */
    TOLERATED_SHARE = 50 /* One pixel in so many may be alike: a mark, or a caption. */
};

/* In order of preference: crimson, magenta, amber, cyan, violet. */
static const uint32_t ROUTE_COLOURS[] = {0xe6194b, 0xff2ad4, 0xffc800, 0x00d9ff, 0x7a1fd6};

static uint32_t choose_colour(const struct image *picture)
{
    int clashes[COUNT_OF(ROUTE_COLOURS)] = {0};
    size_t best = 0;
    for (int i = 0; picture && i < COLOUR_SAMPLES; i++) {
        int x = sampled_line(i, 0, picture->width),
            y = (int)((int64_t)i * picture->height / COLOUR_SAMPLES);
        for (size_t k = 0; k < COUNT_OF(ROUTE_COLOURS); k++)
            clashes[k] += colour_difference(image_colour(picture, x, y), ROUTE_COLOURS[k]) < ALIKE;
    }
    for (size_t k = 1; k < COUNT_OF(ROUTE_COLOURS); k++) {
        bool is_good_enough = clashes[best] * TOLERATED_SHARE <= COLOUR_SAMPLES;
        if (!is_good_enough && clashes[k] < clashes[best])
            best = k;
    }
    return ROUTE_COLOURS[best];
}

static void paint_polyline(struct canvas *canvas, const struct polyline *polyline, uint32_t colour)
{
    const struct grid *stencil = canvas->stencil;
    size_t end = polyline->count;
    if (polyline->is_overhead)
        canvas->stencil = NULL;
    for (size_t first = 0, count; first < end; first += count + 1) {
        count = polyline_stroke_length(polyline, first, end);
        canvas_stroke(canvas, polyline->points + first, count, polyline->width, colour);
    }
    canvas->stencil = stencil;
}

/* Painted as one set, so that it is no darker where its strokes overlap. */
static bool find_halo(struct drawing *drawing, struct error *error)
{
    const struct tracing *tracing = drawing->tracing;
    struct grid *halo = &drawing->halo;
    for (size_t i = 0; i < tracing->polyline_count; i++) {
        const struct polyline *line = &tracing->polylines[i];
        if (line->halo_width == 0)
            continue;
        if (!halo->bits &&
            !grid_create(halo, drawing->viewport.width, drawing->viewport.height, error))
            return false;
        for (size_t first = 0, count; first < line->count; first += count + 1) {
            count = polyline_stroke_length(line, first, line->count);
            set_stroke(halo, line->points + first, count, line->halo_width);
        }
    }
    return true;
}

bool drawing_create(struct drawing *drawing, const struct scene *scene, struct point room,
                    struct error *error)
{
    *drawing = (struct drawing){.route_colour = scene->pen.has_colour
                                                    ? scene->pen.colour
                                                    : choose_colour(scene_backdrop(scene))};
    drawing->tracing = scene->tracing ? scene->tracing : &drawing->own_tracing;
    return viewport_create(&drawing->viewport, scene, room, error) &&
           (scene->tracing || tracing_add(&drawing->own_tracing, &drawing->viewport, error)) &&
           find_halo(drawing, error);
}

void drawing_destroy(struct drawing *drawing)
{
    tracing_destroy(&drawing->own_tracing);
    grid_destroy(&drawing->halo);
    viewport_destroy(&drawing->viewport);
    *drawing = (struct drawing){0};
}

bool drawing_begin(const struct drawing *drawing, struct canvas *canvas, bool with_nodes,
                   struct error *error)
{
    const struct viewport *viewport = &drawing->viewport;
    bool has_overlays = overlays_needed(viewport->scene);
    bool full_colour = has_overlays || drawing->tracing->labels.count > 0;
    if (!backdrop_paint(canvas, viewport, overlays_key_height(viewport), full_colour, error))
        return false;
    if (has_overlays)
        overlays_paint(canvas, viewport, with_nodes);
    return true;
}

static void paint_end(struct canvas *canvas, const struct disc *disc, uint32_t colour)
{
    if (disc->is_square) {
        int side = (int)disc->width;
        canvas_fill(canvas,
                    (struct rectangle){(int)(disc->at.x - side / 2.0),
                                       (int)(disc->at.y - side / 2.0), side, side},
                    colour);
        return;
    }
    if (disc->rim > 0)
        canvas_stroke(canvas, &disc->at, 1, disc->width, PAPER);
    canvas_stroke(canvas, &disc->at, 1, disc->width - 2 * disc->rim, colour);
}

static void paint_ends(struct canvas *canvas, const struct discs *ends, bool are_under,
                       uint32_t colour)
{
    const struct grid *stencil = canvas->stencil;
    for (size_t i = 0; i < ends->count; i++) {
        const struct disc *disc = &ends->items[i];
        /* A door's disc may spread into the outside. */
        canvas->stencil = disc->width > 0 && !disc->is_under ? NULL : stencil;
        if (disc->is_under == are_under)
            paint_end(canvas, disc, colour);
    }
    canvas->stencil = stencil;
}

void drawing_finish(const struct drawing *drawing, struct canvas *canvas, bool with_routes)
{
    const struct tracing *tracing = drawing->tracing;
    uint32_t colour = drawing->route_colour, pale = colour_mix(PAPER, colour, HALO_ALPHA);
    /* In a small palette, what is painted first gets a colour of its own. */
    canvas_reserve(canvas, colour);
    if (with_routes && drawing->halo.bits) {
        canvas_reserve(canvas, pale);
        canvas_tint(canvas, &drawing->halo, colour, HALO_ALPHA);
    }
    uint32_t start_colour = canvas_reserve(canvas, START_COLOUR) ? START_COLOUR : pale;
    uint32_t goal_colour = canvas_reserve(canvas, GOAL_COLOUR) ? GOAL_COLOUR : start_colour;
    paint_ends(canvas, &tracing->starts, true, start_colour);
    paint_ends(canvas, &tracing->goals, true, goal_colour);
    for (size_t i = 0; with_routes && i < tracing->polyline_count; i++)
        paint_polyline(canvas, &tracing->polylines[i], colour);
    paint_ends(canvas, &tracing->starts, false, start_colour);
    paint_ends(canvas, &tracing->goals, false, goal_colour);
    labels_paint(canvas, &tracing->labels);
}

bool drawing_paint(struct image *image, const struct scene *scene, struct point room,
                   struct error *error)
{
    struct drawing drawing;
    struct canvas canvas = {0};
    bool ok = drawing_create(&drawing, scene, room, error) &&
              drawing_begin(&drawing, &canvas, true, error);
    if (ok)
        drawing_finish(&drawing, &canvas, true);
    drawing_destroy(&drawing);
    *image = canvas.image;
    return ok;
}
