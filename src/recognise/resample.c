#include "recognise/resample.h"

#include <string.h>

#include "base/memory.h"
#include "base/parallel.h"
#include "grid/boxes.h"
#include "recognise/hue.h"

/* The last cell takes what is left over. */
static int *even_edges(int first, int length, int factor, int count, struct error *error)
{
    int *edges = allocate((size_t)count + 1, sizeof *edges, error);
    if (!edges)
        return NULL;
    for (int i = 0; i < count; i++)
        edges[i] = first + i * factor;
    edges[count] = first + length;
    return edges;
}

static bool crop(struct image *part, const struct image *picture, struct rectangle area,
                 struct error *error)
{
    if (!image_create(part, area.width, area.height, picture->depth, error))
        return false;
    part->colours = picture->colours;
    memcpy(part->palette, picture->palette, sizeof part->palette);
    for (int y = 0; y < area.height; y++) {
        if (picture->depth >= 8) {
            memcpy(image_row(part, y),
                   image_row(picture, area.y + y) + row_size(area.x, picture->depth),
                   row_size(area.width, picture->depth));
            continue;
        }
        for (int x = 0; x < area.width; x++)
            image_set_index(part, x, y, image_index(picture, area.x + x, area.y + y));
    }
    return true;
}

enum { BAND_ROWS = 32 };

struct reduction {
    const struct resampled *copy;
    const struct image *picture;
    struct rectangle area;
    bool is_ramp;   /* Each index is its own grey level. */
    int channels;   /* 1 for a grey picture, or 3. */
    uint16_t *sums; /* A row of them for each thread. */
};

static bool is_grey(const struct image *picture)
{
    for (int i = 0; i < picture->colours; i++)
        if (colour_chroma(picture->palette[i]) > 0)
            return false;
    return picture->depth != DEPTH_RGB;
}

static bool is_ramp(const struct image *picture)
{
    for (int i = 0; i < picture->colours; i++)
        if (picture->palette[i] != colour_of(i, i, i))
            return false;
    return true;
}

/* Adds the channels of row y to the sums of their columns. */
static void add_row(uint16_t *restrict sums, const struct reduction *reduction, int y)
{
    const struct image *picture = reduction->picture;
    int first = reduction->area.x, count = reduction->area.width;
    if (picture->depth == DEPTH_RGB) {
        const uint8_t *restrict row = image_row(picture, y) + 3 * (size_t)first;
        for (int i = 0; i < 3 * count; i++)
            sums[i] = (uint16_t)(sums[i] + row[i]);
    } else if (picture->depth == 8 && reduction->channels == 1) {
        const uint8_t *restrict row = image_row(picture, y) + first;
        for (int i = 0; i < count; i++)
            sums[i] = (uint16_t)(sums[i] +
                                 (reduction->is_ramp ? row[i] : picture->palette[row[i]] & 0xff));
    } else {
        for (int i = 0; i < count; i++) {
            uint32_t colour = image_colour(picture, first + i, y);
            for (int channel = reduction->channels - 1; channel >= 0; channel--, sums++)
                *sums = (uint16_t)(*sums + (colour >> 8 * channel & 0xff));
        }
    }
}

/* Inlined with constants, the loops unroll. */
static inline void store_means(uint8_t *restrict pixel, const uint16_t *restrict sums, int count,
                               int channels, int columns, int rows)
{
    uint64_t scale = ((uint64_t)1 << 32) / ((uint64_t)columns * (uint64_t)rows);
    for (int x = 0; x < count; x++, sums += (size_t)columns * (size_t)channels) {
        for (int channel = 0; channel < channels; channel++) {
            uint64_t total = 0;
            for (int i = 0; i < columns; i++)
                total += sums[i * channels + channel];
            *pixel++ = (uint8_t)((total * scale + ((uint64_t)1 << 31)) >> 32);
        }
    }
}

static inline void store_row(uint8_t *pixels, const uint16_t *sums, int count, int channels,
                             int columns, int rows)
{
    if (columns == 2)
        store_means(pixels, sums, count, channels, 2, rows);
    else if (columns == 3)
        store_means(pixels, sums, count, channels, 3, rows);
    else if (columns == 4)
        store_means(pixels, sums, count, channels, 4, rows);
    else
        store_means(pixels, sums, count, channels, columns, rows);
}

static void reduce_row(void *context, size_t y, int worker)
{
    enum { MOST_ROWS = UINT16_MAX / UINT8_MAX }; /* That a sum has room for. */
    const struct reduction *reduction = context;
    const struct resampled *copy = reduction->copy;
    int channels = reduction->channels, last = copy->image.width - 1;
    int columns = copy->x_edges[1] - copy->x_edges[0];
    int rows = min_int(copy->y_edges[y + 1] - copy->y_edges[y], MOST_ROWS);
    size_t count = (size_t)channels * (size_t)reduction->area.width;
    uint16_t *sums = reduction->sums + (size_t)worker * count;
    uint8_t *pixels = image_row(&copy->image, (int)y);
    memset(sums, 0, count * sizeof *sums);
    for (int row = 0; row < rows; row++)
        add_row(sums, reduction, copy->y_edges[y] + row);
    if (channels == 1)
        store_row(pixels, sums, last, 1, columns, rows);
    else
        store_row(pixels, sums, last, 3, columns, rows);
    size_t done = (size_t)last * (size_t)channels;
    store_means(pixels + done, sums + done * (size_t)columns, 1, channels,
                copy->x_edges[last + 1] - copy->x_edges[last], rows);
}

