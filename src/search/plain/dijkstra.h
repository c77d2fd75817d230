/* The engine for any field: nodes leave a heap cheapest first. */
#ifndef CLEW_SEARCH_PLAIN_DIJKSTRA_H
#define CLEW_SEARCH_PLAIN_DIJKSTRA_H

#include "base/heap.h"
#include "search/engine.h"

/* Gives `node` the distance and puts it in `front`, if that is an improvement within the limit. */
bool dijkstra_offer(struct flood *flood, struct heap *front, struct point node, uint64_t distance,
                    struct error *error);

/* Passes on the distances of the nodes in `front` until nothing improves. */
bool dijkstra_spread(struct flood *flood, struct heap *front, struct error *error);

bool dijkstra_flood(struct flood *flood, struct error *error);

#endif
