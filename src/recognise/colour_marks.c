#include "recognise/colour_marks.h"

#include <string.h>

#include "grid/boxes.h"
#include "grid/sets.h"
#include "recognise/gamut.h"
#include "recognise/hue.h"
#include "recognise/plane.h"

enum {
    NEW_TINT = 40,        /* Beyond the gamut: further than sharpening and JPEG overshoot it. */
    RARE_PERCENT = 5,     /* A cell of a 5x5 maze is less. */
    SMALLEST_SOLID = 5,   /* Pixels. Anything narrower has no shape. */
    SOLID_TENTHS = 7,     /* Of its box. A disc fills nearly eight. */
    LONGEST_ASPECT = 8,   /* Of a long word. */
    SPARSEST = 5,         /* A word fills more than one part in so many of its box. */
    PICTURE_PER_MARK = 3, /* No mark is longer than this share of the picture. */
    CROWD = 4,            /* Patches that are no marks. A logo and a few buttons are fewer. */
    SOFT_EDGE = 2,        /* Pixels. */
};

/* More than one piece of clip art has of most hues. */
static const double COMMON_HUE_SHARE = 0.005;

/* The first class of each kind of colour, to which its hue is added. Greys are 0. */
enum { UNUSUAL = 1, WEAK = UNUSUAL + HUES, USUAL = WEAK + HUES };

/* In dim light a colour has little chroma, but more than it has grey. So have wood and lamplit
 * shadows, which are all warm. */
static bool is_strong(uint32_t colour)
{
    int chroma = colour_chroma(colour);
    if (chroma >= STRONG_CHROMA)
        return true;
    bool is_cool = colour_red(colour) < colour_max_channel(colour);
    return is_cool && chroma > max_int(WEAK_CHROMA, colour_min_channel(colour));
}

static int hue_number(uint32_t colour)
{
    return (colour_hue(colour) + 180 / HUES) % 360 * HUES / 360;
}

static int classify(uint32_t colour, const void *context)
{
    const struct gamut *gamut = context;
    int chroma = colour_chroma(colour);
    if (chroma < WEAK_CHROMA)
        return 0;
    if (!is_strong(colour))
        return WEAK + hue_number(colour);
    int far = min_int(NEW_TINT, chroma / 2); /* In dim light, no tint goes far. */
    if (gamut->is_grey || gamut_excess(gamut, colour) >= far)
        return UNUSUAL + hue_number(colour);
    return USUAL + hue_number(colour);
}

/* Adds the weak colours that touch the strong ones. */
static bool add_soft_edges(const struct plane *classes, const bool is_rare_hue[HUES],
                           struct grid *pixels, struct error *error)
{
    bool weak[LEVELS] = {0};
    struct grid edges = {0}, near = {0};
    memcpy(weak + WEAK, is_rare_hue, HUES);
    bool ok =
        plane_select(classes, weak, &edges, error) && set_grown(&near, pixels, SOFT_EDGE, error);
    if (ok) {
        set_intersect(&edges, &near);
        set_add(pixels, &edges);
    }
    grid_destroy(&edges);
    grid_destroy(&near);
    return ok;
}

/* Whether a blob is a dot, a box, an arrow or a word, rather than a line that wanders. */
static bool is_compact(const struct blob *blob, const struct grid *picture)
{
    int longer = box_long_side(blob->box);
    if (longer > LONGEST_ASPECT * box_short_side(blob->box))
        return false;
    if (SPARSEST * blob->size < box_area(blob->box))
        return false;
    return PICTURE_PER_MARK * longer <= box_long_side(grid_area(picture));
}

/* A plain dot or box. */
static bool is_solid(const struct blob *blob)
{
    int shorter = box_short_side(blob->box);
    bool is_square = 2 * box_long_side(blob->box) <= 3 * shorter;
    bool is_filled = 10 * blob->size >= SOLID_TENTHS * box_area(blob->box);
    return shorter >= SMALLEST_SOLID && is_square && is_filled;
}

