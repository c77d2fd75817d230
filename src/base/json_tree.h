/* JSON as a read-only tree. This is the only file that knows the JSON library. Every function
 * accepts NULL, or a value of another kind than it expects, so calls can be chained. */
#ifndef CLEW_BASE_JSON_TREE_H
#define CLEW_BASE_JSON_TREE_H

#include <stddef.h>

#include "base/bytes.h"
#include "base/error.h"

struct tree; /* A value, with all that it holds. */

enum tree_kind {
    TREE_MISSING, /* A NULL pointer. */
    TREE_NULL,
    TREE_BOOLEAN,
    TREE_NUMBER,
    TREE_STRING,
    TREE_LIST,
    TREE_OBJECT,
};

/* The first character of the text, after a byte order mark and white space; or 0. */
char json_first_character(struct bytes text);

/* Parses UTF-8, with or without a byte order mark. The library limits the depth, so callers may
 * recurse. An error gives the line, or says that this build has no JSON library. The root is
 * released with json_tree_destroy(). */
bool json_tree_parse(struct bytes text, struct tree **root, struct error *error);
void json_tree_destroy(struct tree *root);

enum tree_kind tree_kind(const struct tree *value);

/* The number of a list's items, and one of them in constant time. */
size_t tree_count(const struct tree *list);
const struct tree *tree_item(const struct tree *list, size_t index);

/* The value of an object's key, or NULL. */
const struct tree *tree_get(const struct tree *object, const char *key);

/* Visits an object's members in the order of the file:
 * `for (struct tree_member member = {0}; tree_next_member(object, &member);)`. */
struct tree_member {
    const char *key;
    const struct tree *value;
    void *position;
};
bool tree_next_member(const struct tree *object, struct tree_member *member);

/* A string's UTF-8, which holds no zero byte; or NULL. */
const char *tree_string(const struct tree *value);
double tree_number(const struct tree *value, double otherwise);
bool tree_is_true(const struct tree *value);

/* A string, a number or a truth value as text, which may be in `buffer`; or NULL. */
enum { TREE_TEXT_SIZE = 32 };
const char *tree_text(const struct tree *value, char buffer[TREE_TEXT_SIZE]);

/* Makes one list of the items of a list's lists. It is released with json_tree_destroy(). */
bool tree_flatten(const struct tree *lists, struct tree **flat, struct error *error);

#endif
