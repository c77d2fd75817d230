/* Numbers as they are written in a table of cells. */
#ifndef CLEW_TEXT_NUMERALS_H
#define CLEW_TEXT_NUMERALS_H

#include "grid/source_text.h"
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

enum { TOKEN_NAME_SIZE = 4 * SYMBOL_NAME_SIZE };

/* A comma may be the decimal point, unless it may also separate thousands. */
bool token_is_number(const uint8_t *chars, int width);

/* The value of a token that is a number, to about 15 digits. */
double token_number(const uint8_t *chars, int width);

/* The one way to spell a number. It fits a symbol's name. */
void number_name(double number, char name[TOKEN_NAME_SIZE]);

#endif
