/* In a right reading one region holds most of the floor and joins two ends. Of the thresholds that
 * give one, the one with the most ink is the best: a leak is worse than a narrow passage. */
#include "recognise/ink.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "grid/sets.h"
#include "image/colour.h"
#include "recognise/light.h"
#include "recognise/trial.h"

/* Percent of the way from Otsu's threshold to the paper. */
static const int CAUTIONS[] = {70, 40, 10, -30};
enum { EDGE_PER_LIGHT = 50 }; /* A dark page may have a caption or two at its edge. */
enum { FLAT_SPREAD = 6 };     /* Levels to each side that compression leaves a flat tone within. */
static const double FLAT_SHARE = 0.6; /* Of the paper. With less in its peak, it is a photograph. */
static const double MOSTLY = 0.6; /* More of the picture than walls as wide as the passages take. */
static const double COLOURFUL = 0.02;

static void finish_floor(struct grid *floor, const struct subject *subject)
{
    if (subject->hints->invert)
        set_invert(floor);
    if (subject->opened.bits)
        set_add(floor, &subject->opened);
}

bool ink_take_levels(struct grid *floor, const struct subject *subject, const struct plane *plane,
                     int least, int most, struct error *error)
{
    if (!plane_select_range(plane, least, most, floor, error))
        return false;
    finish_floor(floor, subject);
    return true;
}

bool ink_take_told(struct grid *floor, const struct subject *subject, const struct plane *luma,
                   struct error *error)
{
    const char *list = subject->hints->walls;
    if (!list)
        return subject->hints->threshold == NO_THRESHOLD ||
               ink_take_levels(floor, subject, luma, subject->hints->threshold, LIGHTEST, error);
    bool ok = grid_create(floor, subject->image->width, subject->image->height, error);
    for (size_t length; ok && *list; list += length + (list[length] == ',')) {
        struct grid walls = {0};
        length = strcspn(list, ",");
        if ((ok = hues_select(subject->image, list, length, &walls, error)))
            set_add(floor, &walls);
        grid_destroy(&walls);
    }
    if (ok) {
        set_invert(floor);
        finish_floor(floor, subject);
    }
    return ok;
}

void ink_tell(struct notes *notes, int threshold, bool negative)
{
    char option[NOTE_OPTION_SIZE];
    snprintf(option, sizeof option, "--threshold %d", negative ? LEVELS - threshold : threshold);
    notes_add(notes, NOTE_VERBOSE, option, "parted light from dark");
    if (negative)
        notes_add(notes, NOTE_VERBOSE, "--invert", "took the light for the walls");
}

/* A measure of the picture in which the walls may be the darker. */
struct measure {
    const char *note; /* NULL for plain luma. */
    colour_measure *of_colour;
    bool negative, flattened;
    bool on_board; /* The page is a third tone, lighter than the floor. */
};

static bool try_plane(struct trial *trial, const struct plane *plane, const struct measure *measure)
{
    struct tones tones;
    tones_survey(&tones, plane);
    if (measure->on_board && !tones_drop_page(&tones))
        return true;
    int last = LEVELS + 1;
    for (size_t i = 0; i < COUNT_OF(CAUTIONS) && !trial_is_settled(trial); i++) {
        int threshold = tones_threshold(&tones, CAUTIONS[i]);
        if (trial->is_glimpse ? i != 1 : i > 0 && tones_share(&tones, threshold, last - 1) == 0)
            continue;
        struct notes notes = {0};
        struct grid floor = {0};
        if (measure->note)
            notes_add(&notes, NOTE_VERBOSE, "", "%s", measure->note);
        else
            ink_tell(&notes, threshold, measure->negative);
        last = threshold;
        if (!ink_take_levels(&floor, trial->subject, plane, threshold, LIGHTEST, trial->error) ||
            !trial_try_floor(trial, &floor, &notes))
            return false;
    }
    return true;
}

static bool try_measure(struct trial *trial, const struct plane *luma,
                        const struct measure *measure)
{
    struct plane own = {0}, flat = {0};
    if (trial_is_settled(trial) || (measure->on_board && (trial->best->rank >= RANK_LIKELY ||
                                                          reading_is_credible(trial->best))))
        return true;
    bool ok = !measure->of_colour ||
              plane_measure(&own, trial->subject->image, measure->of_colour, NULL, trial->error);
    trial->negative = measure->negative;
    trial->flattened = measure->flattened;
    trial->on_board = measure->on_board;
    struct plane view = plane_view(measure->of_colour ? &own : luma, measure->negative);
    ok = ok && (!measure->flattened || light_flatten(&flat, &view, trial->error)) &&
         try_plane(trial, measure->flattened ? &flat : &view, measure);
    plane_destroy(&own);
    plane_destroy(&flat);
    return ok;
}

static int whiteness(uint32_t colour, const void *context)
{
    (void)context;
    return min_int(colour_red(colour), min_int(colour_green(colour), colour_blue(colour)));
}

static int brightness(uint32_t colour, const void *context)
{
    (void)context;
    return max_int(colour_red(colour), max_int(colour_green(colour), colour_blue(colour)));
}

static int redness(uint32_t colour, const void *context)
{
    (void)context;
    return clamp_int(LEVELS / 2 + colour_red(colour) - colour_green(colour), 0, LIGHTEST);
}

static bool is_uneven(const struct tones *tones, bool negative)
{
    int peak = negative ? tones->ink : tones->paper;
    double side = negative ? tones_share(tones, 0, tones->split - 1)
                           : tones_share(tones, tones->split, LIGHTEST);
    return tones_share(tones, peak - FLAT_SPREAD, peak + FLAT_SPREAD) < FLAT_SHARE * side;
}

