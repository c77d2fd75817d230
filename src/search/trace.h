/* Walking down a field. */
#ifndef CLEW_SEARCH_TRACE_H
#define CLEW_SEARCH_TRACE_H

#include "search/search.h"

/* Walks the first of the cheapest starts down an inward field. */
bool trace_cheapest(const struct field *field, struct nodes starts, struct route *route,
                    struct error *error);

#endif
