#include "recognise/reading.h"

#include <stdlib.h>

#include "grid/boxes.h"
#include "grid/components.h"
#include "grid/sets.h"
#include "recognise/border.h"
#include "recognise/ends.h"
#include "recognise/marks.h"

enum {
    MAX_TRUE_DOORS = 4,   /* With more, what looked like an outer wall is none. */
    FEWEST_CELLS = 6,     /* Squares of floor as wide as a passage, in the smallest maze. */
    LONGEST_REACH = 2,    /* In corridors side by side, as for outline_find(). */
    SPLIT_DOOR_REACH = 9, /* In corridors: the length of a word. */
    NEIGHBOURHOODS = 10,  /* In a maze with room for fewer, any two doors are near each other. */
};
static const double WHOLE_SHARE = 0.85;     /* Stray rooms and the eyes of letters take the rest. */
static const double LEAST_ENCLOSURE = 0.72; /* Two doors in a maze of 2x2 rooms leave 0.75. */
static const double RAGGED_ENCLOSURE = 0.9; /* Many blind doors are clip art, if they are small. */

static int count_open_doors(const struct outline *outline)
{
    int count = 0;
    for (int i = 0; i < outline->door_count; i++)
        count += !outline->doors[i].blind;
    return count;
}

static void remove_door(struct outline *outline, int number)
{
    for (outline->door_count--; number < outline->door_count; number++)
        outline->doors[number] = outline->doors[number + 1];
}

/* An arrow, a word or a post may split a door in two. Two doors side by side have a wall between
 * them that goes deep, so the way from one to the other leaves their neighbourhood. */
static bool are_one_door(const struct outline *outline, const struct door *one,
                         const struct door *other, int corridor, bool *same, struct error *error)
{
    struct rectangle near =
        box_union(box_around(one->at, corridor), box_around(other->at, corridor));
    struct grid part = {0}, reached = {0};
    struct component piece;
    *same = corridor > 2 && 3 * max_int(one->width, other->width) <= 2 * corridor + 2 &&
            2 * point_distance(one->at, other->at) < 3 * corridor && !one->blind && !other->blind;
    if (*same || one->blind || other->blind || box_long_side(near) > SPLIT_DOOR_REACH * corridor ||
        NEIGHBOURHOODS * box_area(near) > box_area(outline->box))
        return true;
    bool ok = set_cut(&part, &outline->main, near, error) &&
              component_copy(&reached, &part,
                             (struct point){one->at.x - near.x, one->at.y - near.y}, &piece, error);
    *same = ok && grid_open(&reached, other->at.x - near.x, other->at.y - near.y);
    grid_destroy(&part);
    grid_destroy(&reached);
    return ok;
}

/* Joins the halves of doors, and drops pinholes, which a crisp picture does not have. */
static bool tidy_doors(struct outline *outline, int corridor, bool is_crisp, struct error *error)
{
    if (outline->door_count == MAX_DOORS)
        return true;
    for (int i = outline->door_count - 1; i > 0; i--) {
        bool same = false;
        for (int j = 0; j < i && !same; j++) {
            struct door *one = &outline->doors[i], *other = &outline->doors[j];
            if (!are_one_door(outline, one, other, corridor, &same, error))
                return false;
            if (same) {
                other->at = one->width > other->width ? one->at : other->at;
                other->width += one->width;
                remove_door(outline, i);
            }
        }
    }
    for (int i = outline->door_count - 1; !is_crisp && i >= 0; i--)
        if (3 * outline->doors[i].width < corridor)
            remove_door(outline, i);
    return true;
}

static bool is_walled(const struct outline *outline)
{
    bool is_ragged = outline->door_count > MAX_TRUE_DOORS && outline->share < RAGGED_ENCLOSURE;
    double least = is_ragged ? RAGGED_ENCLOSURE : LEAST_ENCLOSURE;
    return outline->enclosure >= least && count_open_doors(outline) <= MAX_TRUE_DOORS;
}

/* Perspective, or a wide gate, may let the first disc in. */
static bool find_outline(struct reading *reading, bool is_crisp, struct error *error)
{
    struct outline *outline = &reading->outline;
    if (!outline_find(outline, &reading->floor, &reading->body, 1, error) ||
        !tidy_doors(outline, reading->body.corridor, is_crisp, error))
        return false;
    if (is_walled(outline) && count_open_doors(outline) <= 2)
        return true;
    struct outline wider;
    bool ok = outline_find(&wider, &reading->floor, &reading->body, LONGEST_REACH, error) &&
              tidy_doors(&wider, reading->body.corridor, is_crisp, error);
    if (ok && is_walled(&wider) && count_open_doors(&wider) <= 2) {
        struct outline narrow = *outline;
        *outline = wider;
        wider = narrow;
    }
    outline_destroy(&wider);
    return ok;
}

bool reading_study(struct reading *reading, const struct subject *subject, bool peel,
                   struct error *error)
{
    struct body *body = &reading->body;
    struct grid unmarked = {0};
    bool ok = grid_copy(&unmarked, &reading->floor, error);
    if (ok && subject->marks.count > 0 && subject->marks.count < MAX_BLOBS)
        marks_lift(subject, &unmarked, reading->negative);
    ok = ok && body_find(body, &unmarked, peel, error);
    grid_destroy(&unmarked);
    if (!ok || body->corridor == 0)
        return ok;
    if (!marks_open(subject, reading, error) || !find_outline(reading, subject->is_crisp, error))
        return false;
    reading->is_open_sided = !is_walled(&reading->outline);
    /* A small maze has too few passages for the usual run to be one across. */
    const struct door *doors = reading->outline.doors;
    if (reading->outline.door_count == 2 &&
        abs(doors[0].width - doors[1].width) <= doors[0].width / 8 &&
        3 * doors[0].width < 2 * body->corridor && 8 * body->corridor > box_short_side(body->box))
        body->corridor = doors[0].width;
    if (reading->outline.inner_floor < (int64_t)FEWEST_CELLS * body->corridor * body->corridor)
        return true;
    return ends_choose(reading, subject, error);
}

bool reading_glance(struct reading *reading, const struct subject *subject, struct error *error)
{
    struct outline *outline = &reading->outline;
    if (!border_read(outline, &reading->floor) || outline->door_count != 2)
        return true;
    reading->body.corridor = usual_run(&reading->floor, outline->box, true);
    outline->share = outline->door_share = 1;
    return reading->body.corridor == 0 || (border_add_outside(outline, &reading->floor, error) &&
                                           ends_choose(reading, subject, error));
}

bool reading_is_whole(const struct reading *reading)
{
    const struct outline *outline = &reading->outline;
    double behind_doors = outline->door_count == 2 ? outline->door_share : 0;
    return fmax(outline->share, fmax(behind_doors, reading->ends_share)) >= WHOLE_SHARE;
}

bool reading_is_credible(const struct reading *reading)
{
    return reading->rank == RANK_CLEAR ||
           (reading->rank >= RANK_NO_ENDS && !reading->is_open_sided && !is_inside_out(reading) &&
            reading_is_whole(reading));
}

void reading_destroy(struct reading *reading)
{
    grid_destroy(&reading->floor);
    grid_destroy(&reading->body.clear);
    outline_destroy(&reading->outline);
    free(reading->ends[START].items);
    free(reading->ends[GOAL].items);
    *reading = (struct reading){0};
}
