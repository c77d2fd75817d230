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

static void paint_polyline(struct canvas *canvas, const struct polyline *polyline, double walked,
                           double width, uint32_t colour)
{
    const struct grid *stencil = canvas->stencil;
    size_t end = (size_t)ceil(walked * (double)polyline->count);
    if (polyline->is_overhead)
        canvas->stencil = NULL;
    for (size_t first = 0, count; first < end; first += count + 1) {
        count = polyline_stroke_length(polyline, first, end);
        canvas_stroke(canvas, polyline->points + first, count, width, colour);
    }
    canvas->stencil = stencil;
}

/* Painted as one set, so that it is no darker where its strokes overlap. */
static bool find_halo(struct drawing *drawing, struct error *error)
{
    const struct tracing *tracing = drawing->tracing;
    struct canvas mask = {0};
    for (size_t i = 0; i < tracing->polyline_count; i++) {
        const struct polyline *polyline = &tracing->polylines[i];
        if (polyline->halo_width == 0)
            continue;
        if (!mask.image.pixels &&
            !image_create(&mask.image, drawing->viewport.width, drawing->viewport.height, 1, error))
            return false;
        canvas_reserve(&mask, BLACK);
        canvas_reserve(&mask, WHITE);
        paint_polyline(&mask, polyline, 1, polyline->halo_width, WHITE);
    }
    drawing->halo = mask.image;
    return true;
}

bool drawing_create(struct drawing *drawing, const struct scene *scene, struct point room,
                    struct error *error)
{
    *drawing = (struct drawing){.route_colour = choose_colour(scene->picture)};
    drawing->tracing = scene->tracing ? scene->tracing : &drawing->own_tracing;
    return viewport_create(&drawing->viewport, scene, room, error) &&
           (scene->tracing || tracing_add(&drawing->own_tracing, &drawing->viewport, error)) &&
           find_halo(drawing, error);
}

void drawing_destroy(struct drawing *drawing)
{
    tracing_destroy(&drawing->own_tracing);
    image_destroy(&drawing->halo);
    viewport_destroy(&drawing->viewport);
    *drawing = (struct drawing){0};
}

bool drawing_begin(const struct drawing *drawing, struct canvas *canvas, double flooded,
                   struct error *error)
{
    const struct viewport *viewport = &drawing->viewport;
    bool has_overlays = overlays_needed(viewport->scene);
    bool full_colour = has_overlays || drawing->tracing->labels.count > 0;
    if (!backdrop_paint(canvas, viewport, overlays_key_height(viewport), full_colour, error))
        return false;
    if (has_overlays)
        overlays_paint(canvas, viewport, flooded);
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

static void paint_ends(struct canvas *canvas, const struct discs *ends, uint32_t colour)
{
    const struct grid *stencil = canvas->stencil;
    for (size_t i = 0; i < ends->count; i++) {
        /* A door's disc may spread into the outside. */
        canvas->stencil = ends->items[i].width > 0 ? NULL : stencil;
        paint_end(canvas, &ends->items[i], colour);
    }
    canvas->stencil = stencil;
}

static void paint_halo(struct canvas *canvas, const struct image *halo, uint32_t colour)
{
    for (int y = 0; y < halo->height; y++)
        for (int first = 0; first < halo->width; first += 8)
            for (int x = first; image_row(halo, y)[first / 8] && x < first + 8; x++)
                if (image_index(halo, x, y))
                    canvas_blend(canvas, x, y, colour, HALO_ALPHA);
}

void drawing_finish(const struct drawing *drawing, struct canvas *canvas, double walked)
{
    const struct tracing *tracing = drawing->tracing;
    canvas_reserve(canvas, drawing->route_colour);
    canvas_reserve(canvas, START_COLOUR);
    uint32_t goal_colour = canvas_reserve(canvas, GOAL_COLOUR) ? GOAL_COLOUR : START_COLOUR;
    if (walked == 1)
        paint_halo(canvas, &drawing->halo, drawing->route_colour);
    for (size_t i = 0; i < tracing->polyline_count; i++)
        paint_polyline(canvas, &tracing->polylines[i], walked, tracing->polylines[i].width,
                       drawing->route_colour);
    paint_ends(canvas, &tracing->starts, START_COLOUR);
    paint_ends(canvas, &tracing->goals, goal_colour);
    labels_paint(canvas, &tracing->labels);
}

bool drawing_paint(struct image *image, const struct scene *scene, struct point room,
                   struct error *error)
{
    struct drawing drawing;
    struct canvas canvas = {0};
    bool ok =
        drawing_create(&drawing, scene, room, error) && drawing_begin(&drawing, &canvas, 1, error);
    if (ok)
        drawing_finish(&drawing, &canvas, 1);
    drawing_destroy(&drawing);
    *image = canvas.image;
    return ok;
}
