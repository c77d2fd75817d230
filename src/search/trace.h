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

#endif
