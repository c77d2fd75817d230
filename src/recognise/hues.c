#include "recognise/hues.h"

#include <stdlib.h>
#include <string.h>

#include "grid/boxes.h"
#include "grid/pieces.h"
#include "grid/sets.h"
#include "image/colour.h"
#include "recognise/plane.h"

enum {
    HUES = 12,
    STRONG_CHROMA = 72, /* Paper under lamplight, and JPEG's fringes, stay below this. */
    WEAK_CHROMA = 36,   /* A mark's own soft edge is above this. */
    RARE_PERCENT = 5,   /* A cell of a 5x5 maze is less. */
    SPECK_RATIO = 40,   /* A blob so many times smaller than the largest is noise. */
    THIRD_RATIO = 4,
    SOFT_EDGE = 2,      /* Pixels. */
    SIDE_PER_GAP = 200, /* Letters of a word are closer than this share of the picture. */
    SAME_COLOUR = 24 * 24,
    LIKE_COLOUR = 64 * 64,
};

static int chroma_of(uint32_t colour)
{
    int red = colour_red(colour), green = colour_green(colour), blue = colour_blue(colour);
    return max_int(red, max_int(green, blue)) - min_int(red, min_int(green, blue));
}

/* In degrees. The colour must not be a grey. */
static int hue_of(uint32_t colour)
{
    int red = colour_red(colour), green = colour_green(colour), blue = colour_blue(colour);
    int chroma = chroma_of(colour);
    if (red >= green && red >= blue)
        return (360 + 60 * (green - blue) / chroma) % 360;
    return green >= blue ? 120 + 60 * (blue - red) / chroma : 240 + 60 * (red - green) / chroma;
}

/* 0 for a grey; from 1 the hues of strong colours; and after those the hues of weak ones. */
static int hue_class(uint32_t colour, const void *context)
{
    int chroma = chroma_of(colour);
    (void)context;
    if (chroma < WEAK_CHROMA)
        return 0;
    return 1 + (hue_of(colour) + 180 / HUES) % 360 * HUES / 360 + (chroma < STRONG_CHROMA ? HUES : 0);
}

static void keep_blob(struct blobs *blobs, struct blob blob)
{
    int smallest = 0;
    for (int i = 1; i < blobs->count; i++)
        smallest = blobs->items[i].size < blobs->items[smallest].size ? i : smallest;
    if (blobs->count == MOST_BLOBS && blobs->items[smallest].size >= blob.size)
        return;
    if (blobs->count == MOST_BLOBS)
        memmove(blobs->items + smallest, blobs->items + smallest + 1,
                (size_t)(--blobs->count - smallest) * sizeof blob);
    blobs->items[blobs->count++] = blob;
}

/* The two largest may differ a good deal, as a word does from a dot. A third has to be their like. */
static void drop_specks(struct blobs *blobs)
{
    int64_t largest = 0, second = 0;
    int kept = 0;
    for (int i = 0; i < blobs->count; i++) {
        int64_t size = blobs->items[i].size;
        second = size > largest ? largest : size > second ? size : second;
        largest = size > largest ? size : largest;
    }
    for (int i = 0; i < blobs->count; i++)
        if (blobs->items[i].size * SPECK_RATIO >= largest && blobs->items[i].size * THIRD_RATIO >= second)
            blobs->items[kept++] = blobs->items[i];
    blobs->count = kept;
}

struct gathering {
    const struct grid *pixels;
    struct blob blob;
};

static void gather_run(void *context, int x, int end, int y)
{
    struct gathering *gathering = context;
    for (; x < end; x++) {
        if (grid_open(gathering->pixels, x, y)) {
            gathering->blob.box = box_union(gathering->blob.box, (struct rectangle){x, y, 1, 1});
            gathering->blob.size++;
        }
    }
}

bool hues_list_blobs(const struct image *image, struct blobs *blobs, struct error *error)
{
    struct grid joined = {0};
    struct gathering gathering = {.pixels = &blobs->pixels};
    struct picker picker = {.set = &joined, .diagonal = true, .visit = gather_run, .context = &gathering};
    bool ok = set_grown(&joined, &blobs->pixels, max_int(image->width, image->height) / SIDE_PER_GAP, error);
    for (struct point seed; ok && picker_find(&picker, &seed);) {
        struct piece piece;
        gathering.blob = (struct blob){0};
        ok = picker_take(&picker, seed, &piece, error);
        struct rectangle box = gathering.blob.box;
        if (ok && set_nearest(&blobs->pixels, box_middle(box), box_long_side(box), &seed)) {
            gathering.blob.colour = image_colour(image, seed.x, seed.y);
            keep_blob(blobs, gathering.blob);
        }
    }
    drop_specks(blobs);
    picker_destroy(&picker);
    grid_destroy(&joined);
    return ok;
}

