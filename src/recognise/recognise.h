/* Picture to mazes. */
#ifndef CLEW_RECOGNISE_RECOGNISE_H
#define CLEW_RECOGNISE_RECOGNISE_H

#include "base/notes.h"
#include "grid/hints.h"
#include "image/image.h"

enum { MAX_CLUES = 16, MAX_LIKELY_PAIRS = 2 };

/* What could be the ends of a maze, in the picture's own units. */
struct end_clues {
    struct point places[MAX_CLUES]; /* The ends that were chosen, then the doors and the marks. */
    int count;
    /* For a maze that was refused: a start and a goal, the most likely first. */
    struct point pairs[MAX_LIKELY_PAIRS][2];
    int pair_count;
};

struct picture_maze {
    /* A cell per pixel of the whole picture, with the outside closed, and the ends. Points in the
     * hints become ends with `given` set. On a maze, one in the outside or on ink is first moved to
     * the nearest door or floor. On a map none moves, and the corridor is 0. */
    struct maze pixels;
    /* For equal blocks or tiles, or a square maze with thin walls: a cell per block or a room per
     * room, with its edges and tile but no ends. Otherwise empty. Its nodes are connected just as
     * the pixels under them are, and the line between the middles of two connected neighbours lies
     * on floor. */
    struct maze lattice;
    struct rectangle area; /* The part of the picture that it was read from. */
    struct end_clues clues;
    struct notes notes;
    /* Ends are needed and were not found, or the picture is too unclear to say "no route". The two
     * mazes are then empty. Ends that are clear but not connected are no refusal. */
    bool is_refused;
    struct error refusal;
};

/* The mazes of a picture, in reading order. It borrows the picture and the hints. */
struct recogniser;

/* Finds at least one maze or map. Points in the hints choose the maze that they lie in, unless the
 * hints give its number. The reading does not depend on which ends are needed. The caller closes
 * the recogniser, also after a failure. */
bool recogniser_open(struct recogniser **recogniser, const struct image *image,
                     const struct hints *hints, size_t *count, struct error *error);
/* Accepts NULL. */
void recogniser_close(struct recogniser *recogniser);

/* Each maze can be read once. The caller destroys its two mazes, also after a failure. */
bool recogniser_read(struct recogniser *recogniser, size_t index, struct picture_maze *maze,
                     struct error *error);

struct picture_mazes {
    struct picture_maze *items;
    size_t count;
};

/* Reads them all at once. The caller destroys the mazes, also after a failure. */
bool recognise(const struct image *image, const struct hints *hints, struct picture_mazes *mazes,
               struct error *error);
void picture_mazes_destroy(struct picture_mazes *mazes);

/* Adds the ends that the hints name to a maze whose walls were not read from the picture. */
bool recognise_places(const struct image *image, const struct hints *hints, struct rectangle area,
                      struct maze *pixels, struct error *error);

#endif
