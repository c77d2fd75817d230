/* Numbers as they are written in a table of cells. */
#ifndef CLEW_TEXT_SPLIT_NUMERALS_H
#define CLEW_TEXT_SPLIT_NUMERALS_H

#include "grid/input/source_text.h"

enum { TOKEN_NAME_SIZE = 4 * SYMBOL_NAME_SIZE };

/* A comma may be the decimal point, unless it may also separate thousands. */
bool token_is_number(const uint8_t *chars, int width);

/* The value of a token that is a number, to about 15 digits. */
double token_number(const uint8_t *chars, int width);

/* The one way to spell a number. It fits a symbol's name. */
void number_name(double number, char name[TOKEN_NAME_SIZE]);

#endif
