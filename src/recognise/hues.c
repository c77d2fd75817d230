#include "recognise/hues.h"

#include <stdlib.h>
#include <string.h>

#include "grid/boxes.h"
#include "grid/components.h"
#include "grid/sets.h"
#include "image/colour.h"
#include "recognise/gamut.h"
#include "recognise/plane.h"

enum {
    HUES = 12,
    STRONG_CHROMA = 72, /* Paper under lamplight, and JPEG's fringes, stay below this. */
    WEAK_CHROMA = 36,   /* A mark's own soft edge is above this. */
    NEW_TINT = 40,      /* Beyond the gamut: further than sharpening and JPEG overshoot it. */
    RARE_PERCENT = 5,   /* A cell of a 5x5 maze is less. */
    SMALLEST_SOLID = 5,
    LONGEST_ASPECT = 8,
    SPARSEST = 5,         /* A word fills more than one part in so many of its box. */
    PICTURE_PER_MARK = 3, /* No mark is longer than this share of the picture. */
    SOFT_EDGE = 2,        /* Pixels. */
    SIDE_PER_GAP = 200,   /* Letters of a word are closer than this share of the picture. */
    SAME_COLOUR = 24 * 24,
    LIKE_COLOUR = 64 * 64,
};

static int chroma_of(uint32_t colour)
{
    int red = colour_red(colour), green = colour_green(colour), blue = colour_blue(colour);
    return max_int(red, max_int(green, blue)) - min_int(red, min_int(green, blue));
}

/* In degrees; 0 for a grey. */
static int hue_of(uint32_t colour)
{
    int red = colour_red(colour), green = colour_green(colour), blue = colour_blue(colour);
    int chroma = max_int(chroma_of(colour), 1);
    if (red >= green && red >= blue)
        return (360 + 60 * (green - blue) / chroma) % 360;
    return green >= blue ? 120 + 60 * (blue - red) / chroma : 240 + 60 * (red - green) / chroma;
}

/* In dim light a colour has little chroma, but more than it has grey. So have wood and lamplit
 * shadows, which are all warm. */
static bool is_strong(uint32_t colour)
{
    int chroma = chroma_of(colour);
    int grey = min_int(colour_red(colour), min_int(colour_green(colour), colour_blue(colour)));
    bool is_cool = colour_red(colour) < grey + chroma;
    return chroma >= STRONG_CHROMA || (is_cool && chroma > WEAK_CHROMA && chroma > grey);
}

static bool share_a_hue(uint32_t a, uint32_t b)
{
    if (chroma_of(a) < WEAK_CHROMA || chroma_of(b) < WEAK_CHROMA)
        return false;
    int apart = abs(hue_of(a) - hue_of(b));
    return min_int(apart, 360 - apart) < 360 / HUES;
}

/* The first class of each kind of colour, to which its hue is added. Greys are 0. */
enum { STRIKING = 1, WEAK = STRIKING + HUES, USUAL = WEAK + HUES };

static int hue_number(uint32_t colour)
{
    return (hue_of(colour) + 180 / HUES) % 360 * HUES / 360;
}

static int hue_class(uint32_t colour, const void *context)
{
    const struct gamut *gamut = context;
    if (chroma_of(colour) < WEAK_CHROMA)
        return 0;
    if (!is_strong(colour))
        return WEAK + hue_number(colour);
    /* In dim light, no tint goes far. */
    bool is_new =
        gamut->is_grey || gamut_excess(gamut, colour) >= min_int(NEW_TINT, chroma_of(colour) / 2);
    return (is_new ? STRIKING : USUAL) + hue_number(colour);
}

static void keep_blob(struct blobs *blobs, struct blob blob)
{
    int smallest = 0;
    for (int i = 1; i < blobs->count; i++)
        smallest = blobs->items[i].size < blobs->items[smallest].size ? i : smallest;
    if (blobs->count == MAX_BLOBS && blobs->items[smallest].size >= blob.size)
        return;
    if (blobs->count == MAX_BLOBS)
        memmove(blobs->items + smallest, blobs->items + smallest + 1,
                (size_t)(--blobs->count - smallest) * sizeof blob);
    blobs->items[blobs->count++] = blob;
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
    struct flood_fill fill = {
        .set = &joined, .diagonal = true, .visit = gather_run, .context = &gathering};
    bool ok = set_grown(&joined, &blobs->pixels,
                        max_int(image->width, image->height) / SIDE_PER_GAP, error);
    for (struct point seed; ok && flood_fill_next_seed(&fill, &seed);) {
        struct component piece;
        gathering.blob = (struct blob){0};
        ok = flood_fill_take(&fill, seed, &piece, error);
        struct rectangle box = gathering.blob.box;
        if (ok && set_nearest(&blobs->pixels, box_middle(box), box_long_side(box), &seed)) {
            gathering.blob.pixel = seed;
            gathering.blob.colour = image_colour(image, seed.x, seed.y);
            keep_blob(blobs, gathering.blob);
        }
    }
    flood_fill_destroy(&fill);
    grid_destroy(&joined);
    return ok;
}

