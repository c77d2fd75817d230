/* Walking down a field. */
#ifndef CLEW_SEARCH_TRACE_H
#define CLEW_SEARCH_TRACE_H

#include "search/rules.h"

/* Walks each start down an inward field, into `routes`, one per start. A route that meets an
 * earlier one joins it, so the work and memory are those of the nodes covered. */
bool search_trace(const struct field *field, struct nodes starts, struct route *routes,
                  struct error *error);

/* Walks the first of the cheapest starts down an inward field. */
bool trace_cheapest(const struct field *field, struct nodes starts, struct route *route,
                    struct error *error);

/* These three take an inward field, with or without a topology, and a walker in any state that
 * walker_start() and trace_step() can give under it, also before an edit of the grid. */

/* What the rest of the way costs; INFINITY if there is none. */
double trace_cost(const struct field *field, struct walker walker);

struct step {
    struct walker to;
    enum jump jump;
    double cost; /* With its turn. */
};

/* The first step of the cheapest way. False if the walker has arrived or has no way. */
bool trace_step(const struct field *field, struct walker walker, struct step *step);

/* The whole of the cheapest way. Finding none is no error. */
bool trace_walker(const struct field *field, struct walker walker, struct route *route,
                  struct error *error);

#endif
