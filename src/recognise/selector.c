#include "recognise/selector.h"

#include <math.h>

#include "base/memory.h"
#include "base/parallel.h"
#include "grid/boxes.h"
#include "grid/sets.h"
#include "recognise/channels.h"
#include "recognise/choose_ends.h"
#include "recognise/run_length.h"
#include "recognise/score.h"
#include "recognise/thin_strokes.h"
#include "recognise/tuning.h"

enum { MAX_HOPELESS = 2 }; /* After so many thresholds far behind, a channel is given up. */

struct selector {
    const struct picture_info *info;
    struct candidate *best;
    struct selection *selection;
    bool use_given_ends;
    struct error *error;
    int agreements; /* Later candidates that were solved between the best one's ends. */
    int weighed;    /* Candidates so far. */
    int hopeless;   /* Thresholds of the present channel that were far behind. */
};

static bool is_out_of_patience(const struct selector *selector)
{
    return selector->best->score < PASS_SCORE && selector->weighed >= LIKELIEST_CANDIDATES &&
           *selector->info->pixels_in_vain > MOST_PIXELS_IN_VAIN;
}

static bool is_settled(const struct selector *selector)
{
    const struct candidate *best = selector->best;
    if (is_out_of_patience(selector))
        return true;
    bool has_thin_walls = 2 * best->walls.wall <= best->walls.corridor;
    bool is_agreed = selector->agreements >= AGREEMENTS;
    if (is_agreed && has_thin_walls && best->score >= AGREED_SCORE)
        return true;
    /* Where the options give the ends, sound walls need none of their own. */
    bool ends_are_given =
        selector->info->places[START].count > 0 && selector->info->places[GOAL].count > 0;
    bool has_sound_walls =
        best->verdict == VERDICT_NO_ENDS && best->score >= SURE_WALLS_SCORE && is_agreed;
    if (ends_are_given && !selector->use_given_ends && has_sound_walls)
        return true;
    return best->score >= SURE_SCORE;
}

static bool judge(const struct selector *selector, struct candidate *candidate)
{
    return choose_ends(candidate, selector->info,
                       selector->use_given_ends ? CHOOSE_WITH_GIVEN : CHOOSE_UNAIDED,
                       selector->error) &&
           score_route(candidate, selector->info, selector->error);
}

static bool has_same_ends(const struct candidate *a, const struct candidate *b)
{
    for (enum end_role role = START; role <= GOAL; role++)
        if (point_distance(a->choice.ends[role].items->at, b->choice.ends[role].items->at) >
            2 * b->walls.corridor)
            return false;
    return true;
}

static bool agrees(const struct candidate *candidate, const struct candidate *best)
{
    if (candidate->verdict != best->verdict || candidate->verdict == VERDICT_NO_MAZE)
        return false;
    return candidate->verdict == VERDICT_NO_ENDS ||
           (candidate->verdict == VERDICT_SOLVED && has_same_ends(candidate, best));
}

static bool is_better(const struct candidate *candidate, const struct candidate *best)
{
    bool is_solved = candidate->verdict == VERDICT_SOLVED;
    if (candidate->method.erases_thin_strokes && !is_solved)
        return false;
    /* What the thin strokes blocked was not "no route". */
    if (candidate->method.erases_thin_strokes && best->verdict == VERDICT_NO_ROUTE)
        return candidate->score > best->score - NO_ROUTE_PENALTY;
    bool may_add_leaks = is_solved && best->verdict == VERDICT_SOLVED &&
                         candidate->method.light_walls == best->method.light_walls &&
                         has_same_ends(candidate, best);
    return candidate->score > best->score + (may_add_leaks ? LEAK_MARGIN : SCORE_MARGIN);
}

/* Whether to try the walls without their widest component, and at what cost. */
struct frame_doubt {
    bool is_possible;
    double penalty;
};

static struct frame_doubt judge_frame(const struct candidate *candidate)
{
    enum frame frame = candidate->walls.frame;
    const struct doors *doors = &candidate->outline.doors;
    /* A frame has no doors. */
    int doubts = (frame == FRAME_MAYBE || doors->count > 0) +
                 (doors->count == 2 && doors_count_open(doors) == 2);
    return (struct frame_doubt){frame != FRAME_NONE, doubts * DOUBTFUL_FRAME_PENALTY};
}

/* A floor with its walls found and scored. That depends on no other candidate. */
struct attempt {
    const struct picture_info *info;
    const struct plane *plane; /* If not NULL, the floor is still to be taken from it. */
    struct method method;
    struct grid floor;
    struct candidate candidate;
    bool ok;
    struct error error;
};

static bool take_floor(struct attempt *attempt)
{
    return !attempt->plane ||
           picture_info_select_floor(attempt->info, attempt->plane, attempt->method.threshold,
                                     LIGHTEST, &attempt->floor, &attempt->error);
}

