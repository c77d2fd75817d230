/* An animation of a changing map, recorded moment by moment. */
#ifndef CLEW_OUTPUT_FILM_H
#define CLEW_OUTPUT_FILM_H

#include <stdio.h>

#include "output/scene.h"

struct film;

/* Starts from a scene of the unedited map. Its picture and source must outlive the film. */
struct film *film_create(const struct scene *scene, struct error *error);

/* Records a moment: the grid as edited, the agents (the maze's starts), the goals and the routes.
 * However many are added, a bounded number are kept, evenly spread, the last among them. */
bool film_add(struct film *film, const struct scene *scene, struct error *error);

bool film_write_gif(FILE *out, const struct film *film, struct error *error);
void film_destroy(struct film *film);

#endif
