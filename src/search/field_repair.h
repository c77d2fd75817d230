/* An inward cost field that is kept right while the grid changes. */
#ifndef CLEW_SEARCH_FIELD_REPAIR_H
#define CLEW_SEARCH_FIELD_REPAIR_H

#include "search/search.h"

struct field_repair;

/* The grid is borrowed and the goals are copied. A goal counts only while it is open. */
struct field_repair *field_repair_create(const struct grid *grid, const struct rules *rules,
                                         struct nodes goals, struct error *error);
void field_repair_destroy(struct field_repair *repair);

/* Valid until the next repair. */
const struct field *field_repair_field(const struct field_repair *repair);

/* Call after opening, closing or changing the cost of any cells within `changed`. Costs what the
 * change affects; but a whole flood if the unit of the weights changed, or under a topology their
 * bounds. The topology itself must not change. */
bool field_repair_update(struct field_repair *repair, struct rectangle changed,
                         struct error *error);

/* The nodes that had a distance before the last update, and may now have a greater one or none.
 * Not complete under a topology, after a whole flood, or if the update before that one failed. */
struct nodes field_repair_raised(const struct field_repair *repair);

#endif