/* Adds the weak colours that touch the strong ones. */
static bool add_soft_edges(const struct plane *classes, const bool alone[HUES], struct grid *pixels,
                           struct error *error)
{
    bool weak[LEVELS] = {0};
    struct grid edges = {0}, near = {0};
    memcpy(weak + WEAK, alone, HUES);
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
    return longer <= LONGEST_ASPECT * box_short_side(blob->box) &&
           SPARSEST * blob->size >= box_area(blob->box) &&
           PICTURE_PER_MARK * longer <= max_int(picture->width, picture->height);
}

/* Beside a common hue, only a plain dot or box is more than a fleck of that. */
static bool is_solid(const struct blob *blob)
{
    int shorter = box_short_side(blob->box);
    return shorter >= SMALLEST_SOLID && 2 * box_long_side(blob->box) <= 3 * shorter &&
           10 * blob->size >= 7 * box_area(blob->box);
}

/* Thin walls may well be of a rare colour, and then their stray bits are no marks either. */
static void drop_lines(struct blobs *marks, const bool alone[HUES], bool on_grey)
{
    const struct blobs all = *marks;
    marks->count = 0;
    for (const struct blob *blob = all.items; blob < all.items + all.count; blob++) {
        bool may_be_fleck =
            !alone[hue_number(blob->colour)] || (!on_grey && !hues_is_vivid(blob->colour) &&
                                                 box_short_side(blob->box) <= SMALLEST_SOLID);
        bool is_mark = is_compact(blob, &all.pixels) && (!may_be_fleck || is_solid(blob));
        for (const struct blob *line = all.items; is_mark && line < all.items + all.count; line++)
            is_mark = line->size < SPECK_RATIO * blob->size || is_compact(line, &all.pixels) ||
                      !share_a_hue(line->colour, blob->colour);
        if (is_mark)
            marks->items[marks->count++] = *blob;
    }
}

static bool has_strong_colour(const struct image *image)
{
    for (int i = 0; i < image->colours; i++)
        if (is_strong(image->palette[i]))
            return true;
    return image->depth == DEPTH_RGB;
}

bool hues_find_marks(const struct image *image, struct blobs *marks, double *colourful,
                     struct error *error)
{
    struct plane classes;
    uint64_t counts[LEVELS], all = (uint64_t)image->width * (uint64_t)image->height;
    bool rare[LEVELS] = {0}, alone[HUES], any = false;
    *colourful = 0;
    if (!has_strong_colour(image))
        return true;
    struct gamut gamut = gamut_of(image, RARE_PERCENT);
    if (!plane_measure(&classes, image, hue_class, &gamut, error))
        return false;
    plane_count(&classes, image->height, counts);
    for (int hue = 0; hue < HUES; hue++) {
        uint64_t family = 0;
        for (int other = hue + HUES - 1; other <= hue + HUES + 1; other++)
            family += counts[STRIKING + other % HUES] + counts[USUAL + other % HUES] +
                      counts[WEAK + other % HUES] / 4;
        rare[STRIKING + hue] = 100 * counts[STRIKING + hue] <= RARE_PERCENT * all;
        alone[hue] = 100 * family <= RARE_PERCENT * all;
        any |= rare[STRIKING + hue] && counts[STRIKING + hue] > 0;
        *colourful += (double)(counts[STRIKING + hue] + counts[USUAL + hue]) / (double)all;
    }
    bool ok = !any || (plane_select(&classes, rare, &marks->pixels, error) &&
                       add_soft_edges(&classes, alone, &marks->pixels, error) &&
                       hues_list_blobs(image, marks, error));
    drop_lines(marks, alone, gamut.is_grey);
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
    return share_a_hue(colour, wanted) ? LIKE : UNLIKE;
}

bool hues_select(const struct image *image, const char *name, size_t length, struct grid *set,
                 struct error *error)
{
    uint32_t wanted;
    struct plane likeness;
    uint64_t counts[LEVELS];
    if (!colour_parse(name, length, &wanted))
        return fail(error,
                    "'%.*s' is no colour, and this map is a picture; write, say, red or '#ff8000'",
                    (int)(length < 40 ? length : 40), name);
    if (!plane_measure(&likeness, image, likeness_to, &wanted, error))
        return false;
    plane_count(&likeness, image->height, counts);
    /* Only a picture of flat colours can be taken at its word. */
    bool is_flat = counts[EXACT] > counts[SAME];
    bool ok = plane_select_range(&likeness,
                                 !is_flat                    ? LIKE
                                 : image->depth == DEPTH_RGB ? SAME
                                                             : EXACT,
                                 EXACT, set, error);
    plane_destroy(&likeness);
    return ok;
}

int hues_start_rank(uint32_t colour)
{
    int red = colour_red(colour), green = colour_green(colour), blue = colour_blue(colour);
    return green > red && green > blue ? 2 : red > green && red > blue ? 0 : 1;
}

bool hues_is_vivid(uint32_t colour)
{
    return chroma_of(colour) >= 2 * STRONG_CHROMA;
}
