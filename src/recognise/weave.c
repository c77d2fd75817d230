/* A wall between two rooms is drawn evenly about their boundary, as one stroke or two. Where a
 * passage goes under a bridge, it runs on to the boundary, and the only stroke is the bridge's
 * rail, within the other room. */
#include "recognise/weave.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "grid/boxes.h"
#include "grid/sets.h"
#include "recognise/room_pitch.h"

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
    struct tile_axis across, down;
    struct grid rooms;      /* At step 2, with its doors. Empty if the floor is no weave. */
    struct tunnels tunnels; /* In the cells of that grid. */
    int loose_ends;         /* Crossings that are unclear, such as a way under with no way out. */
};

struct weave_reader {
    struct weave *weave;
    const struct grid *floor;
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
static enum side_state read_side(const struct weave_reader *reader, struct point room, int way)
{
    const struct weave *weave = reader->weave;
    bool is_level = DIRECTIONS[way].x != 0;
    struct tile_axis axis = is_level ? weave->across : weave->down;
    struct point side = point_moved(room, way, 1), at = weave_position(weave, side);
    double boundary = place_of(axis, is_level ? side.x : side.y), nearest = INFINITY,
           furthest = -INFINITY;
    int sign = DIRECTIONS[way].x + DIRECTIONS[way].y, reach = (int)ceil(SIDE_REACH * axis.pitch);
    for (int i = -reach; i <= reach; i++) {
        struct point here = point_moved(at, way, i);
        if (!grid_contains(reader->floor, here) || grid_open(reader->floor, here.x, here.y))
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

static bool leads_on(const struct weave_reader *reader, struct point room, int way)
{
    enum side_state state = read_side(reader, room, way);
    return state == SIDE_OPEN || state == SIDE_GOES_UNDER;
}

/* Follows a passage under one bridge after another. Returns whether it comes out, and where. */
static bool follow_tunnel(const struct weave_reader *reader, struct point room, int way,
                          struct point *exit)
{
    int left = (way + 1) % 4, right = (way + 3) % 4;
    for (room = point_moved(room, way, 2); is_a_room(reader->weave, room); room = *exit) {
        if (!leads_on(reader, room, left) || !leads_on(reader, room, right) ||
            leads_on(reader, room, way))
            return false;
        *exit = point_moved(room, way, 2);
        if (read_side(reader, room, way) == SIDE_RAIL)
            return is_a_room(reader->weave, *exit);
    }
    return false;
}

static bool add_tunnel(const struct weave_reader *reader, struct point room, int way,
                       struct error *error)
{
    struct weave *weave = reader->weave;
    struct point exit;
    if (!is_a_room(weave, point_moved(room, way, 2)) ||
        read_side(reader, room, way) != SIDE_GOES_UNDER)
        return true;
    if (!follow_tunnel(reader, room, way, &exit)) {
        weave->loose_ends++;
        return true;
    }
    if (way == NORTH || way == WEST)
        return true; /* It is listed from its other end. */
    return tunnels_add(&weave->tunnels, (struct tunnel){room, exit}, error);
}

static bool list_tunnels(const struct weave_reader *reader, int most_rooms, struct error *error)
{
    struct weave *weave = reader->weave;
    weave->tunnels.count = 0;
    weave->loose_ends = 0;
    for (int row = 0; row < min_int(weave->down.count, most_rooms); row++)
        for (int column = 0; column < min_int(weave->across.count, most_rooms); column++)
            for (int way = NORTH; way <= EAST; way++)
                if (!add_tunnel(reader, (struct point){2 * column + 1, 2 * row + 1}, way, error))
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

static bool fill_rooms(const struct weave_reader *reader, struct error *error)
{
    struct grid *rooms = &reader->weave->rooms;
    if (!grid_create(rooms, 2 * reader->weave->across.count + 1, 2 * reader->weave->down.count + 1,
                     error))
        return false;
    rooms->step = 2;
    for (struct point room = {1, 1}; room.y < rooms->height; room.y += 2) {
        for (room.x = 1; room.x < rooms->width; room.x += 2) {
            grid_set(rooms, room.x, room.y, true);
            for (int way = NORTH; way <= EAST; way++) {
                struct point side = point_moved(room, way, 1);
                grid_set(rooms, side.x, side.y, read_side(reader, room, way) == SIDE_OPEN);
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

static bool read_rooms(struct weave *weave, const struct grid *floor, struct error *error)
{
    struct weave_reader reader = {weave, floor};
    if (!list_tunnels(&reader, GLANCE_ROOMS, error))
        return false;
    if (!looks_woven(weave))
        return true;
    if (!list_tunnels(&reader, INT32_MAX, error) || !fill_rooms(&reader, error))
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
        struct weave other = {.across = lattices[i].across, .down = lattices[i].down};
        ok = read_rooms(&other, floor, error);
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
