/* The engine for a field under a topology. */
#ifndef CLEW_SEARCH_RULES_STATE_FIELD_H
#define CLEW_SEARCH_RULES_STATE_FIELD_H

#include "search/rules/state_search.h"

/* As search_field(). */
bool state_field(const struct grid *grid, const struct rules *rules, struct nodes sources,
                 bool outward, struct field *field, struct error *error);

/* These take an inward field that state_field() made. */
struct state_search *state_field_search(const struct field *field);
struct walker state_field_start(const struct field *field, struct point node);
uint64_t state_field_distance(const struct field *field, struct walker walker);

/* Moves a walker one step on its cheapest way. False if it has arrived or has no way. */
bool state_field_step(const struct field *field, struct walker *walker, struct edge *edge);

#endif
