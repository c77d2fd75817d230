/* A fuzz target defines this function, which libFuzzer or the replay program calls. */
#ifndef CLEW_TESTS_FUZZ_H
#define CLEW_TESTS_FUZZ_H

#include <stddef.h>
#include <stdint.h>

/* Returns 0, and aborts on a fault. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
