#include "search/rules/tour_order.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

enum {
    MOST_EXACT_TARGETS = 16, /* Each one more doubles the time. */
    MOST_EXACT_STOPS = 4096,
    MOST_TABLE_ENTRIES = 1 << 26, /* 512 MB, of which at most half are touched. */
    LONGEST_MOVED = 3,            /* Stops. Moving longer stretches gains little. */
    MOST_ROUNDS = 30,             /* Of improvement. Most tours settle in five. */
};
static const uint64_t MOST_WORK = 1 << 28; /* In states or hops: some tens of seconds. */

/* The method of Bellman, Held and Karp: for each set of targets that have been collected and each
 * stop, the distance that is left. */
struct subsets {
    const struct stops *stops;
    uint64_t *rest; /* At set * stops->count + stop. */
};

static uint64_t cheapest_hop(const struct subsets *table, size_t set, const struct stop *stop,
                             uint32_t *next)
{
    uint64_t least = UNREACHED;
    for (const struct hop *hop = stop->hops; hop < stop->hops + stop->hop_count; hop++) {
        size_t more = set | (size_t)1 << hop->target;
        uint64_t rest =
            more == set ? UNREACHED : table->rest[more * table->stops->count + hop->stop];
        if (rest != UNREACHED && rest + hop->distance < least) {
            least = rest + hop->distance;
            *next = hop->stop;
        }
    }
    return least;
}

static bool order_by_subsets(const struct stops *stops, uint32_t *order, enum order_result *result,
                             struct error *error)
{
    size_t all = ((size_t)1 << stops->target_count) - 1;
    struct subsets table = {stops, allocate((all + 1) * stops->count, sizeof *table.rest, error)};
    if (!table.rest)
        return false;
    for (size_t set = all; set > 0; set--) {
        for (size_t i = 0; i < stops->count; i++) {
            const struct stop *stop = &stops->items[i];
            uint32_t unused;
            if (set >> stop->target & 1)
                table.rest[set * stops->count + i] =
                    set == all ? stop->finish : cheapest_hop(&table, set, stop, &unused);
        }
    }
    *result = ORDER_FOUND;
    for (size_t set = 0; set != all && *result == ORDER_FOUND; order++) {
        if (cheapest_hop(&table, set, &stops->items[order[0]], &order[1]) == UNREACHED)
            *result = ORDER_IMPOSSIBLE;
        set |= (size_t)1 << stops->items[order[1]].target;
    }
    free(table.rest);
    return true;
}

bool order_cheapest(struct stops *stops, uint32_t *order, enum order_result *result,
                    struct error *error)
{
    *result = ORDER_UNKNOWN;
    if (stops->target_count > MOST_EXACT_TARGETS)
        return true;
    for (size_t i = 0; i < stops->count; i++) {
        if (!stops_flood(stops, i, error))
            return false;
        if (stops->count > MOST_EXACT_STOPS ||
            stops->count << stops->target_count > MOST_TABLE_ENTRIES)
            return true;
    }
    return order_by_subsets(stops, order, result, error);
}

/* A depth-first search that goes to the nearest stop from which all else can still be reached. Only
 * keys behind one-way nodes can lead it astray, and then it goes back. */
struct walk {
    struct stops *stops;
    uint32_t *order, depth;
    struct target_notes {
        bool is_collected;
        uint64_t seen;        /* The `clock` when it was last counted. */
        uint64_t doomed_turn; /* In this turn, a stop that failed reaches it... */
        struct walker doomed; /* ...as this walker, who must then fail too. */
    } * targets;
    struct turn {
        size_t next_hop;
        uint64_t began; /* The `clock`, which names the turn. */
    } * turns;          /* By depth. */
    uint64_t clock;
};