/* Adds the weak colours that touch the strong ones. */
static bool add_soft_edges(const struct plane *classes, const bool rare[LEVELS], struct grid *pixels,
                           struct error *error)
{
    bool weak[LEVELS] = {0};
    struct grid edges = {0}, near = {0};
    memcpy(weak + 1 + HUES, rare + 1, HUES);
    bool ok = plane_select(classes, weak, &edges, error) && set_grown(&near, pixels, SOFT_EDGE, error);
    if (ok) {
        set_intersect(&edges, &near);
        set_add(pixels, &edges);
    }
    grid_destroy(&edges);
    grid_destroy(&near);
    return ok;
}

static bool has_strong_colour(const struct image *image)
{
    for (int i = 0; i < image->colours; i++)
        if (chroma_of(image->palette[i]) >= STRONG_CHROMA)
            return true;
    return image->depth == DEPTH_RGB;
}

bool hues_find_marks(const struct image *image, struct blobs *marks, double *colourful,
                     struct error *error)
{
    struct plane classes;
    uint64_t counts[LEVELS], all = (uint64_t)image->width * (uint64_t)image->height;
    bool rare[LEVELS] = {0}, any = false;
    *colourful = 0;
    if (!has_strong_colour(image))
        return true;
    if (!plane_measure(&classes, image, hue_class, NULL, error))
        return false;
    plane_count(&classes, image->height, counts);
    for (int hue = 0; hue < HUES; hue++) {
        uint64_t family = 0;
        for (int other = hue + HUES - 1; other <= hue + HUES + 1; other++)
            family += counts[1 + other % HUES] + counts[1 + HUES + other % HUES] / 4;
        rare[1 + hue] = 100 * family <= RARE_PERCENT * all;
        any |= rare[1 + hue] && counts[1 + hue] > 0;
        *colourful += (double)counts[1 + hue] / (double)all;
    }
    bool ok = !any || (plane_select(&classes, rare, &marks->pixels, error) &&
                       add_soft_edges(&classes, rare, &marks->pixels, error) &&
                       hues_list_blobs(image, marks, error));
    plane_destroy(&classes);
    return ok;
}

enum likeness { UNLIKE, LIKE, SAME, EXACT };

static int likeness_to(uint32_t colour, const void *context)
{
    uint32_t wanted = *(const uint32_t *)context;
    int difference = colour_difference(colour, wanted);
    if (difference <= SAME_COLOUR)
        return difference == 0 ? EXACT : SAME;
    if (chroma_of(colour) < STRONG_CHROMA || chroma_of(wanted) < STRONG_CHROMA)
        return difference <= LIKE_COLOUR ? LIKE : UNLIKE;
    int apart = abs(hue_of(colour) - hue_of(wanted));
    return min_int(apart, 360 - apart) < 360 / HUES ? LIKE : UNLIKE;
}

bool hues_select(const struct image *image, const char *name, size_t length, struct grid *set,
                 struct error *error)
{
    uint32_t wanted;
    struct plane likeness;
    uint64_t counts[LEVELS];
    if (!colour_parse(name, length, &wanted))
        return fail(error, "'%.*s' is no colour, and this map is a picture; write, say, red or '#ff8000'",
                    (int)(length < 40 ? length : 40), name);
    if (!plane_measure(&likeness, image, likeness_to, &wanted, error))
        return false;
    plane_count(&likeness, image->height, counts);
    /* Only a picture of flat colours can be taken at its word. */
    bool is_flat = counts[EXACT] > counts[SAME];
    bool ok = plane_select_range(&likeness, !is_flat ? LIKE : image->depth == DEPTH_RGB ? SAME : EXACT, EXACT, set, error);
    plane_destroy(&likeness);
    return ok;
}

int hues_start_rank(uint32_t colour)
{
    int red = colour_red(colour), green = colour_green(colour), blue = colour_blue(colour);
    return green > red && green > blue ? 2 : red > green && red > blue ? 0 : 1;
}
