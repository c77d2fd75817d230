#include "recognise/resample.h"

#include "base/memory.h"
#include "grid/boxes.h"
#include "image/colour.h"

#include <string.h>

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

/* Adds the channels of `count` pixels of row y, from x on, to the sums of their columns. */
static void add_row(uint32_t *restrict sums, const struct image *picture, int x, int y, int count)
{
    if (picture->depth == DEPTH_RGB) {
        const uint8_t *restrict row = image_row(picture, y) + 3 * (size_t)x;
        for (int i = 0; i < 3 * count; i++)
            sums[i] += row[i];
        return;
    }
    for (int i = 0; i < count; i++, sums += 3) {
        uint32_t colour = image_colour(picture, x + i, y);
        sums[0] += (uint32_t)colour_red(colour);
        sums[1] += (uint32_t)colour_green(colour);
        sums[2] += (uint32_t)colour_blue(colour);
    }
}

static void store_means(const struct resampled *copy, const uint32_t *sums, int y)
{
    uint8_t *pixel = image_row(&copy->image, y);
    int rows = copy->y_edges[y + 1] - copy->y_edges[y];
    for (int x = 0; x < copy->image.width; x++) {
        int columns = copy->x_edges[x + 1] - copy->x_edges[x];
        float total[3] = {0}, scale = 1 / ((float)columns * (float)rows);
        for (int i = 0; i < columns; i++)
            for (int channel = 0; channel < 3; channel++)
                total[channel] += (float)(int32_t)*sums++;
        for (int channel = 0; channel < 3; channel++)
            *pixel++ = (uint8_t)(total[channel] * scale + 0.5F);
    }
}

static bool reduce(struct resampled *copy, const struct image *picture, struct rectangle area,
                   struct error *error)
{
    size_t count = 3 * (size_t)area.width;
    uint32_t *sums = allocate_raw(count, sizeof *sums, error);
    if (!sums)
        return false;
    for (int y = 0; y < copy->image.height; y++) {
        memset(sums, 0, count * sizeof *sums);
        for (int row = copy->y_edges[y]; row < copy->y_edges[y + 1]; row++)
            add_row(sums, picture, area.x, row, area.width);
        store_means(copy, sums, y);
    }
    free(sums);
    return true;
}

bool resample(struct resampled *copy, const struct image *picture, struct rectangle area,
              int factor, struct error *error)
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
    return image_create(&copy->image, width, height, DEPTH_RGB, error) &&
           reduce(copy, picture, area, error);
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
        for (int x = 0, end; (x = grid_scan(set, x, y, true)) < set->width; x = end) {
            end = grid_scan(set, x, y, false);
            grid_fill(&large, resampled_area(copy, (struct rectangle){x, y, end - x, 1}), true);
        }
    }
    grid_destroy(set);
    *set = large;
    return true;
}
