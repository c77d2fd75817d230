#include "recognise/clues.h"

#include "grid/boxes.h"
#include "grid/sets.h"
#include "recognise/border.h"

enum { DOOR_REACH = 3 }; /* In corridors: how far from its door an arrow or a word may stand. */
static const double LONE_SHARE = 0.9;   /* A region with this much of the floor is the maze. */
static const double UNCUT_SHARE = 0.95; /* The rest is stray rooms, not a part cut off. */
enum { THINNEST_OUTLINED = 4 }; /* A thinner wall cannot be told from the outline of a mark. */
enum { ROUNDNESS_RAYS = 24 };
static const double ROUNDNESS = 0.06; /* Of the radius. A hexagon is twice as far from round. */
enum {
    THIRD_RATIO = 4,  /* A third mark that is so many times smaller than the second is noise. */
    SPECKS_ACROSS = 6 /* So many specks of JPEG noise fit across a passage. */
};

bool is_outside(const struct reading *reading, struct point at)
{
    const struct grid *outside = &reading->outline.outside;
    return !reading->is_open_sided && outside->bits && grid_open(outside, at.x, at.y);
}

const struct door *nearest_door(const struct outline *outline, struct point at)
{
    const struct door *best = NULL;
    for (const struct door *door = outline->doors; door < outline->doors + outline->door_count;
         door++)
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
    if (main->bits &&
        set_nearest(main, at, is_useless ? reach : (int)point_distance(at, *nearest), &in_main))
        *nearest = in_main;
    return !is_outside(reading, *nearest);
}

