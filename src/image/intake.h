/* Where every decoder puts its pixels. It holds what they have in common: the limits, the choice
 * of depth, and transparency. */
#ifndef CLEW_IMAGE_INTAKE_H
#define CLEW_IMAGE_INTAKE_H

#include "image/palette.h"

enum { RGB_BYTES = 3, RGBA_BYTES = 4 };

struct intake {
    /* Set by the caller of a decoder. */
    const char *format; /* Its name, for messages. */
    uint64_t max_cells;
    uint32_t backdrop; /* What shows through transparent pixels. */
    struct error *error;

    struct image image;
    uint64_t clear, light, dark; /* Pixels of each kind, in a picture that has alpha. */

    /* While colours come in by rows. */
    int rows;
    uint8_t *samples; /* Room for a row at RGBA_BYTES a pixel, for the decoder to use. */
    uint8_t *indexes;
    struct palette palette;
};

/* Refuses a size that is over the limit, or over `most_pixels`, the most that the file's bytes
 * could hold. Comes before anything is allocated. */
bool intake_admit(struct intake *intake, uint64_t width, uint64_t height, uint64_t most_pixels);

/* A decoder of indexes creates the image, fills it, and then gives its colours and, unless NULL,
 * their alphas. An index beyond them is an error. */
bool intake_set_palette(struct intake *intake, const uint32_t *colours, const uint8_t *alphas,
                        int count);
/* The same for `count` even greys from black to white. */
bool intake_set_greys(struct intake *intake, const uint8_t *alphas, int count);

/* A decoder of colours gives rows from the top down, at RGB_BYTES or RGBA_BYTES a pixel, and may
 * find them overwritten. The image starts at depth 1 and deepens only as colours turn up. */
bool intake_begin_rows(struct intake *intake, int width, int height);
bool intake_add_row(struct intake *intake, uint8_t *row, int pixel_bytes);

/* Whether the picture is light ink on nothing, which white would swallow. */
bool intake_needs_dark_backdrop(const struct intake *intake);

/* These word the error, and return false. */
bool intake_cut_short(struct intake *intake);
bool intake_damaged(struct intake *intake, const char *detail);

void intake_destroy(struct intake *intake);

#endif
