#include "output/canvas.h"

#include <math.h>
#include <stdlib.h>

#include "base/numbers.h"

enum { ALPHA_STEP = 51 }; /* Four shades between two colours look smooth, and spare the palette. */

static unsigned nearest_index(const struct image *image, uint32_t colour)
{
    int best = 0;
    for (int i = 1; i < image->colours; i++)
        if (colour_difference(image->palette[i], colour) <
            colour_difference(image->palette[best], colour))
            best = i;
    return (unsigned)best;
}

static unsigned index_for(struct canvas *canvas, uint32_t colour)
{
    struct image *image = &canvas->image;
    int known = canvas->added.count, number = palette_index(&canvas->added, colour);
    if (number != PALETTE_FULL && number < known)
        return canvas->index_of_added[number];
    unsigned index = nearest_index(image, colour);
    bool is_new = image->colours == 0 || image->palette[index] != colour;
    if (is_new && image->colours < 1 << image->depth) {
        index = (unsigned)image->colours++;
        image->palette[index] = colour;
    }
    if (number != PALETTE_FULL)
        canvas->index_of_added[number] = (uint8_t)index;
    return index;
}

bool canvas_reserve(struct canvas *canvas, uint32_t colour)
{
    return canvas->image.depth == DEPTH_RGB ||
           canvas->image.palette[index_for(canvas, colour)] == colour;
}

void canvas_blend(struct canvas *canvas, int x, int y, uint32_t colour, int alpha)
{
    struct image *image = &canvas->image;
    if (image->depth != DEPTH_RGB)
        alpha = (alpha + ALPHA_STEP / 2) / ALPHA_STEP * ALPHA_STEP;
    if (alpha == 0)
        return;
    if (alpha < OPAQUE)
        colour = colour_mix(image_colour(image, x, y), colour, alpha);
    if (image->depth == DEPTH_RGB)
        colour_store(image_row(image, y) + 3 * (size_t)x, colour);
    else
        image_set_index(image, x, y, index_for(canvas, colour));
}

void canvas_fill(struct canvas *canvas, struct rectangle area, uint32_t colour)
{
    area = rectangle_clipped(area, canvas->image.width, canvas->image.height);
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            canvas_blend(canvas, x, y, colour, OPAQUE);
}

static bool is_paintable(const struct canvas *canvas, int x, int y)
{
    if (x < 0 || y < 0 || x >= canvas->image.width || y >= canvas->image.height)
        return false;
    return !canvas->stencil ||
           grid_open(canvas->stencil, canvas->stencil_x[x], canvas->stencil_y[y]);
}

static double squared_distance(struct vector at, const struct vector *segment, bool has_length)
{
    double dx = has_length ? segment[1].x - segment->x : 0,
           dy = has_length ? segment[1].y - segment->y : 0;
    double x = at.x - segment->x, y = at.y - segment->y;
    double along = x * dx + y * dy, squared_length = dx * dx + dy * dy;
    double share = 0;
    if (along > 0)
        share = along >= squared_length ? 1 : along / squared_length;
    x -= share * dx;
    y -= share * dy;
    return x * x + y * y;
}

struct brush {
    const struct vector *points;
    size_t count;
    double reach; /* From the line to where it fades out. */
    uint32_t colour;
};

static bool is_nearer_to_neighbour(const struct brush *brush, size_t segment, struct vector at,
                                   double squared)
{
    const struct vector *own = brush->points + segment;
    if (segment > 0 && squared_distance(at, own - 1, true) <= squared)
        return true;
    return segment + 2 < brush->count && squared_distance(at, own + 1, true) < squared;
}

/* A pixel on the soft edge is left to the nearest segment, or it would be painted twice. */
static void paint_pixel(struct canvas *canvas, const struct brush *brush, size_t segment, int x,
                        int y)
{
    const struct vector *own = brush->points + segment, middle = {x + 0.5, y + 0.5};
    double squared = squared_distance(middle, own, brush->count > 1);
    if (squared >= brush->reach * brush->reach || !is_paintable(canvas, x, y))
        return;
    double cover = brush->reach - sqrt(squared);
    if (cover < 1 && is_nearer_to_neighbour(brush, segment, middle, squared))
        return;
    canvas_blend(canvas, x, y, brush->colour, cover >= 1 ? OPAQUE : (int)(cover * OPAQUE));
}

static double x_at(struct vector a, struct vector b, double y)
{
    return a.x + (b.x - a.x) * fmin(fmax((y - a.y) / (b.y - a.y), 0), 1);
}

static void stroke_segment(struct canvas *canvas, const struct brush *brush, size_t segment)
{
    struct vector a = brush->points[segment], b = brush->points[segment + (brush->count > 1)];
    double reach = brush->reach;
    for (int y = (int)(fmin(a.y, b.y) - reach), end = (int)(fmax(a.y, b.y) + reach); y <= end;
         y++) {
        double one = a.y == b.y ? a.x : x_at(a, b, y + 0.5 - reach);
        double other = a.y == b.y ? b.x : x_at(a, b, y + 0.5 + reach);
        for (int x = (int)(fmin(one, other) - reach), last = (int)(fmax(one, other) + reach);
             x <= last; x++)
            paint_pixel(canvas, brush, segment, x, y);
    }
}

static void plot_segment(struct canvas *canvas, struct vector a, struct vector b, uint32_t colour)
{
    int x = (int)a.x, y = (int)a.y, dx = (int)b.x - x, dy = (int)b.y - y;
    int length = max_int(abs(dx), abs(dy));
    for (int i = 0; i <= length; i++) {
        if (is_paintable(canvas, x, y))
            canvas_blend(canvas, x, y, colour, OPAQUE);
        x = (int)(a.x + (b.x - a.x) * (i + 1) / max_int(length, 1));
        y = (int)(a.y + (b.y - a.y) * (i + 1) / max_int(length, 1));
    }
}

void canvas_stroke(struct canvas *canvas, const struct vector *points, size_t count, double width,
                   uint32_t colour)
{
    struct brush brush = {points, count, width / 2 + 0.5, colour};
    for (size_t i = 0; i + (count > 1) < count; i++) {
        if (width > 0)
            stroke_segment(canvas, &brush, i);
        else
            plot_segment(canvas, points[i], points[i + (count > 1)], colour);
    }
}