static bool has_dark_edge(const struct plane *luma, const struct tones *tones)
{
    int width = luma->image.width, height = luma->image.height, light = 0;
    for (int x = 0; x < width; x++)
        light += (plane_level(luma, x, 0) >= tones->split) +
                 (plane_level(luma, x, height - 1) >= tones->split);
    for (int y = 0; y < height; y++)
        light += (plane_level(luma, 0, y) >= tones->split) +
                 (plane_level(luma, width - 1, y) >= tones->split);
    return (int64_t)light * EDGE_PER_LIGHT < 2 * ((int64_t)width + height);
}

/* Light walls on a dark page can pass for light passages, but not the other way round: passages
 * taken for walls have no outer wall. So that reading goes first, and must be plainly right. */
static bool try_dark_page(struct trial *trial, const struct plane *luma,
                          const struct measure *measure)
{
    const struct reading *best = trial->best;
    trial->is_glimpse = true;
    bool ok = try_measure(trial, luma, measure);
    trial->is_glimpse = false;
    if (best->is_open_sided || is_inside_out(best) || !reading_is_credible(best) ||
        best->outline.door_count > 2)
        reading_destroy(trial->best);
    return ok;
}

static bool try_measures(struct trial *trial, const struct plane *luma, const struct tones *tones)
{
    static const char EVENED[] = "evened out the light",
                      BY_COLOUR[] = "told the walls by their colour";
    bool colourful = trial->subject->colourful > COLOURFUL,
         may_swap = !trial->subject->hints->invert;
    bool on_flat_dark = tones_share(tones, 0, tones->split - 1) > MOSTLY && !is_uneven(tones, true);
    bool on_white = tones->paper > LIGHTEST - 2 * FLAT_SPREAD && !is_uneven(tones, false);
    const struct {
        bool wanted;
        struct measure measure;
    } plan[] = {
        {colourful && on_white && may_swap, {BY_COLOUR, .of_colour = whiteness}},
        {is_uneven(tones, false) && may_swap, {EVENED, .flattened = true}},
        {true, {0}},
        /* A photograph may lie on a page that is flat. */
        {!is_uneven(tones, false) && may_swap && !trial->subject->is_crisp && !on_flat_dark &&
             !colourful,
         {EVENED, .flattened = true}},
        {colourful && may_swap && !is_uneven(tones, true),
         {BY_COLOUR, brightness, .negative = true}},
        {may_swap, {.negative = true}},
        {is_uneven(tones, true) && may_swap, {EVENED, .negative = true, .flattened = true}},
        {true, {.on_board = true}},
        {may_swap, {.negative = true, .on_board = true}},
        {colourful && may_swap, {BY_COLOUR, .of_colour = redness}},
        {colourful && may_swap, {BY_COLOUR, redness, .negative = true}},
    };
    struct measure on_dark = {colourful ? BY_COLOUR : NULL, colourful ? brightness : NULL,
                              .negative = true};
    if (may_swap && (on_flat_dark || has_dark_edge(luma, tones)) &&
        !try_dark_page(trial, luma, &on_dark))
        return false;
    /* Read the other way round, a maze's walls are themselves a kind of maze. That is not to be
     * preferred to "no telling". */
    for (size_t i = 0; i < COUNT_OF(plan); i++)
        if (plan[i].wanted &&
            !(reading_is_credible(trial->best) && !trial->best->may_be_swapped &&
              (plan[i].measure.negative != trial->best->negative ||
               plan[i].measure.of_colour == redness)) &&
            !try_measure(trial, luma, &plan[i].measure))
            return false;
    return true;
}

/* Sets the floor, if any tones between ink and paper are only a soft edge to broad passages. Then
 * every threshold gives the same maze. */
static bool take_plain_ink(struct reading *reading, const struct subject *subject,
                           const struct plane *luma, const struct tones *tones, struct error *error)
{
    int threshold = tones_threshold(tones, CAUTIONS[0]);
    struct grid near_ink = {0};
    ink_tell(&reading->notes, threshold, false);
    if (!ink_take_levels(&reading->floor, subject, luma, threshold, LIGHTEST, error))
        return false;
    if (tones->distinct <= 2)
        return true;
    bool ok =
        plane_select_range(luma, 0, tones->ink, &near_ink, error) && set_grow(&near_ink, 1, error);
    if (ok)
        set_add(&near_ink, &reading->floor);
    if (!ok || set_bounds(&near_ink, false).width > 0 ||
        usual_run(&reading->floor, grid_area(&near_ink), true) < FINEST_PHOTOGRAPHED)
        grid_destroy(&reading->floor);
    grid_destroy(&near_ink);
    return ok;
}

bool ink_read_maze(struct reading *best, const struct subject *subject, const struct plane *luma,
                   const struct tones *tones, struct error *error)
{
    struct trial trial = {.subject = subject, .best = best, .error = error};
    *best = (struct reading){0};
    if (!ink_take_told(&best->floor, subject, luma, error))
        return false;
    bool is_told = best->floor.bits != NULL;
    if (!is_told && subject->is_crisp && subject->marks.count == 0 &&
        !take_plain_ink(best, subject, luma, tones, error))
        return false;
    if (best->floor.bits && subject->marks.count == 0 && !reading_glance(best, subject, error))
        return false;
    if (best->rank >= RANK_NO_ENDS)
        return true;
    struct grid floor = best->floor;
    best->floor = (struct grid){0};
    reading_destroy(best);
    trial.is_told = is_told;
    if (is_told)
        return trial_try_floor(&trial, &floor, &(struct notes){0});
    grid_destroy(&floor);
    return try_measures(&trial, luma, tones);
}
