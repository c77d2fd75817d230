/* A batch's progress bar and closing count, on standard error. */
#ifndef CLEW_CLI_PROGRESS_H
#define CLEW_CLI_PROGRESS_H

#include "app/batch.h"

struct progress {
    double began, last_drawn;
    bool visible;
    char line[80];
};

struct watcher progress_begin(struct progress *progress);
void progress_end(struct progress *progress, const struct tally *tally);

#endif
