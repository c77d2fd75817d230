/* A picture taken as it is: a floor plan, a robot's map, terrain or a walk mask. */
#ifndef CLEW_RECOGNISE_OPEN_MAP_H
#define CLEW_RECOGNISE_OPEN_MAP_H

#include "recognise/picture_maze.h"

/* Creates the floor that the options prescribe, if floor_is_given(). */
bool given_floor_create(struct grid *floor, const struct page *page, struct error *error);

/* Whether it has wall, floor and the grey that ROS saves for unexplored space. */
bool is_robot_map(const struct page *page);

/* The tone under the options' points is taken as floor, and no point moves. If it `may_be_maze`, it
 * is refused unless its tones are plain, and enclose a floor that joins the ends. */
bool map_read(const struct page *page, bool may_be_maze, struct picture_maze *maze,
              struct error *error);

/* Adds the ends that the options name to a maze whose floor is known. */
bool map_place_ends(const struct page *page, struct maze *pixels, struct error *error);

/* Notes a threshold on luma as the options that repeat it. */
void note_threshold(struct notes *notes, int threshold, bool light_walls);

#endif
