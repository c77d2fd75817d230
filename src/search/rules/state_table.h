/* A distance for each state that has one. States with neighbouring numbers share a page, and a
 * page is made when it is first written, so memory follows the states that are reached. */
#ifndef CLEW_SEARCH_RULES_STATE_TABLE_H
#define CLEW_SEARCH_RULES_STATE_TABLE_H

#include "grid/move_costs.h"

enum { STATES_PER_PAGE = 256 };

struct state_page {
    uint64_t first;      /* The state at its beginning. */
    uint64_t *distances; /* NULL in an empty place of the table. */
};

/* Starts zeroed. */
struct state_table {
    struct state_page *pages; /* A hash table. */
    size_t count, size;       /* The size is 0 or a power of two, and at least twice the count. */
};

/* Above a state's place lies its facing, which is a direction or else 8. A search reads the
 * facings of a place together, so four of them share a line of the cache. */
enum { STATE_FACING = 32, LOW_PLACE_BITS = 6 };
static inline uint64_t slot_of_state(uint64_t state)
{
    if (state >> STATE_FACING & 8)
        return state;
    uint64_t rest = state & ~(uint64_t)(STATES_PER_PAGE - 1) & ~((uint64_t)3 << STATE_FACING);
    return rest | (state >> LOW_PLACE_BITS & 3) << STATE_FACING |
           (state << 2 & (STATES_PER_PAGE - 1)) | (state >> STATE_FACING & 3);
}

static inline uint64_t state_of_slot(uint64_t slot)
{
    if (slot >> STATE_FACING & 8)
        return slot;
    uint64_t rest = slot & ~(uint64_t)(STATES_PER_PAGE - 1) & ~((uint64_t)3 << STATE_FACING);
    return rest | (slot & 3) << STATE_FACING | (slot % STATES_PER_PAGE) >> 2 |
           (slot >> STATE_FACING & 3) << LOW_PLACE_BITS;
}

/* The page of a slot, or the empty place where it belongs. The size must not be 0. */
static inline struct state_page *state_table_page(const struct state_table *table, uint64_t state)
{
    uint64_t first = state - state % STATES_PER_PAGE;
    uint64_t mixed = (first ^ first >> 29) * UINT64_C(0x9e3779b97f4a7c15);
    for (size_t place = (size_t)(mixed >> 40);; place++) {
        struct state_page *page = &table->pages[place & (table->size - 1)];
        if (page->first == first || !page->distances)
            return page;
    }
}

/* Where a state's distance is kept; NULL if it has no page yet. */
static inline uint64_t *state_table_find(const struct state_table *table, uint64_t state)
{
    state = slot_of_state(state);
    uint64_t *distances = table->size ? state_table_page(table, state)->distances : NULL;
    return distances ? distances + state % STATES_PER_PAGE : NULL;
}

static inline uint64_t state_table_get(const struct state_table *table, uint64_t state)
{
    const uint64_t *distance = state_table_find(table, state);
    return distance ? *distance : UNREACHED;
}

bool state_table_set(struct state_table *table, uint64_t state, uint64_t distance,
                     struct error *error);
void state_table_destroy(struct state_table *table);

#endif
