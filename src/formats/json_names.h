/* The many names that people give to one thing in JSON. A list of names is one string, in lower
 * case and with blanks between. Case, blanks, _ and - do not matter in the file, so "startx"
 * matches startX and start_x. */
#ifndef CLEW_FORMATS_JSON_NAMES_H
#define CLEW_FORMATS_JSON_NAMES_H

#include "formats/json_tree.h"

#define WALL_NAMES                                                                                 \
    "wall walls iswall obstacle obstacles isobstacle blocked isblocked block blocks solid "        \
    "issolid barrier barriers"
#define FLOOR_NAMES                                                                                \
    "open isopen walkable iswalkable passable ispassable floor path ispath passage empty free "    \
    "space"
#define START_NAMES "start starts entrance entry begin source src spawn player from initial"
#define GOAL_NAMES "goal goals end ends exit exits finish target targets destination dest to"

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

#endif
