#include "recognise/blobs.h"

#include <string.h>

#include "grid/boxes.h"
#include "grid/components.h"
#include "grid/sets.h"

enum { SPECK_RATIO = 20 }; /* A blob so many times smaller than the largest is noise. */

struct growing_blob {
    const struct grid *pixels;
    struct blob blob;
};

static void add_run(void *context, int x, int end, int y)
{
    struct growing_blob *growing = context;
    for (; x < end; x++) {
        if (!grid_open(growing->pixels, x, y))
            continue;
        growing->blob.box = box_union(growing->blob.box, (struct rectangle){x, y, 1, 1});
        growing->blob.size++;
    }
}

bool blobs_list(struct blobs *blobs, const struct image *image, int reach, struct error *error)
{
    struct grid joined = {0};
    struct growing_blob growing = {.pixels = &blobs->pixels};
    struct blob *blob = &growing.blob;
    struct flood_fill fill = {
        .set = &joined, .diagonal = true, .visit = add_run, .context = &growing};
    bool ok = set_grown(&joined, &blobs->pixels, reach, error);
    for (struct point seed; ok && blobs->count < MAX_BLOBS && flood_fill_next_seed(&fill, &seed);) {
        struct component component;
        *blob = (struct blob){0};
        ok = flood_fill_take(&fill, seed, &component, error);
        if (ok && set_nearest(&blobs->pixels, box_middle(blob->box), box_long_side(blob->box),
                              &blob->pixel)) {
            blob->colour = image_colour(image, blob->pixel.x, blob->pixel.y);
            blobs->items[blobs->count++] = *blob;
        }
    }
    flood_fill_destroy(&fill);
    grid_destroy(&joined);
    return ok;
}

void blobs_drop_specks(struct blobs *blobs)
{
    int64_t largest = 0;
    int count = 0;
    for (int i = 0; i < blobs->count; i++)
        largest = blobs->items[i].size > largest ? blobs->items[i].size : largest;
    for (int i = 0; i < blobs->count; i++)
        if (blobs->items[i].size * SPECK_RATIO >= largest)
            blobs->items[count++] = blobs->items[i];
    blobs->count = count;
}
