/* An inward cost field that is kept right while the grid changes. */
#ifndef CLEW_SEARCH_LIVE_H
#define CLEW_SEARCH_LIVE_H

#include "search/search.h"

struct live;

/* The grid is borrowed and the goals are copied. A goal counts only while it is open. */
struct live *live_create(const struct grid *grid, const struct rules *rules, struct nodes goals,
                         struct error *error);
void live_destroy(struct live *live);

/* Valid until the next repair. */
const struct field *live_field(const struct live *live);

/* Call after opening or closing any cells within `changed`. Costs what the change affects. */
bool live_repair(struct live *live, struct rectangle changed, struct error *error);

#endif
