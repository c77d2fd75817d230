/* The engine for a field through narrow passages, where every move costs 1. */
#ifndef CLEW_SEARCH_PLAIN_BFS_QUEUE_H
#define CLEW_SEARCH_PLAIN_BFS_QUEUE_H

#include "search/engine.h"

bool bfs_queue_suits(const struct flood *flood);

/* Whether so little of the grid is open ground that dijkstra_blocks would be the slower. */
bool bfs_queue_is_faster(const struct grid *grid);

bool bfs_queue_flood(struct flood *flood, struct error *error);

#endif
