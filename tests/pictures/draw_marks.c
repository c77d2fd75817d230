#include "pictures/artist.h"

enum { DISTINCT = 120 * 120 }; /* The least colour_difference() of a mark from walls and floor. */

static const char *const LETTERS[][2] = {{"S", "E"}, {"S", "G"}, {"S", "F"}, {"A", "B"}};
static const char *const WORDS[][2] = {
    {"START", "FINISH"}, {"START", "END"}, {"START", "GOAL"}, {"IN", "OUT"}, {"START", "EXIT"}};
static const uint32_t PAIRS[][2] = {
    {0x00c800, 0xe60000}, {0x00ff00, 0xff0000}, {0xff0000, 0x0000ff}, {0x2060e0, 0xf08010},
    {0x2ea043, 0xd03030}, {0xf0d000, 0xa020c0}, {0xe02020, 0xe02020}, {0x00c0d0, 0xf030a0}};

struct mark {
    struct vector centre;
    struct vector heading; /* Of an arrow. */
    double radius;
    uint32_t colour;
    const char *text;
};

static bool are_beside_doors(const struct traits *traits)
{
    return traits->marks && traits->ends_at != AT_ROOMS && !traits->marks_are_inside;
}

static double radius_beside_door(const struct traits *traits)
{
    if (traits->marks == MARKS_CLIP_ART)
        return fmax(traits->pitch, 16);
    if (traits->marks == MARKS_ARROWS)
        return fmax(0.7 * traits->pitch, 9);
    return fmax(0.4 * traits->pitch, 6);
}

double room_for_marks(const struct traits *traits)
{
    if (!are_beside_doors(traits))
        return 0;
    double size = 2 * radius_beside_door(traits);
    return ceil(traits->pitch + (traits->marks == MARKS_WORDS ? text_width("FINISH", size) : size));
}

static void draw_outlined_disc(const struct artist *artist, struct vector centre, double radius,
                               uint32_t colour)
{
    paint_disc(artist->page, centre, radius, 0x201810);
    paint_disc(artist->page, centre, radius - fmax(radius / 8, 0.8), colour);
}

static void draw_animal(const struct artist *artist, struct vector centre, double radius)
{
    uint32_t fur = bright_colour(artist->random), ears = bright_colour(artist->random);
    for (int side = -1; side <= 1; side += 2)
        draw_outlined_disc(artist, vector_moved(centre, vector_of(side * 0.5, -0.45), radius),
                           0.33 * radius, ears);
    draw_outlined_disc(artist, vector_moved(centre, vector_of(0, 0.15), radius), 0.75 * radius,
                       fur);
    for (int side = -1; side <= 1; side += 2) {
        struct vector eye = vector_moved(centre, vector_of(side * 0.28, 0), radius);
        paint_disc(artist->page, eye, 0.2 * radius, WHITE);
        paint_disc(artist->page, eye, 0.1 * radius, BLACK);
    }
    paint_disc(artist->page, vector_moved(centre, vector_of(0, 0.45), radius), 0.16 * radius, ears);
}

static void draw_flower(const struct artist *artist, struct vector centre, double radius)
{
    uint32_t petals = bright_colour(artist->random);
    for (int i = 0; i < 6; i++)
        draw_outlined_disc(artist, vector_on_circle(centre, 0.62 * radius, FULL_TURN * i / 6),
                           0.38 * radius, petals);
    draw_outlined_disc(artist, centre, 0.4 * radius, bright_colour(artist->random));
}

static void draw_house(const struct artist *artist, struct vector centre, double radius)
{
    struct pen pen = {artist->page, 0x201810, fmax(round(radius / 10), 1)};
    struct vector roof[] = {vector_moved(centre, vector_of(-0.9, -0.1), radius),
                            vector_moved(centre, vector_of(0, -0.9), radius),
                            vector_moved(centre, vector_of(0.9, -0.1), radius)};
    struct vector low = vector_moved(centre, vector_of(-0.65, -0.1), radius);
    struct vector high = vector_moved(centre, vector_of(0.65, 0.75), radius);
    paint_box(artist->page, low, high, bright_colour(artist->random));
    paint_box(artist->page, vector_moved(centre, vector_of(-0.2, 0.2), radius),
              vector_of(centre.x + 0.2 * radius, high.y), 0x603818);
    paint_frame(pen, low, high);
    paint_polygon(artist->page, roof, 3, bright_colour(artist->random));
    for (int i = 0; i < 3; i++)
        paint_line(pen, roof[i], roof[(i + 1) % 3]);
}

void draw_clip_art(const struct artist *artist, struct vector centre, double radius)
{
    static void (*const DRAWINGS[])(const struct artist *, struct vector,
                                    double) = {draw_animal, draw_flower, draw_house};
    PICK(artist->random, DRAWINGS)(artist, centre, radius);
}

static void draw_arrow(struct image *page, struct mark mark, bool is_filled)
{
    struct pen pen = {page, mark.colour, fmax(mark.radius / 5, 1.5)};
    struct vector tip = vector_moved(mark.centre, mark.heading, mark.radius);
    struct vector neck = vector_moved(mark.centre, mark.heading, 0.15 * mark.radius);
    struct vector head[] = {tip, vector_moved(neck, vector_across(mark.heading), 0.5 * mark.radius),
                            vector_moved(neck, vector_across(mark.heading), -0.5 * mark.radius)};
    paint_line(pen, vector_moved(mark.centre, mark.heading, -mark.radius), is_filled ? neck : tip);
    if (is_filled) {
        paint_polygon(page, head, 3, mark.colour);
        return;
    }
    paint_line(pen, tip, head[1]);
    paint_line(pen, tip, head[2]);
}

