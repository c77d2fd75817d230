/* The characters whose meaning is known before a text is read. */
#ifndef CLEW_TEXT_NAMED_CHARACTERS_H
#define CLEW_TEXT_NAMED_CHARACTERS_H

#include "grid/hints.h"
#include "text/line_shape.h"

/* Adds the characters of a plain grid, and those that the options name. */
void named_characters_find(bool named[ASCII_CODES], const struct hints *hints);

#endif
