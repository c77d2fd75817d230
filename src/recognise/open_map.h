/* A picture taken as it is: a floor plan, a robot's map, terrain or a walk mask. */
#ifndef CLEW_RECOGNISE_OPEN_MAP_H
#define CLEW_RECOGNISE_OPEN_MAP_H

#include "recognise/picture_info.h"

enum { NO_TONE = -1, ROS_UNEXPLORED = 205 /* The grey that ROS saves for unexplored space. */ };

/* The one flat grey between wall and floor, as a robot's map has it for what is not explored,
 * however little there is of it; or NO_TONE. */
int map_unexplored_tone(const struct picture_info *info);

/* Whether its tones leave no doubt about what is wall, so that "no route" can be believed. */
bool map_is_plain(const struct picture_info *info);

/* Creates the floor. The tone under the options' points is taken as floor. */
bool map_find_floor(struct grid *floor, const struct picture_info *info, struct notes *notes,
                    struct error *error);

/* Adds the ends that `places` name on the floor of an area. A point never moves. */
bool map_place_ends(const struct grid *floor, struct rectangle area, const struct places *places,
                    struct ends *ends, struct error *error);

/* Notes a threshold on luma, or with `light_walls` on its negative, as the options that repeat it.
 */
void note_threshold(struct notes *notes, int threshold, bool light_walls);

#endif
