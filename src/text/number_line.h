/* The whole numbers of one line, one at a time, without making a table of them. */
#ifndef CLEW_TEXT_NUMBER_LINE_H
#define CLEW_TEXT_NUMBER_LINE_H

#include "text/text_lines.h"

enum notation {
    NOTATION_DECIMAL,    /* Tokens like 12. A token may also be one hex digit, or like 0xC. */
    NOTATION_HEX_DIGITS, /* Each character is a number. */
    NOTATION_FOUR_BITS,  /* Tokens like 1100. */
    NOTATIONS
};

/* Stores the first `capacity` numbers, and returns how many there are. Returns 0 if the line has
 * anything else but separators, brackets, quotes and a leading "name =". */
int number_line_read(const struct line *line, enum notation notation, int *numbers, int capacity);

#endif
