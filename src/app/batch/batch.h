/* Many jobs at once, printed in the order of their inputs. */
#ifndef CLEW_APP_BATCH_BATCH_H
#define CLEW_APP_BATCH_BATCH_H

#include "app/job.h"

struct batch_counts {
    size_t outcomes[OUTCOME_COUNT];
    size_t done, total;
};

/* Keeps a progress display out of the results' way. Never called by two threads at once. */
struct progress_display {
    void (*hide)(void *context);
    void (*show)(void *context, const struct batch_counts *counts);
    void *context;
};

/* `display` may be NULL. Stops early if the results cannot be written. */
struct batch_counts batch_run(const struct run *run, const struct console *console,
                              const struct progress_display *display);

#endif
