/* One maze of a picture, as it was read. */
#ifndef CLEW_RECOGNISE_PICTURE_MAZE_H
#define CLEW_RECOGNISE_PICTURE_MAZE_H

#include "base/notes.h"
#include "grid/maze.h"

enum { MAX_CLUES = 16, MAX_LIKELY_PAIRS = 2 };

/* What could be the ends of a maze, in the picture's own units. */
struct end_clues {
    struct point places[MAX_CLUES]; /* The ends that were chosen, then the doors and the marks. */
    int count;
    /* For a maze that was refused: a start and a goal, the most likely first. */
    struct point pairs[MAX_LIKELY_PAIRS][2];
    int pair_count;
    bool shows_no_maze; /* It was refused because nothing in it looks like a maze. */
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

#endif
