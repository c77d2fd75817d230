/* The views that show something for every cell, as text. */
#ifndef CLEW_OUTPUT_TEXT_FIELD_TEXT_H
#define CLEW_OUTPUT_TEXT_FIELD_TEXT_H

#include "output/report.h"

/* In aligned columns. */
bool write_field(FILE *out, const struct report *report, struct error *error);
bool write_field_csv(FILE *out, const struct report *report, struct error *error);

bool write_flow(FILE *out, const struct report *report, struct error *error);
bool write_grid(FILE *out, const struct report *report, struct error *error);

/* A maze as # . S E, with `glyph` on the cells of `marked` if that is not NULL. With a `topology`,
 * its keys are k, its doors D, its teleports T and its waypoints W. */
bool write_plain_grid(FILE *out, const struct maze *maze, const struct topology *topology,
                      const struct grid *marked, char glyph, bool colour, struct error *error);

/* The way to go from a node, or what stands there. */
const char *flow_glyph(const struct field *field, struct point node);

/* As floors_next_row(), and writes the empty line between two floors. */
bool begin_text_row(FILE *out, struct floors floors, struct point size, struct rectangle *row);

#endif
