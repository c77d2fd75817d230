/* Questions about a map's shape. */
#ifndef CLEW_SEARCH_MEASURE_SURVEY_H
#define CLEW_SEARCH_MEASURE_SURVEY_H

#include "search/search.h"

/* Numbers the nodes from 0 in the order that a flood from the sources reaches them, trying the
 * directions in their order. With costs or diagonals that is cheapest first. */
bool search_order(const struct grid *grid, const struct rules *rules, struct nodes sources,
                  bool outward, struct field *order, struct error *error);

/* As search_regions(), but with the areas that the rules join as one. Doors and one-way nodes
 * count as floor. */
bool search_joined_regions(const struct grid *grid, const struct rules *rules,
                           struct field *regions, struct error *error);

/* Numbers the areas that walls separate from 1, in reading order. */
bool search_regions(const struct grid *grid, struct field *regions, struct error *error);

/* Creates the set of nodes, the ends apart, that would if blocked cut some start off from every
 * goal. Linear time. */
bool search_chokes(const struct grid *grid, struct nodes starts, struct nodes goals,
                   struct grid *chokes, struct error *error);

#endif