/* An outline is told from a wall by being much thinner. */
struct point beyond_outline(const struct reading *reading, const struct blobs *marks,
                            struct point at)
{
    const struct grid *main = &reading->outline.main;
    struct point beyond, edge;
    if (reading->body.wall < THINNEST_OUTLINED || reading->outline.share <= LONE_SHARE)
        return at;
    for (const struct blob *blob = marks->items; main->bits && blob < marks->items + marks->count;
         blob++)
        if (rectangle_holds(blob->box, at) &&
            set_nearest(main, at, box_long_side(blob->box), &beyond) &&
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
static bool place_mark(const struct reading *reading, const struct blob *blob, struct point *at,
                       bool *at_door)
{
    struct point middle = box_middle(blob->box);
    int size = box_long_side(blob->box), corridor = reading->body.corridor;
    const struct door *door =
        reading->is_open_sided ? NULL : nearest_door(&reading->outline, middle);
    double away = door ? point_distance(door->at, middle) : INFINITY;
    *at_door = away <= corridor + size / 2.0;
    if (!is_outside(reading, middle))
        return nearest_floor(reading, middle, size / 2, at);
    if (!door || away > DOOR_REACH * corridor + size)
        return false;
    *at = door->at;
    return *at_door = true;
}

struct mark {
    const struct blob *blob;
    struct point at;
    bool at_door;
};

/* Lists those that are in the maze or at a door, the largest first and each place once. */
static int list_marks(const struct reading *reading, const struct subject *subject,
                      struct mark *listed)
{
    const struct blobs *marks = &subject->marks;
    const struct grid *main = &reading->outline.main;
    struct rectangle passages =
        main->bits && marks->count ? set_bounds(main, true) : reading->outline.box;
    int count = 0;
    passages = box_grown(passages, reading->body.corridor / 4);
    for (const struct blob *blob = marks->items; blob < marks->items + marks->count; blob++) {
        struct mark mark = {.blob = blob};
        bool is_noise = !subject->is_crisp && !hues_is_vivid(blob->colour) &&
                        SPECKS_ACROSS * box_long_side(blob->box) < reading->body.corridor;
        /* On a dark page there is no outside, but the page round the maze is no part of it either.
         */
        bool is_astray = !reading->is_open_sided && !is_outside(reading, blob->pixel) &&
                         reading->outline.share > LONE_SHARE &&
                         box_area(box_overlap(passages, blob->box)) == 0;
        if (is_noise || is_astray || !place_mark(reading, blob, &mark.at, &mark.at_door))
            continue;
        mark.at = beyond_outline(reading, marks, mark.at);
        bool is_new = true;
        for (int i = 0; i < count; i++)
            is_new &= point_distance(listed[i].at, mark.at) >= reading->body.corridor;
        if (!is_new)
            continue;
        int place = count++;
        for (; place > 0 && listed[place - 1].blob->size < blob->size; place--)
            listed[place] = listed[place - 1];
        listed[place] = mark;
    }
    return count;
}

static struct clues find_marks(const struct reading *reading, const struct subject *subject,
                               int *at_doors)
{
    struct mark marks[MAX_BLOBS];
    struct clues clues = {.are_marks = true};
    int count = list_marks(reading, subject, marks);
    for (int i = 0; i < count; i++) {
        int64_t size = marks[i].blob->size;
        if (size * SPECK_RATIO < marks[0].blob->size ||
            (i > 1 && size * THIRD_RATIO < marks[1].blob->size))
            break;
        *at_doors += marks[i].at_door;
        clues.are_wide |= box_short_side(marks[i].blob->box) > 2 * reading->body.corridor;
        add(&clues, (struct clue){marks[i].at, "the mark", NOTE_VERBOSE, false});
    }
    if (clues.count != 2)
        return clues;
    /* Two marks to one side of a maze with no outer wall are joined without it. */
    if (reading->is_open_sided &&
        box_area(box_overlap(box_union(marks[0].blob->box, marks[1].blob->box),
                             reading->outline.box)) == 0)
        return (struct clues){0};
    int lead = hues_start_rank(marks[0].blob->colour) - hues_start_rank(marks[1].blob->colour);
    if (lead < 0 || (lead == 0 && marks[0].blob > marks[1].blob))
        return (struct clues){{clues.items[1], clues.items[0]}, 2, true, clues.are_wide};
    return clues;
}

/* Those into the largest region; and if that has fewer than two, the others as well. */
static struct clues find_doors(const struct reading *reading)
{
    const struct outline *outline = &reading->outline;
    struct clues open = {0}, all = {0};
    for (const struct door *door = outline->doors; door < outline->doors + outline->door_count;
         door++) {
        add(&all, (struct clue){door->at, "the door", NOTE_VERBOSE, false});
        if (!door->blind)
            add(&open, (struct clue){door->at, "the door", NOTE_VERBOSE, false});
    }
    return reading->is_open_sided             ? (struct clues){0}
           : open.count >= 2 || all.count > 2 ? open
                                              : all;
}

static struct clues find_stubs(const struct reading *reading)
{
    struct outline stubs = {0};
    struct clues clues = {0};
    const struct grid *main = &reading->outline.main;
    border_find_stubs(&stubs, main, set_bounds(main, true));
    for (int i = 0; i < stubs.door_count; i++) {
        add(&clues,
            (struct clue){stubs.doors[i].at, "the gap in the outer wall", NOTE_WARNING, true});
        if (stubs.doors[i].width > 2 * reading->body.corridor ||
            2 * stubs.doors[i].width < reading->body.corridor)
            return (struct clues){0};
    }
    return clues;
}

static void add_dots(struct clues *clues, const struct reading *reading)
{
    const struct body *body = &reading->body;
    for (int i = 0; clues->count + body->dot_count - i == 2 && i < body->dot_count; i++) {
        struct point at;
        bool is_at_door =
            clues->count > 0 &&
            point_distance(clues->items->at, box_middle(body->dots[i])) < 2 * body->corridor;
        if (!is_at_door && !is_outside(reading, box_middle(body->dots[i])) &&
            set_nearest(&reading->outline.main, box_middle(body->dots[i]),
                        box_long_side(body->dots[i]), &at))
            add(clues, (struct clue){at, "the dot", NOTE_WARNING, true});
    }
}

/* Whether a square wider than any passage fits, somewhere near the middle. */
static bool find_room(const struct reading *reading, struct point *at)
{
    int corridor = reading->body.corridor, radius = max_int(1, corridor * 4 / 5),
        stride = max_int(1, corridor / 4);
    struct point middle = box_middle(reading->outline.box);
    double least = INFINITY;
    for (int y = middle.y - 2 * corridor; y <= middle.y + 2 * corridor; y += stride) {
        for (int x = middle.x - 2 * corridor; x <= middle.x + 2 * corridor; x += stride) {
            struct rectangle room = box_around((struct point){x, y}, radius);
            if (point_distance(middle, box_middle(room)) < least &&
                box_holds(reading->outline.box, room) &&
                set_count(&reading->body.clear, room) == box_area(room)) {
                *at = box_middle(room);
                least = point_distance(middle, *at);
            }
        }
    }
    return isfinite(least);
}

static bool is_round(const struct outline *outline)
{
    struct rectangle box = outline->box;
    for (int i = 0; i < 2 * ROUNDNESS_RAYS; i++) {
        bool beyond = i % 2;
        double angle = M_PI * (i - beyond) / ROUNDNESS_RAYS,
               share = (beyond ? 1 + ROUNDNESS : 1 - ROUNDNESS) / 2;
        struct point at = {box.x + (int)(box.width * (0.5 + share * cos(angle))),
                           box.y + (int)(box.height * (0.5 + share * sin(angle)))};
        bool is_out = !rectangle_holds(box, at) || grid_open(&outline->outside, at.x, at.y);
        if (is_out != beyond)
            return false;
    }
    return true;
}

/* The rings of a round maze lead to its centre, however small that is. */
static void add_centre(struct clues *clues, const struct reading *reading)
{
    struct point at = box_middle(reading->outline.box);
    if ((is_round(&reading->outline) || find_room(reading, &at)) &&
        nearest_floor(reading, at, 2 * reading->body.corridor, &at))
        add(clues, (struct clue){at, "the room at the centre", NOTE_VERBOSE, true});
}

/* With a door and a mark at most, the rest has to come from weaker rules. */
static struct clues make_up(const struct reading *reading, struct clues doors, struct clues marks,
                            int at_doors)
{
    struct clues clues = doors;
    if (marks.count == 1 && at_doors == 0)
        add(&clues, marks.items[0]);
    if (clues.count < 2)
        add_dots(&clues, reading);
    if (clues.count == 1 && doors.count == 1 && reading->outline.door_count == 1)
        add_centre(&clues, reading);
    return clues;
}

struct clues clues_find(const struct reading *reading, const struct subject *subject)
{
    int at_doors = 0;
    struct clues marks = find_marks(reading, subject, &at_doors), doors = find_doors(reading);
    if (marks.count == 2) {
        if (doors.count == 2 && at_doors < 2)
            marks.items[START].level = marks.items[GOAL].level = NOTE_WARNING;
        return marks;
    }
    if (doors.count == 2) {
        doors.items[GOAL].level = marks.count > at_doors ? NOTE_WARNING : NOTE_VERBOSE;
        return doors;
    }
    if (marks.count > 2 || doors.count > 2)
        return marks.count == 1 ? marks : (struct clues){0};
    struct clues clues = reading->is_open_sided ? marks : make_up(reading, doors, marks, at_doors);
    /* Part of a maze has stubs wherever it was cut from the rest. */
    if (clues.count == 2 || marks.count > 0 || reading->outline.share < UNCUT_SHARE)
        return clues;
    struct clues stubs = find_stubs(reading);
    return stubs.count == 2 ? stubs : clues;
}
