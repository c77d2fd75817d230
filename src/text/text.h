/* Text to maze. clew-maps(5) describes every form that is read. */
#ifndef CLEW_TEXT_TEXT_H
#define CLEW_TEXT_TEXT_H

#include "base/bytes.h"
#include "base/notes.h"
#include "grid/input/hints.h"
#include "grid/input/layer.h"

/* The mazes of a text, in reading order. It borrows the text and the hints. */
struct text_mazes;

/* Counts at least one, though reading it may fail. The caller closes it, also after a failure. */
bool text_open(struct text_mazes **mazes, struct bytes text, const struct hints *hints,
               size_t *count, struct error *error);
/* Accepts NULL. */
void text_close(struct text_mazes *mazes);

/* Fills in the grid, the source text and the ends. Points in the hints become ends as they are,
 * with `given` set. Each maze can be read once. The caller destroys it, also after a failure. */
bool text_read_maze(struct text_mazes *mazes, size_t index, struct maze *maze, struct notes *notes,
                    struct error *error);

/* Reads each character, or each token where there are separators, as the name of a zone. The
 * caller frees the zones and the names, also after a failure. */
bool text_read_layer(struct bytes text, uint64_t max_cells, struct layer *layer,
                     struct error *error);

#endif
