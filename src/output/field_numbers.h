/* The numbers of a field as text: costs, an order or regions. */
#ifndef CLEW_OUTPUT_FIELD_NUMBERS_H
#define CLEW_OUTPUT_FIELD_NUMBERS_H

#include "output/report.h"

/* In aligned columns. */
bool write_field(FILE *out, const struct report *report, struct error *error);
bool write_field_csv(FILE *out, const struct report *report, struct error *error);

#endif
