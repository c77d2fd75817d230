/* The coarser grid that a person sees in a picture. Each finder leaves `lattice` empty unless every
 * cell of it agrees with the pixels. The caller destroys it, also after a failure. */
#ifndef CLEW_RECOGNISE_LATTICE_LATTICE_H
#define CLEW_RECOGNISE_LATTICE_LATTICE_H

#include "grid/maze.h"
#include "image/image.h"
#include "recognise/picture_maze.h"

/* Square rooms with thinner walls between them, within `box`. */
bool lattice_of_rooms(struct maze *lattice, const struct maze *pixels, struct rectangle box,
                      struct error *error);

/* Equal blocks of more than a pixel. `drawn` is the floor or the walls before the outside was
 * closed, and is looked at within `box`. */
bool lattice_of_blocks(struct maze *lattice, const struct maze *pixels, const struct grid *drawn,
                       struct rectangle box, struct error *error);

struct tile_axis {
    double first, pitch; /* Tile i begins at first + i * pitch. */
    int count;           /* 0 if the edges are not evenly spaced. */
};

/* Finds the columns of tiles that lie within `area` if `way` is EAST, and the rows if it is SOUTH.
 */
bool tile_axis_find(struct tile_axis *axis, const struct image *image, struct rectangle area,
                    int way, int smallest, struct error *error);

/* Tiles that the picture shows within `box`, by lines, seams or texture. The floor need only be
 * near them, as the network's is, and is then made to fit them. */
bool lattice_of_tiles(struct maze *lattice, struct maze *pixels, const struct image *picture,
                      struct rectangle box, int smallest, struct error *error);

/* Looks for a weave of square rooms in the floor within `box`. If there is one, gives the maze its
 * lattice and the outline its doors, or refuses the maze if some crossings are unclear. */
bool weave_read(struct picture_maze *maze, const struct grid *floor, struct outline *outline,
                struct error *error);

#endif
