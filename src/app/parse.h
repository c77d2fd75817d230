/* The values that options, scripts and query files have in common. */
#ifndef CLEW_APP_PARSE_H
#define CLEW_APP_PARSE_H

#include "grid/input/hints.h"

enum { LARGEST_INTEGER = 1000000000 }; /* Beyond any map, and two still add up within an int. */

enum { MAX_LIST = 5 }; /* The most numbers in one value: those of a rectangle. */

/* Ends with NULL. */
extern const char *const SPOT_NAMES[];

/* Reads up to `max` whole numbers that have one of `separators` between them, and blanks if any.
 * Returns how many, or 0 if the text holds anything else. */
int parse_integers(const char *text, const char *separators, int *numbers, int max);

/* A finite number from `min` to `max`. */
bool parse_number(const char *text, double min, double max, double *number, struct error *error);
/* The same for a whole number. */
bool parse_count(const char *text, int min, int max, int *count, struct error *error);

/* X,Y, the name of a spot, or else a key. The place borrows the text. */
bool parse_place(const char *text, struct place *place, struct error *error);

/* The same, added to a list. */
bool parse_place_into(struct places *places, const char *text, struct error *error);

/* X,Y or X,Y,W,H. */
bool parse_rectangle(const char *text, struct typed_area *area, struct error *error);

/* The same for a share or a decimal number. Only the map shows whether it may have a fraction. */
const char *parse_coordinate(const char *text, double *number, bool *is_percent);

#endif
