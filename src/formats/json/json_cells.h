/* The cells of a JSON grid as a table: numbers, characters, words, or objects with flags. */
#ifndef CLEW_FORMATS_JSON_JSON_CELLS_H
#define CLEW_FORMATS_JSON_JSON_CELLS_H

#include "formats/json/json_grid.h"
#include "text/legend/table_maze.h"

/* What a cell says of its ground: itself, or a member like "type" or "isWall". NULL for nothing. */
const struct tree *json_cell_value(const struct tree *cell);

/* Fills the source's table, and states the ends and costs that the cells have. Leaves the first key
 * that could change the route and is not understood in `unread`, or else NULL. */
bool json_cells_fill(struct cell_source *source, const struct json_cells *cells, uint64_t max_cells,
                     const char **unread, struct error *error);

/* The same for cells that are rooms, whose walls are read elsewhere. */
bool json_cells_state(struct stated *stated, const struct json_cells *cells, const char **unread,
                      struct error *error);

#endif
