/* Pixels are handled a byte at a time, through tables, whatever their depth. */
#include "recognise/plane.h"

#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "base/parallel.h"
#include "grid/sets/sets.h"
#include "image/colour.h"

struct plane plane_of_bytes(uint8_t *bytes, int width, int height)
{
    struct plane plane = {.image = {width, height, 8, (size_t)width, .colours = LEVELS}};
    plane.image.pixels = bytes;
    for (int index = 0; index < LEVELS; index++)
        plane.level[index] = (uint8_t)index;
    return plane;
}

static bool plane_create(struct plane *plane, int width, int height, struct error *error)
{
    *plane = plane_of_bytes(allocate_raw((size_t)width, (size_t)height, error), width, height);
    plane->owns_pixels = true;
    return plane->image.pixels != NULL;
}

static void measure_row(const uint8_t *rgb, int width, colour_measure *measure, const void *context,
                        uint8_t *levels)
{
    uint32_t last = UINT32_MAX;
    uint8_t level = 0;
    for (int x = 0; x < width; x++, rgb += 3) {
        uint32_t colour = colour_of(rgb[0], rgb[1], rgb[2]);
        if (colour != last)
            level = (uint8_t)measure(last = colour, context);
        levels[x] = level;
    }
}

bool plane_measure(struct plane *plane, const struct image *image, colour_measure *measure,
                   const void *context, struct error *error)
{
    if (image->depth != DEPTH_RGB) {
        *plane = (struct plane){.image = *image};
        for (int index = 0; index < image->colours; index++)
            plane->level[index] = (uint8_t)measure(image->palette[index], context);
        return true;
    }
    if (!plane_create(plane, image->width, image->height, error))
        return false;
    for (int y = 0; y < image->height; y++)
        measure_row(image_row(image, y), image->width, measure, context,
                    image_row(&plane->image, y));
    return true;
}

void plane_destroy(struct plane *plane)
{
    if (plane->owns_pixels)
        image_destroy(&plane->image);
    *plane = (struct plane){0};
}

/* The level of the pixel at `place` among those that `byte` holds. */
static int level_in_byte(const struct plane *plane, int byte, int place)
{
    int depth = plane->image.depth;
    return plane->level[byte >> (8 - depth * (place + 1)) & ((1 << depth) - 1)];
}

void plane_count_area(const struct plane *plane, struct rectangle area, int rows,
                      uint64_t counts[LEVELS])
{
    struct index_counter counter = {0};
    uint64_t of_index[PALETTE_SIZE];
    for (int i = 0; i < min_int(rows, area.height); i++)
        index_counter_add(&counter, &plane->image, area.x, area.x + area.width,
                          area.y + sampled_line(i, rows, area.height));
    index_counter_total(&counter, plane->image.depth, of_index);
    memset(counts, 0, LEVELS * sizeof *counts);
    for (int index = 0; index < 1 << plane->image.depth; index++)
        counts[plane->level[index]] += of_index[index];
}

/* With the first byte lowest. */
static uint64_t load_word(const uint8_t *bytes)
{
    return (uint64_t)bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 |
           (uint64_t)bytes[3] << 24 | (uint64_t)bytes[4] << 32 | (uint64_t)bytes[5] << 40 |
           (uint64_t)bytes[6] << 48 | (uint64_t)bytes[7] << 56;
}

/* Eight bytes of a 1-bit row, as a word with the leftmost pixel in its lowest bit. */
static uint64_t read_bits(const uint8_t *bytes)
{
    uint64_t word = load_word(bytes);
    word = (word & 0x0f0f0f0f0f0f0f0fU) << 4 | (word >> 4 & 0x0f0f0f0f0f0f0f0fU);
    word = (word & 0x3333333333333333U) << 2 | (word >> 2 & 0x3333333333333333U);
    return (word & 0x5555555555555555U) << 1 | (word >> 1 & 0x5555555555555555U);
}

