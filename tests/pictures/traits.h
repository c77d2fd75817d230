/* What a test picture is like. All zeros is the plainest choice of each. */
#ifndef CLEW_TESTS_PICTURES_TRAITS_H
#define CLEW_TESTS_PICTURES_TRAITS_H

#include <stdint.h>
#include <stdio.h>

#include "generate/room_graph.h"

enum walls {
    WALLS_LINES,
    WALLS_BLOCKS,    /* A square maze with a tile for each room, wall and corner. */
    WALLS_SCATTERED, /* Tiles of an open field. */
    WALLS_WEAVE      /* Square, with bridges. With no stroke, all but the passages is wall. */
};

enum marks {
    MARKS_NONE,
    MARKS_DOTS,
    MARKS_CELLS,
    MARKS_DIM,
    MARKS_WALL_HUE,
    MARKS_INK_DOTS,
    MARKS_RINGS,
    MARKS_LETTERS,
    MARKS_WORDS,
    MARKS_ARROWS,
    MARKS_CLIP_ART
};

enum ends_at { AT_DOORS, AT_ROOMS, AT_DOOR_AND_CENTRE };

enum given { GIVEN_NOT, GIVEN_EXACTLY, GIVEN_ROUGHLY };

enum floor {
    FLOOR_PLAIN,
    FLOOR_SHADED,
    FLOOR_RULED,
    FLOOR_GRAPH_PAPER,
    FLOOR_FAINT_GRID,
    FLOOR_SOLVED,
    FLOOR_NUMBERED,
    FLOOR_VISITED,
    FLOOR_TEXTURED
};

enum surround {
    SURROUND_NONE,
    SURROUND_TITLE,
    SURROUND_FRAME,
    SURROUND_BORDER,
    SURROUND_WINDOW,
    SURROUND_AXES
};

/* What a picture without a maze shows. */
enum decoy {
    DECOY_NONE,
    DECOY_TEXT,
    DECOY_TABLE,
    DECOY_BARS,
    DECOY_CURVES,
    DECOY_HEAT_MAP,
    DECOY_NOISE,
    DECOY_CHECKERS,
    DECOY_SHAPES
};

enum { MAX_MAZES = 6 };

struct camera_traits {
    double angle; /* In radians. */
    double tilt;  /* The share by which perspective shrinks the far side. */
    double zoom;  /* Picture pixels for one of the page; 0 is 1. */

    double shade;  /* The share of the light that is lost at the far side. */
    double shadow; /* And in a shadow with an edge. */
    bool on_desk;
    int blur; /* Passes of a 1-2-1 filter. */
    int noise;
    int jpeg_quality; /* 0 for none. */
};

struct traits {
    enum tiling shape;
    enum walls walls;
    int columns, rows;
    int branching, loops; /* As in carve.h. */
    bool is_sealed;
    int more_mazes;

    double pitch;   /* Pixels across a room or tile. */
    double stretch; /* The share by which a tile is higher than wide. */
    double stroke;  /* The width of the walls, or of the lines between tiles. */
    double inset;   /* From the side of a weave's room to its passage, in rooms. */
    bool is_soft;   /* Square walls are strokes with round caps, off the pixel grid. */
    double wobble;  /* How far the strokes of a hand stray, in rooms. */
    int margin;
    uint32_t ink, paper, page; /* Walls, floor, and what lies round the maze. */
    uint32_t seam;             /* The lines between tiles. */

    enum ends_at ends_at;
    bool ends_in_corners; /* If they are at rooms. Otherwise they are there only at times. */
    enum marks marks;
    bool marks_are_inside; /* At a door, in its room rather than beside it. */
    enum given given;
    enum floor floor;
    enum surround surround;
    enum decoy decoy;
    struct camera_traits camera;
};

/* In words, on part of a line. */
void traits_print(const struct traits *traits, FILE *out);

#endif
