/* The file of --queries: pairs of points, or a Moving AI scenario. */
#ifndef CLEW_APP_SOLVE_QUERY_FILE_H
#define CLEW_APP_SOLVE_QUERY_FILE_H

#include "app/line_reader.h"
#include "grid/maze.h"

struct query {
    struct coordinates from, to;
    unsigned from_percents, to_percents;
};

struct queries {
    struct query *items;
    size_t count, capacity;
    bool has_map_size; /* A scenario gives the width and height of its map. */
    struct point map_size;
    size_t fraction_line; /* The first line with a number that is not whole; or 0. */
};

/* Reads at least one query, and at most `max_count`. The caller frees the items, also after a
 * failure. */
bool queries_read(struct line_reader *reader, uint64_t max_count, struct queries *queries,
                  struct error *error);

/* Fails if the queries are a scenario for a map of another size, or have fractions and the map is
 * not in metres. */
bool queries_check_map(const struct queries *queries, const struct maze *map, struct error *error);

#endif
