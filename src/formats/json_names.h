/* The many names that people give to one thing in JSON. A list of names is one string, in lower
 * case and with blanks between. Case, blanks, _ and - do not matter in the file, so "startx"
 * matches startX and start_x. */
#ifndef CLEW_FORMATS_JSON_NAMES_H
#define CLEW_FORMATS_JSON_NAMES_H

#include "formats/json_tree.h"
#include "text/stated.h"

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

#endif
