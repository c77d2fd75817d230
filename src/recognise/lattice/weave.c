/* Weave mazes, whose passages cross on bridges. A wall between two rooms is drawn evenly about
 * their boundary, as one stroke or two. Where a passage goes under a bridge, it runs on to the
 * boundary, and the only stroke is the bridge's rail, within the other room. */
#include "recognise/lattice/lattice.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "grid/sets/boxes.h"
#include "grid/sets/sets.h"

/* The rows and columns of rooms in a floor, whatever the style of their walls. A passage that is
 * narrower than its room has two edges to a pitch, unevenly spaced, so no single wave fits them.
 * The pitch is the shortest shift at which the edges match themselves. */

/* The boundaries of the rooms lie midway between their passages. A count is 0 if there are none. */
struct room_lattice {
    struct tile_axis across, down;
};

/* Where passages and the gaps between them are equally wide, the edges repeat twice in a room.
 * Where the pitch ends in half a pixel, they may repeat only after two. */
enum { ROOM_LATTICES = 3 };

enum {
    PROFILE_LINES = 64,
    SMALLEST_PITCH = 6,   /* Pixels: a passage, a bridge's rail, and the gap beside it. */
    LARGEST_PITCH = 400,  /* A working copy's rooms are much smaller. */
    FEWEST_ROOMS = 3,     /* Across: a bridge, and a room to each side. */
    MOST_COMPARED = 1024, /* Pixels of the profile: enough rooms to find a shift by. */
    STEPS_PER_PIXEL = 4,
};
/* Of the best match. A shift by one passage's width matches only half of the edges. */
static const double MATCH_SHARE = 0.75;
/* Pixels between a shift and the true pitch: a little more than rounding gives. */
static const double SHIFT_ERROR = 0.6;

/* Counts the changes between wall and floor, spread over their neighbours to forgive rounding. */
static void count_edges(double *profile, const struct grid *floor, struct rectangle box, int way,
                        int length)
{
    int aside = way == EAST ? SOUTH : EAST, across = way == EAST ? box.height : box.width;
    double mean = 0;
    for (int line = 0; line < min_int(PROFILE_LINES, across); line++) {
        struct point at = point_moved((struct point){box.x, box.y}, aside,
                                      sampled_line(line, PROFILE_LINES, across));
        bool was_open = grid_open(floor, at.x, at.y);
        for (int i = 1; i < length; i++) {
            at = point_moved(at, way, 1);
            if (grid_open(floor, at.x, at.y) == was_open)
                continue;
            was_open = !was_open;
            profile[i - 1] += 0.5;
            profile[i] += 1;
            profile[i + 1] += 0.5;
            mean += 2.0 / length;
        }
    }
    for (int i = 0; i < length; i++)
        profile[i] -= mean;
}

static double match_at(const double *profile, int length, int shift)
{
    int count = min_int(length - shift, MOST_COMPARED);
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += profile[i] * profile[i + shift];
    return sum / count;
}

/* Returns 0 if there is none. */
static int find_shift(const double *across, const double *down, struct rectangle box, int shortest,
                      int longest)
{
    shortest = max_int(shortest, SMALLEST_PITCH);
    longest = min_int(longest, min_int(box.width, box.height) / FEWEST_ROOMS + 1);
    longest = min_int(longest, LARGEST_PITCH);
    double matches[LARGEST_PITCH + 2] = {0}, best = 0;
    for (int shift = shortest - 1; shift <= longest; shift++) {
        matches[shift] = match_at(across, box.width, shift) + match_at(down, box.height, shift);
        best = fmax(best, matches[shift]);
    }
    for (int shift = shortest; shift <= longest; shift++)
        if (matches[shift] > MATCH_SHARE * best &&
            matches[shift] >= fmax(matches[shift - 1], matches[shift + 1]))
            return shift;
    return 0;
}

static double profile_at(const double *profile, int length, double place)
{
    int i = (int)floor(place);
    if (i < 0 || i + 1 >= length)
        return 0;
    return profile[i] + (place - i) * (profile[i + 1] - profile[i]);
}

/* How well the edges mirror one another about the boundaries of the rooms. */
static double symmetry(const double *profile, int length, struct tile_axis axis)
{
    int stride = axis.count / PROFILE_LINES + 1;
    double total = 0;
    for (int away = 0; 2 * away < axis.pitch; away++) {
        double before = 0, after = 0;
        for (int room = 1; room < axis.count; room += stride) {
            before += profile_at(profile, length, axis.first + room * axis.pitch - away);
            after += profile_at(profile, length, axis.first + room * axis.pitch + away);
        }
        total += before * after;
    }
    return total;
}

