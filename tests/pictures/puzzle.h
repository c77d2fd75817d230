/* One maze of a picture, with its ends and its solution. */
#ifndef CLEW_TESTS_PICTURES_PUZZLE_H
#define CLEW_TESTS_PICTURES_PUZZLE_H

#include "generate/carve.h"
#include "pictures/room_search.h"
#include "pictures/traits.h"

struct puzzle_end {
    int room;
    const struct side *door; /* Or NULL. */
    int *distances;          /* From this end to each room. */
};

struct puzzle {
    struct room_graph graph;
    bool *is_solid; /* For each room, if the rooms are tiles; or NULL. */
    bool has_tunnels;
    struct puzzle_end ends[2];   /* The start and the goal. */
    struct vector origin, pitch; /* Where it lies on the page, in pixels. */
    double wobble, phase;        /* Of the waves that bend a maze drawn by hand. */
};

void puzzle_create(struct puzzle *puzzle, const struct traits *traits, struct random *random);
void puzzle_destroy(struct puzzle *puzzle);

/* Of the solution; or UNREACHED. */
static inline int puzzle_steps(const struct puzzle *puzzle)
{
    return puzzle->ends[0].distances[puzzle->ends[1].room];
}

/* The side by which the solution leaves a room; NULL at the goal, or if there is no way. */
struct side *puzzle_way_on(const struct puzzle *puzzle, int room);

/* The middle of an end's door, or else of its room. */
struct vector puzzle_end_point(const struct puzzle *puzzle, int end);

struct vector puzzle_to_page(const struct puzzle *puzzle, struct vector at);
struct vector puzzle_from_page(const struct puzzle *puzzle, struct vector on_page);

static inline struct vector puzzle_room_on_page(const struct puzzle *puzzle, int room)
{
    return puzzle_to_page(puzzle, puzzle->graph.rooms[room].centre);
}

#endif
