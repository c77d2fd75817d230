#include "grid/field.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "grid/exits.h"

/* Slots to a task: a huge page. Most of the time goes to page faults, and threads can
 * wait for those in parallel. */
enum { SLOTS_AT_ONCE = 1 << 19 };

struct clearing {
    uint32_t *slots;
    size_t count;
};

static void clear_some(void *context, size_t task, int worker)
{
    const struct clearing *clearing = context;
    size_t first = task * SLOTS_AT_ONCE,
           end = first + SLOTS_AT_ONCE < clearing->count ? first + SLOTS_AT_ONCE : clearing->count;
    (void)worker;
    for (uint32_t *slot = clearing->slots + first; slot < clearing->slots + end; slot++)
        *slot = NARROW_FAR;
}

static bool create_narrow(struct field *field, int threads, struct error *error)
{
    size_t rows = (size_t)grid_rows(field->grid);
    if (field->pitch >= FIELD_BLOCK && rows >= FIELD_BLOCK) {
        /* An odd number of cache lines keeps a column from crowding into one set of the cache. */
        field->pitch = ((field->pitch / FIELD_BLOCK + 2) | 1) * FIELD_BLOCK;
        rows += FIELD_BLOCK;
    }
    struct clearing clearing = {.count = field->pitch * rows};
    if (!(clearing.slots = field->narrow =
              allocate_raw(clearing.count, sizeof *field->narrow, error)))
        return false;
    parallel_for(threads, (clearing.count + SLOTS_AT_ONCE - 1) / SLOTS_AT_ONCE, clear_some,
                 &clearing);
    return true;
}

static bool create_wide(struct field *field, struct error *error)
{
    size_t slots = field->pitch * (size_t)grid_rows(field->grid);
    field->wide = allocate_raw(slots, sizeof *field->wide, error);
    for (size_t slot = 0; field->wide && slot < slots; slot++)
        field->wide[slot] = UNREACHED;
    return field->wide != NULL;
}

bool field_create(struct field *field, const struct grid *grid, int moves, bool wide, int threads,
                  struct error *error)
{
    *field = (struct field){.grid = grid, .moves = moves, .pitch = (size_t)grid_columns(grid)};
    move_costs_init(&field->move_costs, grid->terrain, moves);
    return wide ? create_wide(field, error) : create_narrow(field, threads, error);
}

bool field_create_numbers(struct field *field, const struct grid *grid, struct error *error)
{
    if (!field_create(field, grid, 4, false, 1, error))
        return false;
    move_costs_init(&field->move_costs, NULL, 4);
    return true;
}

double field_value(const struct field *field, struct point node)
{
    return move_costs_to_cost(&field->move_costs, field_get(field, node));
}

uint64_t field_highest(const struct field *field)
{
    uint64_t highest = 0;
    int32_t narrow = 0;
    for (size_t row = 0, columns = (size_t)grid_columns(field->grid);
         row < (size_t)grid_rows(field->grid); row++) {
        size_t first = row * field->pitch;
        for (size_t slot = first; field->narrow && slot < first + columns; slot++) {
            int32_t value = field->narrow[slot] < NARROW_FAR ? (int32_t)field->narrow[slot] : 0;
            narrow = value > narrow ? value : narrow;
        }
        for (size_t slot = first; field->wide && slot < first + columns; slot++)
            if (field->wide[slot] != UNREACHED && field->wide[slot] > highest)
                highest = field->wide[slot];
    }
    return field->narrow ? (uint64_t)narrow : highest;
}

void field_mark_within(const struct field *field, uint64_t most, struct grid *set)
{
    const struct field own = *field; /* A store to the set might be taken to change the original. */
    for (int step = set->step, width = set->width, y = step - 1; y < set->height; y += step) {
        uint64_t *row = grid_row(set, y);
        for (int x = step - 1; x < width; x += step)
            row[(unsigned)x / 64] |= (uint64_t)(field_get(&own, (struct point){x, y}) <= most)
                                     << (unsigned)x % 64;
    }
}

bool field_is_whole(const struct field *field)
{
    return field->narrow && field->move_costs.one == 1 && field->move_costs.diagonal == 0;
}

void field_row_whole(const struct field *field, struct rectangle row, int32_t *values)
{
    const uint32_t *slots = field->narrow + (size_t)row.y * field->pitch + row.x;
    for (int column = 0; column < row.width; column++)
        values[column] = slots[column] < NARROW_FAR ? (int32_t)slots[column] : -1;
}

void field_row(const struct field *field, struct rectangle row, double *values)
{
    if (field->narrow)
        move_costs_to_row(&field->move_costs, field->narrow + (size_t)row.y * field->pitch + row.x,
                          row.width, values);
    for (int column = 0; field->wide && column < row.width; column++)
        values[column] = field_value(field, grid_node(field->grid, row.x + column, row.y));
}

int field_direction(const struct field *field, struct point node)
{
    if (field->states)
        return field->states->direction(field, node);
    uint64_t here = field_get(field, node);
    if (here == 0 || here == UNREACHED)
        return here == 0 ? ARRIVED : NO_WAY;
    for (unsigned ways = node_exits(field->grid, node, field->moves); ways; ways &= ways - 1) {
        int direction = lowest_bit(ways);
        struct point next = point_moved(node, direction, field->grid->step);
        uint64_t there = field_get(field, next);
        if (there < here && here - there == field_move(field, node, next, direction))
            return direction;
    }
    return NO_WAY;
}

void field_destroy(struct field *field)
{
    if (field->states)
        field->states->destroy(field->states);
    free(field->narrow);
    free(field->wide);
    *field = (struct field){0};
}
