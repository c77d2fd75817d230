/* Picture to maze. */
#ifndef CLEW_RECOGNISE_RECOGNISE_H
#define CLEW_RECOGNISE_RECOGNISE_H

#include "base/notes.h"
#include "grid/hints.h"
#include "image/image.h"

/* Fills `pixels` with a cell per pixel, the outside closed, and the ends. Points in the hints
 * become ends with `given` set; on a maze, one in the outside or on ink is first moved to the
 * nearest door or floor.
 *
 * If the picture is made of equal blocks larger than a pixel, or is a square maze with thin walls,
 * `lattice` gets a cell per block or a room per room, with its edges and tile but no ends.
 * Otherwise it stays empty. Its nodes are connected just as the pixels under them are, and the
 * line between the middles of two connected neighbours lies on floor.
 *
 * Where ends are needed and there is no telling them, the error lists the candidates. Ends that
 * are clear but not connected are no error. The caller destroys both mazes, also after a failure.
 */
bool recognise(const struct image *image, const struct hints *hints, struct maze *pixels,
               struct maze *lattice, struct notes *notes, struct error *error);

/* Adds the ends that the hints name to a maze whose walls were not read from the picture. */
bool recognise_places(const struct image *image, const struct hints *hints, struct maze *pixels,
                      struct error *error);

#endif
