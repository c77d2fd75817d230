/* The names of output files. */
#ifndef CLEW_APP_BATCH_OUTPUTS_H
#define CLEW_APP_BATCH_OUTPUTS_H

#include "app/batch/inputs.h"
#include "app/run.h"
#include "app/settings.h"

/* Fails if the pages would have to share an output that cannot hold them. */
bool pages_check_output(const struct job *job, struct error *error);

/* The file that the job's page is written to under -O or -o, for the caller to free. If there are
 * several pages, its name has the page's number. */
char *page_output_name(const struct job *job, enum format format, struct error *error);

/* The file in the output folder for a map, for the caller to free. It has the map's path below
 * the inputs' base, and the format's extension added unless it ends so already. No two maps get
 * the same name. */
char *output_name(const struct settings *settings, const struct inputs *inputs, const char *map,
                  enum format format, struct error *error);

/* Fails early if writing to `path` would be refused: see outfile_check(). */
bool output_check(const struct inputs *inputs, const char *path, struct error *error);

#endif