/* The first and the last boundary lie within a quarter of a room of the box's sides. */
static struct tile_axis fit(const double *profile, int length, int count)
{
    struct tile_axis best = {0};
    double play = length / (4.0 * count),
           step = fmax(1.0 / STEPS_PER_PIXEL, play / (2 * STEPS_PER_PIXEL));
    double best_symmetry = 0;
    int steps = (int)(play / step);
    for (int before = -steps / 2; before <= steps; before++) {
        for (int after = -steps / 2; after <= steps; after++) {
            struct tile_axis axis = {-before * step, (length + (before + after) * step) / count,
                                     count};
            double own = symmetry(profile, length, axis);
            if (own > best_symmetry) {
                best_symmetry = own;
                best = axis;
            }
        }
    }
    return best;
}

/* The shift is a whole number of pixels, so several counts may fit it. */
static int count_rooms(const double *profile, int length, int shift)
{
    int fewest = max_int((int)(length / (shift + SHIFT_ERROR)), FEWEST_ROOMS), best = 0;
    double best_match = -INFINITY;
    for (int count = fewest; count <= (int)(length / (shift - SHIFT_ERROR) + 0.5); count++) {
        for (int gap = -1; gap <= 2; gap++) {
            double pitch = length / (count - gap / 5.0), match = 0;
            for (int rooms = 1; 2 * rooms <= fewest; rooms *= 2)
                match += match_at(profile, length, (int)lround(rooms * pitch));
            if (match > best_match) {
                best_match = match;
                best = count;
            }
        }
    }
    return best;
}

static struct tile_axis find_axis(const double *profile, int start, int length, int shift)
{
    int count = count_rooms(profile, length, shift);
    struct tile_axis axis = count > 0 ? fit(profile, length, count) : (struct tile_axis){0};
    axis.first += start;
    return axis;
}

/* Finds the square rooms in `box` at the pitch of the edges, at twice that, and at half. */
static bool room_lattices_find(struct room_lattice lattices[ROOM_LATTICES],
                               const struct grid *floor, struct rectangle box, struct error *error)
{
    double *across = allocate((size_t)box.width + (size_t)box.height + 2, sizeof *across, error);
    if (!across)
        return false;
    double *down = across + box.width + 1;
    count_edges(across, floor, box, EAST, box.width);
    count_edges(down, floor, box, SOUTH, box.height);
    int first = find_shift(across, down, box, 0, LARGEST_PITCH);
    const int shifts[ROOM_LATTICES] = {first,
                                       find_shift(across, down, box, 2 * first - 2, 2 * first + 2),
                                       find_shift(across, down, box, first / 2 - 1, first / 2 + 1)};
    for (int i = 0; i < ROOM_LATTICES; i++) {
        int shift = shifts[i];
        lattices[i] = (struct room_lattice){0};
        if (shift > 0)
            lattices[i] = (struct room_lattice){find_axis(across, box.x, box.width, shift),
                                                find_axis(down, box.y, box.height, shift)};
    }
    free(across);
    return true;
}

enum {
    GLANCE_ROOMS = 32,     /* Across. A weave has crossings in any corner of this size. */
    SUSPECT_TUNNELS = 3,   /* With so many, and fewer loose ends, it is a weave that was misread. */
    NARROWEST_PASSAGE = 3, /* Pixels. In a finer maze, a rail cannot be told from a wall. */
    RAILS_ACROSS = 20,     /* A rail is at least this share of a room from the boundary. */
    MOST_DOORS = 6,        /* Two, and a few more for decoys. */
};
/* To a room. A perfect maze has 1, and one with no dead ends about 1.2. */
static const double FEWEST_LINKS = 0.9, MOST_LINKS = 1.4;
/* Pixels. A wall of one pixel lies up to half of one off the boundary, and is no rail. */
static const double LEAST_RAIL_OFFSET = 0.9;
static const double SIDE_REACH = 0.35; /* Of a room, from its boundary. Marks lie further in. */

enum side_state { SIDE_OPEN, SIDE_WALL, SIDE_GOES_UNDER, SIDE_RAIL };

struct weave {
    const struct grid *floor;
    struct tile_axis across, down;
    struct grid rooms;      /* At step 2, with its doors. Empty if the floor is no weave. */
    struct tunnels tunnels; /* In the cells of that grid. */
    int loose_ends;         /* Crossings that are unclear, such as a way under with no way out. */
};

static void weave_destroy(struct weave *weave)
{
    grid_destroy(&weave->rooms);
    free(weave->tunnels.items);
    *weave = (struct weave){0};
}

static double place_of(struct tile_axis axis, int cell)
{
    return axis.first + axis.pitch * cell / 2;
}

