#include "generate/carve.h"
#include "pictures/artist.h"

enum { ARC_PIECES = 6, HAND_PIECES = 3, PALE = 70 };

static void fill_tile(const struct artist *artist, const struct puzzle *puzzle, int room,
                      uint32_t colour)
{
    /* The nudge makes neighbours round a shared edge alike. */
    struct vector centre = puzzle->graph.rooms[room].centre, half = {0.5, 0.5};
    centre = vector_moved(centre, half, 1e-7);
    paint_box(artist->page, puzzle_to_page(puzzle, vector_moved(centre, half, -1)),
              puzzle_to_page(puzzle, vector_moved(centre, half, 1)), colour);
}

/* A pixel wide or more, with square ends. */
static void draw_crisp_side(struct pen pen, const struct puzzle *puzzle, const struct side *side)
{
    struct vector a = puzzle_to_page(puzzle, side->from), b = puzzle_to_page(puzzle, side->to);
    double before = floor(pen.width / 2), after = pen.width - before;
    paint_box(pen.image, vector_of(round(fmin(a.x, b.x)) - before, round(fmin(a.y, b.y)) - before),
              vector_of(round(fmax(a.x, b.x)) + after, round(fmax(a.y, b.y)) + after), pen.colour);
}

static void draw_side(const struct artist *artist, const struct puzzle *puzzle,
                      const struct side *side, struct pen pen)
{
    const struct traits *traits = artist->traits;
    bool is_by_hand = traits->wobble > 0;
    if (traits->shape == TILING_SQUARE && !traits->is_soft) {
        draw_crisp_side(pen, puzzle, side);
        return;
    }
    int pieces = is_by_hand ? HAND_PIECES : 1;
    if (side->radius > 0)
        pieces = ARC_PIECES;
    for (int i = 0; i < pieces; i++) {
        struct pen pressed = pen;
        if (is_by_hand) {
            pressed.width *= uniform(artist->random, 0.8, 1.2);
            pressed.colour = colour_mix(pen.colour, traits->paper, roll(artist->random, 0, 50));
        }
        paint_line(pressed,
                   puzzle_to_page(puzzle, side_point(&puzzle->graph, side, 1.0 * i / pieces)),
                   puzzle_to_page(puzzle, side_point(&puzzle->graph, side, (i + 1.0) / pieces)));
    }
}

static void draw_sides(const struct artist *artist, const struct puzzle *puzzle, bool open,
                       struct pen pen)
{
    for (int i = 0; i < puzzle->graph.side_count; i++)
        if (puzzle->graph.sides[i].is_open == open)
            draw_side(artist, puzzle, &puzzle->graph.sides[i], pen);
}

static void draw_solution(const struct artist *artist, const struct puzzle *puzzle)
{
    const struct traits *traits = artist->traits;
    struct pen pen = {artist->page, ONE_OF(artist->random, 0xe62020, 0xff8010, 0x20a0ff, 0x20c040),
                      fmax((traits->pitch - traits->stroke) * 0.1, 1)};
    pen.width *= uniform(artist->random, 1, 4);
    int room = puzzle->ends[0].room;
    for (const struct side *side; (side = puzzle_way_on(puzzle, room));) {
        struct vector gap = puzzle_to_page(puzzle, side_point(&puzzle->graph, side, 0.5));
        paint_line(pen, puzzle_room_on_page(puzzle, room), gap);
        room = room_beyond(side, room);
        paint_line(pen, gap, puzzle_room_on_page(puzzle, room));
    }
    for (int end = 0; end < 2; end++)
        paint_line(pen, puzzle_room_on_page(puzzle, puzzle->ends[end].room),
                   puzzle_to_page(puzzle, puzzle_end_point(puzzle, end)));
}

/* By the distance from the start, or up to some distance, as a search shows its progress. */
static void tint_floor(const struct artist *artist, const struct puzzle *puzzle)
{
    uint32_t tint = ONE_OF(artist->random, 0x3080ff, 0xffd020, 0x40d0d0, 0xb060ff);
    const int *distances = puzzle->ends[0].distances;
    int farthest = 1;
    for (int room = 0; room < puzzle->graph.room_count; room++)
        farthest = distances[room] > farthest ? distances[room] : farthest;
    for (int room = 0; room < puzzle->graph.room_count; room++) {
        int alpha = 3 * PALE / 2 * distances[room] / farthest;
        if (artist->traits->floor == FLOOR_VISITED)
            alpha = 2 * distances[room] < farthest ? PALE : 0;
        if (distances[room] != UNREACHED)
            fill_tile(artist, puzzle, room, colour_mix(artist->traits->paper, tint, alpha));
    }
}

static void number_floor(const struct artist *artist, const struct puzzle *puzzle)
{
    uint32_t colour = colour_luma(artist->traits->paper) > 128 ? 0x202020 : 0xd0d0d0;
    const int *distances = puzzle->ends[0].distances;
    for (int room = 0; room < puzzle->graph.room_count; room++)
        if (distances[room] > 0 && room != puzzle->ends[1].room)
            paint_number(artist->page, distances[room] % 100, puzzle_room_on_page(puzzle, room),
                         artist->traits->pitch * 0.3, colour);
}

