#include "pictures/sample.h"

#include "pictures/artist.h"

void sample_destroy(struct sample *sample)
{
    image_destroy(&sample->picture);
    while (sample->count > 0)
        puzzle_destroy(&sample->puzzles[--sample->count]);
}

bool sample_names_start(const struct sample *sample)
{
    enum marks marks = sample->traits.marks;
    return sample->traits.given || marks == MARKS_LETTERS || marks == MARKS_WORDS ||
           marks == MARKS_ARROWS;
}

struct vector sample_to_maze(const struct sample *sample, const struct puzzle *puzzle,
                             struct point pixel)
{
    return puzzle_from_page(
        puzzle, camera_to_page(&sample->camera, vector_of(pixel.x + 0.5, pixel.y + 0.5)));
}

struct point sample_to_pixel(const struct sample *sample, const struct puzzle *puzzle,
                             struct vector at)
{
    at = camera_to_picture(&sample->camera, puzzle_to_page(puzzle, at));
    return (struct point){clamp_int((int)at.x, 0, sample->picture.width - 1),
                          clamp_int((int)at.y, 0, sample->picture.height - 1)};
}

static void draw_puzzles(struct sample *sample, const struct artist *artist)
{
    const struct traits *traits = &sample->traits;
    sample->count = 1 + traits->more_mazes;
    for (int i = 0; i < sample->count; i++)
        puzzle_create(&sample->puzzles[i], traits, artist->random);
    int across = min_int(sample->count, 2), down = sample->count / across;
    double margin = traits->margin + room_for_marks(traits), stroke = ceil(traits->stroke);
    struct vector size = puzzle_to_page(sample->puzzles, sample->puzzles->graph.size);
    struct vector slot = vector_moved(size, vector_of(1, 1), 2 * margin + stroke);
    struct vector corner = draw_page(artist, vector_of(across * slot.x, down * slot.y));
    corner = vector_moved(corner, vector_of(1, 1), margin + floor(stroke / 2));
    for (int i = 0; i < sample->count; i++) {
        int column = i % across, row = i / across;
        sample->puzzles[i].origin = vector_of(corner.x + column * slot.x, corner.y + row * slot.y);
        draw_maze(artist, &sample->puzzles[i]);
    }
}

static void draw_without_maze(const struct artist *artist)
{
    struct vector size = {roll(artist->random, 200, 380), 0}, margin = {1, 1};
    size.y = roll(artist->random, 160, 340);
    struct vector low = draw_page(artist, size), high = vector_moved(low, size, 1);
    draw_decoy(artist, vector_moved(low, margin, artist->traits->margin),
               vector_moved(high, margin, -artist->traits->margin));
}

/* A rough point is off the middle of its room, or a little outside its door. */
static struct point point_at_end(const struct sample *sample, int end, struct random *random)
{
    const struct puzzle *puzzle = sample->puzzles;
    struct vector centre = puzzle->graph.rooms[puzzle->ends[end].room].centre;
    struct vector at = vector_mix(centre, puzzle_end_point(puzzle, end), 0.8);
    if (sample->traits.given == GIVEN_ROUGHLY) {
        at = vector_mix(centre, puzzle_end_point(puzzle, end), uniform(random, 1, 2.5));
        at = vector_on_circle(at, 0.25, uniform(random, 0, FULL_TURN));
    }
    return sample_to_pixel(sample, puzzle, at);
}

void sample_create(struct sample *sample, const struct kind *kind, uint64_t seed)
{
    sample_create_retouched(sample, kind, seed, NULL);
}

void sample_create_retouched(struct sample *sample, const struct kind *kind, uint64_t seed,
                             retouching *retouch)
{
    struct random random = {seed};
    for (const char *letter = kind->name; *letter; letter++)
        random.state = random_next(&random) + (uint64_t)*letter;
    *sample = (struct sample){.traits = kind_traits(kind, &random)};
    struct image page = {0};
    struct artist artist = {&page, &sample->traits, &random};
    if (sample->traits.decoy)
        draw_without_maze(&artist);
    else
        draw_puzzles(sample, &artist);
    if (retouch)
        retouch(&page, sample);
    camera_shoot(&sample->camera, &sample->traits, &page, &sample->picture, &random);
    for (int end = 0; sample->traits.given && end < 2; end++)
        sample->given[end] = point_at_end(sample, end, &random);
}
