#include "search/rules/state_table.h"

#include "base/memory.h"

static bool make_room(struct state_table *table, struct error *error)
{
    if (2 * (table->count + 1) <= table->size)
        return true;
    struct state_table larger = {.count = table->count, .size = table->size ? 2 * table->size : 16};
    if (!(larger.pages = allocate(larger.size, sizeof *larger.pages, error)))
        return false;
    for (size_t i = 0; i < table->size; i++)
        if (table->pages[i].distances)
            *state_table_page(&larger, table->pages[i].first) = table->pages[i];
    free(table->pages);
    *table = larger;
    return true;
}

bool state_table_set(struct state_table *table, uint64_t state, uint64_t distance,
                     struct error *error)
{
    state = slot_of_state(state);
    if (!make_room(table, error))
        return false;
    struct state_page *page = state_table_page(table, state);
    if (!page->distances) {
        if (!(page->distances = allocate_raw(STATES_PER_PAGE, sizeof *page->distances, error)))
            return false;
        for (size_t i = 0; i < STATES_PER_PAGE; i++)
            page->distances[i] = UNREACHED;
        page->first = state - state % STATES_PER_PAGE;
        table->count++;
    }
    page->distances[state % STATES_PER_PAGE] = distance;
    return true;
}

void state_table_destroy(struct state_table *table)
{
    for (size_t i = 0; i < table->size; i++)
        free(table->pages[i].distances);
    free(table->pages);
    *table = (struct state_table){0};
}
