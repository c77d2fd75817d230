/* Grey means two things on maps. Where there are three flat tones, as in a robot's map, only the
 * tone under the ends is floor. Where tone is continuous, as in terrain, only near-black is wall.
 */
#include "recognise/open_map.h"

#include <stdio.h>

#include "grid/end_search.h"
#include "recognise/clear_marks.h"
#include "recognise/morphology.h"

enum {
    NEAR_BLACK = 48,
    TONES_APART = 16, /* Closer levels are one tone, with noise. */
    MAP_CAUTION = 33, /* As for histogram_threshold(): a faint line on a plan is a wall. */
};
static const double GREY_SHARE = 0.1;       /* With more strong colour, it is no robot's map. */
static const double TWO_TONE_SHARE = 0.8;   /* Soft edges and lettering take the rest. */
static const double FLAT_SHARE = 0.6;       /* Of the middle levels, in one. Soft edges spread. */
static const double DARK_FLOOR_SHARE = 0.4; /* With less, two points on dark are two slips. */

struct level_range {
    int least, most; /* `most` is NO_TONE if there are none. */
};

/* The levels under the options' points, but for those on marks. */
static struct level_range levels_pointed_at(const struct picture_info *info)
{
    struct level_range range = {LEVELS, NO_TONE};
    for (enum end_role role = START; role <= GOAL; role++) {
        for (size_t i = 0; i < info->places[role].count; i++) {
            const struct place *place = &info->places[role].items[i];
            if (place->kind != PLACE_POINT || set_holds(&info->marks.pixels, place->point))
                continue;
            int level = plane_level(&info->luma, place->point.x, place->point.y);
            range = (struct level_range){min_int(range.least, level), max_int(range.most, level)};
        }
    }
    return range;
}

static double share_near(const struct histogram *histogram, int level)
{
    return histogram_share(histogram, level - TONES_APART, level + TONES_APART);
}

/* The mean of the levels above a tone. */
static int lighter_tone(const struct histogram *histogram, int tone)
{
    double sum = 0, count = 0;
    for (int level = tone + TONES_APART; level < LEVELS; level++) {
        sum += level * (double)histogram->counts[level];
        count += (double)histogram->counts[level];
    }
    return count > 0 ? (int)(sum / count) : NO_TONE;
}

/* A grid line or a soft edge has no 2x2 pixels of its tone, or few. */
static bool forms_patches(const struct plane *luma, int tone)
{
    int64_t pixels = 0, corners = 0;
    for (int y = 0; y + 1 < luma->image.height; y++) {
        for (int x = 0; x + 1 < luma->image.width; x++) {
            if (plane_level(luma, x, y) != tone)
                continue;
            pixels++;
            corners += plane_level(luma, x + 1, y) == tone && plane_level(luma, x, y + 1) == tone &&
                       plane_level(luma, x + 1, y + 1) == tone;
        }
    }
    return corners > 0 && 8 * corners >= pixels;
}

int map_unexplored_tone(const struct picture_info *info)
{
    uint64_t counts[LEVELS], middle = 0;
    int tone = NEAR_BLACK + 1, lightest = LIGHTEST - 2 * TONES_APART;
    if (walls_given(info->hints) || info->hints->invert)
        return NO_TONE;
    if (info->colourful > GREY_SHARE || info->luma.image.depth == 1)
        return NO_TONE;
    plane_count(&info->luma, counts); /* A sample could miss a small patch. */
    for (int level = NEAR_BLACK + 1; level <= lightest; level++) {
        middle += counts[level];
        tone = counts[level] > counts[tone] ? level : tone;
    }
    if (middle == 0 || (double)counts[tone] < FLAT_SHARE * (double)middle)
        return NO_TONE;
    bool has_walls = false;
    for (int level = 0; level <= NEAR_BLACK; level++)
        has_walls |= counts[level] > 0;
    if (!has_walls || lighter_tone(&info->histogram, tone) == NO_TONE)
        return NO_TONE;
    return forms_patches(&info->luma, tone) ? tone : NO_TONE;
}

static bool has_two_tones(const struct histogram *histogram)
{
    return share_near(histogram, histogram->ink) + share_near(histogram, histogram->paper) >
           TWO_TONE_SHARE;
}

