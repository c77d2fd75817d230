/* The fields of a line of separated values, with quotes as spreadsheets write them. */
#ifndef CLEW_BASE_CSV_H
#define CLEW_BASE_CSV_H

#include <stdbool.h>
#include <stdint.h>

struct csv_field {
    int first, end; /* Offsets in the line. `end` is at the separator, or at the end of the line. */
    bool is_unclosed; /* It has an opening quote only. It then ends at the next separator. */
};

/* The field that starts at offset `first`. A separator between double quotes does not end it. */
struct csv_field csv_field_at(const uint8_t *line, int size, int first, uint8_t separator);

/* Removes the blanks and the pair of quotes round a field. A field of blanks keeps one. */
struct csv_field csv_trim(const uint8_t *line, struct csv_field field);

#endif
