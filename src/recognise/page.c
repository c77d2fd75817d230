#include "recognise/page.h"

#include <string.h>

#include "base/memory.h"
#include "grid/input/crop.h"
#include "grid/sets/boxes.h"
#include "grid/sets/components.h"
#include "grid/sets/sets.h"
#include "image/colour.h"
#include "recognise/plane.h"

/* The separate spots of a set of pixels. Spots that nearly touch, like the letters of a word, are
 * one blob. */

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

/* Squared distances: what compression makes of one colour, and what has the same name. */
enum { SAME_COLOUR = 24 * 24, LIKE_COLOUR = 64 * 64 };
enum { LONGEST_NAME = 40 };  /* In a message. */
enum { SIDE_PER_GAP = 200 }; /* Letters of a word are closer than this share of the picture. */

enum likeness { UNLIKE, LIKE, SAME, EXACT };

static int likeness_to(uint32_t colour, const void *context)
{
    uint32_t wanted = *(const uint32_t *)context;
    int difference = colour_difference(colour, wanted);
    if (difference == 0)
        return EXACT;
    if (difference <= SAME_COLOUR)
        return SAME;
    bool both_strong = min_int(colour_chroma(colour), colour_chroma(wanted)) >= STRONG_CHROMA;
    bool is_like = both_strong ? colours_share_a_hue(colour, wanted) : difference <= LIKE_COLOUR;
    return is_like ? LIKE : UNLIKE;
}

bool colour_select(const struct image *image, uint32_t wanted, struct grid *set,
                   struct error *error)
{
    struct plane likeness;
    uint64_t counts[LEVELS];
    if (!plane_measure(&likeness, image, likeness_to, &wanted, error))
        return false;
    plane_count_area(&likeness, image_area(image), image->height, counts);
    enum likeness least = LIKE;
    if (counts[EXACT] > counts[SAME])
        least = image->depth == DEPTH_RGB ? SAME : EXACT;
    bool ok = plane_select_range(&likeness, (int)least, EXACT, set, error);
    plane_destroy(&likeness);
    return ok;
}

static bool select_colour(const struct image *image, const char *name, size_t length,
                          struct grid *set, struct error *error)
{
    uint32_t wanted;
    if (!colour_parse(name, length, &wanted))
        return fail(error,
                    "'%.*s' is not a colour, and this map is a picture; write a colour like red or "
                    "'#ff8000'",
                    (int)(length < LONGEST_NAME ? length : LONGEST_NAME), name);
    return colour_select(image, wanted, set, error);
}

static bool add_pixels(struct grid *set, const struct grid *pixels, struct error *error)
{
    if (!set->bits && !grid_create_like(set, pixels, error))
        return false;
    set_add(set, pixels);
    return true;
}

static bool add_place(struct places *places, struct place place, struct error *error)
{
    if (!reserve(&places->items, &places->capacity, places->count + 1, sizeof place, error))
        return false;
    places->items[places->count++] = place;
    return true;
}

static bool add_blobs(struct places *places, struct place place, struct blobs *blobs,
                      struct error *error)
{
    if (blobs->count == 0)
        return fail(error, "the picture has nothing in %.40s; name another colour, or X,Y",
                    place.text);
    if (blobs->count == MAX_BLOBS)
        return fail(error, "the picture has %d or more blobs of %.40s; name a rarer colour, or X,Y",
                    MAX_BLOBS, place.text);
    blobs_drop_specks(blobs);
    for (int i = 0; i < blobs->count; i++) {
        place.point = blobs->items[i].pixel;
        if (!add_place(places, place, error))
            return false;
    }
    return true;
}

