#include "formats/json_names.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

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
        return *text && !json_is_name(text, "0 false no none door " FLOOR_NAMES);
    return tree_is_true(value) || tree_number(value, 0) != 0 || tree_kind(value) >= TREE_LIST;
}