static bool reaches_all(struct walk *walk, const struct stop *stop)
{
    uint32_t reached = 0;
    walk->clock++;
    for (const struct hop *hop = stop->hops; hop < stop->hops + stop->hop_count; hop++) {
        struct target_notes *target = &walk->targets[hop->target];
        reached += !target->is_collected && target->seen != walk->clock;
        target->seen = walk->clock;
    }
    return stop->finish != UNREACHED && reached + walk->depth == walk->stops->target_count;
}

/* Whatever a failed stop reaches must fail as well. That may be the present one. */
static void rule_out(struct walk *walk, const struct stop *failed)
{
    const struct stop *items = walk->stops->items, *here = &items[walk->order[walk->depth]];
    struct turn *turn = &walk->turns[walk->depth];
    for (const struct hop *hop = failed->hops; hop < failed->hops + failed->hop_count; hop++) {
        walk->targets[hop->target].doomed_turn = turn->began;
        walk->targets[hop->target].doomed = items[hop->stop].walker;
        if (hop->target == here->target)
            turn->next_hop = here->hop_count;
    }
}

static bool try_hop(struct walk *walk, struct hop hop, struct error *error)
{
    struct stops *stops = walk->stops;
    struct target_notes *target = &walk->targets[hop.target];
    bool is_doomed = target->doomed_turn == walk->turns[walk->depth].began &&
                     walker_has_all(target->doomed, stops->items[hop.stop].walker);
    if (target->is_collected || is_doomed)
        return true;
    if (!stops_flood(stops, hop.stop, error))
        return false;
    stops->work += stops->items[hop.stop].hop_count;
    if (!reaches_all(walk, &stops->items[hop.stop])) {
        rule_out(walk, &stops->items[hop.stop]);
        return true;
    }
    target->is_collected = true;
    walk->order[++walk->depth] = hop.stop;
    walk->turns[walk->depth] = (struct turn){0, walk->clock};
    return true;
}

static bool fail_on_work(struct error *error)
{
    return fail(error, "there are too many targets to collect on a map of this size and with these "
                       "rules; use fewer of them, or a smaller map");
}

static bool walk_through(struct walk *walk, enum order_result *result, struct error *error)
{
    struct stops *stops = walk->stops;
    *result = ORDER_IMPOSSIBLE;
    if (!reaches_all(walk, &stops->items[FIRST_STOP]))
        return true;
    if (stops->work * stops->target_count > MOST_WORK)
        return fail_on_work(error);
    walk->turns[0].began = walk->clock;
    while (walk->depth < stops->target_count) {
        const struct stop *here = &stops->items[walk->order[walk->depth]];
        struct turn *turn = &walk->turns[walk->depth];
        if (stops->work > 2 * MOST_WORK)
            return fail_on_work(error);
        if (turn->next_hop < here->hop_count) {
            if (!try_hop(walk, here->hops[turn->next_hop++], error))
                return false;
            continue;
        }
        if (walk->depth-- == 0)
            return true;
        walk->targets[here->target].is_collected = false;
        rule_out(walk, here);
    }
    *result = ORDER_FOUND;
    return true;
}

/* A tour that is being shortened. Its places are those of the first order, and then the end. */
struct places_in_order {
    size_t count;
    uint32_t *places;
    double *distances; /* At from * count + to. */
};

static double between(const struct places_in_order *tour, size_t from, size_t to)
{
    return tour->distances[tour->places[from] * tour->count + tour->places[to]];
}

/* A hop serves if it arrives with all that the first order had there. So any order is legal whose
 * distances are finite. */
static void fill_distances(struct places_in_order *tour, const struct stops *stops,
                           const uint32_t *order)
{
    uint32_t *place_of = tour->places; /* By target, for now. */
    for (uint32_t place = 0; place + 1 < tour->count; place++)
        place_of[stops->items[order[place]].target] = place;
    for (size_t from = 0; from + 1 < tour->count; from++) {
        const struct stop *stop = &stops->items[order[from]];
        double *row = tour->distances + from * tour->count;
        for (size_t to = 0; to < tour->count; to++)
            row[to] = INFINITY;
        row[tour->count - 1] = (double)stop->finish;
        for (const struct hop *hop = stop->hops; hop < stop->hops + stop->hop_count; hop++) {
            uint32_t to = place_of[hop->target];
            if (walker_has_all(stops->items[hop->stop].walker, stops->items[order[to]].walker))
                row[to] = fmin(row[to], (double)hop->distance);
        }
    }
    for (uint32_t place = 0; place < tour->count; place++)
        tour->places[place] = place;
}

