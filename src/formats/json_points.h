/* Points as people write them in JSON: {"x": 1, "y": 2}, {"row": 2, "col": 1}, [2, 1], "(1,2)". */
#ifndef CLEW_FORMATS_JSON_POINTS_H
#define CLEW_FORMATS_JSON_POINTS_H

#include "formats/json_tree.h"
#include "grid/grid.h"

#define COLUMN_NAMES "col column c j"
#define ROW_NAMES "row r i"

enum point_form {
    FORM_NONE,
    FORM_ROW_COLUMN, /* Certain. */
    FORM_X_Y,        /* Nearly so: some programs call the row x. */
    FORM_PAIR,       /* In an order that has to be worked out. x is the first number. */
};

enum point_form json_point(const struct tree *value, struct point *at);

/* A point in two members of an object, whose keys start with one of `prefixes`, like startX. */
enum point_form json_prefixed_point(const struct tree *object, const char *prefixes,
                                    struct point *at);

static inline struct point point_swapped(struct point at)
{
    return (struct point){at.y, at.x};
}

#endif
