/* The walls of a maze at full size, by the colours that the network's walls have. */
#ifndef CLEW_RECOGNISE_INK_H
#define CLEW_RECOGNISE_INK_H

#include "recognise/maze_view.h"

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

#endif
