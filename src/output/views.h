/* The tables of views and formats, and which can be written as which. */
#ifndef CLEW_OUTPUT_VIEWS_H
#define CLEW_OUTPUT_VIEWS_H

#include "output/report.h"

enum format {
    FORMAT_TEXT,
    FORMAT_PNG,
    FORMAT_SVG,
    FORMAT_GIF,
    FORMAT_CSV,
    FORMAT_NPY,
    FORMAT_PDF,
    FORMAT_COUNT
};

/* In the order of the enums, and closed by NULL. */
extern const char *const VIEW_NAMES[ALL_VIEWS + 1];
extern const char *const FORMAT_NAMES[FORMAT_COUNT + 1];

/* Like ".txt". */
const char *format_extension(enum format format);
bool format_is_binary(enum format format);
bool format_is_picture(enum format format);

/* The format that a file's extension names; text if it has none. */
bool format_of_file(const char *path, enum format *format, struct error *error);

bool view_needs_route(enum view view);
/* Whether the view shows the costs of, or the order of, a flood from the goals. */
bool view_needs_flood(enum view view);
/* Whether its text is a line per route, and nothing else. */
bool view_is_line(enum view view);

bool view_has_format(enum view view, enum format format);
/* The same, but fails with the formats that the view does have. */
bool view_check_format(enum view view, enum format format, struct error *error);

/* Write errors are left in the stream. */
bool view_write(FILE *out, const struct report *report, enum format format, struct error *error);

#endif
