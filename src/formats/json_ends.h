/* The start and the goal that a JSON file gives beside its grid, or as flags in its cells. */
#ifndef CLEW_FORMATS_JSON_ENDS_H
#define CLEW_FORMATS_JSON_ENDS_H

#include "base/print.h"
#include "formats/json_grid.h"
#include "formats/json_points.h"
#include "grid/end_search.h"

struct json_ends {
    struct points points[2]; /* By role. */
    enum point_form forms[2];
    char symbols[2][NUMBER_SIZE]; /* Where the file names a mark in place of a point; or empty. */
};

/* Whether the file has a point for either end. */
bool json_has_ends(const struct json_grid *grid);

/* The caller destroys the ends, also after a failure. */
bool json_ends_find(struct json_ends *ends, const struct json_grid *grid,
                    const struct json_cells *cells, const struct hints *hints, struct notes *notes,
                    struct error *error);
void json_ends_destroy(struct json_ends *ends);

/* What shows how to read the numbers. */
struct end_evidence {
    struct point size;
    struct point first;      /* The position that the file gives to the top left cell. */
    const struct maze *maze; /* As it is read without these ends; or NULL. */
    bool rows_come_first;    /* The likelier order in a pair. */
    bool order_is_known;
};

/* Whether exchanging x and y could change any point. */
bool json_ends_may_be_swapped(const struct json_ends *ends);

/* Makes the points X,Y from 0,0, and warns if that takes a guess. Fails if they are off the map. */
bool json_ends_settle(struct json_ends *ends, struct end_evidence evidence, struct notes *notes,
                      struct error *error);

#endif
