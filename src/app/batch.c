/* Each job writes to memory, in a ring of slots. Whoever fills the oldest slot passes on all that
 * are ready, and a job waits for its slot, so memory is bounded however slow one map is. */
#include "app/batch.h"

#include <pthread.h>

#include "base/capture.h"
#include "base/memory.h"
#include "base/parallel.h"

/* A slow map holds up the others only after this many have overtaken it. */
enum { SLOTS = MAX_THREADS };

struct slot {
    struct capture out, messages;
    enum outcome outcome;
    bool ready, whole;
};

struct batch {
    const struct run *run;
    const struct console *console;
    const struct watcher *watcher;
    pthread_mutex_t lock;
    pthread_cond_t moved_on;
    struct tally tally;
    bool stopped;
    struct slot slots[SLOTS];
};

static void count_outcome(struct tally *tally, enum outcome outcome)
{
    tally->outcomes[outcome]++;
    tally->done++;
}

static void fill(const struct batch *batch, struct slot *slot, const char *map)
{
    struct console console = *batch->console;
    struct error error;
    slot->whole = capture_open(&slot->out, &error) && capture_open(&slot->messages, &error);
    if (!slot->whole)
        return;
    console.out = slot->out.stream;
    console.messages = slot->messages.stream;
    slot->outcome = job_run(batch->run, map, &console);
    slot->whole = capture_close(&slot->out, &error) && capture_close(&slot->messages, &error);
}

static void pass_on(struct batch *batch, struct slot *slot)
{
    const struct console *console = batch->console;
    if (!slot->whole) {
        struct error error;
        out_of_memory(&error);
        const char *map = batch->run->inputs->maps.items[batch->tally.done];
        slot->outcome = job_fail(batch->run, map, console, &error);
    } else {
        fwrite(slot->messages.text, 1, slot->messages.size, console->messages);
        fwrite(slot->out.text, 1, slot->out.size, console->out);
    }
    batch->stopped |= fflush(console->out) != 0;
    count_outcome(&batch->tally, slot->outcome);
    capture_destroy(&slot->out);
    capture_destroy(&slot->messages);
    slot->ready = false;
}

static void pass_on_ready(struct batch *batch)
{
    const struct watcher *watcher = batch->watcher;
    if (!batch->slots[batch->tally.done % SLOTS].ready)
        return;
    if (watcher)
        watcher->hide(watcher->context);
    while (batch->slots[batch->tally.done % SLOTS].ready)
        pass_on(batch, &batch->slots[batch->tally.done % SLOTS]);
    if (watcher)
        watcher->show(watcher->context, &batch->tally);
    pthread_cond_broadcast(&batch->moved_on);
}

static void work(void *context, size_t index, int worker)
{
    struct batch *batch = context;
    struct slot *slot = &batch->slots[index % SLOTS];
    (void)worker;
    pthread_mutex_lock(&batch->lock);
    while (!batch->stopped && index >= batch->tally.done + SLOTS)
        pthread_cond_wait(&batch->moved_on, &batch->lock);
    bool stopped = batch->stopped;
    pthread_mutex_unlock(&batch->lock);
    if (stopped)
        return;

    fill(batch, slot, batch->run->inputs->maps.items[index]);
    pthread_mutex_lock(&batch->lock);
    slot->ready = true;
    pass_on_ready(batch);
    pthread_mutex_unlock(&batch->lock);
}

struct tally batch_run(const struct run *run, const struct console *console,
                       const struct watcher *watcher)
{
    const struct names *maps = &run->inputs->maps;
    struct tally tally = {.total = maps->count};
    if (maps->count == 1) {
        count_outcome(&tally, job_run(run, maps->items[0], console));
        return tally;
    }
    struct batch batch = {.run = run,
                          .console = console,
                          .watcher = watcher,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .moved_on = PTHREAD_COND_INITIALIZER,
                          .tally = tally};
    parallel_for(run->settings->jobs, maps->count, work, &batch);
    for (struct slot *slot = batch.slots; slot < batch.slots + SLOTS; slot++) {
        capture_destroy(&slot->out);
        capture_destroy(&slot->messages);
    }
    return batch.tally;
}
