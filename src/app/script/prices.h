/* Changing what cells cost to enter, and taking that back. A priced grid holds its costs as
 * weights, so there is no limit to the number of different prices. */
#ifndef CLEW_APP_SCRIPT_PRICES_H
#define CLEW_APP_SCRIPT_PRICES_H

#include "grid/grid.h"

/* Makes the grid able to hold this price to four decimals, and changes no cost. Grids that had the
 * same weights for their costs still do, if each is prepared for the same prices. */
bool grid_prepare_price(struct grid *grid, double price, struct error *error);

/* The grid must have been prepared for the price. */
void grid_set_price(struct grid *grid, struct rectangle cells, double price);

/* Copies the costs of some cells between two grids of one size that were prepared alike. */
void grid_copy_prices(struct grid *grid, const struct grid *model, struct rectangle cells);

/* The costs of some cells of a prepared grid. Release `weights` with free(). */
struct saved_prices {
    struct rectangle cells;
    uint32_t *weights, one;
};

bool prices_save(struct saved_prices *saved, const struct grid *grid, struct rectangle cells,
                 struct error *error);
void prices_restore(const struct saved_prices *saved, struct grid *grid);

#endif
