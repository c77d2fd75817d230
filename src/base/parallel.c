#include "base/parallel.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef HAVE_AVX2
#include <cpuid.h>
#endif

/* Nothing recurses, but some systems' default of 128 KiB is too small for a codec's tables. */
enum { STACK_BYTES = 1 << 20 };

struct team {
    parallel_work *work;
    void *context;
    size_t count;
    atomic_size_t next_index;
    atomic_int next_worker;
};

static void *take_work(void *argument)
{
    struct team *team = argument;
    int worker = atomic_fetch_add(&team->next_worker, 1);
    for (size_t index; (index = atomic_fetch_add(&team->next_index, 1)) < team->count;)
        team->work(team->context, index, worker);
    return NULL;
}

static int start_helpers(struct team *team, pthread_t *helpers, int wanted)
{
    pthread_attr_t attributes;
    if (wanted < 1 || pthread_attr_init(&attributes) != 0)
        return 0;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int started = 0;
    while (started < wanted && pthread_create(&helpers[started], &attributes, take_work, team) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    return started;
}

void parallel_for(int threads, size_t count, parallel_work *work, void *context)
{
    struct team team = {.work = work, .context = context, .count = count};
    pthread_t helpers[MAX_THREADS];
    if (threads > MAX_THREADS)
        threads = MAX_THREADS;
    if (threads > 0 && (size_t)threads > count)
        threads = (int)count;

    int started = start_helpers(&team, helpers, threads - 1);
    take_work(&team);
    while (started > 0)
        pthread_join(helpers[--started], NULL);
}

int processor_count(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count < 1 ? 1 : count > MAX_THREADS ? MAX_THREADS : (int)count;
}

/* __builtin_cpu_supports() would ask at every start, which a virtual machine makes slow. */
bool cpu_has_avx2(void)
{
#ifdef HAVE_AVX2
    enum { SAVES_WIDE_REGISTERS = 6, WANTED = bit_AVX2 | bit_BMI | bit_BMI2 };
    const char *portable = getenv("CLEW_PORTABLE");
    unsigned a, b, c, d;
    if (portable && *portable)
        return false;
    __cpuid(1, a, b, c, d);
    if (!(c & bit_OSXSAVE) || !(c & bit_AVX))
        return false;
    __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    bool is_saved = (a & SAVES_WIDE_REGISTERS) == SAVES_WIDE_REGISTERS;
    __cpuid_count(7, 0, a, b, c, d);
    return is_saved && (b & WANTED) == WANTED;
#else
    return false;
#endif
}