static void make_attempt(void *attempts, size_t index, int worker)
{
    struct attempt *attempt = (struct attempt *)attempts + index;
    struct candidate *candidate = &attempt->candidate;
    struct error *error = &attempt->error;
    (void)worker;
    *candidate = (struct candidate){.method = attempt->method};
    attempt->ok = take_floor(attempt) && grid_copy(&candidate->floor, &attempt->floor, error) &&
                  candidate_find_walls(candidate, attempt->info, error) &&
                  score_walls(candidate, attempt->info, error);
    attempt->plane = NULL;
}

/* Takes over the attempt's candidate. */
static bool weigh_attempt(struct selector *selector, struct attempt *attempt,
                          struct frame_doubt *frame)
{
    struct candidate candidate = attempt->candidate;
    struct method method = attempt->method;
    bool ok = attempt->ok;
    attempt->candidate = (struct candidate){0};
    if (!ok)
        *selector->error = attempt->error;
    if (ok && candidate.walls_score > selector->best->score - NO_ROUTE_PENALTY)
        ok = judge(selector, &candidate);
    selector->selection->is_enclosed_maze |= ok && candidate_is_enclosed_maze(&candidate);
    *frame = judge_frame(&candidate);
    selector->hopeless +=
        candidate.walls_score < selector->best->score - HOPELESS_LEAD && !method.drops_frame;
    selector->agreements += agrees(&candidate, selector->best);
    if (ok && is_better(&candidate, selector->best)) {
        selector->agreements *= agrees(&candidate, selector->best);
        candidate_destroy(selector->best);
        *selector->best = candidate;
    } else {
        candidate_destroy(&candidate);
    }
    selector->weighed++;
    if (selector->best->score < PASS_SCORE)
        *selector->info->pixels_in_vain += box_area(grid_area(&attempt->floor));
    return ok;
}

static bool weigh_with_frame(struct selector *selector, struct attempt *attempt)
{
    struct frame_doubt frame;
    if (!weigh_attempt(selector, attempt, &frame))
        return false;
    if (!frame.is_possible || (frame.penalty > 0 && is_settled(selector)))
        return true;
    attempt->method.drops_frame = true;
    attempt->method.penalty += frame.penalty;
    make_attempt(attempt, 0, 0);
    return weigh_attempt(selector, attempt, &frame);
}

static bool try_floor(struct selector *selector, const struct grid *floor, struct method method)
{
    struct attempt attempt = {selector->info, NULL, method, .floor = *floor};
    make_attempt(&attempt, 0, 0);
    return weigh_with_frame(selector, &attempt);
}

/* One for each threshold that gives another floor. Returns their count. */
static size_t list_attempts(struct attempt *attempts, const struct picture_info *info,
                            const struct plane *plane, const struct channel *channel)
{
    struct histogram histogram;
    struct method method = channel->method;
    size_t count = 0;
    histogram_of(&histogram, plane, info->core);
    if (channel->on_board && !histogram_drop_light(&histogram))
        return 0;
    if (channel->on_board &&
        histogram_share(&histogram, histogram.otsu, LIGHTEST) < BOARD_FLOOR_SHARE)
        return 0;
    for (size_t i = 0; i < COUNT_OF(CAUTIONS); i++) {
        int threshold = histogram_threshold(&histogram, CAUTIONS[i]);
        if (i > 0 && histogram_share(&histogram, threshold, method.threshold - 1) == 0)
            continue;
        method.threshold = threshold;
        method.penalty = channel->method.penalty + CAUTION_PENALTIES[i];
        attempts[count++] = (struct attempt){.info = info, .plane = plane, .method = method};
    }
    return count;
}

/* Spare threads make the next attempts ahead of need. They are weighed in order all the same. */
static bool try_plane(struct selector *selector, const struct plane *plane,
                      const struct channel *channel)
{
    struct attempt attempts[COUNT_OF(CAUTIONS)];
    size_t count = list_attempts(attempts, selector->info, plane, channel);
    int threads = max_int(selector->info->hints->threads, 1);
    bool ok = true;
    selector->hopeless = 0;
    for (size_t i = 0; ok && i < count; i++) {
        if (is_settled(selector) || selector->hopeless >= MAX_HOPELESS)
            break;
        if (attempts[i].plane)
            parallel_for(threads, (size_t)min_int(threads, (int)(count - i)), make_attempt,
                         attempts + i);
        ok = weigh_with_frame(selector, &attempts[i]);
    }
    for (size_t i = 0; i < count; i++) {
        grid_destroy(&attempts[i].floor);
        candidate_destroy(&attempts[i].candidate);
    }
    return ok;
}

static bool try_channels(struct selector *selector)
{
    struct channel channels[MAX_CHANNELS];
    int count = channels_list(channels, selector->info);
    bool ok = true;
    for (int i = 0; ok && i < count && !is_settled(selector); i++) {
        struct plane plane;
        ok = channel_plane(&plane, &channels[i], selector->info, selector->error) &&
             try_plane(selector, &plane, &channels[i]);
        plane_destroy(&plane);
    }
    return ok;
}

