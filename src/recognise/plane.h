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

/* Borrows rows of bytes that follow one another. Each is its own level. */
struct plane plane_of_bytes(uint8_t *bytes, int width, int height);
void plane_destroy(struct plane *plane);

static inline int plane_level(const struct plane *plane, int x, int y)
{
    return plane->level[image_index(&plane->image, x, y)];
}

/* Counts the pixels of each level in an area: in `rows` rows spread over it, or in all if it has
 * no more. */
void plane_count_area(const struct plane *plane, struct rectangle area, int rows,
                      uint64_t counts[LEVELS]);

/* Creates the set of pixels whose level lies from `least` to `most`. */
bool plane_select_range(const struct plane *plane, int least, int most, struct grid *set,
                        struct error *error);

/* Colours that agree in the five highest bits of each channel share a cell. */
enum { COLOUR_CELLS = 1 << 15 };

static inline int colour_cell(uint32_t colour)
{
    return (int)((colour >> 9 & 0x7c00) | (colour >> 6 & 0x3e0) | (colour >> 3 & 0x1f));
}

/* The colour in the middle of a cell. */
static inline uint32_t cell_colour(int cell)
{
    return (uint32_t)((cell & 0x7c00) << 9 | (cell & 0x3e0) << 6 | (cell & 0x1f) << 3) | 0x040404;
}

/* The same as plane_measure(), by a table. The levels beyond `area` are unspecified. */
bool plane_look_up(struct plane *plane, const struct image *image, struct rectangle area,
                   const uint8_t levels[COLOUR_CELLS], int threads, struct error *error);

#endif
