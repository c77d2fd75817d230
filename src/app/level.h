/* The grids that lie between a document and a search.
 *
 *     source --(edits)--> cleared --> tiled
 *        lattice (in place of both, where the document has one)
 */
#ifndef CLEW_APP_LEVEL_H
#define CLEW_APP_LEVEL_H

#include "app/document.h"

/* Must stay where it is. */
struct level {
    const struct settings *settings;
    struct document document;
    struct rules rules;
    struct maze cleared, tiled;
    struct maze *fine; /* The source, or with --clearance the cleared copy. */
    struct maze *maze; /* What is searched: `fine`, the tiles or the lattice. */
};

/* Loads a map, and applies the edits, the clearance and the tile size. The caller destroys the
 * level, also after a failure. */
bool level_load(struct level *level, const char *path, const struct settings *settings,
                struct error *error);
void level_destroy(struct level *level);

/* Searches tiles of this size from now on. */
bool level_use_tiles(struct level *level, int size, struct error *error);
/* Searches `maze` from now on, which is the level's `fine` or its lattice. */
bool level_use(struct level *level, struct maze *maze, struct error *error);

/* The maze whose cells level_edit() changes. */
struct maze *level_editable_maze(struct level *level);

/* Checks that an area begins on the map, and cuts off what goes beyond it. */
bool level_clip(const struct level *level, struct rectangle *area, struct error *error);

/* After a change to the canvas within `area` of the input, brings the other grids up to date, and
 * gives the cells of the searched grid that may have changed. */
bool level_refresh(struct level *level, struct rectangle area, struct rectangle *cells,
                   struct error *error);

enum located {
    LOCATED_ON_FLOOR,
    LOCATED_OFF_MAP,
    LOCATED_ON_WALL,
    LOCATED_IN_WALL_TILES, /* On floor, but the tiles around it are all walls. */
    LOCATED_FAILED         /* There was no memory to find out. */
};

/* Finds the node for a position of the input. Unless that is firm, the error says why not, with
 * `role`, like "start", for the subject. On the map, `node` is set even so. */
enum located level_locate(const struct level *level, struct point at, const char *role,
                          struct point *node, struct error *error);

/* A scene of the level with nothing on it yet. */
struct scene level_scene(const struct level *level);

#endif
