/* The keys beside a JSON grid. Each is understood, like the ends or a legend; or is harmless, like
 * a name or a solution; or is refused. */
#ifndef CLEW_FORMATS_JSON_JSON_KEYS_H
#define CLEW_FORMATS_JSON_JSON_KEYS_H

#include "formats/json/json_grid.h"
#include "text/legend/stated.h"

/* Whether the grid's own object has a point for either end. */
bool json_has_ends(const struct json_grid *grid);

/* Adds the ends, and what the symbols mean. */
bool json_keys_state(const struct json_grid *grid, struct stated *stated, struct error *error);

/* Whether the file allows diagonal moves. */
bool json_has_diagonals(const struct json_grid *grid);

/* A key that could change the route and is not understood; or NULL. `grids` are all the file's. */
const char *json_unread_key(const struct json_grid *grid, const struct json_grids *grids);

/* The member for an end: of those that hold points, or else of all, the one with the surest name.
 */
struct tree_member json_end_member(const struct tree *object, enum end_role role);

#endif
