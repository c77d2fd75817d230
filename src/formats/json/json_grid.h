/* A grid that was found in a JSON file, in any of the layouts that people use. */
#ifndef CLEW_FORMATS_JSON_JSON_GRID_H
#define CLEW_FORMATS_JSON_JSON_GRID_H

#include "base/json_tree.h"
#include "grid/grid.h"
#include "text/legend/stated.h"

/* Only so many members of an object are searched. One with more is a collection, which each of its
 * mazes would search again. */
enum { JSON_MAX_MEMBERS = 128 };

/* The text may be NULL. */
bool json_is_name(const char *text, const char *names);

/* Whether the text is one of `first` followed by one of `second`. */
bool json_is_compound(const char *text, const char *first, const char *second);

/* The value of the first member whose key is one of the names; or NULL. */
const struct tree *json_member(const struct tree *object, const char *names);
/* The same for a compound key. */
const struct tree *json_compound_member(const struct tree *object, const char *first,
                                        const char *second);

/* Whether the value is a whole number of a size that a map may have, or a string of one. */
bool json_whole(const struct tree *value, int *number);

/* Whether a flag is set: true, a number other than 0, or a word that does not mean floor. */
bool json_is_set(const struct tree *value);

/* A point as people write it: {"x": 1, "y": 2}, {"row": 2, "col": 1}, [2, 1] or "(1,2)". */
enum point_form json_point(const struct tree *value, struct point *at);

/* A point in two members of an object, whose keys start with one of `prefixes`, like startX. */
enum point_form json_prefixed_point(const struct tree *object, const char *prefixes,
                                    struct point *at);

enum json_layout {
    LAYOUT_ROWS,          /* A list of lists of cells. */
    LAYOUT_FLAT,          /* One list of cells, with a width beside it. */
    LAYOUT_PLACED,        /* One list of objects that have their own positions. */
    LAYOUT_STRINGS,       /* A list of strings, or one string of several lines. */
    LAYOUT_OBSTACLES,     /* A list of the points that are walls, with a size beside it. */
    LAYOUT_WALL_MATRICES, /* An object with the vertical and the horizontal walls. */
};

enum { MAX_SCOPES = 3 }; /* Further out, a key like "start" is unlikely to be about the maze. */

struct json_grid {
    enum json_layout layout;
    const struct tree *value;
    const char *key;                       /* The nearest above it; or "". */
    const struct tree *scopes[MAX_SCOPES]; /* The objects round it, innermost first; or NULL. */
    struct point size;                     /* For strings, only the height. */
};

struct json_grids {
    struct json_grid *items;
    size_t count, capacity;
};

/* The objects that may describe the grid, nearest first: each scope, and its members with names
 * like "meta". Counts from 0 to JSON_CONTEXTS. Some are NULL. */
enum { JSON_CONTEXTS = 3 * MAX_SCOPES };
const struct tree *json_grid_context(const struct json_grid *grid, int index);

/* The nearest value in them that has one of the names; or NULL. */
const struct tree *json_grid_member(const struct json_grid *grid, const char *names);

/* The width and the height that the file gives beside the grid. Each may be 0. */
struct point json_grid_stated_size(const struct json_grid *grid);

/* The cells of one of the first three layouts. */
struct json_cells {
    const struct tree **items; /* At y * width + x. */
    struct point size;
    struct point first; /* The position that the file gives to the top left cell. */
    bool has_positions;
};

/* Leaves no items if the cells do not fill a rectangle. The caller frees them. */
bool json_cells_gather(const struct json_grid *grid, struct json_cells *cells, struct error *error);

static inline size_t json_cells_count(const struct json_cells *cells)
{
    return (size_t)cells->size.x * (size_t)cells->size.y;
}

#endif
