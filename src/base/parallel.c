#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity().
#include "base/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef HAVE_AVX2
#include <cpuid.h>
#endif

#include "base/numbers.h"

/* Nothing recurses, but some systems' default of 128 KiB is too small for a codec's tables. */
enum { STACK_BYTES = 1 << 20 };

struct thread_pool {
    parallel_work *work;
    void *context;
    size_t count;
    atomic_size_t next_index;
    atomic_int next_worker;
#ifdef __GLIBC__
    cpu_set_t allowed; /* Empty if the workers were started with no restriction. */
#endif
};

static void do_work(struct thread_pool *pool)
{
    int worker = atomic_fetch_add(&pool->next_worker, 1);
    for (size_t index; (index = atomic_fetch_add(&pool->next_index, 1)) < pool->count;)
        pool->work(pool->context, index, worker);
}

/* Linux often queues a new thread behind its busy parent for some milliseconds, while another
 * processor is idle. So a worker starts on any other, and is free to move once it runs. */
static void start_elsewhere(struct thread_pool *pool, pthread_attr_t *attributes)
{
#ifdef __GLIBC__
    int own = sched_getcpu();
    if (own < 0 || sched_getaffinity(0, sizeof pool->allowed, &pool->allowed) != 0)
        return;
    cpu_set_t others = pool->allowed;
    CPU_CLR((size_t)own, &others);
    if (CPU_COUNT(&others) > 0)
        pthread_attr_setaffinity_np(attributes, sizeof others, &others);
#else
    (void)pool, (void)attributes;
#endif
}

static void *run_worker(void *argument)
{
    struct thread_pool *pool = argument;
#ifdef __GLIBC__
    if (CPU_COUNT(&pool->allowed) > 0)
        sched_setaffinity(0, sizeof pool->allowed, &pool->allowed);
#endif
    do_work(pool);
    return NULL;
}

static int start_workers(struct thread_pool *pool, pthread_t *workers, int wanted)
{
    pthread_attr_t attributes;
    if (wanted < 1 || pthread_attr_init(&attributes) != 0)
        return 0;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    start_elsewhere(pool, &attributes);
    int started = 0;
    while (started < wanted &&
           pthread_create(&workers[started], &attributes, run_worker, pool) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    return started;
}

void parallel_for(int threads, size_t count, parallel_work *work, void *context)
{
    struct thread_pool pool = {.work = work, .context = context, .count = count};
    pthread_t workers[MAX_THREADS];
    if (threads > MAX_THREADS)
        threads = MAX_THREADS;
    if (threads > 0 && (size_t)threads > count)
        threads = (int)count;

    int started = start_workers(&pool, workers, threads - 1);
    do_work(&pool);
    while (started > 0)
        pthread_join(workers[--started], NULL);
}

int processor_count(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return clamp_int(CPU_COUNT(&allowed), 1, MAX_THREADS);
#endif
    return clamp_int((int)sysconf(_SC_NPROCESSORS_ONLN), 1, MAX_THREADS);
}

#ifdef HAVE_AVX2
/* __builtin_cpu_supports() would ask at every start, which a virtual machine makes slow. */
static enum vectors ask_processor(void)
{
    enum { SAVES_256_BITS = 0x6, SAVES_512_BITS = 0xe6, AVX2 = bit_AVX2 | bit_BMI | bit_BMI2 };
    const unsigned avx512 = bit_AVX512F | bit_AVX512BW | bit_AVX512VL;
    unsigned a, b, c, d, saved;
    __cpuid(1, a, b, c, d);
    if (!(c & bit_OSXSAVE) || !(c & bit_AVX))
        return VECTORS_NONE;
    __asm__("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    __cpuid_count(7, 0, a, b, c, d);
    if ((saved & SAVES_256_BITS) != SAVES_256_BITS || (b & AVX2) != AVX2)
        return VECTORS_NONE;
    bool has_avx512 = (saved & SAVES_512_BITS) == SAVES_512_BITS && (b & avx512) == avx512 &&
                      (c & bit_AVX512VNNI);
    return has_avx512 ? VECTORS_AVX512 : VECTORS_AVX2;
}
#endif

enum vectors cpu_vectors(void)
{
    const char *portable = getenv("CLEW_PORTABLE");
    if (portable && *portable)
        return VECTORS_NONE;
#ifdef HAVE_AVX2
    return ask_processor();
#elif defined(__ARM_NEON)
    return VECTORS_NEON;
#else
    return VECTORS_NONE;
#endif
}
