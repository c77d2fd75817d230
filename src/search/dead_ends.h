/* Walling up dead ends, which no cheapest route enters. */
#ifndef CLEW_SEARCH_DEAD_ENDS_H
#define CLEW_SEARCH_DEAD_ENDS_H

#include "search/boards.h"
#include "search/search.h"

/* Takes away the passages of every dead end that holds no start or goal. */
void dead_ends_fill(struct boards *boards, struct nodes starts, struct nodes goals);

#endif
