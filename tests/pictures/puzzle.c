#include "pictures/puzzle.h"

#include "generate/carve.h"
#include "pictures/chance.h"
#include "pictures/must.h"

enum { FEWEST_STEPS = 4 }; /* Between the ends, so that a seal can lie clear of both. */

void puzzle_destroy(struct puzzle *puzzle)
{
    room_graph_destroy(&puzzle->graph);
    free(puzzle->is_solid);
    free(puzzle->ends[0].distances);
    free(puzzle->ends[1].distances);
    *puzzle = (struct puzzle){0};
}

static bool is_outer(const struct side *side)
{
    return side->rooms[1] == NO_ROOM;
}

static void carve(struct room_graph *graph, const struct traits *traits, struct random *random)
{
    MUST(room_graph_create(graph, traits->shape, traits->columns, traits->rows, &error));
    if (traits->walls == WALLS_WEAVE) {
        MUST(weave_carve(graph, random, &error));
        return;
    }
    MUST(carve_passages(graph, traits->branching, random, &error));
    carve_loops(graph, traits->loops, random);
}

static struct side *random_outer_side(const struct puzzle *puzzle, struct random *random)
{
    for (;;) {
        struct side *side = &puzzle->graph.sides[random_below(random, puzzle->graph.side_count)];
        if (is_outer(side))
            return side;
    }
}

static int farthest_of(const struct room_graph *graph, int a, int b, int from)
{
    struct vector origin = graph->rooms[from].centre;
    bool is_first = vector_distance(origin, graph->rooms[a].centre) >=
                    vector_distance(origin, graph->rooms[b].centre);
    return is_first ? a : b;
}

static void choose_rooms(struct puzzle *puzzle, const struct traits *traits, struct random *random)
{
    int count = puzzle->graph.room_count, start = count - 1, goal = 0;
    if (!traits->ends_in_corners && chance(random, 60)) {
        start = goal = random_below(random, count);
        for (int i = 0; i < 5; i++)
            goal = farthest_of(&puzzle->graph, goal, random_below(random, count), start);
    }
    bool is_swapped = chance(random, 70);
    puzzle->ends[is_swapped].room = start;
    puzzle->ends[!is_swapped].room = goal;
}

static void open_door(struct puzzle_end *end, struct side *side)
{
    side->is_open = true;
    *end = (struct puzzle_end){.room = side->rooms[0], .door = side};
}

static void choose_ends(struct puzzle *puzzle, const struct traits *traits, struct random *random)
{
    if (traits->ends_at == AT_ROOMS) {
        choose_rooms(puzzle, traits, random);
        return;
    }
    struct side *first = random_outer_side(puzzle, random), *second = first;
    open_door(&puzzle->ends[0], first);
    if (traits->ends_at == AT_DOOR_AND_CENTRE)
        return;
    for (int i = 0; i < 6; i++) {
        struct side *other = random_outer_side(puzzle, random);
        if (farthest_of(&puzzle->graph, second->rooms[0], other->rooms[0], first->rooms[0]) !=
            second->rooms[0])
            second = other;
    }
    open_door(&puzzle->ends[1], second);
}

static void create_tiles(struct puzzle *puzzle, int columns, int rows)
{
    MUST(room_graph_create(&puzzle->graph, TILING_SQUARE, columns, rows, &error));
    puzzle->is_solid = must_allocate((size_t)puzzle->graph.room_count, sizeof(bool));
}

static void join_floor_tiles(struct puzzle *puzzle)
{
    for (int i = 0; i < puzzle->graph.side_count; i++) {
        struct side *side = &puzzle->graph.sides[i];
        side->is_open = !is_outer(side) && !puzzle->is_solid[side->rooms[0]] &&
                        !puzzle->is_solid[side->rooms[1]];
    }
}

static int block_at(struct vector at, int columns)
{
    return (int)lround(2 * at.y) * columns + (int)lround(2 * at.x);
}

static const struct side *outer_side_of(const struct room_graph *graph, int room)
{
    for (int i = 0; i < graph->rooms[room].side_count; i++)
        if (is_outer(room_side(graph, room, i)))
            return room_side(graph, room, i);
    return NULL;
}

static void turn_into_blocks(struct puzzle *puzzle, const struct traits *traits)
{
    struct puzzle thin = *puzzle;
    int columns = 2 * traits->columns + 1;
    create_tiles(puzzle, columns, 2 * traits->rows + 1);
    for (int i = 0; i < puzzle->graph.room_count; i++)
        puzzle->is_solid[i] = i % columns % 2 == 0 || i / columns % 2 == 0;
    for (int i = 0; i < thin.graph.side_count; i++) {
        const struct side *side = &thin.graph.sides[i];
        puzzle->is_solid[block_at(side_point(&thin.graph, side, 0.5), columns)] = !side->is_open;
    }
    for (int i = 0; i < 2; i++) {
        puzzle->ends[i].room = block_at(puzzle_end_point(&thin, i), columns);
        puzzle->ends[i].door = outer_side_of(&puzzle->graph, puzzle->ends[i].room);
    }
    join_floor_tiles(puzzle);
    puzzle_destroy(&thin);
}

