/* Searching done the plain way, in floating point and with none of the product's search code. */
#ifndef CLEW_TESTS_REFERENCE_H
#define CLEW_TESTS_REFERENCE_H

#include "search/search.h"

/* Each node's cost to the nearest open source (or from it), at grid_node_number(); INFINITY for
 * walls and for what is out of reach or range. The caller frees it. */
double *reference_field(const struct grid *grid, const struct rules *rules, struct nodes sources,
                        bool outward);

/* The route from the first of the cheapest starts, ties going north, west, south, east and then
 * diagonally. The caller destroys it. */
struct route reference_route(const struct grid *grid, const struct rules *rules,
                             struct nodes starts, struct nodes goals);

/* Fails the test unless a found route, shared tail and all, runs from `from` to `to` by legal
 * moves that add up to its `steps` and `cost`. */
void assert_route_valid(const struct grid *grid, int moves, const struct route *route);

/* Fails the test unless two routes have the same ends, measures and nodes. */
void assert_routes_equal(const struct route *got, const struct route *want);

/* Fails the test unless a field holds the costs in `want`, by node and by row. */
void assert_field_equal(const struct field *field, const double *want);

#endif