static void select_bits(const struct plane *plane, const bool wanted[LEVELS], struct grid *set)
{
    uint64_t zeros = wanted[plane->level[0]] ? ~(uint64_t)0 : 0;
    uint64_t ones = wanted[plane->level[1]] ? ~(uint64_t)0 : 0;
    size_t words = ((size_t)set->width + 63) / 64;
    for (int y = 0; y < set->height; y++) {
        const uint8_t *row = image_row(&plane->image, y);
        uint64_t *out = grid_row(set, y);
        for (size_t i = 0; i < words; i++)
            out[i] = zeros ^ (read_bits(row + 8 * i) & (zeros ^ ones));
    }
}

static void select_row(const uint8_t *row, size_t bytes, int per_byte,
                       const uint8_t bits_of[LEVELS], uint64_t *out)
{
    for (size_t at = 0; at < bytes;) {
        uint64_t word = 0;
        for (int shift = 0; shift < 64 && at < bytes; shift += per_byte)
            word |= (uint64_t)bits_of[row[at++]] << shift;
        *out++ = word;
    }
}

static void select_bytes(const struct plane *plane, const bool wanted[LEVELS], struct grid *set)
{
    const struct image *image = &plane->image;
    int per_byte = 8 / image->depth;
    size_t bytes = (size_t)((image->width + per_byte - 1) / per_byte);
    uint8_t bits_of[LEVELS] = {0};
    for (int byte = 0; byte < LEVELS; byte++)
        for (int place = 0; place < per_byte; place++)
            bits_of[byte] |= (uint8_t)(wanted[level_in_byte(plane, byte, place)] << place);

    /* Most rows of a drawn maze repeat the one above. */
    for (int y = 0; y < image->height; y++) {
        if (y > 0 && memcmp(image_row(image, y), image_row(image, y - 1), bytes) == 0)
            memcpy(grid_row(set, y), grid_row(set, y - 1), set->pitch / 8);
        else
            select_row(image_row(image, y), bytes, per_byte, bits_of, grid_row(set, y));
    }
}

bool plane_select_range(const struct plane *plane, int least, int most, struct grid *set,
                        struct error *error)
{
    bool wanted[LEVELS];
    for (int level = 0; level < LEVELS; level++)
        wanted[level] = level >= least && level <= most;
    if (!grid_create(set, plane->image.width, plane->image.height, error))
        return false;
    if (plane->image.depth == 1)
        select_bits(plane, wanted, set);
    else
        select_bytes(plane, wanted, set);
    set_trim(set);
    return true;
}
static int level_of_cell(uint32_t colour, const void *levels)
{
    return ((const uint8_t *)levels)[colour_cell(colour)];
}

enum { BAND_ROWS = 64 };

struct lookup {
    const struct image *image;
    struct rectangle area;
    const uint8_t *levels;
    const struct plane *plane;
};

static void look_up_band(void *context, size_t band, int worker)
{
    const struct lookup *job = context;
    struct rectangle area = job->area;
    (void)worker;
    for (int y = (int)band * BAND_ROWS;
         y < min_int((int)(band + 1) * BAND_ROWS, job->image->height); y++) {
        const uint8_t *restrict pixel = image_row(job->image, y) + 3 * (size_t)area.x,
                                *restrict levels = job->levels;
        uint8_t *restrict row =
            memset(image_row(&job->plane->image, y), 0, (size_t)job->image->width);
        for (int x = area.x; y >= area.y && y < area.y + area.height && x < area.x + area.width;
             x++, pixel += 3)
            row[x] = levels[(pixel[0] >> 3) << 10 | (pixel[1] >> 3) << 5 | pixel[2] >> 3];
    }
}

bool plane_look_up(struct plane *plane, const struct image *image, struct rectangle area,
                   const uint8_t levels[COLOUR_CELLS], int threads, struct error *error)
{
    if (image->depth != DEPTH_RGB)
        return plane_measure(plane, image, level_of_cell, levels, error);
    if (!plane_create(plane, image->width, image->height, error))
        return false;
    parallel_for(threads, (size_t)image->height / BAND_ROWS + 1, look_up_band,
                 &(struct lookup){image, area, levels, plane});
    return true;
}
