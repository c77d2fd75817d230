/* Where the objects of a Tiled map and the shapes of its tiles lie. */
#ifndef CLEW_FORMATS_LEVELS_TILED_SHAPE_H
#define CLEW_FORMATS_LEVELS_TILED_SHAPE_H

#include "base/element.h"
#include "formats/levels/tile_map.h"

/* The outline of an object in its own pixels, before it is turned and moved. `model` is its
 * template's object, or NULL. */
bool tiled_outline(const struct element *own, const struct element *model, struct arena *arena,
                   struct outline *outline, struct error *error);

/* Puts the outline of an object in a tile's collision editor in front of the tile's shapes. */
bool tiled_add_shape(const struct element *object, struct arena *arena,
                     const struct outline **shapes, struct error *error);

/* The map's grid, in pixels. */
struct tiled_grid {
    struct position tile_size;
    bool is_isometric;
};

/* Where something is drawn. */
struct placement {
    struct position at; /* In the pixels that objects are measured in. */
    double rotation;    /* Degrees clockwise on the screen, about that point. */
};

/* A tile as it is drawn. */
struct sprite {
    const struct element *tileset; /* Or NULL. */
    const struct map_tile *tile;
    uint32_t gid;
    struct position size; /* As drawn; or 0 for the tile's own. */
    bool is_in_layer; /* Its bottom left corner is then at the placement, whatever the tileset says.
                       */
};

/* Moves an outline from an object's own pixels to cells. */
void tiled_place_outline(const struct tiled_grid *grid, struct placement placement,
                         struct outline *outline);

/* Whether a tile in a layer reaches beyond its own cell. */
bool tiled_sprite_overhangs(const struct tiled_grid *grid, const struct sprite *sprite);

/* Sets the outline and the shapes of an object, in cells. On an isometric map the picture stands
 * upright, so its outline is the one tile under its foot. */
bool tiled_place_sprite(const struct tiled_grid *grid, struct placement placement,
                        const struct sprite *sprite, struct arena *arena, struct map_object *object,
                        struct error *error);

#endif
