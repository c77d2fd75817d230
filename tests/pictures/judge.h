/* Solves a sample as clew does, and compares the answer with the truth. */
#ifndef CLEW_TESTS_PICTURES_JUDGE_H
#define CLEW_TESTS_PICTURES_JUDGE_H

#include "grid/route.h"
#include "pictures/route_truth.h"
#include "recognise/picture_maze.h"

/* Searches the lattice if there is one, and else the pixels. Gives the route in pixels. Returns
 * false if an end is on a wall, which clew refuses. */
bool solve_as_clew(const struct picture_maze *maze, struct route *route);

/* The figures of `--print stats`. Returns false if there is no route. */
bool measure_as_clew(const struct picture_maze *maze, struct maze_stats *stats);

const char *outcome_name(enum outcome outcome);

struct judgement {
    enum outcome outcome; /* The worst of the picture's mazes. */
    bool has_exact_rooms; /* The lattice has just the rooms and walls that were drawn. */
    struct traits traits;
    struct error detail; /* Of a refusal, or the ends of a wrong answer. */
};

struct judgement judge_sample(const struct sample *sample);

struct tally {
    int first_seed;
    struct judgement *judgements;              /* From that seed on. Released with free(). */
    int count, right, refused, swapped, wrong; /* The last four add up to the first. */
    int exact_rooms;
};

/* Judges `count` seeds in a row, on all processors. */
struct tally judge_kind(const struct kind *kind, int first_seed, int count);

/* Prints a line for each seed that was not right. */
void tally_print_failures(const struct tally *tally, const struct kind *kind, FILE *out);

#endif
