/* The floor that is searched: the network's, at the full size of the picture. */
#ifndef CLEW_RECOGNISE_LEARNED_FULL_FLOOR_H
#define CLEW_RECOGNISE_LEARNED_FULL_FLOOR_H

#include "recognise/learned/maze_view.h"
#include "recognise/learned/route_guess.h"
#include "recognise/picture_maze.h"

/* The sets have the picture's size. */
struct ink {
    struct grid walls; /* Empty if colour does not tell wall from floor. */
    bool is_clean;     /* Next to none of them lie on the network's floor. */
    bool is_complete;  /* And each wall that the network sees has some of them. */
    bool is_exact;     /* And the picture is crisp, so they are better than the network's. */
};

/* Takes the options' walls if they give any.  Lowers the maze's chance of floor on the walls, so
 * that no route crosses them unseen. The caller destroys the set, also after a failure. */
bool ink_find(struct ink *ink, struct maze_view *maze, const struct page *page,
              struct error *error);

/* All that the network and the colours have shown of one maze. */
struct network_reading {
    const struct page *page;
    struct maze_view seen;
    struct ink ink;
    struct route_guess guess;
    struct error *error;
};

/* Gives the maze its floor, its outside and any lattice, and fills in their outline. */
bool full_floor_make(const struct network_reading *reading, struct picture_maze *maze,
                     struct outline *outline);

/* Makes the least doubtful route a way at full size too, for a maze that has its ends. A narrow way
 * may break when it is enlarged. `are_parted` says whether walls part the ends, before and after.
 */
bool full_floor_open_route(const struct network_reading *reading, struct picture_maze *maze,
                           bool *are_parted);

#endif
