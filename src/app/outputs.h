/* The names of output files. */
#ifndef CLEW_APP_OUTPUTS_H
#define CLEW_APP_OUTPUTS_H

#include "app/inputs.h"
#include "app/settings.h"

/* The file in the output folder for a map, for the caller to free. It has the map's path below
 * the inputs' base, and the format's extension added unless it ends so already. No two maps get
 * the same name. */
char *output_name(const struct settings *settings, const struct inputs *inputs, const char *map,
                  enum format format, struct error *error);

/* Fails early if writing to `path` would be refused: see outfile_check(). */
bool output_check(const struct inputs *inputs, const char *path, struct error *error);

#endif
