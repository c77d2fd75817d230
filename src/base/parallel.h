/* Threads, and what the processor can do. */
#ifndef CLEW_BASE_PARALLEL_H
#define CLEW_BASE_PARALLEL_H

#include <stdbool.h>
#include <stddef.h>

enum { MAX_THREADS = 256 };

/* `worker` is below the number of threads, and no two calls at once share it. */
typedef void parallel_work(void *context, size_t index, int worker);

/* Calls `work` once for each index below `count`, handing them out in order to up to `threads`
 * threads, the caller's among them. If no thread can be started the caller does it all, so one
 * call must never wait for a later one. */
void parallel_for(int threads, size_t count, parallel_work *work, void *context);

/* The processors that this process may run on, which `taskset` or a container can limit. */
int processor_count(void);

/* Vector code is compiled under `#ifdef HAVE_AVX2` with TARGET_AVX2, and run if cpu_has_avx2(). */
#if defined(__GNUC__) && defined(__x86_64__)
#define HAVE_AVX2
#define TARGET_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define TARGET_AVX512 __attribute__((target("avx2,avx512f,avx512bw,avx512vl,avx512vnni")))

#endif

/* A processor that has AVX-512, with VNNI, has AVX2 too. */
enum vectors { VECTORS_NONE, VECTORS_NEON, VECTORS_AVX2, VECTORS_AVX512 };

/* VECTORS_NONE too when CLEW_PORTABLE is set and not empty. Reads the environment: ask once per
 * job. */
enum vectors cpu_vectors(void);

static inline bool cpu_has_avx2(void)
{
    return cpu_vectors() >= VECTORS_AVX2;
}

#endif
