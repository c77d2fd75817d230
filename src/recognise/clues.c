#include "recognise/clues.h"

#include "grid/boxes.h"
#include "grid/sets.h"
#include "recognise/border.h"
#include "recognise/marks.h"

enum { DOOR_REACH = 3 }; /* In corridors: how far from its door an arrow or a word may stand. */
static const double ROUNDNESS = 0.03; /* How far a circle's share of its box may be from pi / 4. */

bool is_outside(const struct reading *reading, struct point at)
{
    const struct grid *outside = &reading->outline.outside;
    return !reading->is_open_sided && outside->bits && grid_open(outside, at.x, at.y);
}

const struct door *nearest_door(const struct outline *outline, struct point at)
{
    const struct door *best = NULL;
    for (const struct door *door = outline->doors; door < outline->doors + outline->door_count; door++)
        if (!best || point_distance(door->at, at) < point_distance(best->at, at))
            best = door;
    return best;
}

/* Whether there is ink close by in every direction, as within a letter or a symbol. */
static bool is_an_eye(const struct reading *reading, struct point at)
{
    for (int direction = 0; direction < 8; direction++) {
        int run = 0;
        for (struct point next = at; grid_open(&reading->floor, next.x, next.y); run++)
            next = point_moved(next, direction, 1);
        if (2 * run > reading->body.corridor)
            return false;
    }
    return true;
}

bool nearest_floor(const struct reading *reading, struct point at, int reach, struct point *nearest)
{
    const struct grid *main = &reading->outline.main;
    struct point in_main;
    if (!set_nearest(&reading->floor, at, reach, nearest))
        return false;
    bool is_useless = is_outside(reading, *nearest) || is_an_eye(reading, *nearest);
    if (main->bits && set_nearest(main, at, is_useless ? reach : (int)point_distance(at, *nearest), &in_main))
        *nearest = in_main;
    return !is_outside(reading, *nearest);
}

/* An outline is told from a wall by being much thinner. */
struct point beyond_outline(const struct reading *reading, const struct blobs *marks, struct point at)
{
    const struct grid *main = &reading->outline.main;
    struct point beyond, edge;
    for (const struct blob *blob = marks->items; main->bits && blob < marks->items + marks->count; blob++)
        if (rectangle_holds(blob->box, at) && set_nearest(main, at, box_long_side(blob->box), &beyond) &&
            set_nearest(&marks->pixels, beyond, reading->body.wall / 2, &edge))
            return beyond;
    return at;
}

static void add(struct clues *clues, struct clue clue)
{
    if (clues->count < 2)
        clues->items[clues->count] = clue;
    clues->count++;
}

/* A mark outside the maze stands for the door that it is beside, if any. */
static bool place_mark(const struct reading *reading, const struct blob *blob, struct point *at, bool *at_door)
{
    struct point middle = box_middle(blob->box);
    int size = box_long_side(blob->box), corridor = reading->body.corridor;
    const struct door *door = reading->is_open_sided ? NULL : nearest_door(&reading->outline, middle);
    double away = door ? point_distance(door->at, middle) : INFINITY;
    *at_door = away <= corridor + size / 2.0;
    if (!is_outside(reading, middle))
        return nearest_floor(reading, middle, size / 2, at);
    if (!door || away > DOOR_REACH * corridor + size)
        return false;
    *at = door->at;
    return *at_door = true;
}

static struct clues find_marks(const struct reading *reading, const struct blobs *marks, int *at_doors)
{
    struct clues clues = {0};
    int ranks[2] = {0};
    for (const struct blob *blob = marks->items; blob < marks->items + marks->count; blob++) {
        struct point at;
        bool at_door;
        if (!mark_is_compact(blob, &reading->floor) || !place_mark(reading, blob, &at, &at_door) ||
            (clues.count > 0 && point_equal(at, clues.items[0].at)) ||
            (clues.count > 1 && point_equal(at, clues.items[1].at)))
            continue;
        if (clues.count < 2)
            ranks[clues.count] = hues_start_rank(blob->colour);
        *at_doors += at_door;
        add(&clues, (struct clue){beyond_outline(reading, marks, at), "the mark", SURE, false});
    }
    if (clues.count == 2 && ranks[1] > ranks[0])
        return (struct clues){{clues.items[1], clues.items[0]}, 2};
    return clues;
}

