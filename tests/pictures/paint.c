/* A pixel's coverage is estimated from the distance between its middle and the shape's edge. */
#include "pictures/paint.h"

#include "grid/sets/boxes.h"

static struct rectangle pixels_within(const struct image *image, struct vector low,
                                      struct vector high, double margin)
{
    return box_between(max_int((int)floor(low.x - margin + 0.5), 0),
                       max_int((int)floor(low.y - margin + 0.5), 0),
                       min_int((int)floor(high.x + margin + 0.5), image->width),
                       min_int((int)floor(high.y + margin + 0.5), image->height));
}

static struct rectangle pixels_near(const struct image *image, const struct vector *points,
                                    int count, double reach)
{
    struct vector low = points[0], high = points[0];
    for (int i = 1; i < count; i++) {
        low = vector_of(fmin(low.x, points[i].x), fmin(low.y, points[i].y));
        high = vector_of(fmax(high.x, points[i].x), fmax(high.y, points[i].y));
    }
    return pixels_within(image, low, high, reach + 1);
}

static void cover(struct image *image, int x, int y, uint32_t colour, double coverage)
{
    if (coverage <= 0)
        return;
    int alpha = coverage >= 1 ? OPAQUE : (int)(coverage * OPAQUE + 0.5);
    paint_pixel(image, x, y, colour_mix(image_colour(image, x, y), colour, alpha));
}

static void cover_by_stroke(struct pen pen, int x, int y, double distance)
{
    double coverage = pen.width / 2 + 0.5 - distance;
    cover(pen.image, x, y, pen.colour, coverage < pen.width ? coverage : pen.width);
}

void paint_line(struct pen pen, struct vector from, struct vector to)
{
    struct rectangle box = pixels_near(pen.image, (struct vector[]){from, to}, 2, pen.width / 2);
    struct vector along = vector_between(from, to);
    double square = fmax(vector_dot(along, along), 1e-9);
    for (int y = box.y; y < box_bottom(box); y++) {
        for (int x = box.x; x < box_right(box); x++) {
            struct vector at = {x + 0.5, y + 0.5};
            double share = vector_dot(vector_between(from, at), along) / square;
            struct vector nearest = vector_moved(from, along, share);
            if (share < 0 || share > 1)
                nearest = share < 0 ? from : to;
            cover_by_stroke(pen, x, y, vector_distance(at, nearest));
        }
    }
}

void paint_ring(struct pen pen, struct vector centre, double radius)
{
    struct rectangle box = pixels_near(pen.image, &centre, 1, radius + pen.width / 2);
    for (int y = box.y; y < box_bottom(box); y++)
        for (int x = box.x; x < box_right(box); x++)
            cover_by_stroke(pen, x, y,
                            fabs(vector_distance(vector_of(x + 0.5, y + 0.5), centre) - radius));
}

void paint_disc(struct image *image, struct vector centre, double radius, uint32_t colour)
{
    paint_line((struct pen){image, colour, 2 * radius}, centre, centre);
}

void paint_polygon(struct image *image, const struct vector *corners, int count, uint32_t colour)
{
    struct rectangle box = pixels_near(image, corners, count, 0);
    for (int y = box.y; y < box_bottom(box); y++) {
        for (int x = box.x; x < box_right(box); x++) {
            double depth = 1;
            for (int i = 0; i < count; i++) {
                struct vector along = vector_towards(corners[i], corners[(i + 1) % count]);
                struct vector offset = vector_between(corners[i], vector_of(x + 0.5, y + 0.5));
                depth = fmin(depth, vector_dot(vector_across(along), offset));
            }
            cover(image, x, y, colour, depth + 0.5);
        }
    }
}

void paint_box(struct image *image, struct vector low, struct vector high, uint32_t colour)
{
    struct rectangle box = pixels_within(image, low, high, 0);
    for (int y = box.y; y < box_bottom(box); y++)
        for (int x = box.x; x < box_right(box); x++)
            paint_pixel(image, x, y, colour);
}

void paint_frame(struct pen pen, struct vector low, struct vector high)
{
    paint_box(pen.image, low, vector_of(high.x, low.y + pen.width), pen.colour);
    paint_box(pen.image, low, vector_of(low.x + pen.width, high.y), pen.colour);
    paint_box(pen.image, vector_of(low.x, high.y - pen.width), high, pen.colour);
    paint_box(pen.image, vector_of(high.x - pen.width, low.y), high, pen.colour);
}
