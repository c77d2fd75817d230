/* One way of reading a picture as a maze: what is floor, what lies outside, where the ends are,
 * and how well all that fits together. */
#ifndef CLEW_RECOGNISE_CANDIDATE_H
#define CLEW_RECOGNISE_CANDIDATE_H

#include "grid/end_search.h"
#include "recognise/outline.h"
#include "recognise/picture_info.h"
#include "recognise/wall_colour.h"

/* How the floor was made. */
struct method {
    const char *note; /* NULL for a threshold on luma. */
    int threshold;
    bool light_walls;
    bool is_flattened; /* Right for a maze on paper, but it hollows out thick walls. */
    bool drops_frame;
    bool erases_thin_strokes;

    double penalty; /* For a method that is seldom right, or that can invent a route. */
};

/* Why a place was taken for an end. */
struct end_origin {
    const char *what; /* Like "the door"; NULL for an end that was given. */
    enum note_level level;
    struct rectangle mark; /* What is drawn there. May have no size. */
};

struct end_choice {
    struct ends ends[2];
    struct end_origin origins[2];
    bool by_doors; /* Both are at doors. */
    double penalty;
};

enum verdict { VERDICT_NO_MAZE, VERDICT_NO_ENDS, VERDICT_NO_ROUTE, VERDICT_SOLVED };

struct candidate {
    struct method method;
    struct grid floor;
    struct wall_mask walls;
    struct wall_colour colour;
    struct outline outline;
    double complexity;  /* The mean number of passages that a row or a column meets. */
    double unevenness;  /* As floor_unevenness() gives it. */
    double walls_score; /* Before the ends and the route are looked at. */
    struct end_choice choice;
    int narrowing;   /* By how many pixels the walls can grow and leave the route open. */
    bool is_blocked; /* Its ends lie apart, in regions that are not small; believed or not. */
    enum verdict verdict;
    double score;
};

/* Finds the walls and the outline of a candidate that has its method and its floor. Leaves the
 * corridor at 0 if there are none. */
bool candidate_find_walls(struct candidate *candidate, const struct picture_info *info,
                          struct error *error);

/* The same for a floor whose outer wall is a plain rectangle with two gaps, at next to no cost. For
 * any other, leaves the corridor at 0. */
bool candidate_find_plain_walls(struct candidate *candidate, struct error *error);

/* The inner floor, in squares as wide as a passage. */
double candidate_rooms(const struct candidate *candidate);

/* Whether it has a maze's walls within a closed outer wall, however they part the floor. */
bool candidate_is_enclosed_maze(const struct candidate *candidate);

bool candidate_is_outside(const struct candidate *candidate, struct point at);

/* Creates the floor without the outside. */
bool candidate_inner_floor(const struct candidate *candidate, struct grid *inner,
                           struct error *error);

/* The nearest floor within `reach` that is not outside, nor the eye of a letter or a symbol. */
bool candidate_nearest_floor(const struct candidate *candidate, struct point at, int reach,
                             struct point *nearest);

/* Whether there is ink close by in every direction, as within a letter or a ring. */
bool candidate_is_shut_in(const struct candidate *candidate, struct point at);

/* A mark's own outline may shut it in. If so, gives the floor just beyond it, and otherwise `at`.
 */
struct point candidate_beyond_outline(const struct candidate *candidate, const struct blobs *marks,
                                      const struct blob *mark, struct point at);

void candidate_forget_ends(struct candidate *candidate);
void candidate_destroy(struct candidate *candidate);

#endif
