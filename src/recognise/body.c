#include "recognise/body.h"

#include "base/memory.h"
#include "grid/boxes.h"
#include "grid/components.h"
#include "grid/sets.h"

enum {
    MINOR_RATIO = 6, /* A piece with this much less outline than the longest may be a caption. */
    SAMPLED_LINES = 48,
    SAMPLED_RUNS = 1024, /* Each way: enough for a percentile. */
    PLAINLY_FINE = 100,  /* Runs of one pixel that settle it, if they are the most. */
    LONGEST_RUN = 1023,
    /* Runs along a passage are long, and those across it are the more numerous. */
    USUAL_PERCENTILE = 35,
    SMALLEST_DOT = 4,
};

struct run_tally {
    int counts[LONGEST_RUN + 1], total;
};

static void tally_line(struct run_tally *tally, const struct grid *set, struct point at, int way,
                       int length, bool members)
{
    int first = tally->total;
    for (int i = 0, run = -1; i < length && tally->total - first < SAMPLED_RUNS / 8; i++) {
        if (grid_open(set, at.x, at.y) == members) {
            run += run >= 0;
        } else {
            tally->counts[min_int(max_int(run, 0), LONGEST_RUN)] += run > 0;
            tally->total += run > 0;
            run = 0;
        }
        at = point_moved(at, way, 1);
    }
}

int usual_run(const struct grid *set, struct rectangle box, bool members)
{
    struct run_tally tally = {0};
    for (int i = 0; i < SAMPLED_LINES && tally.total < 2 * SAMPLED_RUNS; i++) {
        if (tally.counts[1] > PLAINLY_FINE && 2 * tally.counts[1] > tally.total)
            break;
        tally_line(&tally, set, (struct point){box.x, box.y + sampled_line(i, 0, box.height)}, EAST,
                   box.width, members);
        tally_line(&tally, set, (struct point){box.x + sampled_line(i, 0, box.width), box.y}, SOUTH,
                   box.height, members);
    }
    int length = 0;
    for (int seen = 0; 100 * seen < USUAL_PERCENTILE * tally.total;)
        seen += tally.counts[++length];
    return length;
}

struct pieces {
    struct component *items;
    size_t count, capacity;
};

static bool list_ink(const struct grid *floor, struct pieces *pieces, struct error *error)
{
    struct grid ink = {0};
    struct flood_fill fill = {.set = &ink, .diagonal = true};
    bool ok = grid_copy(&ink, floor, error);
    if (ok)
        set_invert(&ink);
    for (struct point seed; ok && flood_fill_next_seed(&fill, &seed);)
        ok = reserve(&pieces->items, &pieces->capacity, pieces->count + 1, sizeof *pieces->items,
                     error) &&
             flood_fill_take(&fill, seed, &pieces->items[pieces->count++], error);
    flood_fill_destroy(&fill);
    grid_destroy(&ink);
    return ok;
}

bool count_ink_pieces(const struct grid *floor, size_t *count, struct error *error)
{
    struct pieces pieces = {0};
    bool ok = list_ink(floor, &pieces, error);
    *count = pieces.count;
    free(pieces.items);
    return ok;
}

/* Runs measure the upright part of an outline, and the width stands in for the rest. */
static int64_t outline_of(const struct component *piece)
{
    return piece->runs + piece->box.width;
}

static bool touches_edge(const struct component *piece, const struct grid *floor)
{
    return !box_holds(box_grown(grid_area(floor), -1), piece->box);
}

struct ranking {
    const struct component *widest, *longest, *peeled;
};

static struct ranking rank(const struct pieces *pieces, bool peel)
{
    struct ranking ranking = {.widest = pieces->items};
    const struct component *end = END_OF(pieces->items, pieces->count);
    for (const struct component *piece = pieces->items; piece < end; piece++)
        if (box_area(piece->box) > box_area(ranking.widest->box))
            ranking.widest = piece;
    ranking.peeled = peel ? ranking.widest : NULL;
    ranking.longest = pieces->items + (ranking.peeled == pieces->items);
    for (const struct component *piece = pieces->items; piece < end; piece++)
        if (piece != ranking.peeled && outline_of(piece) > outline_of(ranking.longest))
            ranking.longest = piece;
    return ranking;
}

/* What runs off the edge of a picture whose maze does not is the table, or the next page. */
static bool is_scenery(const struct component *piece, const struct ranking *ranking,
                       const struct grid *floor)
{
    return touches_edge(piece, floor) && !touches_edge(ranking->longest, floor);
}

