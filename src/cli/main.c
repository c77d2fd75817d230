#include <stdio.h>

#include "base/memory.h"
#include "cli/program.h"

int main(int count, char **arguments)
{
    /* A message is one write, so that those of several processes do not mix. */
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    keep_freed_memory();
    return program_run(count, arguments);
}
