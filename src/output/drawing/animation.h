/* An animation of a changing map, recorded moment by moment. */
#ifndef CLEW_OUTPUT_DRAWING_ANIMATION_H
#define CLEW_OUTPUT_DRAWING_ANIMATION_H

#include <stdio.h>

#include "output/scene.h"

struct animation;

struct animation *animation_create(struct error *error);

/* Counts a moment, and says whether it is one to record. However many there are, a bounded number
 * are kept, evenly spread. */
bool animation_wants_moment(struct animation *animation);
/* Makes the next moment one to record. */
void animation_await_last(struct animation *animation);

/* Records a moment: the grid as edited, the agents (the maze's starts), the goals and the routes.
 */
bool animation_add(struct animation *animation, const struct scene *scene, struct error *error);

bool animation_write_gif(FILE *out, const struct animation *animation, struct error *error);
void animation_destroy(struct animation *animation);

#endif
