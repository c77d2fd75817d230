/* The order in which a tour visits its targets. */
#ifndef CLEW_SEARCH_RULES_TOUR_ORDER_H
#define CLEW_SEARCH_RULES_TOUR_ORDER_H

#include "search/rules/stops.h"

/* In each, `order` has room for FIRST_STOP and a stop for each target. */

/* The cheapest order. Says that it is not known if there are too many targets or stops. */
enum order_result { ORDER_FOUND, ORDER_IMPOSSIBLE, ORDER_UNKNOWN };
bool order_cheapest(struct stops *stops, uint32_t *order, enum order_result *result,
                    struct error *error);

/* A short order, if there is any. Fails if it would take too long to find out. */
bool order_short(struct stops *stops, uint32_t *order, enum order_result *result,
                 struct error *error);

#endif
