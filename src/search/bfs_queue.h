/* The engine for a field through narrow passages, where every move costs 1. */
#ifndef CLEW_SEARCH_BFS_QUEUE_H
#define CLEW_SEARCH_BFS_QUEUE_H

#include "search/engine.h"

bool queue_suits(const struct flood *flood);

/* Whether so little of the grid is open ground that the windows engine would be the slower. */
bool queue_is_faster(const struct grid *grid);

bool queue_flood(struct flood *flood, struct error *error);

#endif
