/* One maze of a view: how likely each pixel is to be floor, and where its ends may be. */
#ifndef CLEW_RECOGNISE_LEARNED_MAZE_VIEW_H
#define CLEW_RECOGNISE_LEARNED_MAZE_VIEW_H

#include "recognise/learned/page_survey.h"

/* Chances. */
enum {
    CLEAR = CERTAIN * 8 / 10, /* Floor that is less likely than this is in doubt. */
    LIKELY = CERTAIN / 2,
    INK_CHANCE = CERTAIN / 5, /* Where the network sees floor, but there is ink. */
    UNLIKELY = CERTAIN / 10,
};

enum { MAX_PEAKS = 6 };

struct peak {
    struct point at;
    int heat;         /* The chance of an end there. */
    bool is_coloured; /* It has a strong colour that neither the walls nor the floor have. */
};

/* All is in the pixels of the view. */
struct maze_view {
    const struct view *view;
    struct grid inside;   /* Walls and floor, with any holes filled. */
    struct rectangle box; /* Round that, with a margin. Beyond it there is no floor. */
    double pitch;
    uint8_t *floor;               /* A chance for each pixel. */
    struct grid blank;            /* What has a colour of the floor, whether it is floor or not. */
    struct grid inked;            /* What has the very colour of the walls, likewise. */
    struct grid solid;            /* The part of that which is ink at full size; or empty. */
    struct peak peaks[MAX_PEAKS]; /* The hottest first. */
    int peak_count;
};

/* Borrows the survey. The caller destroys the maze, also after a failure. */
bool maze_view_create(struct maze_view *maze, const struct page_survey *survey, int index,
                      struct error *error);
void maze_view_destroy(struct maze_view *maze);

static inline int floor_chance(const struct maze_view *maze, struct point at)
{
    return maze->floor[view_index(maze->view, at)];
}

/* Creates the set of the pixels whose chance is at least `least`. */
bool maze_view_select(const struct maze_view *maze, int least, struct grid *set,
                      struct error *error);

/* Moves the chance of each member of a set into a range. */
void maze_view_limit(struct maze_view *maze, const struct grid *set, int least, int most);

/* The share of the maze that is neither clearly wall nor clearly floor. */
double maze_view_haze(const struct maze_view *maze);

#endif
