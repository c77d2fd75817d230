/* Text and numbers as they are written out, so that what users typed stays text. */
#ifndef CLEW_BASE_PRINT_H
#define CLEW_BASE_PRINT_H

#include <stddef.h>
#include <stdio.h>

enum { NUMBER_SIZE = 32 };

/* For people: control characters and bytes that are not UTF-8 become \xNN. */
void print_plain(FILE *out, const char *text);

/* The same, within the quotes of a CSV cell or within an element of HTML. */
enum escaping { ESCAPE_NONE, ESCAPE_CSV, ESCAPE_HTML };
void print_escaped(FILE *out, const char *text, enum escaping escaping);

void print_base64(FILE *out, const void *bytes, size_t size);

/* A JSON string with its quotes. Bytes that are not UTF-8 become U+FFFD. */
void print_json(FILE *out, const char *text, size_t length);

/* A finite number from 0 up, rounded to `decimals` places, without trailing zeros.
 * Returns its length. */
int format_number(char text[NUMBER_SIZE], double value, int decimals);

/* The same, to a stream and to six places. */
void print_cost(FILE *out, double cost);

#endif
