/* The outputs of a file that may have several pages or levels. */
#ifndef CLEW_APP_PAGE_OUTPUTS_H
#define CLEW_APP_PAGE_OUTPUTS_H

#include "app/run.h"

/* Fails if the pages would have to share an output that cannot hold them. */
bool pages_check_output(const struct job *job, struct error *error);

/* The file that the job's page is written to under -O or -o, for the caller to free. If there are
 * several pages, its name has the page's number. */
char *page_output_name(const struct job *job, enum format format, struct error *error);

#endif