/* Those into the largest region; and if that has fewer than two, the others as well. */
static struct clues find_doors(const struct reading *reading)
{
    const struct outline *outline = &reading->outline;
    struct clues open = {0}, all = {0};
    for (const struct door *door = outline->doors; door < outline->doors + outline->door_count; door++) {
        add(&all, (struct clue){door->at, "the door", SURE, false});
        if (!door->blind)
            add(&open, (struct clue){door->at, "the door", SURE, false});
    }
    return reading->is_open_sided ? (struct clues){0} : open.count >= 2 ? open : all;
}

static struct clues find_stubs(const struct reading *reading)
{
    struct outline stubs = {0};
    struct clues clues = {0};
    const struct grid *main = &reading->outline.main;
    border_find_stubs(&stubs, main, set_bounds(main, true));
    for (int i = 0; i < stubs.door_count; i++) {
        add(&clues, (struct clue){stubs.doors[i].at, "the gap in the outer wall", DOUBTFUL, true});
        if (stubs.doors[i].width > 2 * reading->body.corridor)
            return (struct clues){0};
    }
    return clues;
}

static void add_dots(struct clues *clues, const struct reading *reading)
{
    const struct body *body = &reading->body;
    for (int i = 0; clues->count + body->dot_count - i == 2 && i < body->dot_count; i++) {
        struct point at;
        if (!is_outside(reading, box_middle(body->dots[i])) &&
            set_nearest(&reading->outline.main, box_middle(body->dots[i]), box_long_side(body->dots[i]), &at))
            add(clues, (struct clue){at, "the dot", DOUBTFUL, true});
    }
}

/* Whether a square wider than any passage fits, somewhere near the middle. */
static bool find_room(const struct reading *reading, struct point *at)
{
    int corridor = reading->body.corridor, radius = max_int(1, corridor * 4 / 5), stride = max_int(1, corridor / 4);
    struct point middle = box_middle(reading->outline.box);
    double least = INFINITY;
    for (int y = middle.y - 2 * corridor; y <= middle.y + 2 * corridor; y += stride) {
        for (int x = middle.x - 2 * corridor; x <= middle.x + 2 * corridor; x += stride) {
            struct rectangle room = box_around((struct point){x, y}, radius);
            if (point_distance(middle, box_middle(room)) < least && box_holds(reading->outline.box, room) &&
                set_count(&reading->body.clear, room) == box_area(room)) {
                *at = box_middle(room);
                least = point_distance(middle, *at);
            }
        }
    }
    return isfinite(least);
}

/* The rings of a round maze lead to its centre, however small that is. */
static void add_centre(struct clues *clues, const struct reading *reading)
{
    const struct outline *outline = &reading->outline;
    struct point at = box_middle(outline->box);
    bool is_round = fabs((double)outline->area / (double)box_area(outline->box) - M_PI_4) < ROUNDNESS &&
                    10 * box_short_side(outline->box) >= 9 * box_long_side(outline->box);
    if ((is_round || find_room(reading, &at)) && nearest_floor(reading, at, 2 * reading->body.corridor, &at))
        add(clues, (struct clue){at, "the room at the centre", SURE, true});
}

struct clues clues_find(const struct reading *reading, const struct subject *subject)
{
    int at_doors = 0;
    struct clues marks = find_marks(reading, &subject->marks, &at_doors), doors = find_doors(reading);
    if (marks.count == 2) {
        if (doors.count == 2 && at_doors < 2)
            marks.items[START].confidence = marks.items[GOAL].confidence = DOUBTFUL;
        return marks;
    }
    if (doors.count == 2) {
        doors.items[GOAL].confidence = marks.count > at_doors ? DOUBTFUL : SURE;
        return doors;
    }
    struct clues clues = doors.count == 1 ? doors : (struct clues){0};
    if (marks.count > 2 || doors.count > 2 || reading->is_open_sided) {
        struct clues stubs = marks.count == 0 ? find_stubs(reading) : clues;
        return reading->is_open_sided && stubs.count == 2 ? stubs : marks.count == 1 ? marks : (struct clues){0};
    }
    if (marks.count == 1 && at_doors == 0)
        add(&clues, marks.items[0]);
    if (clues.count < 2)
        add_dots(&clues, reading);
    if (clues.count == 1 && doors.count == 1)
        add_centre(&clues, reading);
    if (clues.count == 2 || marks.count > 0)
        return clues;
    struct clues stubs = find_stubs(reading);
    return stubs.count == 2 ? stubs : clues;
}
