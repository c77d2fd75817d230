/* One measure of a picture, such as its luma, as a level from 0 to 255 for each pixel. */
#ifndef CLEW_RECOGNISE_PLANE_H
#define CLEW_RECOGNISE_PLANE_H

#include "grid/grid.h"
#include "image/image.h"

enum { LEVELS = 256, LIGHTEST = LEVELS - 1 };

/* The plane of a palette picture borrows its pixels, and so costs no memory. */
struct plane {
    struct image image;    /* Never DEPTH_RGB. Its palette is not used. */
    uint8_t level[LEVELS]; /* For each index. */
    bool owns_pixels;
};

typedef int colour_measure(uint32_t colour, const void *context);

bool plane_measure(struct plane *plane, const struct image *image, colour_measure *measure,
                   const void *context, struct error *error);
bool plane_of_luma(struct plane *plane, const struct image *image, struct error *error);
/* A byte per pixel, each its own level, for the caller to fill. */
bool plane_create(struct plane *plane, int width, int height, struct error *error);
void plane_destroy(struct plane *plane);

/* The same pixels, borrowed, with light and dark swapped if `negative`. */
struct plane plane_view(const struct plane *plane, bool negative);

static inline int plane_level(const struct plane *plane, int x, int y)
{
    return plane->level[image_index(&plane->image, x, y)];
}

/* Writes the levels of row y. */
void plane_row(const struct plane *plane, int y, uint8_t *levels);

/* Counts the pixels of each level in an area: in `rows` rows spread over it, or in all if it has
 * no more. */
void plane_count_area(const struct plane *plane, struct rectangle area, int rows,
                      uint64_t counts[LEVELS]);

/* The middle level of some counts; 0 if there are none. */
int median_level(const int counts[LEVELS]);

/* The median of each channel. */
uint32_t median_colour(const uint32_t *colours, int count);

/* Counts all the pixels. */
void plane_count(const struct plane *plane, uint64_t counts[LEVELS]);

/* Creates the set of pixels whose level is wanted, or lies from `least` to `most`. */
bool plane_select(const struct plane *plane, const bool wanted[LEVELS], struct grid *set,
                  struct error *error);
bool plane_select_range(const struct plane *plane, int least, int most, struct grid *set,
                        struct error *error);

#endif
