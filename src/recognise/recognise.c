#include "recognise/recognise.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "grid/boxes.h"
#include "grid/sets.h"
#include "recognise/ends.h"
#include "recognise/ink.h"
#include "recognise/lattice.h"
#include "recognise/open_map.h"
#include "recognise/pinholes.h"

enum { CRISP_TONES = 5 }; /* Ink, paper, two marks and one to spare. */

static bool add_place(struct places *places, struct place place, struct error *error)
{
    if (!reserve(&places->items, &places->capacity, places->count + 1, sizeof place, error))
        return false;
    places->items[places->count++] = place;
    return true;
}

static bool open_pixels(struct subject *subject, const struct grid *pixels, struct error *error)
{
    if (!subject->opened.bits && !grid_create_like(&subject->opened, pixels, error))
        return false;
    set_add(&subject->opened, pixels);
    return true;
}

/* Each blob of the colour becomes a place, which keeps PLACE_KEY but has its point. */
static bool add_coloured(struct subject *subject, enum side side, struct place place,
                         struct error *error)
{
    struct blobs blobs = {0};
    bool ok = hues_select(subject->image, place.text, strlen(place.text), &blobs.pixels, error) &&
              hues_list_blobs(subject->image, &blobs, error) &&
              (blobs.count > 0 ||
               fail(error, "the picture has nothing in %.40s; name another colour, or X,Y",
                    place.text)) &&
              (blobs.count < MAX_BLOBS ||
               fail(error, "the picture has %d or more blobs of %.40s; name a rarer colour, or X,Y",
                    MAX_BLOBS, place.text));
    int64_t largest = 0;
    for (int i = 0; i < blobs.count; i++)
        largest = blobs.items[i].size > largest ? blobs.items[i].size : largest;
    for (int i = 0; ok && i < blobs.count; i++) {
        if (blobs.items[i].size * SPECK_RATIO < largest)
            continue;
        place.point = blobs.items[i].pixel;
        ok = add_place(&subject->places[side], place, error);
    }
    /* A mark that was found anyway is opened with more care for the walls under it. */
    bool is_mark = false;
    for (int i = 0; i < subject->marks.count && subject->hints->treatment != AS_MAP; i++)
        is_mark |= rectangle_holds(subject->marks.items[i].box, place.point);
    ok = ok && (is_mark || open_pixels(subject, &blobs.pixels, error));
    grid_destroy(&blobs.pixels);
    return ok;
}

static bool list_places(struct subject *subject, struct error *error)
{
    const struct places *told[2] = {&subject->hints->from, &subject->hints->to};
    for (enum side side = START; side <= GOAL; side++)
        for (const struct place *place = told[side]->items;
             place != END_OF(told[side]->items, told[side]->count); place++)
            if (!(place->kind == PLACE_KEY ? add_coloured(subject, side, *place, error)
                                           : add_place(&subject->places[side], *place, error)))
                return false;
    return true;
}

static void subject_destroy(struct subject *subject)
{
    grid_destroy(&subject->marks.pixels);
    grid_destroy(&subject->opened);
    free(subject->places[START].items);
    free(subject->places[GOAL].items);
}

/* Gives `priced`, which has the picture's size, a terrain if there are prices. */
static bool take_prices(struct subject *subject, struct grid *priced, struct notes *notes,
                        struct error *error)
{
    const struct hints *hints = subject->hints;
    bool ok = hints->cost_count == 0 || grid_add_terrain(priced, error);
    for (const struct cost_option *tag = hints->costs;
         ok && tag != END_OF(hints->costs, hints->cost_count); tag++) {
        struct grid pixels = {0};
        struct terrain *terrain = priced->terrain;
        ok = hues_select(subject->image, tag->key, tag->key_length, &pixels, error) &&
             open_pixels(subject, &pixels, error);
        for (int y = 0; ok && y < pixels.height; y++)
            for (int x = 0; (x = grid_scan(&pixels, x, y, true)) < pixels.width; x++)
                terrain->kind[(size_t)y * (size_t)pixels.width + (size_t)x] =
                    (uint8_t)terrain->kinds;
        if (ok && set_count(&pixels, grid_area(&pixels)) == 0)
            notes_add(notes, NOTE_WARNING, "", "--cost names '%.*s', and the picture has none",
                      (int)tag->key_length, tag->key);
        terrain->cost[terrain->kinds++] = tag->cost;
        grid_destroy(&pixels);
    }
    return ok;
}

static bool find_marks(struct subject *subject, struct error *error)
{
    const struct hints *hints = subject->hints;
    struct blobs *marks = &subject->marks;
    if (hints->treatment == AS_MAP && (hints->walls || hints->threshold != NO_THRESHOLD))
        return true;
    if (!hues_find_marks(subject->image, marks, &subject->colourful, error))
        return false;
    /* A colour that is priced, or named as a wall, is ground and no mark. */
    struct grid floor = {0};
    bool ok = marks->count == 0 || !hints->walls || ink_take_told(&floor, subject, NULL, error);
    int kept = 0;
    for (const struct blob *blob = marks->items; ok && blob < marks->items + marks->count; blob++)
        if (!(floor.bits && !grid_open(&floor, blob->pixel.x, blob->pixel.y)) &&
            !(subject->opened.bits && grid_open(&subject->opened, blob->pixel.x, blob->pixel.y)))
            marks->items[kept++] = *blob;
    marks->count = kept;
    grid_destroy(&floor);
    return ok;
}

