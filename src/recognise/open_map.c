/* Grey means two things on maps. Where there are three flat tones, as in a robot's map, only the
 * tone under the ends is floor. Where tone is continuous, as in terrain, only near-black blocks. */
#include "recognise/open_map.h"

#include "base/memory.h"
#include "grid/boxes.h"
#include "grid/sets.h"
#include "recognise/ink.h"
#include "recognise/marks.h"

enum { NO_TONE = -1, TONE_SPREAD = 2, NEAR_BLACK = 48, TONES_APART = 16 };
static const double UNKNOWN_SHARE = 0.1, TWO_TONE_SHARE = 0.8;

/* The darkest and the lightest level under the user's points. */
static bool tones_pointed_at(const struct subject *subject, const struct plane *luma, int *least,
                             int *most)
{
    *least = LEVELS;
    *most = NO_TONE;
    for (enum side side = START; side <= GOAL; side++) {
        for (size_t i = 0; i < subject->places[side].count; i++) {
            const struct place *place = &subject->places[side].items[i];
            struct point at = place->point;
            if (place->kind != PLACE_POINT ||
                !rectangle_holds((struct rectangle){0, 0, luma->image.width, luma->image.height},
                                 at) ||
                (subject->marks.count > 0 && grid_open(&subject->marks.pixels, at.x, at.y)))
                continue;
            *least = min_int(*least, plane_level(luma, at.x, at.y));
            *most = max_int(*most, plane_level(luma, at.x, at.y));
        }
    }
    return *most != NO_TONE;
}

static double share_of_tone(const struct tones *tones, int level)
{
    return tones_share(tones, level - TONE_SPREAD, level + TONE_SPREAD);
}

/* The lightest flat grey that is common, and darker than the floor; or NO_TONE. */
static int unknown_tone(const struct subject *subject, const struct plane *luma,
                        const struct tones *tones)
{
    int least, most;
    if (!tones_pointed_at(subject, luma, &least, &most) || subject->colourful > UNKNOWN_SHARE)
        return NO_TONE;
    for (int level = least - TONES_APART; level > NEAR_BLACK; level--)
        if (tones_share(tones, level, level) > UNKNOWN_SHARE &&
            tones_share(tones, 0, NEAR_BLACK) > 0 &&
            share_of_tone(tones, level) + share_of_tone(tones, least) +
                    tones_share(tones, 0, NEAR_BLACK) >
                TWO_TONE_SHARE)
            return (level + least) / 2;
    return NO_TONE;
}

bool map_has_unknown(const struct subject *subject, const struct plane *luma,
                     const struct tones *tones)
{
    return unknown_tone(subject, luma, tones) != NO_TONE;
}

static bool guess_floor(struct reading *reading, const struct subject *subject,
                        const struct plane *luma, const struct tones *tones, struct error *error)
{
    int least, most, threshold = unknown_tone(subject, luma, tones) + 1;
    bool pointed = tones_pointed_at(subject, luma, &least, &most) && !subject->hints->invert;
    bool two_tone = tones_share(tones, tones->ink - TONES_APART, tones->ink + TONES_APART) +
                        tones_share(tones, tones->paper - TONES_APART, tones->paper + TONES_APART) >
                    TWO_TONE_SHARE;
    bool negative = pointed && two_tone && most < tones->split &&
                    subject->places[START].count > 0 && subject->places[GOAL].count > 0 &&
                    tones_share(tones, 0, tones->split - 1) > TWO_TONE_SHARE;
    if (threshold == 0 && !two_tone && pointed && least < tones->paper + TONES_APART) {
        threshold = min_int(NEAR_BLACK, tones->split);
        notes_add(&reading->notes, NOTE_WARNING, "",
                  "took only near-black for wall; --threshold N moves the line from %d", threshold);
    } else if (threshold == 0) {
        threshold = negative ? tones->split : tones_threshold(tones, 33);
    }
    reading->negative = negative;
    ink_tell(&reading->notes, negative ? LEVELS - threshold : threshold, negative);
    return ink_take_levels(&reading->floor, subject, luma, negative ? 0 : threshold,
                           negative ? threshold - 1 : LIGHTEST, error);
}

bool map_place_ends(const struct grid *floor, const struct places *places, struct ends *ends,
                    struct error *error)
{
    for (const struct place *place = places->items; place != END_OF(places->items, places->count);
         place++) {
        struct end end = {place->point, place->kind == PLACE_POINT};
        if (place->kind == PLACE_SPOT &&
            !grid_nearest_open(floor, spot_within(place->point, grid_area(floor)), &end.at))
            return fail(error,
                        "the map has no floor; --threshold or --walls says what the walls are");
        if (!ends_add(ends, end, error))
            return false;
    }
    return true;
}

bool map_read(struct reading *reading, const struct subject *subject, const struct plane *luma,
              const struct tones *tones, struct error *error)
{
    reading->is_open_sided = true;
    if (!ink_take_told(&reading->floor, subject, luma, error))
        return false;
    if (!reading->floor.bits) {
        if (!guess_floor(reading, subject, luma, tones, error))
            return false;
        if (subject->marks.count <= 2)
            marks_lift(subject, &reading->floor, reading->negative);
    }
    return map_place_ends(&reading->floor, &subject->places[START], &reading->ends[START], error) &&
           map_place_ends(&reading->floor, &subject->places[GOAL], &reading->ends[GOAL], error);
}
