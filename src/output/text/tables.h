/* Views as numbers for other programs: CSV, and NumPy's .npy. */
#ifndef CLEW_OUTPUT_TEXT_TABLES_H
#define CLEW_OUTPUT_TEXT_TABLES_H

#include "output/report.h"

bool write_path_csv(FILE *out, const struct report *report, struct error *error);
bool write_measures_csv(FILE *out, const struct report *report, struct error *error);
bool write_flow_csv(FILE *out, const struct report *report, struct error *error);

/* Where there is no value, a field of whole numbers has -1 and any other has inf. */
bool write_field_npy(FILE *out, const struct report *report, struct error *error);

/* 1 for a wall and 0 for floor. */
bool write_grid_csv(FILE *out, const struct report *report, struct error *error);
bool write_grid_npy(FILE *out, const struct report *report, struct error *error);

#endif
