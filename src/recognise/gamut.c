#include "recognise/gamut.h"

#include "base/numbers.h"
#include "grid/sets.h"
#include "image/colour.h"

enum {
    SAMPLES_ACROSS = 128, /* Enough to measure a share to a fraction of a percent. */
    BIN_WIDTH = 16,       /* With its neighbours, a bin holds what JPEG makes of one tint. */
    BINS = 2 * 256 / BIN_WIDTH + 3,
    PARTS_ACROSS = 8, /* So that there is a bit for each part of the picture. */
    WIDESPREAD = 22,  /* Parts: more than two of the largest marks would be in. */
    UNIT = 256,
};

/* Towards red, and at right angles to that, towards green and away from blue. */
struct tint {
    int red, green;
};

static const struct tint WAYS[GAMUT_WAYS] = {{256, 0},     {222, 128},  {128, 222},  {0, 256},
                                             {-128, 222},  {-222, 128}, {-256, 0},   {-222, -128},
                                             {-128, -222}, {0, -256},   {128, -222}, {222, -128}};

static struct tint tint_of(uint32_t colour)
{
    int green = colour_green(colour), blue = colour_blue(colour);
    return (struct tint){colour_red(colour) - (green + blue) / 2, (green - blue) * 7 / 8};
}

static int along(struct tint tint, int way)
{
    return (tint.red * WAYS[way].red + tint.green * WAYS[way].green) / UNIT;
}

struct bin {
    int count;
    struct tint sum;
    uint64_t parts;
};

static int bin_of(int value)
{
    return (value + BINS * BIN_WIDTH / 2) / BIN_WIDTH;
}

/* Returns how many pixels it took. */
static int sample(const struct image *image, struct bin bins[BINS][BINS])
{
    int across = min_int(image->width, SAMPLES_ACROSS),
        down = min_int(image->height, SAMPLES_ACROSS);
    for (int i = 0; i < across * down; i++) {
        int x = across < image->width ? sampled_line(i, 0, image->width) : i % across;
        int y = (int)((int64_t)i * image->height / (across * down));
        struct tint tint = tint_of(image_colour(image, x, y));
        struct bin *bin = &bins[bin_of(tint.red)][bin_of(tint.green)];
        int64_t part = (int64_t)y * PARTS_ACROSS / image->height * PARTS_ACROSS +
                       (int64_t)x * PARTS_ACROSS / image->width;
        *bin = (struct bin){bin->count + 1,
                            {bin->sum.red + tint.red, bin->sum.green + tint.green},
                            bin->parts | (uint64_t)1 << part};
    }
    return across * down;
}

/* The thin tail of a common tint is not itself common. */
static bool is_common(struct bin bins[BINS][BINS], int i, int j, int rare_count)
{
    int around = 0;
    for (int k = 0; k < 9; k++)
        around += bins[i - 1 + k / 3][j - 1 + k % 3].count;
    bool is_widespread = __builtin_popcountll(bins[i][j].parts) >= WIDESPREAD;
    return 9 * bins[i][j].count >= around && (around > rare_count || is_widespread);
}

struct gamut gamut_of(const struct image *image, int percent)
{
    struct bin bins[BINS][BINS] = {0};
    struct gamut gamut = {.is_grey = true};
    int samples = sample(image, bins);
    for (int i = 1; i + 1 < BINS; i++) {
        for (int j = 1; j + 1 < BINS; j++) {
            struct bin bin = bins[i][j];
            if (bin.count == 0 || !is_common(bins, i, j, percent * samples / 100))
                continue;
            struct tint mean = {bin.sum.red / bin.count, bin.sum.green / bin.count};
            for (int way = 0; way < GAMUT_WAYS; way++) {
                gamut.reach[way] = max_int(gamut.reach[way], along(mean, way));
                gamut.is_grey &= gamut.reach[way] < BIN_WIDTH;
            }
        }
    }
    return gamut;
}

int gamut_excess(const struct gamut *gamut, uint32_t colour)
{
    struct tint tint = tint_of(colour);
    int excess = 0;
    for (int way = 0; way < GAMUT_WAYS; way++)
        excess = max_int(excess, along(tint, way) - gamut->reach[way]);
    return excess;
}
