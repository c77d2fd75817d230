/* The graph on which a tour is planned. A stop is a walker who stands on a target. Keys, waypoints
 * and turn costs give a target several stops. A hop is the cheapest way from one stop to another.
 */
#ifndef CLEW_SEARCH_RULES_STOPS_H
#define CLEW_SEARCH_RULES_STOPS_H

#include "search/rules.h"
#include "search/rules/state_table.h"

struct hop {
    uint32_t stop, target;
    uint64_t distance;
};

struct stop {
    struct walker walker;
    uint32_t target;

    /* stops_flood() fills in the rest. */
    bool is_flooded;
    struct hop *hops; /* The nearest first. A hop is left out if another gains all that it does. */
    size_t hop_count;
    uint64_t finish;    /* The distance to the end of the route, or UNREACHED... */
    struct walker last; /* ...and who arrives there. */
};

enum { FIRST_STOP = 0 }; /* It stands for the starts, and its target is the number of targets. */

/* Must stay where it is. */
struct stops {
    const struct grid *grid;
    struct rules rules; /* With no topology if the map is plain, and no range. */
    struct topology topology;
    struct nodes starts, goals;
    struct grid goal_set;
    uint32_t target_count;

    struct stop *items;
    size_t count, capacity;
    struct state_table numbers; /* Of the stops, by their states. */
    uint64_t work;              /* Of all floods so far, in states or what takes as long. */
};

/* With no goals, a route may end anywhere. The caller destroys them, also after a failure. */
bool stops_create(struct stops *stops, const struct grid *grid, const struct rules *rules,
                  bool with_turns, struct nodes starts, struct nodes goals, struct error *error);
void stops_destroy(struct stops *stops);

/* Finds a stop's hops, once. It may add stops, and so move them. */
bool stops_flood(struct stops *stops, size_t index, struct error *error);

#endif
