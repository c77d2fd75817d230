/* Rooms with their walls in JSON: a flag for each side, a list of sides, or wall bits. */
#ifndef CLEW_FORMATS_JSON_JSON_ROOMS_H
#define CLEW_FORMATS_JSON_JSON_ROOMS_H

#include "formats/json/json_grid.h"
#include "text/rooms/room_walls.h"

/* Whether a cell is an object that tells of its sides. */
bool json_is_room(const struct tree *cell);

/* Leaves no flags if the cells are not rooms. The caller frees them, also after a failure. */
bool json_rooms_of_cells(const struct json_cells *cells, uint64_t max_cells,
                         struct room_walls *rooms, struct error *error);

/* Whether an object has a matrix of vertical walls and one of horizontal walls. */
bool json_has_wall_matrices(const struct tree *object);
bool json_is_wall_matrix(const struct tree *object, const struct tree *value);
bool json_rooms_of_matrices(const struct tree *object, uint64_t max_cells, struct room_walls *rooms,
                            struct error *error);

#endif