static void choose_colours(const struct artist *artist, uint32_t colours[2])
{
    const struct traits *traits = artist->traits;
    bool is_distinct = false;
    while (!is_distinct) {
        const uint32_t *pair = PICK(artist->random, PAIRS);
        is_distinct = true;
        for (int i = 0; i < 2; i++) {
            colours[i] = pair[i];
            is_distinct &= colour_difference(pair[i], traits->ink) > DISTINCT &&
                           colour_difference(pair[i], traits->paper) > DISTINCT;
        }
    }
    bool may_be_ink = traits->marks >= MARKS_RINGS && traits->marks <= MARKS_ARROWS;
    bool is_ink = traits->marks == MARKS_INK_DOTS || (may_be_ink && chance(artist->random, 55));
    uint32_t dull = chance(artist->random, 50) ? traits->paper : 0x606060;
    for (int i = 0; i < 2; i++) {
        if (is_ink)
            colours[i] = traits->ink;
        if (traits->marks == MARKS_DIM)
            colours[i] = colour_mix(colours[i], dull, 145);
        if (traits->marks == MARKS_WALL_HUE)
            colours[i] = PAIRS[0][i];
    }
}

/* The direction in which a door leads away from the maze. */
static struct vector outwards(const struct puzzle *puzzle, int end)
{
    struct vector door = puzzle_end_point(puzzle, end), size = puzzle->graph.size;
    if (puzzle->ends[end].door->radius > 0)
        return vector_towards(puzzle->graph.rooms[0].centre, door);
    if (fmin(door.x, size.x - door.x) < fmin(door.y, size.y - door.y))
        return vector_of(2 * door.x < size.x ? -1 : 1, 0);
    return vector_of(0, 2 * door.y < size.y ? -1 : 1);
}

static void place_mark(const struct artist *artist, const struct puzzle *puzzle, int end,
                       double scale, struct mark *mark)
{
    const struct traits *traits = artist->traits;
    bool is_word = traits->marks == MARKS_WORDS, has_door = puzzle->ends[end].door != NULL;
    struct vector away = has_door ? outwards(puzzle, end) : vector_of(0, 1);
    mark->heading = vector_moved(vector_of(0, 0), away, end ? 1 : -1);
    if (!has_door || !are_beside_doors(traits)) {
        double width =
            (traits->shape == TILING_TRIANGULAR ? 0.85 : 1) * traits->pitch - traits->stroke;
        mark->centre = puzzle_room_on_page(puzzle, puzzle->ends[end].room);
        mark->radius = scale * width * (traits->marks == MARKS_LETTERS ? 0.36 : 0.46);
        if (is_word)
            mark->radius = 0.43 * width / text_width("FINISH", 1);
        return;
    }
    mark->radius = scale * radius_beside_door(traits);
    double half_width = is_word ? text_width(mark->text, mark->radius) : mark->radius;
    double gap = traits->pitch * (traits->shape >= TILING_HEXAGONAL ? 0.5 : 0.15) + traits->stroke;
    mark->centre = vector_moved(puzzle_to_page(puzzle, puzzle_end_point(puzzle, end)), away,
                                gap + fabs(away.x) * half_width + fabs(away.y) * mark->radius);
}

static void draw_mark(const struct artist *artist, const struct puzzle *puzzle, struct mark mark,
                      bool is_filled)
{
    enum marks marks = artist->traits->marks;
    bool may_fill_room =
        artist->traits->shape == TILING_SQUARE && !are_beside_doors(artist->traits);
    if ((marks == MARKS_DIM || marks == MARKS_WALL_HUE) && may_fill_room && is_filled)
        marks = MARKS_CELLS;
    switch (marks) {
    case MARKS_NONE:
        break;
    case MARKS_CELLS:
        paint_box(artist->page, vector_moved(mark.centre, puzzle->pitch, -0.4999),
                  vector_moved(mark.centre, puzzle->pitch, 0.5001), mark.colour);
        break;
    case MARKS_RINGS:
        paint_ring((struct pen){artist->page, mark.colour, fmax(mark.radius / 4, 1.2)}, mark.centre,
                   0.85 * mark.radius);
        break;
    case MARKS_LETTERS:
    case MARKS_WORDS:
        paint_text(artist->page, mark.text, mark.centre, 2 * mark.radius, mark.colour);
        break;
    case MARKS_ARROWS:
        draw_arrow(artist->page, mark, is_filled);
        break;
    case MARKS_CLIP_ART:
        draw_clip_art(artist, mark.centre, mark.radius);
        break;
    default:
        paint_disc(artist->page, mark.centre, 0.85 * mark.radius, mark.colour);
    }
}

void draw_marks(const struct artist *artist, const struct puzzle *puzzle)
{
    struct random *random = artist->random;
    const char *const *texts =
        artist->traits->marks == MARKS_WORDS ? PICK(random, WORDS) : PICK(random, LETTERS);
    double scale = uniform(random, 0.72, 1);
    bool is_filled = chance(random, 60);
    uint32_t colours[2];
    choose_colours(artist, colours);
    for (int end = 0; end < 2; end++) {
        struct mark mark = {.colour = colours[end], .text = texts[end]};
        place_mark(artist, puzzle, end, scale, &mark);
        draw_mark(artist, puzzle, mark, is_filled);
    }
}
