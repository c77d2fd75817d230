/* A box filter in integers, so that every processor gives the same pixels. */
#include "image/scale.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "base/parallel.h"
#include "image/colour.h"

enum {
    WHOLE_WEIGHT = 256, /* Of the pixels under one of the copy. Times a level, it fits 16 bits. */
    MOST_ROWS = 32,     /* Under one of the copy. More are sampled, which bounds the time. */
    BAND_ROWS = 16,     /* A thread's share at a time. */
    LEVELS = 256,
    OUTLIER_SHARE = 40, /* One pixel in so many, at each end, may be lost in black or white. */
    LEAST_SPREAD = 64,  /* Levels. Stretching fewer would show only noise. */
};

/* One axis of a box filter. */
struct box_filter {
    int length, count; /* Pixels of the picture, and of the copy. */
};

static int first_under(struct box_filter filter, int pixel)
{
    return (int)((int64_t)pixel * filter.length / filter.count);
}

/* The weight of the picture's pixels before `end`, in a pixel of the copy. */
static int weight_before(struct box_filter filter, int pixel, int end)
{
    int64_t covered = (int64_t)end * filter.count - (int64_t)pixel * filter.length;
    if (covered >= filter.length)
        return WHOLE_WEIGHT;
    return covered <= 0 ? 0 : (int)(covered * WHOLE_WEIGHT / filter.length);
}

struct resampling {
    const struct image *scaled;
    struct rectangle area;
    const struct image *picture;
    struct widener widener;
    /* For each column of the copy: its first column of the picture, and `taps` weights. */
    int *columns, taps;
    /* For each thread: a row of the picture in RGB, and then a row of sums. */
    uint8_t *buffers;
    size_t wide_size, buffer_size;
};

static void sum_rows(const struct resampling *job, int y, uint8_t *wide, uint16_t *restrict sums)
{
    struct rectangle area = job->area;
    struct box_filter filter = {area.height, job->scaled->height};
    int unit = filter.length / filter.count > MOST_ROWS ? WHOLE_WEIGHT / MOST_ROWS : 1;
    memset(sums, 0, 3 * (size_t)(area.width + job->taps) * sizeof *sums);
    for (int row = first_under(filter, y), done = 0; done < WHOLE_WEIGHT; row++) {
        const uint8_t *pixels = image_row(job->picture, area.y + row);
        uint16_t weight = (uint16_t)(weight_before(filter, y, row + 1) / unit * unit - done);
        if (weight == 0)
            continue;
        done += weight;
        if (job->picture->depth != DEPTH_RGB) {
            widen_row(&job->widener, pixels, wide);
            pixels = wide;
        }
        pixels += 3 * (size_t)area.x;
        for (int i = 0; i < 3 * area.width; i++)
            sums[i] = (uint16_t)(sums[i] + weight * pixels[i]);
    }
}

static void resample_band(void *context, size_t band, int worker)
{
    const struct resampling *job = context;
    const struct image *image = job->scaled;
    uint8_t *wide = job->buffers + (size_t)worker * job->buffer_size;
    uint16_t *sums = (void *)(wide + job->wide_size);
    for (int y = (int)band * BAND_ROWS; y < min_int((int)(band + 1) * BAND_ROWS, image->height);
         y++) {
        const int *column = job->columns;
        uint8_t *out = image_row(image, y);
        sum_rows(job, y, wide, sums);
        for (int x = 0; x < image->width; x++) {
            const uint16_t *in = sums + 3 * (size_t)*column++;
            int totals[3] = {0};
            for (int tap = 0; tap < job->taps; tap++, column++)
                for (int i = 0; i < 3; i++)
                    totals[i] += *column * *in++;
            for (int i = 0; i < 3; i++)
                *out++ = (uint8_t)((totals[i] + WHOLE_WEIGHT * WHOLE_WEIGHT / 2) /
                                   (WHOLE_WEIGHT * WHOLE_WEIGHT));
        }
    }
}

bool image_scale(const struct image *scaled, const struct image *picture, struct rectangle area,
                 int threads, struct error *error)
{
    struct box_filter filter = {area.width, scaled->width};
    struct resampling job = {scaled, area, picture, .taps = filter.length / filter.count + 2};
    /* A widener writes whole pieces. */
    job.wide_size = DEPTH_RGB * ((size_t)picture->width / 8 + 2);
    job.buffer_size = job.wide_size + 3 * (size_t)(filter.length + job.taps) * sizeof(uint16_t);
    bool ok = (job.columns =
                   allocate((size_t)filter.count, (size_t)(job.taps + 1) * sizeof(int), error)) &&
              (job.buffers = allocate_raw((size_t)threads, job.buffer_size, error));
    for (int x = 0, *column = job.columns; ok && x < filter.count; x++) {
        int first = *column++ = first_under(filter, x);
        for (int i = first; i < first + job.taps; i++)
            *column++ = weight_before(filter, x, i + 1) - weight_before(filter, x, i);
    }
    if (picture->depth != DEPTH_RGB)
        widener_init(&job.widener, picture, DEPTH_RGB);
    if (ok)
        parallel_for(threads, (size_t)scaled->height / BAND_ROWS + 1, resample_band, &job);
    free(job.columns);
    free(job.buffers);
    return ok;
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
