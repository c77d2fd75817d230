/* Each job writes to memory, in a ring buffer of results. The thread that completes the oldest
 * result prints all that are ready. A job waits for its place in the ring, so memory is bounded
 * however slow one map is. */
#include "app/batch/batch.h"

#include <pthread.h>

#include "app/batch/book.h"
#include "base/capture.h"
#include "base/memory.h"
#include "base/parallel.h"

/* A slow map holds up the others only after this many have overtaken it. */
enum { RING_SIZE = MAX_THREADS };

struct job_result {
    struct capture out, messages;
    struct review review;
    FILE *book;
    enum outcome outcome;
    bool ready, captured;
};

struct batch {
    const struct run *run;
    const struct console *console;
    const struct progress_display *display;
    pthread_mutex_t lock;
    pthread_cond_t advanced;
    struct batch_counts counts;
    bool stopped;
    struct job_result results[RING_SIZE];
};

static void count_outcome(struct batch_counts *counts, enum outcome outcome)
{
    counts->outcomes[outcome]++;
    counts->done++;
}

static void run_buffered(const struct batch *batch, struct job_result *result, size_t index)
{
    struct console console = *batch->console;
    struct error error;
    result->captured =
        capture_open(&result->out, &error) && capture_open(&result->messages, &error);
    if (result->captured && console.book)
        result->captured = (console.book = result->book = book_open(&error)) != NULL;
    if (!result->captured)
        return;
    if (console.review) {
        result->review.wants_thumbnails = console.review->wants_thumbnails;
        console.review = &result->review;
    }
    console.out = result->out.stream;
    console.messages = result->messages.stream;
    result->outcome = job_run(batch->run, index, &console);
    result->captured =
        capture_close(&result->out, &error) && capture_close(&result->messages, &error);
}

static void result_destroy(struct job_result *result)
{
    capture_destroy(&result->out);
    capture_destroy(&result->messages);
    review_destroy(&result->review);
    if (result->book)
        fclose(result->book);
    result->book = NULL;
    result->ready = false;
}

static void print_result(struct batch *batch, struct job_result *result)
{
    const struct console *console = batch->console;
    if (!result->captured || (result->book && !book_append(console->book, result->book))) {
        struct error error;
        error_set(&error, "there is no room for its results, in memory or in TMPDIR");
        const char *map = batch->run->inputs->maps.items[batch->counts.done];
        result->outcome = job_fail(batch->run, map, console, &error);
    } else {
        fwrite(result->messages.text, 1, result->messages.size, console->messages);
        fwrite(result->out.text, 1, result->out.size, console->out);
        if (console->review)
            review_take(console->review, &result->review);
    }
    batch->stopped |= fflush(console->out) != 0;
    count_outcome(&batch->counts, result->outcome);
    result_destroy(result);
}

static void print_ready_results(struct batch *batch)
{
    const struct progress_display *display = batch->display;
    if (!batch->results[batch->counts.done % RING_SIZE].ready)
        return;
    if (display)
        display->hide(display->context);
    while (batch->results[batch->counts.done % RING_SIZE].ready)
        print_result(batch, &batch->results[batch->counts.done % RING_SIZE]);
    if (display)
        display->show(display->context, &batch->counts);
    pthread_cond_broadcast(&batch->advanced);
}

static void run_job(void *context, size_t index, int worker)
{
    struct batch *batch = context;
    struct job_result *result = &batch->results[index % RING_SIZE];
    (void)worker;
    pthread_mutex_lock(&batch->lock);
    while (!batch->stopped && index >= batch->counts.done + RING_SIZE)
        pthread_cond_wait(&batch->advanced, &batch->lock);
    bool stopped = batch->stopped;
    pthread_mutex_unlock(&batch->lock);
    if (stopped)
        return;

    run_buffered(batch, result, index);
    pthread_mutex_lock(&batch->lock);
    result->ready = true;
    print_ready_results(batch);
    pthread_mutex_unlock(&batch->lock);
}

struct batch_counts batch_run(const struct run *run, const struct console *console,
                              const struct progress_display *display)
{
    const struct names *maps = &run->inputs->maps;
    struct batch_counts counts = {.total = maps->count};
    if (maps->count == 1) {
        count_outcome(&counts, job_run(run, 0, console));
        return counts;
    }
    struct batch batch = {.run = run,
                          .console = console,
                          .display = display,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .advanced = PTHREAD_COND_INITIALIZER,
                          .counts = counts};
    parallel_for(run->settings->jobs + run->settings->has_spare_thread, maps->count, run_job,
                 &batch);
    for (struct job_result *result = batch.results; result < batch.results + RING_SIZE; result++)
        result_destroy(result);
    return batch.counts;
}
