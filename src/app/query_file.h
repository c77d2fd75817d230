/* The file of --queries: pairs of points, or a Moving AI scenario. */
#ifndef CLEW_APP_QUERY_FILE_H
#define CLEW_APP_QUERY_FILE_H

#include "app/line_reader.h"
#include "grid/grid.h"

struct query {
    struct point from, to;
};

struct queries {
    struct query *items;
    size_t count, capacity;
};

/* Reads at least one query, and at most `most`. The caller frees the items, also after a failure.
 */
bool queries_read(struct line_reader *reader, uint64_t most, struct queries *queries,
                  struct error *error);

#endif
