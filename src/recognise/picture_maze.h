/* One maze of a picture, as it was read. */
#ifndef CLEW_RECOGNISE_PICTURE_MAZE_H
#define CLEW_RECOGNISE_PICTURE_MAZE_H

#include "base/notes.h"
#include "grid/maze.h"
#include "recognise/end_clues.h"
#include "recognise/outline.h"
#include "recognise/page.h"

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
    /* Ends are needed and were not found, or the picture is too unclear to say "no route". Ends
     * that are clear but not connected are no refusal. */
    bool is_refused;
    bool is_doubted; /* It would be refused if a route were wanted. */
    struct error refusal;
};

/* Gives the maze its floor, which it takes, and the costs of the colours. */
bool picture_maze_begin(struct picture_maze *maze, const struct page *page, struct grid *floor,
                        struct error *error);

/* The ends that a picture itself has; or on a rough outline, where the given ones were taken to be.
 */
struct found_ends {
    struct point at[2];
    const char *what[2]; /* Like "the door"; NULL for one that was not found. */
};

/* Adds the ends that the options give, and the found ones for the rest. */
bool picture_maze_add_ends(struct picture_maze *maze, const struct page *page,
                           const struct outline *outline, const struct found_ends *found,
                           struct error *error);

/* Whether the only start, or the only goal, has found no floor. */
bool picture_maze_has_end_on_wall(const struct picture_maze *maze);

/* Whether there is one start and one goal, both on the floor, and walls part them. */
bool picture_maze_parts_ends(const struct picture_maze *maze, bool *are_parted,
                             struct error *error);

void picture_maze_add_clue(struct picture_maze *maze, struct point at);

/* Refuses because ends that are needed were not found, or were not believed. */
void picture_maze_refuse_ends(struct picture_maze *maze, const struct hints *hints);

/* Refuses because the floor between the ends is in doubt. */
void picture_maze_refuse_floor(struct picture_maze *maze, const struct hints *hints);

void picture_maze_destroy(struct picture_maze *maze);

#endif
