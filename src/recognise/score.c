#include "recognise/score.h"

#include <math.h>

#include "grid/boxes.h"
#include "grid/sets.h"
#include "recognise/floor_contrast.h"
#include "recognise/morphology.h"
#include "recognise/route_check.h"
#include "recognise/tuning.h"
#include "recognise/two_tone.h"
#include "recognise/wall_tone.h"

static double excess(double value, double allowed)
{
    return fmax(value - allowed, 0);
}

/* Passages of a pixel or two cannot have soft edges, however many tones there are. */
static bool is_pixel_art(const struct candidate *candidate, const struct picture_info *info)
{
    return info->is_crisp || candidate->walls.corridor <= 2;
}

static bool has_walls(const struct candidate *candidate)
{
    if (candidate->walls.corridor == 0 || candidate_rooms(candidate) < MIN_ROOMS)
        return candidate->walls.corridor > 0 && candidate->outline.is_open_sided;
    return !candidate->method.is_flattened || candidate->walls.corridor >= NARROWEST_FLATTENED;
}

static double complexity_of(const struct grid *floor)
{
    struct rectangle box = set_bounds(floor, true);
    int64_t runs = set_count_runs(floor);
    for (size_t i = floor->pitch / 64, words = grid_words(floor); i < words; i++)
        runs += count_bits(floor->bits[i] & ~floor->bits[i - floor->pitch / 64]);
    return (double)(runs + 1) / (box.width + box.height + 1);
}

static double simple_walls_penalty(const struct candidate *candidate)
{
    /* A blocked maze has only a part of its passages in the largest region. */
    double branching = fmax(candidate->complexity - 1, LEAST_BRANCHING) /
                       fmax(candidate->outline.share, LEAST_BLOCKED_SHARE);
    return SIMPLE_WEIGHT * excess(log((CONVINCING_COMPLEXITY - 1) / branching), 0);
}

bool score_walls(struct candidate *candidate, const struct picture_info *info, struct error *error)
{
    double tone, *score = &candidate->walls_score;
    *score = candidate->score = -INFINITY;
    if (!has_walls(candidate))
        return true;
    if (!wall_tone_penalty(candidate, &info->marks, &tone, error))
        return false;
    candidate->complexity = complexity_of(&candidate->outline.main);
    *score = FULL_SCORE - candidate->method.penalty - tone;
    if (candidate->outline.is_open_sided)
        *score -= info->copy.has_lines ? OPEN_TILES_PENALTY : OPEN_SIDED_PENALTY;
    else
        *score -= simple_walls_penalty(candidate);
    if (walls_given(info->hints))
        return true;
    if (info->histogram.distinct > 2)
        candidate->unevenness = floor_unevenness(candidate, &info->copy.image);
    *score -= UNEVEN_WEIGHT * excess(candidate->unevenness, UNEVEN_FREE);
    if (!is_pixel_art(candidate, info))
        *score -=
            ICON_WEIGHT * excess(log(SMALLEST_SOFT_SIDE / box_long_side(candidate->walls.box)), 0);
    if (!candidate->method.erases_thin_strokes)
        *score -=
            FLOOR_CONTRAST_WEIGHT * excess(floor_contrast(candidate, info), FLOOR_CONTRAST_FREE);
    if (info->colourful > COLOURFUL_SHARE && candidate->colour.other_share > MIXED_INK_SHARE)
        *score -= MIXED_INK_PENALTY;
    return true;
}

static double unreached_penalty(double share)
{
    return UNREACHED_WEIGHT * (1 - share) * (1 - share);
}

static void score_without_ends(struct candidate *candidate)
{
    const struct outline *outline = &candidate->outline;
    if (outline->is_open_sided)
        return;
    double share = outline->share;
    if (outline->doors.count == 2)
        share = fmax(share, outline->door_share);
    candidate->verdict = VERDICT_NO_ENDS;
    candidate->score = candidate->walls_score - NO_ENDS_PENALTY - unreached_penalty(share);
}