static bool lacks_ends(const struct reading *reading, const struct hints *hints)
{
    return (hints->needs_start && reading->ends[START].count == 0) ||
           (hints->needs_goal && reading->ends[GOAL].count == 0);
}

/* Where the picture has to supply an end, the ends must be clear. Otherwise the walls will do. */
static bool is_a_maze(const struct reading *reading, const struct hints *hints, bool is_told)
{
    if (!is_told || reading->rank >= RANK_LIKELY)
        return reading->rank >= RANK_NO_ROUTE;
    return !reading->is_open_sided && reading->rank >= RANK_NO_ENDS &&
           !lacks_ends(reading, hints) && reading_is_credible(reading);
}

/* With the ends that are needed all given, what does not read as a maze is a map. */
static bool choose_reading(struct reading *reading, struct subject *subject,
                           const struct plane *luma, struct error *error)
{
    const struct hints *hints = subject->hints;
    struct tones tones;
    tones_survey(&tones, luma);
    subject->is_crisp = tones.distinct <= CRISP_TONES;
    bool is_told = !(hints->needs_start && hints->from.count == 0) &&
                   !(hints->needs_goal && hints->to.count == 0);
    bool is_map = hints->treatment == AS_MAP || (hints->treatment == AS_GUESSED && is_told &&
                                                 map_has_unknown(subject, luma, &tones));
    if (!is_map) {
        if (!ink_read_maze(reading, subject, luma, &tones, error))
            return false;
        if (is_a_maze(reading, hints, is_told))
            return true;
        if (!is_told)
            return ends_refuse(reading, subject, error);
        if (hints->treatment == AS_MAZE && !lacks_ends(reading, hints))
            return true;
        reading_destroy(reading);
    }
    if (hints->treatment != AS_MAP)
        notes_add(&reading->notes, NOTE_VERBOSE, "--as map", "took the picture as it is");
    return map_read(reading, subject, luma, &tones, error) &&
           (!lacks_ends(reading, hints) ||
            fail(error, "no ends are looked for on a map; give --from X,Y and --to X,Y"));
}

static void hand_over(struct reading *reading, struct maze *pixels, struct notes *notes)
{
    struct terrain *terrain = pixels->grid.terrain;
    pixels->grid = reading->floor;
    pixels->grid.terrain = terrain;
    pixels->starts = reading->ends[START];
    pixels->goals = reading->ends[GOAL];
    pixels->corridor = reading->body.corridor;
    if (!reading->is_open_sided && reading->outline.outside.bits) {
        pixels->outside = reading->outline.outside;
        reading->outline.outside = (struct grid){0};
        set_remove(&pixels->grid, &pixels->outside);
    }
    reading->floor = (struct grid){0};
    reading->ends[START] = reading->ends[GOAL] = (struct ends){0};
    notes_append(notes, &reading->notes);
}

static bool find_lattice(const struct reading *reading, struct maze *pixels, struct maze *lattice,
                         struct notes *notes, struct error *error)
{
    if (!lattice_of_rooms(lattice, pixels, reading->outline.box, error) ||
        (!lattice->grid.bits && pixels->corridor != 1 &&
         !lattice_of_blocks(lattice, pixels, error)))
        return false;
    if (!lattice->grid.bits)
        return reading->is_open_sided || !reading->outline.main.bits ||
               pinholes_close(pixels, error);
    char option[NOTE_OPTION_SIZE];
    snprintf(option, sizeof option, "--tile %d", lattice->tile);
    notes_add(notes, NOTE_VERBOSE, option, "found %dx%d %s", grid_columns(&lattice->grid),
              grid_rows(&lattice->grid), lattice->grid.step == 2 ? "rooms" : "blocks");
    if (pixels->corridor == 0)
        pixels->corridor = lattice->tile;
    return true;
}

bool recognise(const struct image *image, const struct hints *hints, struct maze *pixels,
               struct maze *lattice, struct notes *notes, struct error *error)
{
    struct subject subject = {.image = image, .hints = hints};
    struct reading reading = {0};
    struct plane luma = {0};
    *pixels = (struct maze){.width = image->width,
                            .height = image->height,
                            .tile = 1,
                            .grid = {.width = image->width, .height = image->height}};
    *lattice = (struct maze){0};
    bool ok = take_prices(&subject, &pixels->grid, notes, error) && find_marks(&subject, error) &&
              list_places(&subject, error) && plane_of_luma(&luma, image, error) &&
              choose_reading(&reading, &subject, &luma, error);
    plane_destroy(&luma);
    subject_destroy(&subject);
    if (ok)
        hand_over(&reading, pixels, notes);
    ok = ok && find_lattice(&reading, pixels, lattice, notes, error);
    reading_destroy(&reading);
    return ok;
}

bool recognise_places(const struct image *image, const struct hints *hints, struct maze *pixels,
                      struct error *error)
{
    struct subject subject = {.image = image, .hints = hints};
    bool ok = list_places(&subject, error) &&
              map_place_ends(&pixels->grid, &subject.places[START], &pixels->starts, error) &&
              map_place_ends(&pixels->grid, &subject.places[GOAL], &pixels->goals, error);
    subject_destroy(&subject);
    return ok && (!((hints->needs_start && hints->from.count == 0) ||
                    (hints->needs_goal && hints->to.count == 0)) ||
                  fail(error, "no ends are looked for under --mask; give --from X,Y and --to X,Y"));
}
