/* What characters look like, as far as mazes care. */
#ifndef CLEW_TEXT_SPLIT_GLYPHS_H
#define CLEW_TEXT_SPLIT_GLYPHS_H

#include <stdbool.h>
#include <stdint.h>

#include "base/bytes.h"

enum arm { ARM_UP = 1, ARM_LEFT = 2, ARM_DOWN = 4, ARM_RIGHT = 8 };
enum { ARMS_VERTICAL = ARM_UP | ARM_DOWN, ARMS_HORIZONTAL = ARM_LEFT | ARM_RIGHT };

/* The ways that lines leave a box-drawing character; 0 for any other. */
int glyph_arms(uint32_t code);

bool glyph_is_letter(uint32_t code);
/* Whether it is drawn as a wall wherever it is used: a block, a brick or a line. */
bool glyph_is_solid(uint32_t code);
bool glyph_is_space(uint32_t code);
bool glyph_is_arrow(uint32_t code);
/* The columns that it takes on a terminal: 0, 1 or 2. */
int glyph_width(uint32_t code);

#endif
