/* A number for each node of a grid: a cost, a place in an order, or a region. */
#ifndef CLEW_GRID_FIELD_H
#define CLEW_GRID_FIELD_H

#include "grid/move_costs.h"

struct field;

/* Under a topology the way on depends on more than the node. The search then leaves its costs for
 * all states with the field, behind this. */
struct field_states {
    int (*direction)(const struct field *field, struct point node);
    void (*destroy)(struct field_states *states);
};

struct field {
    const struct grid *grid; /* Borrowed. */
    int moves;
    bool outward; /* Costs are of walking away from the sources, not to them. */
    struct move_costs move_costs;

    /* The distances, at field_slot(): in `narrow` if all are below NARROW_FAR, else in `wide`. */
    uint32_t *narrow; /* NARROW_FAR or more where there is none. */
    uint64_t *wide;   /* UNREACHED where there is none. */
    size_t pitch;     /* Slots from one row to the next. */

    struct field_states *states; /* NULL on a plain map, and in an outward field. */
};

enum { NARROW_FAR = INT32_MAX };

/* A narrow field with at least FIELD_BLOCK nodes each way has that many spare slots to the right
 * and below, so that a block of that side may be laid on any node. */
enum { FIELD_BLOCK = 16 };

enum { NO_WAY = -1, ARRIVED = -2, TELEPORTS = -3, GOES_UP = -4, GOES_DOWN = -5 };

/* A field of costs in which nothing is reached. */
bool field_create(struct field *field, const struct grid *grid, int moves, bool wide, int threads,
                  struct error *error);

/* A field of plain whole numbers below NARROW_FAR, with none set. */
bool field_create_numbers(struct field *field, const struct grid *grid, struct error *error);

static inline size_t field_slot(const struct field *field, struct point node)
{
    int halve = field->grid->step - 1;
    return (size_t)(node.y >> halve) * field->pitch + (size_t)(node.x >> halve);
}

/* A node's distance in the units of move_costs.h, or its plain number; or UNREACHED. */
static inline uint64_t field_get(const struct field *field, struct point node)
{
    size_t slot = field_slot(field, node);
    if (field->wide)
        return field->wide[slot];
    return field->narrow[slot] < NARROW_FAR ? field->narrow[slot] : UNREACHED;
}

static inline void field_set(struct field *field, struct point node, uint64_t value)
{
    size_t slot = field_slot(field, node);
    if (field->wide)
        field->wide[slot] = value;
    else
        field->narrow[slot] = value < NARROW_FAR ? (uint32_t)value : NARROW_FAR;
}

/* The distance of the move between `node` and `nearer`, its neighbour on the way to a source. */
static inline uint64_t field_move(const struct field *field, struct point node, struct point nearer,
                                  int direction)
{
    return move_distance(&field->move_costs, field->grid, field->outward ? node : nearer,
                         direction);
}

/* INFINITY for a wall or a node that was not reached. */
double field_value(const struct field *field, struct point node);

/* The highest of what field_get() gives, apart from UNREACHED; or 0. */
uint64_t field_highest(const struct field *field);

/* Adds the nodes that have at most that value to a set. */
void field_mark_within(const struct field *field, uint64_t most, struct grid *set);

/* Whether all values are whole numbers that fit an int32_t. */
bool field_is_whole(const struct field *field);

/* The nodes of a part of one row, which is counted in nodes. The first form is for whole fields,
 * and gives -1 where the second gives INFINITY. */
void field_row_whole(const struct field *field, struct rectangle row, int32_t *values);
void field_row(const struct field *field, struct rectangle row, double *values);

/* In a field of costs, the first direction that lies on a cheapest way to a source; or ARRIVED,
 * or NO_WAY. Every route is traced by this rule.
 *
 * Under a topology the field must be inward, and this is the first step of one who begins at the
 * node. It may be TELEPORTS, GOES_UP or GOES_DOWN, and a direction may lead over the edge or into a
 * tunnel. */
int field_direction(const struct field *field, struct point node);

void field_destroy(struct field *field);

#endif
