#include "cli/progress.h"

#include <time.h>

enum { BAR_CELLS = 24 };
static const double REDRAW_SECONDS = 0.1; /* Faster, the numbers cannot be read. */

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void erase(struct progress *progress)
{
    if (progress->visible) {
        fputs("\r\033[K", stderr);
        fflush(stderr);
    }
    progress->visible = false;
}

static void hide(void *context)
{
    erase(context);
}

static void show(void *context, const struct batch_counts *counts)
{
    struct progress *progress = context;
    double now = seconds_now(), rate = (double)counts->done / (now - progress->start_time);
    if (now - progress->last_drawn >= REDRAW_SECONDS) {
        long left = (long)((double)(counts->total - counts->done) / rate + 0.5);
        int filled = (int)(BAR_CELLS * counts->done / counts->total);
        snprintf(progress->line, sizeof progress->line, "[%-*.*s] %zu/%zu  %.1f/s  %ld:%02ld left",
                 BAR_CELLS, filled, "########################", counts->done, counts->total, rate,
                 left / 60, left % 60);
        progress->last_drawn = now;
    }
    progress->visible = *progress->line;
    fputs(progress->line, stderr);
    fflush(stderr);
}

struct progress_display progress_begin(struct progress *progress)
{
    double now = seconds_now();
    *progress = (struct progress){.start_time = now, .last_drawn = now};
    return (struct progress_display){hide, show, progress};
}

void progress_end(struct progress *progress, const struct batch_counts *counts)
{
    static const char *const words[OUTCOME_COUNT] = {"done", "with no route", "failed", "skipped"};
    erase(progress);
    fprintf(stderr, "clew: %zu map%s in %.1f s", counts->done, counts->done == 1 ? "" : "s",
            seconds_now() - progress->start_time);
    for (int outcome = 0, listed = 0; outcome < OUTCOME_COUNT; outcome++)
        if (counts->outcomes[outcome] > 0)
            fprintf(stderr, "%s %zu %s", listed++ ? "," : ":", counts->outcomes[outcome],
                    words[outcome]);
    fputc('\n', stderr);
}
