#include "formats/json_names.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "text/outer_lines.h"
#include "text/vocabulary.h"

enum { MAX_WHOLE = 1000000000 };

static const char *skip_joiners(const char *text)
{
    while (*text == '_' || *text == '-' || *text == ' ')
        text++;
    return text;
}

/* What follows the first of the names at the start of the text; or NULL. */
static const char *skip_name(const char *text, const char *name)
{
    for (text = skip_joiners(text); *name && *name != ' '; text = skip_joiners(text + 1))
        if (tolower((unsigned char)*text) != *name++)
            return NULL;
    return text;
}

static const char *next_name(const char *names)
{
    const char *blank = strchr(names, ' ');
    return blank ? blank + 1 : NULL;
}

bool json_is_name(const char *text, const char *names)
{
    for (; text && names; names = next_name(names)) {
        const char *rest = skip_name(text, names);
        if (rest && !*rest)
            return true;
    }
    return false;
}

bool json_is_compound(const char *text, const char *first, const char *second)
{
    for (; text && first; first = next_name(first))
        if (json_is_name(skip_name(text, first), second))
            return true;
    return false;
}

const struct tree *json_compound_member(const struct tree *object, const char *first,
                                        const char *second)
{
    struct tree_member member = {0};
    for (int i = 0; i < JSON_MAX_MEMBERS && tree_next_member(object, &member); i++)
        if (json_is_compound(member.key, first, second))
            return member.value;
    return NULL;
}

const struct tree *json_member(const struct tree *object, const char *names)
{
    return json_compound_member(object, "", names);
}

bool json_whole(const struct tree *value, int *number)
{
    double real = tree_number(value, NAN);
    const char *text = tree_string(value);
    if (text && *text) {
        char *end;
        real = strtod(text, &end);
        if (*end)
            return false;
    }
    if (real != floor(real) || fabs(real) > MAX_WHOLE)
        return false;
    *number = (int)real;
    return true;
}

bool json_is_set(const struct tree *value)
{
    const char *text = tree_string(value);
    if (text)
        return *text && !json_is_name(text, "0 false no none door") && name_as_cell(text) != '.';
    return tree_is_true(value) || tree_number(value, 0) != 0 || tree_kind(value) >= TREE_LIST;
}

static bool read_pair(const struct tree *value, struct point *at)
{
    const char *text = tree_string(value);
    if (!text)
        return tree_count(value) == 2 && json_whole(tree_item(value, 0), &at->x) &&
               json_whole(tree_item(value, 1), &at->y);
    int numbers[2] = {0};
    struct line line = {.data = (const uint8_t *)text, .size = (int)strnlen(text, INT16_MAX)};
    bool is_pair = !strpbrk(text, "-:") && line_bare_numbers(&line, numbers, 2) == 2;
    *at = (struct point){numbers[0], numbers[1]};
    return is_pair;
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
    if (read_members(object, prefixes, "col column c j", "row r i", at))
        return FORM_ROW_COLUMN;
    return read_members(object, prefixes, "x", "y", at) ? FORM_X_Y : FORM_NONE;
}

static enum point_form plain_point(const struct tree *value, struct point *at)
{
    if (tree_kind(value) != TREE_OBJECT)
        return read_pair(value, at) ? FORM_PAIR : FORM_NONE;
    return json_prefixed_point(value, " pos position grid", at);
}

enum point_form json_point(const struct tree *value, struct point *at)
{
    enum point_form form = plain_point(value, at);
    if (form != FORM_NONE)
        return form;
    return plain_point(json_member(value, "position pos location coords coordinates cell at"), at);
}
