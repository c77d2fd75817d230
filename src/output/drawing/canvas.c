#include "output/drawing/canvas.h"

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

/* Paints the pixels from `x` up to `end` that the stencil allows. They must be on the canvas. */
static void canvas_paint_run(struct canvas *canvas, int x, int end, int y, uint32_t colour)
{
    struct image *image = &canvas->image;
    unsigned index = image->depth == DEPTH_RGB ? 0 : index_for(canvas, colour);
    for (; x < end; x++) {
        if (!canvas_is_paintable(canvas, x, y))
            continue;
        if (image->depth == DEPTH_RGB)
            colour_store(image_row(image, y) + 3 * (size_t)x, colour);
        else
            image_set_index(image, x, y, index);
    }
}

/* What each index becomes, and each whole byte of indexes. */
struct recolouring {
    uint8_t indexes[PALETTE_SIZE], bytes[UINT8_MAX + 1];
};

static void find_tints(struct recolouring *tints, struct canvas *canvas, uint32_t colour, int alpha)
{
    const struct image *image = &canvas->image;
    for (int i = 0, colours = image->colours; i < colours; i++)
        tints->indexes[i] =
            (uint8_t)index_for(canvas, colour_mix(image->palette[i], colour, alpha));
    for (unsigned byte = 0; byte <= UINT8_MAX; byte++)
        for (int shift = 0; shift < 8; shift += image->depth)
            tints->bytes[byte] |=
                (uint8_t)(tints->indexes[byte >> shift & ((1U << image->depth) - 1)] << shift);
}

static void recolour_run(struct image *image, const struct recolouring *tints, int x, int end,
                         int y)
{
    int per_byte = 8 / image->depth;
    for (; x < end && (x & (per_byte - 1)); x++)
        image_set_index(image, x, y, tints->indexes[image_index(image, x, y)]);
    for (uint8_t *byte = image_row(image, y) + row_size(x, image->depth); x + per_byte <= end;
         x += per_byte, byte++)
        *byte = tints->bytes[*byte];
    for (; x < end; x++)
        image_set_index(image, x, y, tints->indexes[image_index(image, x, y)]);
}

void canvas_tint(struct canvas *canvas, const struct grid *set, uint32_t colour, int alpha)
{
    struct recolouring tints = {0};
    bool has_palette = canvas->image.depth != DEPTH_RGB;
    if (has_palette)
        find_tints(&tints, canvas, colour, alpha);
    for (int y = 0; y < set->height; y++) {
        for (int x = 0, end; (x = grid_scan(set, x, y, true)) < set->width; x = end) {
            end = grid_scan(set, x, y, false);
            if (has_palette)
                recolour_run(&canvas->image, &tints, x, end, y);
            for (; !has_palette && x < end; x++)
                canvas_blend(canvas, x, y, colour, alpha);
        }
    }
}

void canvas_fill(struct canvas *canvas, struct rectangle area, uint32_t colour)
{
    area = rectangle_clipped(area, canvas->image.width, canvas->image.height);
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            canvas_blend(canvas, x, y, colour, OPAQUE);
}

/* Lines with round ends. One point makes a disc. The points near a segment are a convex shape, so
 * each row meets it in one run. The middle of the run is filled, and only the pixels of the soft
 * edge have their distance measured. */

enum { WIDTH_PER_STRIDE = 3 }; /* Of set_stroke(). Its edge then strays by a sixth of the width. */

/* The pixels from `first` up to `end`. */
struct pixel_run {
    int first, end;
};

struct interval {
    double low, high;
};

static void include(struct interval *interval, double low, double high)
{
    interval->low = low < interval->low ? low : interval->low;
    interval->high = high > interval->high ? high : interval->high;
}

static void include_disc(struct interval *interval, struct vector centre, double radius, double y)
{
    double squared = radius * radius - (y - centre.y) * (y - centre.y);
    if (squared > 0)
        include(interval, centre.x - sqrt(squared), centre.x + sqrt(squared));
}

static void include_crossing(struct interval *interval, struct vector a, struct vector b, double y)
{
    if ((a.y <= y) == (b.y <= y))
        return;
    double x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
    include(interval, x, x);
}

struct capsule {
    struct vector from, to;
    struct vector across; /* Of length 1; or 0 if the ends are the same. */
};

static struct capsule capsule_of(struct vector from, struct vector to)
{
    struct capsule capsule = {from, to, {0, 0}};
    if (from.x != to.x || from.y != to.y)
        capsule.across = vector_across(vector_towards(from, to));
    return capsule;
}

