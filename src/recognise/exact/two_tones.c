#include "recognise/exact/two_tones.h"

#include <stdlib.h>

#include "base/memory.h"
#include "grid/input/crop.h"
#include "grid/sets/boxes.h"
#include "grid/sets/sets.h"
#include "image/colour.h"
#include "recognise/plane.h"

enum {
    SAMPLES = 2048,
    TONES_PERCENT = 80,    /* Of a crisp picture. Marks and soft edges take the rest. */
    FLAT_NOISE = 10,       /* Levels. An editor or a filter may leave a flat tone so uneven. */
    FEW_COLOURS = 16,      /* A picture with more has been scaled or compressed. */
    SPARSEST_MARK = 4,     /* A ring or an arrow fills more than one such part of its box. */
    AREA_PER_SPECK = 5000, /* Pixels. A few stray ones become wall, which can invent no route. */
    NOISE_PARTS = 5,       /* Compression moves a colour by up to one such part of the contrast. */
};

/* In an order in which the light ones are a range. */
enum pixel_kind { DARK_PIXEL, NOISY_DARK, SOFT_EDGE, NOISY_LIGHT, LIGHT_PIXEL, MARK_PIXEL };

struct palette_of_tones {
    uint32_t colours[2];
    int noise;
    uint8_t kinds[COLOUR_CELLS]; /* For a picture in RGB. */
};

static int kind_of(uint32_t colour, const void *context)
{
    const struct palette_of_tones *tones = context;
    uint32_t dark = tones->colours[DARK], light = tones->colours[LIGHT];
    if (colour_distance(colour, light) <= FLAT_NOISE)
        return LIGHT_PIXEL;
    if (colour_distance(colour, light) <= tones->noise)
        return NOISY_LIGHT;
    if (colour_distance(colour, dark) <= tones->noise)
        return colour_distance(colour, dark) <= FLAT_NOISE ? DARK_PIXEL : NOISY_DARK;
    return distance_from_blend(colour, dark, light) <= 2 * tones->noise ? SOFT_EDGE : MARK_PIXEL;
}

/* The colour of the most samples, where each counts by its distance from `other`, if there is one.
 * That tells a thin line from its soft edge. */
static uint32_t commonest(const uint32_t samples[SAMPLES], const uint32_t *other,
                          int weights[COLOUR_CELLS])
{
    uint32_t best = samples[0];
    for (int i = 0; i < SAMPLES; i++)
        weights[colour_cell(samples[i])] = 0;
    for (int i = 0; i < SAMPLES; i++) {
        int distance = other ? colour_distance(samples[i], *other) : FLAT_NOISE + 1;
        weights[colour_cell(samples[i])] += distance > FLAT_NOISE ? distance : 0;
        if (weights[colour_cell(samples[i])] > weights[colour_cell(best)])
            best = samples[i];
    }
    return best;
}

/* Says whether two tones are nearly all of the area. */
static bool choose_tones(struct palette_of_tones *tones, const struct page *page,
                         struct rectangle area, int weights[COLOUR_CELLS])
{
    const struct image *picture = page->picture;
    uint32_t samples[SAMPLES];
    int count = 0;
    for (int i = 0; i < SAMPLES; i++) {
        struct point at = {area.x + sampled_line(i, -1, area.width),
                           area.y + (int)((int64_t)i * area.height / SAMPLES)};
        bool is_named = set_holds(&page->named.floor, at) && i > 0;
        samples[i] = is_named ? samples[i / 2] : image_colour(picture, at.x, at.y);
    }
    uint32_t first = commonest(samples, NULL, weights),
             second = commonest(samples, &first, weights);
    bool is_first_light = colour_luma(first) > colour_luma(second);
    bool is_flat = picture->depth != DEPTH_RGB && picture->colours <= FEW_COLOURS;
    tones->colours[is_first_light] = first;
    tones->colours[!is_first_light] = second;
    tones->noise =
        is_flat ? FLAT_NOISE : max_int(colour_distance(first, second) / NOISE_PARTS, FLAT_NOISE);
    for (int i = 0; i < SAMPLES; i++)
        count += min_int(colour_distance(samples[i], first), colour_distance(samples[i], second)) <=
                 tones->noise;
    return colour_distance(first, second) > 2 * FLAT_NOISE &&
           100 * count >= TONES_PERCENT * SAMPLES;
}

/* Without a look at the pixels. */
static bool may_have(const struct plane *kinds, const struct image *picture, enum pixel_kind kind)
{
    for (int i = 0; picture->depth != DEPTH_RGB && i < picture->colours; i++)
        if (kinds->level[i] == kind)
            return true;
    return picture->depth == DEPTH_RGB;
}

static bool select_unnamed(struct grid *set, const struct plane *kinds, enum pixel_kind kind,
                           const struct page *page, struct rectangle area, struct error *error)
{
    if (!plane_select_range(kinds, (int)kind, (int)kind, set, error))
        return false;
    crop_close_beyond(set, area);
    if (page->named.floor.bits)
        set_remove(set, &page->named.floor);
    if (page->named.walls.bits && !page->hints->invert)
        set_remove(set, &page->named.walls);
    return true;
}

