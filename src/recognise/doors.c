#include "recognise/doors.h"

#include "grid/boxes.h"
#include "grid/components.h"
#include "grid/sets.h"

enum {
    SPLIT_DOOR_REACH = 9, /* In corridors: the length of a word. */
    NEIGHBOURHOODS = 10,  /* In a maze with room for fewer, any two doors are near each other. */
};

static bool comes_after(struct point a, struct point b)
{
    return a.y != b.y ? a.y > b.y : a.x > b.x;
}

void doors_add(struct doors *doors, struct door door)
{
    if (doors->count == MAX_DOORS)
        return;
    struct door *place = doors->items + doors->count++;
    for (; place > doors->items && comes_after(place[-1].at, door.at); place--)
        place[0] = place[-1];
    *place = door;
}

static void remove_door(struct doors *doors, int number)
{
    for (doors->count--; number < doors->count; number++)
        doors->items[number] = doors->items[number + 1];
}

int doors_count_open(const struct doors *doors)
{
    int count = 0;
    for (int i = 0; i < doors->count; i++)
        count += !doors->items[i].blind;
    return count;
}

const struct door *doors_nearest(const struct doors *doors, struct point at)
{
    const struct door *best = NULL;
    for (const struct door *door = doors->items; door < doors->items + doors->count; door++)
        if (!best || point_distance(door->at, at) < point_distance(best->at, at))
            best = door;
    return best;
}

static bool are_narrow_neighbours(const struct door *one, const struct door *other, int corridor)
{
    bool are_narrow = 3 * max_int(one->width, other->width) <= 2 * corridor + 2;
    return corridor > 2 && are_narrow && 2 * point_distance(one->at, other->at) < 3 * corridor;
}

/* Two doors side by side have a wall between them that goes deep, so the way from one to the other
 * leaves their neighbourhood. */
static bool are_one_door(const struct door *one, const struct door *other, const struct grid *main,
                         struct rectangle box, int corridor, bool *same, struct error *error)
{
    struct rectangle near =
        box_union(box_around(one->at, corridor), box_around(other->at, corridor));
    *same = false;
    if (one->blind || other->blind)
        return true;
    *same = are_narrow_neighbours(one, other, corridor);
    bool are_far_apart = box_long_side(near) > SPLIT_DOOR_REACH * corridor;
    if (*same || are_far_apart || NEIGHBOURHOODS * box_area(near) > box_area(box))
        return true;
    struct grid part = {0}, reached = {0};
    struct component component;
    struct point from = {one->at.x - near.x, one->at.y - near.y};
    bool ok = set_cut(&part, main, near, error) &&
              component_copy(&reached, &part, from, &component, error);
    *same = ok && grid_open(&reached, other->at.x - near.x, other->at.y - near.y);
    grid_destroy(&part);
    grid_destroy(&reached);
    return ok;
}

bool doors_join_halves(struct doors *doors, const struct grid *main, struct rectangle box,
                       int corridor, struct error *error)
{
    if (doors->count == MAX_DOORS)
        return true;
    for (int i = doors->count - 1; i > 0; i--) {
        struct door *one = &doors->items[i], *other = doors->items;
        bool same = false;
        for (; other < one; other++) {
            if (!are_one_door(one, other, main, box, corridor, &same, error))
                return false;
            if (same)
                break;
        }
        if (!same)
            continue;
        if (one->width > other->width)
            other->at = one->at;
        other->width += one->width;
        remove_door(doors, i);
    }
    return true;
}

void doors_drop_narrow(struct doors *doors, int corridor)
{
    if (doors->count == MAX_DOORS)
        return;
    for (int i = doors->count - 1; i >= 0; i--)
        if (3 * doors->items[i].width < corridor)
            remove_door(doors, i);
}