/* Thin walls may well be of a rare colour, and then their stray bits are no marks. */
static bool is_bit_of_a_line(const struct blob *blob, const struct blobs *all)
{
    for (const struct blob *line = all->items; line < all->items + all->count; line++) {
        bool is_long_line =
            line->size >= SPECK_RATIO * blob->size && !is_compact(line, &all->pixels);
        if (is_long_line && colours_share_a_hue(line->colour, blob->colour))
            return true;
    }
    return false;
}

/* Whether compression could have made the blob from a common colour. */
static bool may_be_fleck(const struct blob *blob, const bool is_rare_hue[HUES], bool on_grey)
{
    if (!is_rare_hue[hue_number(blob->colour)])
        return true;
    if (on_grey || colour_is_vivid(blob->colour))
        return false;
    return box_short_side(blob->box) <= SMALLEST_SOLID;
}

static void keep_only_marks(struct blobs *marks, const struct blobs *all,
                            const bool is_rare_hue[HUES], bool on_grey)
{
    marks->count = 0;
    for (const struct blob *blob = all->items; blob < all->items + all->count; blob++) {
        if (!is_compact(blob, &all->pixels) || is_bit_of_a_line(blob, all))
            continue;
        if (is_solid(blob) || !may_be_fleck(blob, is_rare_hue, on_grey))
            marks->items[marks->count++] = *blob;
    }
}

static bool are_crowded(const struct blobs *marks, const struct blobs *all)
{
    int64_t largest = 0;
    int rivals = -marks->count;
    for (int i = 0; i < marks->count; i++)
        largest = marks->items[i].size > largest ? marks->items[i].size : largest;
    for (int i = 0; i < all->count; i++)
        rivals += 2 * all->items[i].size >= largest;
    return rivals >= CROWD;
}

static bool may_have_strong_colour(const struct image *image)
{
    for (int i = 0; i < image->colours; i++)
        if (is_strong(image->palette[i]))
            return true;
    return image->depth == DEPTH_RGB;
}

/* The pixels of a hue and of its neighbours. Weak ones count for less. */
static uint64_t count_similar(const uint64_t counts[LEVELS], int hue)
{
    uint64_t count = 0;
    for (int step = -1; step <= 1; step++) {
        int other = (hue + HUES + step) % HUES;
        count += counts[UNUSUAL + other] + counts[USUAL + other] + counts[WEAK + other] / 4;
    }
    return count;
}

bool colour_marks_find(const struct image *image, struct blobs *marks, struct colour_survey *survey,
                       struct error *error)
{
    struct plane classes;
    uint64_t counts[LEVELS], all = (uint64_t)image->width * (uint64_t)image->height;
    bool is_mark[LEVELS] = {0}, is_rare_hue[HUES], any = false;
    int common_hues = 0;
    *survey = (struct colour_survey){0};
    if (!may_have_strong_colour(image))
        return true;
    struct gamut gamut = gamut_of(image, RARE_PERCENT);
    if (!plane_measure(&classes, image, classify, &gamut, error))
        return false;
    plane_count(&classes, counts);
    for (int hue = 0; hue < HUES; hue++) {
        uint64_t unusual = counts[UNUSUAL + hue];
        is_mark[UNUSUAL + hue] = unusual > 0 && 100 * unusual <= RARE_PERCENT * all;
        is_rare_hue[hue] = 100 * count_similar(counts, hue) <= RARE_PERCENT * all;
        any |= is_mark[UNUSUAL + hue];
        double share = (double)(unusual + counts[USUAL + hue]) / (double)all;
        survey->colourful += share;
        common_hues += share > COMMON_HUE_SHARE;
    }
    bool ok = true;
    if (any)
        ok = plane_select(&classes, is_mark, &marks->pixels, error) &&
             add_soft_edges(&classes, is_rare_hue, &marks->pixels, error) &&
             blobs_list(marks, image, blobs_usual_reach(image), error);
    const struct blobs patches = *marks;
    keep_only_marks(marks, &patches, is_rare_hue, gamut.is_grey);
    survey->is_crowded = common_hues >= HUES / 2 || are_crowded(marks, &patches);
    plane_destroy(&classes);
    return ok;
}
