/* Many jobs at once, told in the order of their inputs. */
#ifndef CLEW_APP_BATCH_H
#define CLEW_APP_BATCH_H

#include "app/job.h"

struct tally {
    size_t outcomes[OUTCOME_COUNT];
    size_t done, total;
};

/* Keeps a progress display out of the results' way. Never called by two threads at once. */
struct watcher {
    void (*hide)(void *context);
    void (*show)(void *context, const struct tally *tally);
    void *context;
};

/* `watcher` may be NULL. Stops early if the results cannot be written. */
struct tally batch_run(const struct run *run, const struct console *console,
                       const struct watcher *watcher);

#endif
