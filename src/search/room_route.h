/* A maze drawn at one cell per wall and per room, searched as its rooms: a quarter of the nodes. */
#ifndef CLEW_SEARCH_ROOM_ROUTE_H
#define CLEW_SEARCH_ROOM_ROUTE_H

#include "search/rules.h"

/* Whether a grid is at step 1 and has a wall wherever x and y are both even. */
bool room_route_suits(const struct grid *grid);

/* As bfs_bitboard_route(), on such a grid. */
bool room_route(const struct grid *grid, const struct rules *rules, struct point start,
                struct point goal, struct route *route, struct error *error);

#endif
