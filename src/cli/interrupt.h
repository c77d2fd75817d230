/* Defers a signal until no output file is half written. */
#ifndef CLEW_CLI_INTERRUPT_H
#define CLEW_CLI_INTERRUPT_H

#include <stdbool.h>

/* For struct write_guard. The process still dies of the signal, just a moment later. */
void interrupt_defer(bool writing);

/* Call before the first file is written. A signal that is ignored stays ignored. */
void interrupt_prepare(void);

#endif
