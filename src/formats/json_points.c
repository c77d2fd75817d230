#include "formats/json_points.h"

#include <stdlib.h>
#include <string.h>

#include "formats/json_names.h"

enum { MAX_DIGITS = 9 }; /* So that the number fits an int. */

/* Returns what follows the number and the punctuation round it; or NULL. */
static const char *read_number(const char *text, int *number)
{
    text += strspn(text, "([ ");
    size_t digits = strspn(text, "0123456789");
    if (digits == 0 || digits > MAX_DIGITS)
        return NULL;
    *number = (int)strtol(text, NULL, 10);
    return text + digits + strspn(text + digits, ",; ])");
}

static bool read_pair(const struct tree *value, struct point *at)
{
    const char *text = tree_string(value);
    if (!text)
        return tree_count(value) == 2 && json_whole(tree_item(value, 0), &at->x) &&
               json_whole(tree_item(value, 1), &at->y);
    text = read_number(text, &at->x);
    if (text)
        text = read_number(text, &at->y);
    return text && !*text;
}

static bool read_members(const struct tree *object, const char *prefixes, const char *across,
                         const char *down, struct point *at)
{
    return json_whole(json_compound_member(object, prefixes, across), &at->x) &&
           json_whole(json_compound_member(object, prefixes, down), &at->y);
}

enum point_form json_prefixed_point(const struct tree *object, const char *prefixes,
                                    struct point *at)
{
    if (read_members(object, prefixes, COLUMN_NAMES, ROW_NAMES, at))
        return FORM_ROW_COLUMN;
    return read_members(object, prefixes, "x", "y", at) ? FORM_X_Y : FORM_NONE;
}

static enum point_form plain_point(const struct tree *value, struct point *at)
{
    if (tree_kind(value) != TREE_OBJECT)
        return read_pair(value, at) ? FORM_PAIR : FORM_NONE;
    return json_prefixed_point(value, "", at);
}

enum point_form json_point(const struct tree *value, struct point *at)
{
    enum point_form form = plain_point(value, at);
    if (form != FORM_NONE)
        return form;
    return plain_point(json_member(value, "position pos location coords coordinates cell at"), at);
}
