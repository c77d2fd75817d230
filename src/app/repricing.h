/* The costs of a level, kept right on all its grids while a game edits it. */
#ifndef CLEW_APP_REPRICING_H
#define CLEW_APP_REPRICING_H

#include "app/level.h"

/* The grid that takes prices. It has the cells of the editable maze. */
struct grid *level_priced_grid(struct level *level);

/* Makes the level able to hold a price. The unit of its weights may change, also on failure. */
bool level_prepare_price(struct level *level, double price, struct error *error);

/* Call after a price or an edit within `area` of the input, and before level_refresh(). Grows the
 * area to hold all the costs that --keep-away changes with it. */
bool level_refresh_costs(struct level *level, struct rectangle *area, struct error *error);

#endif
