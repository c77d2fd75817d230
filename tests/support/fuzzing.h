/* What the fuzz targets share. */
#ifndef CLEW_TESTS_FUZZING_H
#define CLEW_TESTS_FUZZING_H

#include "app/job.h"

/* Settings as with no options, but with a limit that keeps each input quick. */
struct settings fuzz_settings(void);

/* Says nothing, to nowhere. */
struct console fuzz_console(void);

/* Runs a job on the bytes, as if they came on standard input. The view, the format and a few other
 * options depend on their number. */
void fuzz_map(const uint8_t *data, size_t size);

/* A stream of the bytes. */
FILE *fuzz_stream(const uint8_t *data, size_t size);

#endif
