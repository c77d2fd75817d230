#include "cli/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "base/memory.h"

/* The only mutable globals: a signal handler can be given nothing else. */
static atomic_int writers, pending;

static void exit_if_idle(void)
{
    int number = atomic_load(&pending);
    if (number != 0 && atomic_load(&writers) == 0) {
        signal(number, SIG_DFL);
        kill(getpid(), number);
    }
}

static void on_signal(int number)
{
    atomic_store(&pending, number);
    exit_if_idle();
}

void interrupt_defer(bool writing)
{
    if (writing) {
        atomic_fetch_add(&writers, 1);
        if (atomic_load(&pending) == 0)
            return;
    }
    atomic_fetch_sub(&writers, 1);
    exit_if_idle();
    /* No new file is begun. The last writer ends the process. */
    while (writing && atomic_load(&pending) != 0)
        pause();
}

void interrupt_prepare(void)
{
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART}, old;
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++)
        if (sigaction(SIGNALS[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(SIGNALS[i], &action, NULL);
}
