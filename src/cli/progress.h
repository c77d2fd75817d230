/* A batch's progress bar and final count, on standard error. */
#ifndef CLEW_CLI_PROGRESS_H
#define CLEW_CLI_PROGRESS_H

#include "app/batch/batch.h"

struct progress {
    double start_time, last_drawn;
    bool visible;
    char line[128];
};

struct progress_display progress_begin(struct progress *progress);
void progress_end(struct progress *progress, const struct batch_counts *counts);

#endif