bool map_is_plain(const struct picture_info *info)
{
    return walls_given(info->hints) || has_two_tones(&info->histogram);
}

void note_threshold(struct notes *notes, int threshold, bool light_walls)
{
    char option[sizeof "--threshold -2147483648"];
    int luma = light_walls ? LEVELS - threshold : threshold;
    snprintf(option, sizeof option, "--threshold %d", luma);
    notes_add(notes, NOTE_VERBOSE, option, "chose threshold %d", luma);
    if (light_walls)
        notes_add(notes, NOTE_VERBOSE, "--invert", "took the light parts for the walls");
}

static struct level_range floor_of_three_tones(const struct picture_info *info, int grey,
                                               struct level_range pointed, struct notes *notes)
{
    int above = (grey + lighter_tone(&info->histogram, grey)) / 2 + 1;
    if (pointed.least <= NEAR_BLACK || pointed.most == NO_TONE || pointed.most >= above) {
        note_threshold(notes, above, false);
        return (struct level_range){above, LIGHTEST};
    }
    notes_add(notes, NOTE_WARNING, "",
              "took only the grey under the ends for floor; --threshold %d adds what is lighter",
              NEAR_BLACK);
    return (struct level_range){(NEAR_BLACK + grey) / 2, above - 1};
}

static bool has_dark_floor(const struct picture_info *info, struct level_range pointed)
{
    const struct histogram *histogram = &info->histogram;
    if (info->places[START].count == 0 || info->places[GOAL].count == 0 ||
        pointed.most >= histogram->otsu)
        return false;
    return has_two_tones(histogram) &&
           histogram_share(histogram, 0, histogram->otsu - 1) > DARK_FLOOR_SHARE;
}

static struct level_range guess_floor_levels(const struct picture_info *info, struct notes *notes)
{
    const struct histogram *histogram = &info->histogram;
    struct level_range pointed = levels_pointed_at(info);
    bool is_pointed = pointed.most != NO_TONE && !info->hints->invert;
    int grey = map_unexplored_tone(info);
    int threshold = histogram_threshold(histogram, MAP_CAUTION);
    if (grey != NO_TONE)
        return floor_of_three_tones(info, grey, pointed, notes);
    if (is_pointed && has_dark_floor(info, pointed)) {
        threshold = max_int(histogram_threshold(histogram, -MAP_CAUTION), pointed.most + 1);
        note_threshold(notes, LEVELS - threshold, true);
        return (struct level_range){0, threshold - 1};
    }
    if (is_pointed && !has_two_tones(histogram) && pointed.least < histogram->paper + TONES_APART) {
        threshold = min_int(NEAR_BLACK, histogram->otsu);
        notes_add(notes, NOTE_WARNING, "",
                  "took only near-black for wall; --threshold N changes that from %d", threshold);
    } else if (is_pointed && pointed.most < threshold &&
               pointed.least > histogram->ink + 2 * TONES_APART) {
        threshold = (histogram->ink + pointed.least) / 2;
    }
    note_threshold(notes, threshold, false);
    return (struct level_range){threshold, LIGHTEST};
}

bool map_find_floor(struct grid *floor, const struct picture_info *info, struct notes *notes,
                    struct error *error)
{
    if (walls_given(info->hints))
        return picture_info_given_floor(info, floor, error);
    struct level_range levels = guess_floor_levels(info, notes);
    if (!picture_info_select_floor(info, &info->luma, levels.least, levels.most, floor, error))
        return false;
    if (info->marks.count <= 2)
        marks_clear(info, floor, levels.least == 0);
    return true;
}

bool map_place_ends(const struct grid *floor, struct rectangle area, const struct places *places,
                    struct ends *ends, struct error *error)
{
    for (size_t i = 0; i < places->count; i++) {
        const struct place *place = &places->items[i];
        struct end end = {place->point, place->kind == PLACE_POINT};
        if (place->kind == PLACE_SPOT &&
            !grid_nearest_open(floor, spot_within(place->point, area), &end.at))
            return fail(error, "the map has no floor; set the walls with --threshold or --walls");
        if (!ends_add(ends, end, error))
            return false;
    }
    return true;
}
