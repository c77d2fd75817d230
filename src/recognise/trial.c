#include "recognise/trial.h"

#include "recognise/edges.h"

enum { SURE_BLOCKINGS = 2 }; /* What only the most cautious threshold sees may be a smudge. */
static const double GOOD_SHARE = 0.93;
static const double SHARE_MARGIN = 0.04; /* What a later reading must gain to be preferred. */
static const double MAX_IN_FLOOR = 0.4;  /* Of the contrast. Missed walls have more. */

bool trial_is_settled(const struct trial *trial)
{
    const struct reading *best = trial->best;
    const struct hints *hints = trial->subject->hints;
    bool needs_ends = hints->needs_start || hints->needs_goal;
    if (best->rank == RANK_NO_ROUTE && trial->blockings >= SURE_BLOCKINGS)
        return true;
    return !best->may_be_swapped && best->rank >= (needs_ends ? RANK_LIKELY : RANK_NO_ENDS) &&
           best->outline.share >= GOOD_SHARE && !best->is_open_sided &&
           (best->rank == RANK_CLEAR || best->outline.door_count > 0 || !needs_ends);
}

static bool is_trusted(const struct reading *reading)
{
    return reading->rank >= RANK_NO_ROUTE && reading_is_credible(reading) &&
           !reading->may_be_swapped;
}

/* Whether a wall parts it in two, neither of them just the cell of a mark. */
static bool is_blocked(const struct reading *reading)
{
    double lesser =
        (reading->ends_share - reading->outline.share) * (double)reading->outline.inner_floor;
    return is_trusted(reading) && reading->ends_share >= GOOD_SHARE &&
           lesser > 2.0 * reading->body.corridor * reading->body.corridor;
}

/* Walls taken for floor always offer some route, so that alone does not tell which is which. Where
 * there is no route, a laxer threshold is only nearer to a leak. */
static bool is_better(const struct reading *reading, const struct reading *best)
{
    if (reading->negative != best->negative && is_trusted(reading) != is_trusted(best))
        return is_trusted(reading);
    if (reading->rank != best->rank)
        return reading->rank > best->rank;
    if (reading->may_be_swapped != best->may_be_swapped)
        return best->may_be_swapped;
    return reading->outline.share > best->outline.share + SHARE_MARGIN;
}

/* Swaps the reading with the best, if it is better. */
static void offer(struct trial *trial, struct reading *reading)
{
    struct reading *best = trial->best;
    bool blocked = is_blocked(reading);
    trial->blockings += blocked;
    bool outweighs = blocked && trial->blockings >= SURE_BLOCKINGS && best->rank == RANK_LIKELY;
    if (!best->floor.bits || outweighs || is_better(reading, best)) {
        struct reading beaten = *best;
        *best = *reading;
        *reading = beaten;
    }
}

/* The bolder the guess at the ink, the more is asked of its reading. */
static bool holds_up(const struct trial *trial, const struct reading *reading)
{
    if (trial->flattened &&
        (reading->is_open_sided || reading->body.corridor < FINEST_PHOTOGRAPHED ||
         !reading_is_whole(reading)))
        return false;
    if (trial->on_board && (!reading_is_credible(reading) || !reading_is_whole(reading) ||
                            reading->outline.door_count > 2))
        return false;
    return trial->is_told || edges_in_floor(reading, trial->subject) <= MAX_IN_FLOOR;
}

static bool study(const struct trial *trial, struct reading *reading, const struct grid *floor,
                  bool peel)
{
    reading->negative = trial->negative != trial->subject->hints->invert;
    if (!grid_copy(&reading->floor, floor, trial->error) ||
        !reading_study(reading, trial->subject, peel, trial->error))
        return false;
    if (reading->rank > RANK_NO_MAZE && !holds_up(trial, reading))
        reading->rank = RANK_NO_MAZE;
    return true;
}

bool trial_try_floor(struct trial *trial, struct grid *floor, const struct notes *notes)
{
    struct reading whole = {.notes = *notes}, peeled = {.notes = *notes};
    bool ok = study(trial, &whole, floor, false);
    bool sure = whole.body.frame == FRAME_SURE && whole.outline.door_count == 0;
    if (ok && (sure || (whole.body.frame != FRAME_NONE && whole.rank < RANK_CLEAR)))
        ok = study(trial, &peeled, floor, true);
    /* Within a frame, the margin joins every door to every other. */
    bool is_framed = sure && peeled.rank >= RANK_NO_ENDS && !peeled.is_open_sided;
    bool has_doors = peeled.rank == RANK_CLEAR && peeled.outline.door_count == 2 &&
                     peeled.outline.share >= GOOD_SHARE;
    /* But a ring of floor that alone joins the marks may be no margin, but the outer wall. */
    peeled.may_be_swapped |=
        whole.may_be_swapped && whole.rank >= RANK_LIKELY && peeled.rank < RANK_LIKELY;
    offer(trial, is_framed || has_doors || (is_blocked(&peeled) && whole.rank < RANK_NO_ROUTE)
                     ? &peeled
                     : &whole);
    reading_destroy(&whole);
    reading_destroy(&peeled);
    grid_destroy(floor);
    return ok;
}
