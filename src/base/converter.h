/* Running a program that converts a file to a format that clew reads. */
#ifndef CLEW_BASE_CONVERTER_H
#define CLEW_BASE_CONVERTER_H

#include "base/bytes.h"

/* What the messages say about a converter. */
struct converter {
    const char *format;  /* What it reads, like "SVG". */
    const char *package; /* The Debian package that has it. */
    const char *example; /* A command with which the user can see its own messages. */
};

/* Runs `arguments`, which end with NULL, with `input` on its standard input, and collects its
 * standard output. The program must read all its input before it writes. It is killed if it takes
 * too long, or if clew ends for any reason. On failure `output` is empty. */
bool converter_run(const struct converter *converter, const char *const *arguments,
                   struct bytes input, struct input *output, struct error *error);

#endif
