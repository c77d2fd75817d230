/* The engine for a field over open ground, with costs or diagonals or neither. */
#ifndef CLEW_SEARCH_PLAIN_DIJKSTRA_BLOCKS_H
#define CLEW_SEARCH_PLAIN_DIJKSTRA_BLOCKS_H

#include "search/engine.h"

bool dijkstra_blocks_suits(const struct flood *flood);
bool dijkstra_blocks_flood(struct flood *flood, struct error *error);

#endif