/* The walls cover less than a third, so that it is clear which tone is the floor. */
static void scatter_walls(struct puzzle *puzzle, const struct traits *traits, struct random *random)
{
    int columns = traits->columns, longest = ONE_OF(random, 0, 1, 1) ? traits->rows * 2 / 3 : 1;
    create_tiles(puzzle, columns, traits->rows);
    for (int left = puzzle->graph.room_count * roll(random, 18, 32) / 100; left > 0;) {
        int x = random_below(random, columns), y = random_below(random, traits->rows);
        bool is_across = chance(random, 50);
        for (int run = roll(random, 1, longest); run > 0 && x < columns && y < traits->rows;
             run--) {
            puzzle->is_solid[y * columns + x] = true;
            x += is_across;
            y += !is_across;
            left--;
        }
    }
    choose_rooms(puzzle, traits, random);
    puzzle->is_solid[puzzle->ends[0].room] = puzzle->is_solid[puzzle->ends[1].room] = false;
    join_floor_tiles(puzzle);
}

static void measure(struct puzzle *puzzle)
{
    for (struct puzzle_end *end = puzzle->ends; end < puzzle->ends + 2; end++) {
        if (!end->distances)
            end->distances = must_allocate((size_t)puzzle->graph.room_count, sizeof(int));
        MUST(room_distances(&puzzle->graph, end->room, end->distances, &error));
    }
}

struct side *puzzle_way_on(const struct puzzle *puzzle, int room)
{
    const int *to_goal = puzzle->ends[1].distances;
    for (int i = 0; i < puzzle->graph.rooms[room].side_count; i++) {
        struct side *side = room_side(&puzzle->graph, room, i);
        if (side->is_open && !is_outer(side) && to_goal[room_beyond(side, room)] < to_goal[room])
            return side;
    }
    return NULL;
}

/* Puts a wall across the middle of the solution. */
static void block_solution(struct puzzle *puzzle)
{
    int room = puzzle->ends[0].room, steps = puzzle_steps(puzzle) / 2;
    if (puzzle->is_solid && puzzle->ends[0].door)
        steps &= ~1; /* Between two rooms, as the other walls are. */
    else if (puzzle->is_solid)
        steps |= 1;
    for (; steps > 0; steps--)
        room = room_beyond(puzzle_way_on(puzzle, room), room);
    puzzle_way_on(puzzle, room)->is_open = false;
    if (puzzle->is_solid) {
        puzzle->is_solid[room] = true;
        join_floor_tiles(puzzle);
    }
    measure(puzzle);
}

void puzzle_create(struct puzzle *puzzle, const struct traits *traits, struct random *random)
{
    *puzzle = (struct puzzle){0};
    do {
        puzzle_destroy(puzzle);
        if (traits->walls == WALLS_SCATTERED) {
            scatter_walls(puzzle, traits, random);
        } else {
            carve(&puzzle->graph, traits, random);
            choose_ends(puzzle, traits, random);
        }
        if (traits->walls == WALLS_BLOCKS)
            turn_into_blocks(puzzle, traits);
        measure(puzzle);
    } while (puzzle_steps(puzzle) < FEWEST_STEPS);
    while (traits->is_sealed && puzzle_steps(puzzle) != UNREACHED)
        block_solution(puzzle);
    puzzle->pitch = vector_of(traits->pitch, traits->pitch * (1 + traits->stretch));
    puzzle->has_tunnels = traits->walls == WALLS_WEAVE;
    puzzle->wobble = traits->wobble;
    puzzle->phase = uniform(random, 0, 100);
}

struct vector puzzle_end_point(const struct puzzle *puzzle, int end)
{
    const struct side *door = puzzle->ends[end].door;
    return door ? side_point(&puzzle->graph, door, 0.5)
                : puzzle->graph.rooms[puzzle->ends[end].room].centre;
}

/* Waves a few rooms long, whose lengths have no common measure. */
static struct vector stray_at(const struct puzzle *puzzle, struct vector at)
{
    double u = 2 * at.x + puzzle->phase, v = 2 * at.y - puzzle->phase;
    return vector_of((sin(v + 0.37 * u) + sin(0.41 * v - 0.23 * u)) / 2,
                     (sin(0.9 * u - 0.31 * v) + sin(0.47 * u + 0.19 * v)) / 2);
}

struct vector puzzle_to_page(const struct puzzle *puzzle, struct vector at)
{
    if (puzzle->wobble > 0)
        at = vector_moved(at, stray_at(puzzle, at), puzzle->wobble);
    return vector_of(puzzle->origin.x + at.x * puzzle->pitch.x,
                     puzzle->origin.y + at.y * puzzle->pitch.y);
}

struct vector puzzle_from_page(const struct puzzle *puzzle, struct vector on_page)
{
    struct vector bent = {(on_page.x - puzzle->origin.x) / puzzle->pitch.x,
                          (on_page.y - puzzle->origin.y) / puzzle->pitch.y};
    struct vector at = bent;
    for (int i = 0; puzzle->wobble > 0 && i < 4; i++)
        at = vector_moved(bent, stray_at(puzzle, at), -puzzle->wobble);
    return at;
}