static void reverse(uint32_t *places, size_t first, size_t last)
{
    for (; first < last; first++, last--) {
        uint32_t place = places[first];
        places[first] = places[last];
        places[last] = place;
    }
}

/* 2-opt: walks a stretch that begins at `first` backwards, if that is shorter. */
static bool try_reversing(struct places_in_order *tour, size_t first)
{
    double change = -between(tour, first - 1, first);
    for (size_t last = first + 1; last + 1 < tour->count && change < INFINITY; last++) {
        change += between(tour, last, last - 1) - between(tour, last - 1, last);
        double joints = between(tour, first - 1, last) + between(tour, first, last + 1);
        if (change + joints < between(tour, last, last + 1)) {
            reverse(tour->places, first, last);
            return true;
        }
    }
    return false;
}

/* Or-opt: moves a short stretch to between two other places, if that is shorter. */
static bool try_moving(struct places_in_order *tour, size_t first, size_t last)
{
    double gain = between(tour, first - 1, first) + between(tour, last, last + 1) -
                  between(tour, first - 1, last + 1);
    for (size_t after = 0; after + 1 < tour->count && gain > 0; after++) {
        if (after + 1 >= first && after <= last)
            continue;
        double leaving = between(tour, last, after + 1) - between(tour, after, after + 1);
        if (leaving >= gain || between(tour, after, first) + leaving >= gain)
            continue;
        size_t low = after < first ? after + 1 : first, high = after < first ? last : after;
        size_t cut = after < first ? first : last + 1;
        reverse(tour->places, low, cut - 1);
        reverse(tour->places, cut, high);
        reverse(tour->places, low, high);
        return true;
    }
    return false;
}

static bool shorten(const struct stops *stops, uint32_t *order, struct error *error)
{
    struct places_in_order tour = {.count = stops->target_count + 2};
    bool ok =
        (tour.places = allocate(tour.count, sizeof *tour.places, error)) &&
        (tour.distances = allocate_raw(tour.count * tour.count, sizeof *tour.distances, error));
    if (ok)
        fill_distances(&tour, stops, order);
    bool is_shorter = ok;
    for (int round = 0; is_shorter && round < MOST_ROUNDS; round++) {
        is_shorter = false;
        for (size_t first = 1; first + 1 < tour.count; first++) {
            is_shorter |= try_reversing(&tour, first);
            for (size_t last = first; last < first + LONGEST_MOVED && last + 1 < tour.count; last++)
                is_shorter |= try_moving(&tour, first, last);
        }
    }
    for (size_t i = 0; ok && i + 1 < tour.count; i++)
        tour.places[i] = order[tour.places[i]];
    if (ok)
        memcpy(order, tour.places, (tour.count - 1) * sizeof *order);
    free(tour.places);
    free(tour.distances);
    return ok;
}

bool order_short(struct stops *stops, uint32_t *order, enum order_result *result,
                 struct error *error)
{
    struct walk walk = {.stops = stops, .order = order};
    bool ok = (walk.targets = allocate(stops->target_count, sizeof *walk.targets, error)) &&
              (walk.turns = allocate(stops->target_count + 1, sizeof *walk.turns, error)) &&
              stops_flood(stops, FIRST_STOP, error) && walk_through(&walk, result, error);
    free(walk.targets);
    free(walk.turns);
    return ok && (*result != ORDER_FOUND || shorten(stops, order, error));
}
