/* Text to maze. clew-maps(5) describes every form that is read. */
#ifndef CLEW_TEXT_TEXT_H
#define CLEW_TEXT_TEXT_H

#include "base/bytes.h"
#include "base/notes.h"
#include "grid/hints.h"
#include "grid/layer.h"

/* Fills in the grid, the source text and the ends. Points in the hints become ends as they are,
 * with `given` set. The caller destroys the maze, also after a failure. */
bool text_read(struct bytes text, const struct hints *hints, struct maze *maze, struct notes *notes,
               struct error *error);

/* Reads each character, or each token where there are separators, as the name of a zone. The
 * caller frees the zones and the names, also after a failure. */
bool text_read_layer(struct bytes text, uint64_t max_cells, struct layer *layer,
                     struct error *error);

#endif