/* The pixel in the middle of a cell of `rooms`. It may lie just off the picture. */
static struct point weave_position(const struct weave *weave, struct point cell)
{
    return (struct point){(int)floor(place_of(weave->across, cell.x)),
                          (int)floor(place_of(weave->down, cell.y))};
}

/* What lies on the way from a room to the next. */
static enum side_state read_side(const struct weave *weave, struct point room, int way)
{
    bool is_level = DIRECTIONS[way].x != 0;
    struct tile_axis axis = is_level ? weave->across : weave->down;
    struct point side = point_moved(room, way, 1), at = weave_position(weave, side);
    double boundary = place_of(axis, is_level ? side.x : side.y), nearest = INFINITY,
           furthest = -INFINITY;
    int sign = DIRECTIONS[way].x + DIRECTIONS[way].y, reach = (int)ceil(SIDE_REACH * axis.pitch);
    for (int i = -reach; i <= reach; i++) {
        struct point here = point_moved(at, way, i);
        if (!grid_contains(weave->floor, here) || grid_open(weave->floor, here.x, here.y))
            continue;
        double beyond = sign * ((is_level ? here.x : here.y) + 0.5 - boundary);
        nearest = fmin(nearest, beyond);
        furthest = fmax(furthest, beyond);
    }
    if (nearest > furthest)
        return SIDE_OPEN;
    double middle = (nearest + furthest) / 2,
           least = fmax(axis.pitch / RAILS_ACROSS, LEAST_RAIL_OFFSET);
    if (middle > least && nearest > -least)
        return SIDE_GOES_UNDER;
    return middle < -least && furthest < least ? SIDE_RAIL : SIDE_WALL;
}

static bool is_a_room(const struct weave *weave, struct point cell)
{
    return cell.x > 0 && cell.y > 0 && cell.x < 2 * weave->across.count &&
           cell.y < 2 * weave->down.count;
}

static bool leads_on(const struct weave *weave, struct point room, int way)
{
    enum side_state state = read_side(weave, room, way);
    return state == SIDE_OPEN || state == SIDE_GOES_UNDER;
}

/* Follows a passage under one bridge after another. Returns whether it comes out, and where. */
static bool follow_tunnel(const struct weave *weave, struct point room, int way, struct point *exit)
{
    int left = (way + 1) % 4, right = (way + 3) % 4;
    for (room = point_moved(room, way, 2); is_a_room(weave, room); room = *exit) {
        if (!leads_on(weave, room, left) || !leads_on(weave, room, right) ||
            leads_on(weave, room, way))
            return false;
        *exit = point_moved(room, way, 2);
        if (read_side(weave, room, way) == SIDE_RAIL)
            return is_a_room(weave, *exit);
    }
    return false;
}

static bool add_tunnel(struct weave *weave, struct point room, int way, struct error *error)
{
    struct point exit;
    if (!is_a_room(weave, point_moved(room, way, 2)) ||
        read_side(weave, room, way) != SIDE_GOES_UNDER)
        return true;
    if (!follow_tunnel(weave, room, way, &exit)) {
        weave->loose_ends++;
        return true;
    }
    if (way == NORTH || way == WEST)
        return true; /* It is listed from its other end. */
    return tunnels_add(&weave->tunnels, (struct tunnel){room, exit}, error);
}

static bool list_tunnels(struct weave *weave, int most_rooms, struct error *error)
{
    weave->tunnels.count = 0;
    weave->loose_ends = 0;
    for (int row = 0; row < min_int(weave->down.count, most_rooms); row++)
        for (int column = 0; column < min_int(weave->across.count, most_rooms); column++)
            for (int way = NORTH; way <= EAST; way++)
                if (!add_tunnel(weave, (struct point){2 * column + 1, 2 * row + 1}, way, error))
                    return false;
    return true;
}

static bool looks_woven(const struct weave *weave)
{
    if (weave->loose_ends == 0)
        return weave->tunnels.count > 0;
    return weave->tunnels.count >= SUSPECT_TUNNELS &&
           (size_t)weave->loose_ends < weave->tunnels.count;
}

static bool fill_rooms(struct weave *weave, struct error *error)
{
    struct grid *rooms = &weave->rooms;
    if (!grid_create(rooms, 2 * weave->across.count + 1, 2 * weave->down.count + 1, error))
        return false;
    rooms->step = 2;
    for (struct point room = {1, 1}; room.y < rooms->height; room.y += 2) {
        for (room.x = 1; room.x < rooms->width; room.x += 2) {
            grid_set(rooms, room.x, room.y, true);
            for (int way = NORTH; way <= EAST; way++) {
                struct point side = point_moved(room, way, 1);
                grid_set(rooms, side.x, side.y, read_side(weave, room, way) == SIDE_OPEN);
            }
        }
    }
    return true;
}

