/* Reading the numbers of a table as the costs of its cells. */
#ifndef CLEW_TEXT_COST_GUESS_H
#define CLEW_TEXT_COST_GUESS_H

#include "text/legend.h"

/* Whether they are costs, and not codes: five or more different ones, or three where 0 is not the
 * floor, or any under --as costs. */
bool numbers_are_costs(const struct legend *legend);

/* Gives each number its cost, and makes walls of those not above 0. */
void costs_take_numbers(struct legend *legend);

#endif
