/* Finds the grids in a JSON file, under any key and at any depth. */
#ifndef CLEW_FORMATS_JSON_SEARCH_H
#define CLEW_FORMATS_JSON_SEARCH_H

#include "formats/json_grid.h"
#include "grid/hints.h"

/* Lists them in the order of the file, and fails if there is none. If some have keys like "maze"
 * or "grid", the others are left out. The caller frees the items, also after a failure. */
bool json_search(const struct tree *root, const struct hints *hints, struct json_grids *grids,
                 struct error *error);

#endif
