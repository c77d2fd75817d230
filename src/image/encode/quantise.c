/* Pixels are counted in bins of five bits a channel. The palette then grows by the bin that is
 * served worst, so that a thin route keeps its colour beside a large photograph. */
#include "image/encode/quantise.h"

#include <limits.h>
#include <math.h>

#include "base/memory.h"
#include "image/colour.h"

enum { BINS = 1 << 15 };

struct bin {
    uint32_t count, colour; /* The colour is that of the first pixel. */
    int difference;         /* From the nearest entry of the palette... */
    uint8_t index;          /* ...which is this. */
};

struct bins {
    struct bin all[BINS];
    uint16_t used[BINS];
    int used_count;
};

static unsigned bin_of(uint32_t colour)
{
    return (colour >> 9 & 0x7c00) | (colour >> 6 & 0x3e0) | (colour >> 3 & 0x1f);
}

static void count_colours(struct bins *bins, const struct image *image)
{
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            uint32_t colour = image_colour(image, x, y);
            struct bin *bin = &bins->all[bin_of(colour)];
            if (bin->count == 0) {
                *bin = (struct bin){.colour = colour, .difference = INT_MAX};
                bins->used[bins->used_count++] = (uint16_t)bin_of(colour);
            }
            bin->count++;
        }
    }
}

/* NULL if every bin has its own entry. */
static const struct bin *worst_served(const struct bins *bins)
{
    const struct bin *worst = NULL;
    float highest = 0;
    for (int i = 0; i < bins->used_count; i++) {
        const struct bin *bin = &bins->all[bins->used[i]];
        float loss = (float)bin->difference * sqrtf((float)bin->count);
        if (loss > highest) {
            highest = loss;
            worst = bin;
        }
    }
    return worst;
}

static void add_to_palette(struct image *copy, struct bins *bins, uint32_t colour)
{
    for (int i = 0; i < bins->used_count; i++) {
        struct bin *bin = &bins->all[bins->used[i]];
        int difference = colour_difference(bin->colour, colour);
        if (difference < bin->difference) {
            bin->difference = difference;
            bin->index = (uint8_t)copy->colours;
        }
    }
    copy->palette[copy->colours++] = colour;
}

bool image_quantise(struct image *copy, const struct image *image, int most, struct error *error)
{
    struct bins *bins = allocate(1, sizeof *bins, error);
    if (!bins || !image_create(copy, image->width, image->height, 8, error)) {
        free(bins);
        return false;
    }
    count_colours(bins, image);
    for (const struct bin *bin; copy->colours < most && (bin = worst_served(bins));)
        add_to_palette(copy, bins, bin->colour);
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            image_row(copy, y)[x] = bins->all[bin_of(image_colour(image, x, y))].index;
    free(bins);
    return true;
}
