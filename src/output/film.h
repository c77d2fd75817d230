/* An animation of a changing map, recorded moment by moment. */
#ifndef CLEW_OUTPUT_FILM_H
#define CLEW_OUTPUT_FILM_H

#include <stdio.h>

#include "output/scene.h"

struct film;

struct film *film_create(struct error *error);

/* Counts a moment, and says whether it is one to record. However many there are, a bounded number
 * are kept, evenly spread. */
bool film_wants_moment(struct film *film);
/* Makes the next moment one to record. */
void film_await_last(struct film *film);

/* Records a moment: the grid as edited, the agents (the maze's starts), the goals and the routes.
 */
bool film_add(struct film *film, const struct scene *scene, struct error *error);

bool film_write_gif(FILE *out, const struct film *film, struct error *error);
void film_destroy(struct film *film);

#endif