static bool is_major(const struct component *piece, const struct ranking *ranking,
                     const struct grid *floor)
{
    int ratio = is_scenery(piece, ranking, floor) ? 2 : MINOR_RATIO;
    return piece != ranking->peeled && outline_of(piece) * ratio >= outline_of(ranking->longest) &&
           2 * box_long_side(piece->box) >= box_long_side(ranking->longest->box);
}

static bool is_dot(const struct component *piece, int corridor, int wall)
{
    int shorter = box_short_side(piece->box), longer = box_long_side(piece->box);
    return corridor > SMALLEST_DOT && shorter >= max_int(SMALLEST_DOT, wall + 2) &&
           4 * shorter >= corridor && 2 * longer <= 3 * shorter && longer <= 2 * corridor &&
           3 * piece->size >= box_area(piece->box);
}

/* A maze in many pieces may have no large one at some side. Long pieces that lie mostly within the
 * box are walls too, and so is one that closes round it. */
static void widen_box(struct body *body, const struct pieces *pieces, const struct ranking *ranking,
                      const struct grid *floor)
{
    for (int round = 0; round < 2; round++) {
        for (const struct component *piece = pieces->items;
             piece != END_OF(pieces->items, pieces->count); piece++) {
            bool is_close =
                box_holds(box_grown(body->box, 2 * (body->corridor + body->wall)), piece->box);
            if (piece != ranking->peeled && box_long_side(piece->box) >= 3 * body->corridor &&
                2 * box_area(box_overlap(piece->box, body->box)) >= box_area(piece->box) &&
                (is_close || !is_scenery(piece, ranking, floor)))
                body->box = box_union(body->box, piece->box);
        }
    }
}

static bool erase(struct flood_fill *ink, const struct component *piece, struct error *error)
{
    struct component taken;
    return flood_fill_take(ink, piece->seed, &taken, error);
}

static bool sort_ink(struct body *body, const struct pieces *pieces, const struct ranking *ranking,
                     const struct grid *floor, struct error *error)
{
    const struct component *end = END_OF(pieces->items, pieces->count);
    struct flood_fill ink = {.set = &body->clear, .diagonal = true};
    bool ok = true;
    /* Specks would shorten the runs. */
    for (const struct component *piece = pieces->items; ok && piece < end; piece++) {
        if (is_major(piece, ranking, floor))
            body->box = box_union(body->box, piece->box);
        else if (piece == ranking->peeled ||
                 (box_long_side(piece->box) * SAMPLED_LINES <
                      box_long_side(ranking->longest->box) &&
                  ranking->longest->size > 3 * outline_of(ranking->longest)))
            ok = erase(&ink, piece, error);
    }
    body->corridor = usual_run(&body->clear, body->box, false);
    int wall = body->wall = usual_run(&body->clear, body->box, true);
    widen_box(body, pieces, ranking, floor);
    for (const struct component *piece = pieces->items; ok && piece < end; piece++) {
        if (!box_holds(box_grown(body->box, 1 + wall / 2), piece->box))
            ok = erase(&ink, piece, error);
        else if (body->dot_count < MAX_DOTS && is_dot(piece, body->corridor, wall))
            body->dots[body->dot_count++] = piece->box;
    }
    flood_fill_destroy(&ink);
    return ok;
}

static enum frame judge_frame(const struct body *body, const struct pieces *pieces,
                              const struct component *widest)
{
    struct rectangle within = {0};
    for (const struct component *piece = pieces->items;
         piece != END_OF(pieces->items, pieces->count); piece++)
        if (piece != widest && MINOR_RATIO * outline_of(piece) >= outline_of(widest) &&
            box_holds(widest->box, piece->box))
            within = box_union(within, piece->box);
    if (within.width == 0 || !box_holds(body->box, widest->box))
        return FRAME_NONE;
    /* A row crosses a ring twice. */
    bool is_ring = 2 * widest->runs <= 5 * (int64_t)widest->box.height;
    int corridor = usual_run(&body->clear, within, true);
    bool stands_away =
        !box_holds(box_grown(within, corridor + corridor / 4 + body->wall + 1), widest->box);
    return (enum frame)(is_ring + stands_away);
}

bool body_find(struct body *body, const struct grid *floor, bool peel, struct error *error)
{
    struct pieces pieces = {0};
    *body = (struct body){0};
    bool ok = list_ink(floor, &pieces, error) && grid_copy(&body->clear, floor, error);
    if (ok && pieces.count > peel) {
        struct ranking ranking = rank(&pieces, peel);
        set_invert(&body->clear);
        ok = sort_ink(body, &pieces, &ranking, floor, error);
        set_invert(&body->clear);
        body->frame = judge_frame(body, &pieces, ranking.widest);
    }
    free(pieces.items);
    return ok;
}
