/* Running a program that converts a file to or from a format that clew knows. */
#ifndef CLEW_BASE_CONVERTER_H
#define CLEW_BASE_CONVERTER_H

#include <stdio.h>

#include "base/bytes.h"

struct converter {
    const char *format; /* What it reads, like "SVG". */
    const char *program;
    const char *package; /* The Debian package that has it. */
    const char *example; /* Arguments with which the user can see its own messages. */
};

enum { MAX_CONVERTER_ARGUMENTS = 20 };

/* One run of a converter. */
struct conversion {
    const struct converter *converter;
    const char *arguments[MAX_CONVERTER_ARGUMENTS]; /* They end at the first NULL. */
    struct bytes input; /* Its standard input, which it must read to the end before it writes. */
    FILE *seekable;     /* If not NULL, that is its standard input instead. */
    /* For a program that cannot write to standard output. Its last argument is then this name in a
     * private folder, which is removed however clew ends. Of several files that it writes there,
     * that with the shortest name is the output: the others add a word like "depth" to it. */
    const char *output_name;
};

/* Collects the program's output. No shell reads the arguments. The program is killed if it takes
 * too long, or if clew ends for any reason. On failure `output` is empty. */
bool converter_run(const struct conversion *conversion, struct input *output, struct error *error);

/* Gives the program all the documents of a stream, each as a file, and copies its output to `out`.
 * A NUL follows each document. Memory does not grow with their number. */
bool converter_join(const struct conversion *conversion, FILE *documents, FILE *out,
                    struct error *error);

/* A temporary file with no name that holds the bytes, for the caller to close; or NULL. */
FILE *converter_seekable_copy(struct bytes bytes, struct error *error);

#endif