static bool find_marks(struct blobs *marks, const struct plane *kinds, const struct page *page,
                       struct rectangle area, struct error *error)
{
    if (!select_unnamed(&marks->pixels, kinds, MARK_PIXEL, page, area, error) ||
        !blobs_list(marks, page->picture, 0, error))
        return false;
    if (marks->count > 2 && marks->count < MAX_BLOBS)
        blobs_drop_specks(marks);
    return true;
}

/* Walls of a third colour are long and thin, or in many pieces. */
static bool are_marks(const struct blobs *marks, struct rectangle area)
{
    int64_t size = 0;
    for (const struct blob *mark = marks->items; mark < marks->items + marks->count; mark++) {
        if (SPARSEST_MARK * mark->size < box_area(mark->box))
            return false;
        size += mark->size;
    }
    return marks->count == 0 ||
           (marks->count <= 2 && 3 * size >= 2 * set_count(&marks->pixels, area));
}

/* A blend that is not at an edge is a faint wall, a grid line or a pale mark. Within dark walls it
 * does no harm. */
static bool check_blends(const struct plane *kinds, struct two_tones *tones,
                         const struct page *page, struct rectangle area, bool *is_crisp,
                         struct error *error)
{
    struct grid near = {0}, blends = {0};
    bool ok = plane_select_range(kinds, DARK_PIXEL, NOISY_DARK, &near, error);
    if (ok && tones->marks.count > 0)
        set_add(&near, &tones->marks.pixels);
    for (enum pixel_kind kind = SOFT_EDGE; ok && *is_crisp && kind <= NOISY_LIGHT; kind++) {
        if (!may_have(kinds, page->picture, kind))
            continue;
        ok = set_grow(&near, kind == SOFT_EDGE ? 1 : NOISE_REACH, error) &&
             select_unnamed(&blends, kinds, kind, page, area, error);
        if (ok)
            set_remove(&blends, &near);
        *is_crisp = ok && set_count(&blends, area) <=
                              (kind == SOFT_EDGE ? box_area(area) / AREA_PER_SPECK : 0);
        grid_destroy(&blends);
    }
    grid_destroy(&near);
    return ok && (!*is_crisp || !may_have(kinds, page->picture, NOISY_DARK) ||
                  select_unnamed(&tones->uneven_dark, kinds, NOISY_DARK, page, area, error));
}

static bool read_kinds(struct two_tones *tones, struct palette_of_tones *palette,
                       const struct page *page, struct rectangle area, struct error *error)
{
    const struct image *picture = page->picture;
    struct plane kinds = {0};
    for (int cell = 0; picture->depth == DEPTH_RGB && cell < COLOUR_CELLS; cell++)
        palette->kinds[cell] = (uint8_t)kind_of(cell_colour(cell), palette);
    bool ok = picture->depth == DEPTH_RGB ? plane_look_up(&kinds, picture, area, palette->kinds,
                                                          page->hints->threads, error)
                                          : plane_measure(&kinds, picture, kind_of, palette, error);
    bool has_marks = ok && may_have(&kinds, picture, MARK_PIXEL);
    bool has_blends =
        ok && (may_have(&kinds, picture, SOFT_EDGE) || may_have(&kinds, picture, NOISY_LIGHT) ||
               may_have(&kinds, picture, NOISY_DARK));
    ok = ok && (!has_marks || find_marks(&tones->marks, &kinds, page, area, error));
    bool is_crisp = ok && are_marks(&tones->marks, area);
    ok = ok &&
         (!is_crisp || !has_blends || check_blends(&kinds, tones, page, area, &is_crisp, error));
    ok = ok &&
         (!is_crisp || plane_select_range(&kinds, NOISY_LIGHT, MARK_PIXEL, &tones->light, error));
    if (!is_crisp)
        tones->marks.count = 0;
    tones->is_soft = has_blends;
    if (!has_marks && !has_blends)
        tones->threshold =
            (colour_luma(palette->colours[DARK]) + colour_luma(palette->colours[LIGHT]) + 1) / 2;
    plane_destroy(&kinds);
    return ok;
}

bool two_tones_find(struct two_tones *tones, const struct page *page, struct rectangle area,
                    struct error *error)
{
    struct {
        struct palette_of_tones palette;
        int weights[COLOUR_CELLS];
    } *work = allocate_raw(1, sizeof *work, error);
    *tones = (struct two_tones){.threshold = NO_THRESHOLD};
    bool ok = work && (!choose_tones(&work->palette, page, area, work->weights) ||
                       read_kinds(tones, &work->palette, page, area, error));
    free(work);
    return ok;
}

void two_tones_destroy(struct two_tones *tones)
{
    grid_destroy(&tones->light);
    grid_destroy(&tones->uneven_dark);
    grid_destroy(&tones->marks.pixels);
}
