/* What the engines share. */
#ifndef CLEW_SEARCH_ENGINE_H
#define CLEW_SEARCH_ENGINE_H

#include "grid/exits.h"
#include "search/rules.h"

/* The cells with even x in a word of the grid. */
#define EVEN_CELLS UINT64_C(0x5555555555555555)

/* The job of filling in a field in which nothing is reached yet. */
struct flood {
    struct field *field;
    struct nodes sources;
    uint64_t limit; /* No greater distance is wanted; UNREACHED for no limit. */

    /* If not NULL, the engine may leave out or overstate what is further than this node. */
    const struct point *until;

    struct bucket_ring *ring; /* For dijkstra.c: where far entries of its heap wait; or NULL. */

    int threads;
    bool overflowed; /* Set if some distance was left out because the field is too narrow. */
};

/* Whether all that is `distance` away or further can be left. */
static inline bool flood_is_past(const struct flood *flood, uint64_t distance)
{
    return flood->until && distance > field_get(flood->field, *flood->until);
}

/* A node as the item of a heap, and back. */
static inline uint64_t point_pack(struct point node)
{
    return (uint64_t)node.y << 32 | (uint32_t)node.x;
}

static inline struct point point_unpack(uint64_t item)
{
    return (struct point){(int)(uint32_t)item, (int)(item >> 32)};
}

#endif