/* The pixels of a row, `width` long, whose middles are within `radius` of the segment. */
static struct pixel_run run_within(const struct capsule *capsule, double radius, int row, int width)
{
    struct interval interval = {INFINITY, -INFINITY};
    double y = row + 0.5;
    include_disc(&interval, capsule->from, radius, y);
    include_disc(&interval, capsule->to, radius, y);
    for (int side = -1; side <= 1; side += 2)
        include_crossing(&interval, vector_moved(capsule->from, capsule->across, side * radius),
                         vector_moved(capsule->to, capsule->across, side * radius), y);
    if (radius <= 0 || interval.low > interval.high || interval.high < 0)
        return (struct pixel_run){0, 0};
    int end = min_int((int)(interval.high + 0.5), width);
    return (struct pixel_run){clamp_int((int)(interval.low + 0.5), 0, end), end};
}

static struct pixel_run rows_within(const struct capsule *capsule, double radius, int height)
{
    bool goes_down = capsule->from.y < capsule->to.y;
    double top = goes_down ? capsule->from.y : capsule->to.y;
    double bottom = goes_down ? capsule->to.y : capsule->from.y;
    return (struct pixel_run){max_int((int)(top - radius), 0),
                              min_int((int)(bottom + radius) + 1, height)};
}

static double squared_distance(struct vector at, struct vector from, struct vector to)
{
    struct vector along = vector_between(from, to), offset = vector_between(from, at);
    double ahead = vector_dot(offset, along), squared_length = vector_dot(along, along);
    if (ahead > 0)
        offset =
            vector_moved(offset, along, ahead >= squared_length ? -1 : -ahead / squared_length);
    return vector_dot(offset, offset);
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
    if (segment > 0 && squared_distance(at, own[-1], own[0]) <= squared)
        return true;
    return segment + 2 < brush->count && squared_distance(at, own[1], own[2]) < squared;
}

/* A pixel on the soft edge is left to the nearest segment, or it would be painted twice. */
static void paint_edge(struct canvas *canvas, const struct brush *brush, size_t segment,
                       struct pixel_run run, int y)
{
    const struct vector *own = brush->points + segment;
    for (int x = run.first; x < run.end; x++) {
        struct vector middle = {x + 0.5, y + 0.5};
        if (image_colour(&canvas->image, x, y) == brush->colour ||
            !canvas_is_paintable(canvas, x, y))
            continue;
        double squared = squared_distance(middle, own[0], own[brush->count > 1]);
        if (!is_nearer_to_neighbour(brush, segment, middle, squared))
            canvas_blend(canvas, x, y, brush->colour,
                         clamp_int((int)((brush->reach - sqrt(squared)) * OPAQUE), 0, OPAQUE));
    }
}

static void stroke_segment(struct canvas *canvas, const struct brush *brush, size_t segment)
{
    const struct vector *own = brush->points + segment;
    struct capsule capsule = capsule_of(own[0], own[brush->count > 1]);
    struct pixel_run rows = rows_within(&capsule, brush->reach, canvas->image.height);
    for (int y = rows.first; y < rows.end; y++) {
        struct pixel_run all = run_within(&capsule, brush->reach, y, canvas->image.width);
        struct pixel_run solid = run_within(&capsule, brush->reach - 1, y, canvas->image.width);
        if (solid.first == solid.end)
            solid.first = solid.end = all.end;
        paint_edge(canvas, brush, segment, (struct pixel_run){all.first, solid.first}, y);
        canvas_paint_run(canvas, solid.first, solid.end, y, brush->colour);
        paint_edge(canvas, brush, segment, (struct pixel_run){solid.end, all.end}, y);
    }
}

static void plot_segment(struct canvas *canvas, struct vector a, struct vector b, uint32_t colour)
{
    int length = max_int(abs((int)b.x - (int)a.x), abs((int)b.y - (int)a.y));
    struct vector step =
        vector_moved(vector_of(0, 0), vector_between(a, b), 1.0 / max_int(length, 1));
    for (int i = 0; i <= length; i++) {
        struct vector at = i == length ? b : vector_moved(a, step, i);
        if (at.x >= 0 && at.y >= 0 && at.x < canvas->image.width && at.y < canvas->image.height)
            canvas_paint_run(canvas, (int)at.x, (int)at.x + 1, (int)at.y, colour);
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

void set_stroke(struct grid *set, const struct vector *points, size_t count, double width)
{
    for (size_t last = 0, i = 1; i < count; i++) {
        if (i + 1 < count &&
            WIDTH_PER_STRIDE * vector_distance(points[last], points[i + 1]) < width)
            continue;
        struct capsule capsule = capsule_of(points[last], points[i]);
        struct pixel_run rows = rows_within(&capsule, width / 2, set->height);
        for (int y = rows.first; y < rows.end; y++) {
            struct pixel_run run = run_within(&capsule, width / 2, y, set->width);
            grid_fill_run(set, run.first, run.end, y, true);
        }
        last = i;
    }
}
