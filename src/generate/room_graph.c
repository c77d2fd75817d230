#include "generate/room_graph.h"

#include "base/memory.h"

enum { FIRST_RING_ROOMS = 6 };

static const double TRIANGLE_SIDE = 1.5; /* Gives room for a mark as large as in a square. */
static const double WIDEST_ARC = 1.9;    /* A ring of wider rooms is split in twice as many. */

void room_graph_destroy(struct room_graph *graph)
{
    free(graph->rooms);
    free(graph->sides);
    *graph = (struct room_graph){0};
}

static struct vector centre_of(const struct room_graph *graph)
{
    return vector_of(graph->size.x / 2, graph->size.y / 2);
}

static void attach(struct room_graph *graph, int room, int side)
{
    graph->rooms[room].sides[graph->rooms[room].side_count++] = side;
}

static void add_side(struct room_graph *graph, struct side side)
{
    for (int i = 0; i < 2; i++)
        if (side.rooms[i] != NO_ROOM)
            attach(graph, side.rooms[i], graph->side_count);
    graph->sides[graph->side_count++] = side;
}

void room_graph_add_tunnel(struct room_graph *graph, int from, int to)
{
    add_side(graph, (struct side){graph->rooms[from].centre, graph->rooms[to].centre,
                                  .rooms = {from, to}, .is_open = true, .is_tunnel = true});
}

/* Corners go clockwise, so a neighbour has the shared side the other way round. */
static void share_or_add_side(struct room_graph *graph, int room, struct vector from,
                              struct vector to, int columns)
{
    const int earlier[] = {room - 1, room - columns - 1, room - columns, room - columns + 1};
    for (const int *other = earlier; other < earlier + COUNT_OF(earlier); other++) {
        for (int i = 0; *other >= 0 && i < graph->rooms[*other].side_count; i++) {
            struct side *side = room_side(graph, *other, i);
            if (vector_distance(side->from, to) + vector_distance(side->to, from) < SAME_POINT) {
                side->rooms[1] = room;
                attach(graph, room, graph->rooms[*other].sides[i]);
                return;
            }
        }
    }
    add_side(graph, (struct side){from, to, .rooms = {room, NO_ROOM}});
}

struct polygon {
    struct vector centre;
    int corners;
    double radius, first_angle;
};

static struct polygon polygon_at(enum tiling tiling, int column, int row)
{
    double root = sqrt(3);
    if (tiling == TILING_SQUARE)
        return (struct polygon){{column + 0.5, row + 0.5}, 4, sqrt(0.5), FULL_TURN / 8};
    if (tiling == TILING_HEXAGONAL)
        return (struct polygon){
            {column + 0.5 + row % 2 * 0.5, (1 + 1.5 * row) / root}, 6, 1 / root, FULL_TURN / 4};
    bool points_down = (column + row) % 2;
    double radius = TRIANGLE_SIDE / root;
    return (struct polygon){
        {(column + 1) * TRIANGLE_SIDE / 2, radius * (1.5 * row + (points_down ? 0.5 : 1))},
        3,
        radius,
        points_down ? FULL_TURN / 4 : -FULL_TURN / 4};
}

static struct vector corner_of(struct polygon polygon, int index)
{
    return vector_on_circle(polygon.centre, polygon.radius,
                            polygon.first_angle + FULL_TURN * index / polygon.corners);
}

static void add_polygons(struct room_graph *graph, enum tiling tiling, int columns)
{
    for (int room = 0; room < graph->room_count; room++) {
        struct polygon polygon = polygon_at(tiling, room % columns, room / columns);
        graph->rooms[room].centre = polygon.centre;
        for (int i = 0; i < polygon.corners; i++) {
            struct vector corner = corner_of(polygon, i);
            share_or_add_side(graph, room, corner, corner_of(polygon, i + 1), columns);
            graph->size = vector_of(fmax(graph->size.x, corner.x), fmax(graph->size.y, corner.y));
        }
    }
}

static int rooms_in_ring(int ring)
{
    int count = ring == 0 ? 1 : FIRST_RING_ROOMS;
    while (FULL_TURN * ring / count >= WIDEST_ARC)
        count *= 2;
    return count;
}

static void add_ring(struct room_graph *graph, int ring, int first, bool is_last)
{
    struct vector centre = centre_of(graph);
    int count = rooms_in_ring(ring), inner_count = rooms_in_ring(ring - 1);
    for (int i = 0; i < count; i++) {
        double from = FULL_TURN * i / count, to = FULL_TURN * (i + 1) / count;
        int room = first + i, inner = first - inner_count + i * inner_count / count;
        struct vector near = vector_on_circle(centre, ring, to);
        struct vector far = vector_on_circle(centre, ring + 1, to);
        graph->rooms[room].centre = vector_on_circle(centre, ring + 0.5, (from + to) / 2);
        add_side(graph, (struct side){vector_on_circle(centre, ring, from), near, ring,
                                      .rooms = {room, inner}});
        add_side(graph, (struct side){near, far, .rooms = {room, first + (i + 1) % count}});
        if (is_last)
            add_side(graph, (struct side){vector_on_circle(centre, ring + 1, from), far, ring + 1,
                                          .rooms = {room, NO_ROOM}});
    }
}

static int rooms_within(int rings)
{
    int count = 0;
    for (int ring = 0; ring <= rings; ring++)
        count += rooms_in_ring(ring);
    return count;
}

bool room_graph_create(struct room_graph *graph, enum tiling tiling, int columns, int rows,
                       struct error *error)
{
    int count = tiling == TILING_ROUND ? rooms_within(rows) : columns * rows;
    *graph = (struct room_graph){.room_count = count};
    graph->rooms = allocate((size_t)count, sizeof *graph->rooms, error);
    graph->sides = allocate((size_t)count * MAX_SIDES, sizeof *graph->sides, error);
    if (!graph->rooms || !graph->sides)
        return false;
    if (tiling != TILING_ROUND) {
        add_polygons(graph, tiling, columns);
        return true;
    }
    graph->size = vector_of(2 * rows + 2, 2 * rows + 2);
    graph->rooms[0].centre = centre_of(graph);
    for (int ring = 1; ring <= rows; ring++)
        add_ring(graph, ring, rooms_within(ring - 1), ring == rows);
    return true;
}

struct vector side_point(const struct room_graph *graph, const struct side *side, double share)
{
    struct vector on_chord = vector_mix(side->from, side->to, share), centre = centre_of(graph);
    if (side->radius == 0)
        return on_chord;
    return vector_moved(centre, vector_towards(centre, on_chord), side->radius);
}
