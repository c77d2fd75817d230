/* A pixel is the mean of n x n samples, no two of which share a row or a column. So a thin wall
 * along either axis is met by its true share of them. */
#include "image/shrink.h"

#include <math.h>

#include "base/numbers.h"
#include "image/colour.h"

enum {
    MAX_SAMPLES_ACROSS = 6, /* They meet every line of a picture that is 36 times as large. */
    LEVELS = 256,
    OUTLIER_SHARE = 40, /* One pixel in so many, at each end, may be lost in black or white. */
    LEAST_SPREAD = 64,  /* Levels. Stretching fewer would show only noise. */
};

static uint32_t mean_of_samples(const struct image *picture, int x, int y, double width,
                                double height, int across)
{
    int count = across * across, red = 0, green = 0, blue = 0;
    double left = x * width, top = y * height, step_x = width / count, step_y = height / count;
    for (int i = 0; i < across; i++) {
        for (int k = 0; k < across; k++) {
            uint32_t colour = image_colour(picture, (int)(left + (i * across + k + 0.5) * step_x),
                                           (int)(top + (k * across + i + 0.5) * step_y));
            red += colour_red(colour);
            green += colour_green(colour);
            blue += colour_blue(colour);
        }
    }
    return colour_of(red / count, green / count, blue / count);
}

void image_shrink(struct image *small, int height, const struct image *picture)
{
    double across = (double)picture->width / small->width, down = (double)picture->height / height;
    int samples = min_int((int)ceil(sqrt(fmax(across, down))), MAX_SAMPLES_ACROSS);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < small->width; x++)
            colour_store(image_row(small, y) + 3 * (size_t)x,
                         mean_of_samples(picture, x, y, across, down, samples));
}

void image_stretch_contrast(struct image *image)
{
    int64_t counts[LEVELS] = {0}, outliers = (int64_t)image->width * image->height / OUTLIER_SHARE;
    int darkest = 0, lightest = LEVELS - 1;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            counts[colour_luma(image_colour(image, x, y))]++;
    for (int64_t seen = counts[darkest]; seen <= outliers;)
        seen += counts[++darkest];
    for (int64_t seen = counts[lightest]; seen <= outliers;)
        seen += counts[--lightest];
    int spread = max_int(lightest - darkest, LEAST_SPREAD);
    if (darkest + lightest >= LEVELS)
        darkest = lightest - spread;
    for (int y = 0; y < image->height; y++) {
        uint8_t *row = image_row(image, y);
        for (size_t i = 0; i < row_size(image->width, DEPTH_RGB); i++)
            row[i] = (uint8_t)clamp_int((row[i] - darkest) * (LEVELS - 1) / spread, 0, LEVELS - 1);
    }
}
