/* The file of --queries: pairs of points, or a Moving AI scenario. */
#ifndef CLEW_APP_QUERY_FILE_H
#define CLEW_APP_QUERY_FILE_H

#include "app/line_reader.h"
#include "grid/grid.h"

struct query {
    struct point from, to;
    unsigned from_percents, to_percents;
};

struct queries {
    struct query *items;
    size_t count, capacity;
    bool has_map_size; /* A scenario gives the width and height of its map. */
    struct point map_size;
};

/* Reads at least one query, and at most `max_count`. The caller frees the items, also after a
 * failure. */
bool queries_read(struct line_reader *reader, uint64_t max_count, struct queries *queries,
                  struct error *error);

/* Fails if the queries are a scenario for a map of another size. */
bool queries_check_map(const struct queries *queries, int width, int height, struct error *error);

#endif
