/* Dijkstra's method and A* over the states of a space. */
#ifndef CLEW_SEARCH_RULES_STATE_SEARCH_H
#define CLEW_SEARCH_RULES_STATE_SEARCH_H

#include "search/radix_heap.h"
#include "search/rules/space.h"
#include "search/rules/state_table.h"

struct estimate_stage;

struct state_estimate {
    const struct space *space;
    struct estimate_stage *stages; /* By the number of waypoints passed. */
    struct rectangle teleports;    /* Their bounding box; empty if there is none. */
    struct point period;   /* The cells after which each axis repeats; 0 if it does not wrap. */
    uint64_t along, aside; /* The least distance of a cell on the longer axis, and on the other. */
};

struct states {
    uint64_t *items;
    size_t count, capacity;
};

bool states_add(struct states *states, uint64_t state, struct error *error);

/* Must stay where it is. */
struct state_search {
    struct space space;
    bool reverse;
    struct state_table distances;
    struct state_table goals; /* By place. The search stops at the first that it reaches. */
    struct walker
        needs;          /* What one must have there, and how to face. At first all the waypoints. */
    bool is_exhaustive; /* No waypoint cuts it short, and it always lists its `arrivals`. */
    struct state_estimate estimate; /* Zeroed for Dijkstra's method. */
    struct radix_heap front;

    /* By the waypoints passed: the greatest distance plus estimate that can be of use. */
    uint64_t *bounds;
    uint32_t most_passed; /* Of all states that were expanded. */
    size_t expanded;
    struct points *changes; /* If not NULL, gets the node of each state whose distance changes. */
    uint64_t cheapest;      /* The distance to a goal, or UNREACHED. */
    /* A search that was long anyway goes on through all states that tie with the first goal. Then
     * this has every goal state at the cheapest distance. Otherwise it is empty. */
    struct states arrivals;
};

/* The caller destroys it, also after a failure. */
bool state_search_create(struct state_search *search, const struct grid *grid,
                         const struct rules *rules, bool reverse, struct error *error);
void state_search_destroy(struct state_search *search);

/* Comes before the sources are added, and only if the search is not in reverse. */
bool state_search_aim(struct state_search *search, struct nodes goals, bool estimates,
                      struct error *error);

/* Begins at each open node: as a start, or in reverse as a goal in every state. */
bool state_search_run(struct state_search *search, struct nodes sources, struct error *error);

/* For a repair, or a start in some other state: lowers a state's distance, which the next run
 * passes on; and adds to `changes`. */
bool state_search_offer(struct state_search *search, uint64_t state, uint64_t distance,
                        struct error *error);
bool state_search_note_change(struct state_search *search, uint64_t state, struct error *error);

bool state_search_is_goal(const struct state_search *search, uint64_t state);

/* Whether all that the search has learnt allows a cheapest route to be in a state at a distance. */
bool state_search_allows(const struct state_search *search, uint64_t state, uint64_t distance);

/* Visits each reached state but the hubs, in no set order. */
typedef void state_visitor(void *context, struct walker walker, uint64_t distance);
void state_search_each(const struct state_search *search, state_visitor *visit, void *context);

#endif