/* What blocks the best reading, or hides its ends, may be no wall. */
static bool try_without_thin_strokes(struct selector *selector)
{
    const struct candidate *best = selector->best;
    struct method method = best->method;
    struct grid floor = {0};
    bool erased = false;
    if (best->verdict == VERDICT_NO_MAZE || is_settled(selector))
        return true;
    method.erases_thin_strokes = true;
    method.drops_frame = false;
    method.penalty += THIN_STROKES_PENALTY;
    bool ok = grid_copy(&floor, &best->floor, selector->error) &&
              thin_strokes_erase(&floor, best->walls.box, &erased, selector->error) &&
              (!erased || try_floor(selector, &floor, method));
    grid_destroy(&floor);
    return ok;
}

static bool try_all(struct selector *selector)
{
    const struct picture_info *info = selector->info;
    struct grid floor = {0};
    *selector->best = (struct candidate){.score = -INFINITY};
    selector->agreements = selector->weighed = 0;
    if (!walls_given(info->hints))
        return try_channels(selector) && try_without_thin_strokes(selector);
    struct method method = {.light_walls = info->hints->invert};
    bool ok = picture_info_given_floor(info, &floor, selector->error) &&
              try_floor(selector, &floor, method);
    grid_destroy(&floor);
    return ok;
}

/* Whether each place that the options name is at one of the candidate's own ends. */
static bool has_given_ends(const struct candidate *candidate, const struct picture_info *info)
{
    const struct ends *own = candidate->choice.ends;
    for (enum end_role role = START; role <= GOAL; role++) {
        for (size_t i = 0; i < info->places[role].count; i++) {
            const struct place *place = &info->places[role].items[i];
            double away = fmin(point_distance(place->point, own[START].items->at),
                               point_distance(place->point, own[GOAL].items->at));
            if (place->kind != PLACE_SPOT && away > DOOR_REACH * candidate->walls.corridor)
                return false;
        }
    }
    return true;
}

bool select_candidate(struct candidate *best, struct selection *selection,
                      const struct picture_info *info, struct error *error)
{
    struct selector selector = {info, best, selection, .use_given_ends = false, .error = error};
    bool *has_own_ends = &selection->has_own_ends;
    *selection = (struct selection){0};
    if (!try_all(&selector))
        return false;
    double own_score = best->score;
    /* Weak ends may be dirt, and then say nothing for the reading. */
    bool has_weak_ends = best->choice.penalty >= WEAK_END_PENALTY;
    *has_own_ends = best->verdict >= VERDICT_NO_ROUTE;
    if (info->places[START].count + info->places[GOAL].count == 0)
        return true;
    *has_own_ends = *has_own_ends && (!has_weak_ends || has_given_ends(best, info));
    selector.use_given_ends = true;
    if (*has_own_ends && !judge(&selector, best))
        return false;
    if (*has_own_ends && best->verdict >= VERDICT_NO_ROUTE &&
        best->score >= own_score - SCORE_MARGIN)
        return true;
    struct candidate unaided = *best;
    bool ok = try_all(&selector);
    *has_own_ends = *has_own_ends && unaided.verdict >= VERDICT_NO_ROUTE;
    if (*has_own_ends && unaided.score + SCORE_MARGIN >= best->score) {
        candidate_destroy(best);
        *best = unaided;
    } else {
        candidate_destroy(&unaided);
    }
    return ok;
}

/* Whether any tones between ink and paper are only a soft edge to broad passages. Then every
 * threshold gives the same maze. */
static bool has_one_reading(const struct picture_info *info, const struct grid *floor, bool *is_one,
                            struct error *error)
{
    struct grid explained = {0}, paper = {0};
    *is_one = info->histogram.distinct <= 2;
    if (*is_one)
        return true;
    bool ok = plane_select_range(&info->luma, 0, info->histogram.ink, &explained, error) &&
              set_grow(&explained, 1, error) &&
              plane_select_range(&info->luma, info->histogram.paper, LIGHTEST, &paper, error);
    if (ok) {
        set_add(&explained, &paper);
        *is_one = set_bounds(&explained, false).width == 0 &&
                  usual_run(floor, grid_area(floor), true) >= NARROWEST_FLATTENED;
    }
    grid_destroy(&explained);
    grid_destroy(&paper);
    return ok;
}

bool select_plain_candidate(struct candidate *best, const struct picture_info *info,
                            struct error *error)
{
    bool is_given = walls_given(info->hints), is_one = is_given;
    int threshold = histogram_threshold(&info->histogram, CAUTIONS[0]);
    *best =
        (struct candidate){.method = {.threshold = threshold, .light_walls = info->hints->invert}};
    if (info->marks.count > 0 || !info->is_crisp)
        return true;
    if (is_given && !picture_info_given_floor(info, &best->floor, error))
        return false;
    if (!is_given &&
        !(picture_info_select_floor(info, &info->luma, threshold, LIGHTEST, &best->floor, error) &&
          has_one_reading(info, &best->floor, &is_one, error)))
        return false;
    if (is_one && !candidate_find_plain_walls(best, error))
        return false;
    if (best->walls.corridor == 0)
        return true;
    /* Whether there is a route is left to the search. Either answer is right. */
    best->verdict = VERDICT_SOLVED;
    best->score = FULL_SCORE;
    return choose_ends(best, info, CHOOSE_WITHOUT_GUESSES, error);
}