/* Threads that took rows in turn would share cache lines. */
static void reduce_band(void *context, size_t band, int worker)
{
    const struct reduction *reduction = context;
    size_t height = (size_t)reduction->copy->image.height;
    for (size_t y = band * BAND_ROWS; y < (band + 1) * BAND_ROWS && y < height; y++)
        reduce_row(context, y, worker);
}

static bool reduce(struct resampled *copy, const struct image *picture, struct rectangle area,
                   struct point size, int threads, struct error *error)
{
    struct reduction reduction = {copy, picture, area, is_ramp(picture),
                                  .channels = is_grey(picture) ? 1 : 3};
    struct image *image = &copy->image;
    if (!image_create(image, size.x, size.y, 8 * reduction.channels, error))
        return false;
    for (; reduction.channels == 1 && image->colours < PALETTE_SIZE; image->colours++)
        image->palette[image->colours] = colour_of(image->colours, image->colours, image->colours);
    threads = max_int(threads, 1);
    reduction.sums = allocate_raw((size_t)threads * (size_t)reduction.channels,
                                  (size_t)area.width * sizeof *reduction.sums, error);
    if (!reduction.sums)
        return false;
    parallel_for(threads, (size_t)size.y / BAND_ROWS + 1, reduce_band, &reduction);
    free(reduction.sums);
    return true;
}

bool resample(struct resampled *copy, const struct image *picture, struct rectangle area,
              int factor, int threads, struct error *error)
{
    *copy = (struct resampled){0};
    bool is_whole = area.width == picture->width && area.height == picture->height;
    if (is_whole && factor == 1) {
        copy->image = *picture;
        return true;
    }
    int width = max_int(area.width / factor, 1), height = max_int(area.height / factor, 1);
    copy->x_edges = even_edges(area.x, area.width, factor, width, error);
    copy->y_edges = even_edges(area.y, area.height, factor, height, error);
    if (!copy->x_edges || !copy->y_edges)
        return false;
    if (factor == 1)
        return crop(&copy->image, picture, area, error);
    return reduce(copy, picture, area, (struct point){width, height}, threads, error);
}

void resampled_destroy(struct resampled *copy)
{
    if (copy->x_edges)
        image_destroy(&copy->image);
    free(copy->x_edges);
    free(copy->y_edges);
    *copy = (struct resampled){0};
}

struct rectangle resampled_area(const struct resampled *copy, struct rectangle area)
{
    if (!copy->x_edges)
        return area;
    return box_between(copy->x_edges[area.x], copy->y_edges[area.y], copy->x_edges[box_right(area)],
                       copy->y_edges[box_bottom(area)]);
}

struct point resampled_to_picture(const struct resampled *copy, struct point at)
{
    return box_middle(resampled_area(copy, box_around(at, 0)));
}

static int cell_at(const int *edges, int count, int position)
{
    if (!edges)
        return clamp_int(position, 0, count - 1);
    int cell = 0;
    while (cell + 1 < count && edges[cell + 1] <= position)
        cell++;
    return cell;
}

struct point resampled_from_picture(const struct resampled *copy, struct point at)
{
    return (struct point){cell_at(copy->x_edges, copy->image.width, at.x),
                          cell_at(copy->y_edges, copy->image.height, at.y)};
}

bool resampled_reduce_set(const struct resampled *copy, const struct grid *set,
                          struct grid *reduced, struct error *error)
{
    if (!set->bits)
        return true;
    if (!copy->x_edges)
        return grid_copy(reduced, set, error);
    if (!grid_create(reduced, copy->image.width, copy->image.height, error))
        return false;
    for (struct point at = {0, 0}; at.y < reduced->height; at.y++) {
        for (at.x = 0; at.x < reduced->width; at.x++) {
            struct point middle = resampled_to_picture(copy, at);
            grid_set(reduced, at.x, at.y, grid_open(set, middle.x, middle.y));
        }
    }
    return true;
}

bool resampled_enlarge_set(const struct resampled *copy, const struct image *picture,
                           struct grid *set, struct error *error)
{
    struct grid large;
    if (!copy->x_edges)
        return true;
    if (!grid_create(&large, picture->width, picture->height, error))
        return false;
    for (int y = 0; y < set->height; y++) {
        int top = copy->y_edges[y], bottom = copy->y_edges[y + 1];
        for (int x = 0, end; top < bottom && (x = grid_scan(set, x, y, true)) < set->width;
             x = end) {
            end = grid_scan(set, x, y, false);
            grid_fill_run(&large, copy->x_edges[x], copy->x_edges[end], top, true);
        }
        for (int row = top + 1; row < bottom; row++)
            memcpy(grid_row(&large, row), grid_row(&large, top), large.pitch / 8);
    }
    grid_destroy(set);
    *set = large;
    return true;
}