static int count_doors(const struct grid *rooms)
{
    struct rectangle area = grid_area(rooms);
    int doors = 0;
    for (int place = 0; place < box_rim_length(area); place++) {
        struct point cell = box_rim_cell(area, place);
        doors += grid_open(rooms, cell.x, cell.y);
    }
    return doors;
}

/* The slanted walls of hexagons and triangles also lie evenly off a lattice. But the rooms that
 * they seem to make have no outer wall, or are not joined as those of a maze are. */
static void judge_rooms(struct weave *weave)
{
    int doors = count_doors(&weave->rooms), count = weave->across.count * weave->down.count;
    int links = (int)set_count(&weave->rooms, grid_area(&weave->rooms)) - count - doors +
                (int)weave->tunnels.count;
    bool is_a_maze =
        doors <= MOST_DOORS && links >= FEWEST_LINKS * count && links <= MOST_LINKS * count;
    if (!looks_woven(weave) || !is_a_maze)
        grid_destroy(&weave->rooms);
    /* One missing link may be meant. More are crossings that were too fine to see. */
    int missing = count - 1 - links;
    if (missing > 1)
        weave->loose_ends = max_int(weave->loose_ends, missing);
}

static bool read_rooms(struct weave *weave, struct error *error)
{
    if (!list_tunnels(weave, GLANCE_ROOMS, error))
        return false;
    if (!looks_woven(weave))
        return true;
    if (!list_tunnels(weave, INT32_MAX, error) || !fill_rooms(weave, error))
        return false;
    judge_rooms(weave);
    return true;
}

static bool weave_is_better(const struct weave *weave, const struct weave *other)
{
    return weave->rooms.bits && (!other->rooms.bits || weave->loose_ends < other->loose_ends);
}

static bool weave_find(struct weave *weave, const struct grid *floor, struct rectangle box,
                       struct error *error)
{
    struct room_lattice lattices[ROOM_LATTICES];
    *weave = (struct weave){0};
    bool ok = room_lattices_find(lattices, floor, box, error);
    for (int i = 0; ok && i < ROOM_LATTICES; i++) {
        struct weave other = {floor, .across = lattices[i].across, .down = lattices[i].down};
        ok = read_rooms(&other, error);
        if (ok && weave_is_better(&other, weave)) {
            weave_destroy(weave);
            *weave = other;
        } else {
            weave_destroy(&other);
        }
    }
    return ok;
}

/* A wall has no width. The first and last boundaries may lie just off the picture. */
static int *list_edges(struct tile_axis axis, int length, struct error *error)
{
    int *edges = allocate(2 * (size_t)axis.count + 2, sizeof *edges, error);
    for (int room = 0; edges && room <= axis.count; room++)
        edges[2 * room] = edges[2 * room + 1] =
            clamp_int((int)lround(axis.first + room * axis.pitch), 0, length);
    return edges;
}

/* The gaps between a weave's passages would pass for doors, so they are taken from its rooms. */
static void list_doors(struct outline *outline, const struct weave *weave)
{
    struct rectangle rooms = grid_area(&weave->rooms);
    outline->door_count = 0;
    for (int place = 0; place < box_rim_length(rooms); place++) {
        struct point cell = box_rim_cell(rooms, place);
        if (grid_open(&weave->rooms, cell.x, cell.y))
            outline_add_door(outline, box_nearest(outline->box, weave_position(weave, cell)));
    }
}

bool weave_read(struct picture_maze *maze, const struct grid *floor, struct outline *outline,
                struct error *error)
{
    struct weave weave = {0};
    struct maze *lattice = &maze->lattice;
    bool ok =
        outline->corridor < NARROWEST_PASSAGE || weave_find(&weave, floor, outline->box, error);
    if (!ok || !weave.rooms.bits) {
        weave_destroy(&weave);
        return ok;
    }
    list_doors(outline, &weave);
    outline->corridor = (int)(weave.across.pitch / 2);
    if ((maze->is_refused = weave.loose_ends > 0))
        error_set(&maze->refusal,
                  "the passages seem to cross on bridges, but %d of the crossings are unclear; "
                  "give a larger or straighter picture, or --as map to ignore the bridges",
                  weave.loose_ends);
    notes_add(&maze->notes, NOTE_VERBOSE, "", "found %zu passages under bridges",
              weave.tunnels.count);
    *lattice = (struct maze){.grid = weave.rooms,
                             .width = floor->width,
                             .height = floor->height,
                             .tile = (int)lround(weave.across.pitch),
                             .tunnels = weave.tunnels};
    return (lattice->x_edges = list_edges(weave.across, floor->width, error)) &&
           (lattice->y_edges = list_edges(weave.down, floor->height, error));
}
