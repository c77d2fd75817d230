/* The outline of a Tiled object. */
#ifndef CLEW_FORMATS_TILED_SHAPE_H
#define CLEW_FORMATS_TILED_SHAPE_H

#include "formats/element.h"
#include "formats/tile_map.h"

/* An object, and where it is drawn. */
struct tiled_object {
    const struct element *own, *model; /* The model is its template's object; or NULL. */
    struct position tile_size;         /* In the pixels that objects are measured in. */
    struct position offset;            /* Of its layer, in those pixels. */
    bool is_isometric;
    bool is_tile;
    const char *alignment; /* Of a tile object, as its tileset gives it. */
};

/* Sets the vertices, in tiles, and whether they are closed. */
bool tiled_shape_read(const struct tiled_object *object, struct arena *arena,
                      struct map_object *shape, struct error *error);

#endif
