/* The parts of a page. Each draws what the traits ask for, and chooses the details itself. */
#ifndef CLEW_TESTS_PICTURES_ARTIST_H
#define CLEW_TESTS_PICTURES_ARTIST_H

#include "pictures/chance.h"
#include "pictures/font.h"
#include "pictures/puzzle.h"

struct artist {
    struct image *page;
    const struct traits *traits;
    struct random *random;
};

/* draw_maze.c: the floor, the marks and the walls. */
void draw_maze(const struct artist *artist, const struct puzzle *puzzle);

/* draw_marks.c */
void draw_marks(const struct artist *artist, const struct puzzle *puzzle);
void draw_clip_art(const struct artist *artist, struct vector centre, double radius);
/* The pixels that marks beside the doors need round a maze. */
double room_for_marks(const struct traits *traits);

/* draw_page.c: creates the page, with a blank area of that size, and gives that area's corner. */
struct vector draw_page(const struct artist *artist, struct vector size);
/* Fills a box with lines of words. */
void draw_prose(const struct artist *artist, struct vector low, struct vector high, double height,
                uint32_t colour);

/* draw_decoy.c */
void draw_decoy(const struct artist *artist, struct vector low, struct vector high);

#endif
