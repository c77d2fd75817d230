/* The figures that say how hard a maze is. man/clew.1 defines them. */
#ifndef CLEW_GRID_STATS_H
#define CLEW_GRID_STATS_H

#include <stdbool.h>
#include <stddef.h>

struct maze_stats {
    bool unique;
    size_t loops, dead_ends, decisions, rooms;
};

#endif
