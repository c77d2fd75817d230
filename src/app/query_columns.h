/* Splitting a line of queries into fields, and finding which fields are the coordinates. */
#ifndef CLEW_APP_QUERY_COLUMNS_H
#define CLEW_APP_QUERY_COLUMNS_H

#include "app/line_reader.h"

enum {
    MAX_FIELDS = 64, /* Later fields of a line are ignored. */
    COORDINATES = 4  /* X and Y of the start, then X and Y of the goal. */
};

struct query_fields {
    char *items[MAX_FIELDS]; /* Into `text`. */
    int count;
    bool is_unclosed; /* A quoted field goes on in the next line. */
    char text[LONGEST_LINE + 1];
};

/* What a heading says. */
struct query_columns {
    int count;           /* 0 if there is no heading. */
    int of[COORDINATES]; /* The field that holds each coordinate. */
    char separator;      /* 0 for any punctuation. */
};

/* Splits at `separator`, where fields may be empty or quoted; if it is 0, at any punctuation. */
void query_fields_split(struct query_fields *fields, const char *line, char separator);

/* Returns false, and leaves `columns` alone, unless the line names two X and two Y columns. */
bool query_columns_read(struct query_columns *columns, const char *line);

/* The same order of coordinates, for a line that has nothing else. */
struct query_columns query_columns_compact(struct query_columns columns);

#endif