/* Every wall has the same bricks, and every floor the same specks, as in a game. */
static void draw_texture(const struct artist *artist, const struct puzzle *puzzle, int room,
                         struct random specks)
{
    double pitch = artist->traits->pitch;
    struct vector low = vector_moved(puzzle_room_on_page(puzzle, room), puzzle->pitch, -0.5);
    bool is_wall = puzzle->is_solid[room];
    uint32_t base = is_wall ? artist->traits->ink : artist->traits->paper;
    for (int i = 0; i < pitch; i++) {
        struct vector at = low;
        at.x += floor(uniform(&specks, 0, pitch - 1));
        at.y += floor(uniform(&specks, 0, pitch - 1));
        paint_box(artist->page, at, vector_of(at.x + 2, at.y + 2),
                  colour_mix(base, i % 2 ? WHITE : BLACK, 26));
    }
    for (int course = 0; is_wall && course < 2; course++) {
        uint32_t mortar = colour_mix(base, BLACK, 110);
        struct vector at = {low.x + course * floor(pitch / 2), low.y + course * floor(pitch / 2)};
        paint_box(artist->page, vector_of(low.x, at.y), vector_of(low.x + pitch, at.y + 1), mortar);
        paint_box(artist->page, at, vector_of(at.x + 1, at.y + ceil(pitch / 2)), mortar);
    }
}

static void draw_tiles(const struct artist *artist, const struct puzzle *puzzle)
{
    struct random specks = {random_next(artist->random)};
    for (int room = 0; room < puzzle->graph.room_count; room++) {
        if (puzzle->is_solid[room])
            fill_tile(artist, puzzle, room, artist->traits->ink);
        if (artist->traits->floor == FLOOR_TEXTURED)
            draw_texture(artist, puzzle, room, specks);
    }
}

static void draw_floor(const struct artist *artist, const struct puzzle *puzzle)
{
    const struct traits *traits = artist->traits;
    if (traits->page != traits->paper)
        paint_box(artist->page, puzzle->origin, puzzle_to_page(puzzle, puzzle->graph.size),
                  traits->paper);
    if (traits->floor == FLOOR_SHADED || traits->floor == FLOOR_VISITED)
        tint_floor(artist, puzzle);
    if (traits->floor == FLOOR_NUMBERED)
        number_floor(artist, puzzle);
    if (traits->floor == FLOOR_SOLVED)
        draw_solution(artist, puzzle);
    if (traits->floor == FLOOR_FAINT_GRID) {
        uint32_t faint = colour_mix(traits->paper, traits->ink, roll(artist->random, 20, 55));
        draw_sides(artist, puzzle, true, (struct pen){artist->page, faint, 1});
    }
}

static void draw_weave_outline(const struct artist *artist, const struct puzzle *puzzle, int room)
{
    struct pen pen = {artist->page, artist->traits->ink, artist->traits->stroke};
    struct segment lines[WEAVE_MAX_LINES];
    int count = weave_outline(&puzzle->graph, room, artist->traits->inset, lines);
    for (int i = 0; i < count; i++)
        paint_line(pen, puzzle_to_page(puzzle, lines[i].from), puzzle_to_page(puzzle, lines[i].to));
}

/* A passage that goes under a bridge stops at the side of its room. */
static void draw_weave_floor(const struct artist *artist, const struct puzzle *puzzle, int room)
{
    struct vector centre = puzzle->graph.rooms[room].centre, diagonal = {1, 1};
    double inset = artist->traits->inset;
    for (int way = 0; way < WEAVE_WAYS; way++) {
        if (weave_exit(&puzzle->graph, room, way) == WEAVE_CLOSED)
            continue;
        struct vector end = vector_moved(centre, weave_heading(&puzzle->graph, room, way), inset);
        struct vector low = {fmin(centre.x, end.x), fmin(centre.y, end.y)},
                      high = {fmax(centre.x, end.x), fmax(centre.y, end.y)};
        paint_box(artist->page, puzzle_to_page(puzzle, vector_moved(low, diagonal, inset - 0.5)),
                  puzzle_to_page(puzzle, vector_moved(high, diagonal, 0.5 - inset + 1e-7)),
                  artist->traits->paper);
    }
}

static void draw_weave(const struct artist *artist, const struct puzzle *puzzle)
{
    bool is_outlined = artist->traits->stroke > 0;
    if (!is_outlined)
        paint_box(artist->page, puzzle->origin, puzzle_to_page(puzzle, puzzle->graph.size),
                  artist->traits->ink);
    for (int room = 0; !is_outlined && room < puzzle->graph.room_count; room++)
        draw_weave_floor(artist, puzzle, room);
    draw_marks(artist, puzzle);
    for (int room = 0; is_outlined && room < puzzle->graph.room_count; room++)
        draw_weave_outline(artist, puzzle, room);
}

void draw_maze(const struct artist *artist, const struct puzzle *puzzle)
{
    const struct traits *traits = artist->traits;
    if (traits->walls == WALLS_WEAVE) {
        draw_weave(artist, puzzle);
        return;
    }
    struct pen pen = {artist->page, puzzle->is_solid ? traits->seam : traits->ink, traits->stroke};
    draw_floor(artist, puzzle);
    if (puzzle->is_solid)
        draw_tiles(artist, puzzle);
    draw_marks(artist, puzzle);
    if (traits->stroke > 0)
        draw_sides(artist, puzzle, false, pen);
    if (traits->stroke > 0 && puzzle->is_solid)
        draw_sides(artist, puzzle, true, pen);
}