static double route_penalty(const struct candidate *candidate, const struct route_facts *facts,
                            bool is_given)
{
    double penalty = CROSSING_WEIGHT * excess(facts->crossing, CROSSING_FREE);
    if (facts->needs_crack)
        penalty += CRACK_PENALTY;

    bool has_outside = !candidate->outline.is_open_sided && !candidate->walls.fills_picture;
    bool is_large = candidate_rooms(candidate) > OUTERMOST_ROOMS ||
                    candidate->complexity > OUTERMOST_COMPLEXITY;
    if (has_outside && is_large)
        penalty +=
            OUTERMOST_PENALTY * excess(facts->outermost, OUTERMOST_FREE) / (1 - OUTERMOST_FREE);
    if (!is_given)
        penalty += SHORT_ROUTE_WEIGHT * excess(-log(facts->length), SHORT_ROUTE_FREE);
    return penalty;
}

/* Two spots of colour with nothing between them are more often a chart or a photograph. */
static bool is_trivial(const struct candidate *candidate, const struct picture_info *info,
                       const struct route_facts *facts)
{
    return facts->is_in_sight && !info->is_crisp &&
           (!candidate->choice.by_doors || candidate->outline.share < WHOLE_SHARE);
}

/* In a soft picture, an end with little floor to itself is shut in by its own mark, and blur may
 * close a passage. */
static bool is_surely_blocked(const struct candidate *candidate, const struct picture_info *info,
                              const struct route_facts *facts)
{
    if (info->is_crisp)
        return facts->smaller_rooms > 0;
    if (facts->share < WHOLE_SHARE || candidate->unevenness > NO_ROUTE_UNEVENNESS)
        return false;
    return facts->smaller_rooms >=
           fmax(LARGE_REGION_ROOMS, LARGE_REGION_SHARE * candidate_rooms(candidate));
}

static double pass_score(const struct candidate *candidate, const struct picture_info *info,
                         bool is_given)
{
    if (is_given)
        return PASS_SCORE;
    return is_pixel_art(candidate, info) ? CRISP_PASS_SCORE : SOFT_PASS_SCORE;
}

bool score_route(struct candidate *candidate, const struct picture_info *info, struct error *error)
{
    const struct end_choice *choice = &candidate->choice;
    struct route_facts facts;
    candidate->verdict = VERDICT_NO_MAZE;
    candidate->score = -INFINITY;
    candidate->is_blocked = false;
    score_without_ends(candidate);
    /* Walls that a given point does not fit are no better for having no route. */
    if (!choice->origins[START].what && !choice->origins[GOAL].what)
        candidate->score -= choice->penalty;
    if (choice->ends[START].count == 0 || choice->ends[GOAL].count == 0)
        return true;
    if (!route_check(&facts, candidate, info, error))
        return false;
    bool is_given = !choice->origins[START].what || !choice->origins[GOAL].what;
    double score = candidate->walls_score - choice->penalty - unreached_penalty(facts.share);
    if (facts.is_connected) {
        score -= route_penalty(candidate, &facts, is_given);
        if (score < pass_score(candidate, info, is_given) ||
            (!is_given && is_trivial(candidate, info, &facts)))
            return true;
        candidate->verdict = VERDICT_SOLVED;
    } else {
        score -= NO_ROUTE_PENALTY;
        candidate->is_blocked = facts.smaller_rooms >= LARGE_REGION_ROOMS;
        if (!is_surely_blocked(candidate, info, &facts))
            return true;
        /* Too doubtful to be said, it still outweighs a route that is more doubtful. */
        if (score < (info->is_crisp ? CRISP_NO_ROUTE_SCORE : NO_ROUTE_SCORE)) {
            bool has_own_walls =
                candidate->verdict == VERDICT_NO_ENDS && !candidate->method.drops_frame;
            if (has_own_walls && facts.smaller_rooms >= LARGE_REGION_ROOMS)
                candidate->score = fmax(candidate->score, score - SCORE_MARGIN);
            return true;
        }
        candidate->verdict = VERDICT_NO_ROUTE;
    }
    candidate->score = score;
    candidate->narrowing = facts.narrowing;
    return true;
}