static bool add_end(struct named_colours *named, const struct image *image, enum end_role role,
                    struct place place, struct rectangle area, struct error *error)
{
    if (place.kind == PLACE_POINT)
        place.point = point_resolved(place.point, place.percents,
                                     (struct point){image->width, image->height});
    if (place.kind != PLACE_KEY)
        return add_place(&named->places[role], place, error);
    struct blobs blobs = {0};
    bool ok = select_colour(image, place.text, strlen(place.text), &blobs.pixels, error);
    if (ok)
        crop_close_beyond(&blobs.pixels, area);
    ok = ok && blobs_list(&blobs, image, box_long_side(image_area(image)) / SIDE_PER_GAP, error) &&
         add_blobs(&named->places[role], place, &blobs, error) &&
         add_pixels(&named->floor, &blobs.pixels, error);
    grid_destroy(&blobs.pixels);
    return ok;
}

bool named_colours_find_ends(struct named_colours *named, const struct image *image,
                             const struct hints *hints, struct rectangle area, struct error *error)
{
    for (enum end_role role = START; role <= GOAL; role++) {
        const struct places *places = end_places(hints, role);
        for (size_t i = 0; i < places->count; i++)
            if (!add_end(named, image, role, places->items[i], area, error))
                return false;
    }
    return true;
}

static bool add_colour(struct grid *set, const struct image *image, const char *name, size_t length,
                       struct error *error)
{
    struct grid pixels = {0};
    bool ok = select_colour(image, name, length, &pixels, error) && add_pixels(set, &pixels, error);
    grid_destroy(&pixels);
    return ok;
}

static bool find_walls(struct grid *walls, const struct image *image, const char *list,
                       struct error *error)
{
    bool ok = true;
    for (size_t length; ok && *list; list += length + (list[length] == ',')) {
        length = strcspn(list, ",");
        ok = add_colour(walls, image, list, length, error);
    }
    return ok;
}

static void add_terrain_kind(struct terrain *terrain, const struct grid *pixels, double cost)
{
    for (int y = 0; y < pixels->height; y++)
        for (int x = 0; (x = grid_scan(pixels, x, y, true)) < pixels->width; x++)
            terrain->kind[(size_t)y * (size_t)pixels->width + (size_t)x] = (uint8_t)terrain->kinds;
    terrain->cost[terrain->kinds++] = cost;
}

bool named_colours_find_ground(struct named_colours *named, const struct image *image,
                               const struct hints *hints, struct error *error)
{
    bool ok = !hints->walls || find_walls(&named->walls, image, hints->walls, error);
    for (size_t i = 0; ok && i < hints->cost_count; i++)
        ok = add_colour(&named->floor, image, hints->costs[i].key, hints->costs[i].key_length,
                        error);
    for (size_t i = 0; ok && i < hints->names.count; i++) {
        const struct cell_name *name = &hints->names.items[i];
        if (cell_name_is_arrow(name))
            return fail(error, "--one-way needs the arrows of a text, and this map is a picture");
        ok = add_colour(&named->floor, image, name->text, name->length, error);
    }
    return ok;
}

bool named_colours_add_cells(const struct image *image, const struct hints *hints,
                             struct maze *maze, struct error *error)
{
    bool ok = maze_add_named(maze, hints->names.count, error);
    for (size_t i = 0; ok && i < hints->names.count; i++)
        ok = add_colour(&maze->named.sets[i], image, hints->names.items[i].text,
                        hints->names.items[i].length, error);
    return ok;
}

bool named_colours_add_costs(const struct image *image, const struct hints *hints,
                             struct grid *grid, struct notes *notes, struct error *error)
{
    bool ok = hints->cost_count == 0 || grid_add_terrain(grid, error);
    for (size_t i = 0; ok && i < hints->cost_count; i++) {
        const struct cost_option *option = &hints->costs[i];
        struct grid pixels = {0};
        ok = select_colour(image, option->key, option->key_length, &pixels, error);
        if (ok)
            add_terrain_kind(grid->terrain, &pixels, option->cost);
        if (ok && set_count(&pixels, grid_area(&pixels)) == 0)
            notes_add_missing(notes, "--cost", option->key, option->key_length);
        grid_destroy(&pixels);
    }
    return ok;
}

void named_colours_destroy(struct named_colours *named)
{
    grid_destroy(&named->walls);
    grid_destroy(&named->floor);
    free(named->places[START].items);
    free(named->places[GOAL].items);
}
