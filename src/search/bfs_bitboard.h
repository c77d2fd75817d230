/* The engine for a route with 4 moves that all cost 1, in four bits of memory per node. */
#ifndef CLEW_SEARCH_BFS_BITBOARD_H
#define CLEW_SEARCH_BFS_BITBOARD_H

#include "search/rules.h"

/* As search_route(). */
bool bfs_bitboard_route(const struct grid *grid, const struct rules *rules, struct nodes starts,
                        struct nodes goals, struct route *route, struct error *error);

#endif
