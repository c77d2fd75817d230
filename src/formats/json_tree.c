#include "formats/json_tree.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"

static size_t mark_size(const char *text, size_t size)
{
    return size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

/* The position of the next byte that is neither a byte order mark nor white space. */
static size_t skip_space(const char *text, size_t size, size_t position)
{
    if (position == 0)
        position = mark_size(text, size);
    while (position < size && isspace((unsigned char)text[position]))
        position++;
    return position;
}

char json_tree_first_character(const void *text, size_t size)
{
    size_t first = skip_space(text, size, 0);
    if (first == size)
        return 0;
    return ((const char *)text)[first];
}

bool json_tree_starts_object(const void *text, size_t size)
{
    const char *chars = text;
    if (json_tree_first_character(text, size) != '{')
        return false;
    size_t at = skip_space(chars, size, skip_space(chars, size, 0) + 1);
    if (at == size || chars[at] != '"')
        return false;
    for (at++; at < size && chars[at] != '"'; at++)
        if (chars[at] == '\\')
            at++;
    at = skip_space(chars, size, at + 1);
    return at < size && chars[at] == ':';
}

#ifdef WITH_JSON
#include <jansson.h>
#include <stdio.h>

/* A tree is the library's value under another name. Its iterators take no const. */
static json_t *unwrap(const struct tree *value)
{
    return (json_t *)value;
}

static const struct tree *wrap(const json_t *value)
{
    return (const struct tree *)value;
}

/* Runs before the library, which allocates as it descends. */
static bool check_depth(const char *text, size_t size, struct error *error)
{
    size_t line = 1;
    long depth = 0;
    bool in_string = false;
    for (size_t i = 0; i < size; i++) {
        char c = text[i];
        line += c == '\n';
        if (c == '"')
            in_string = !in_string;
        else if (in_string)
            i += c == '\\';
        else if (c == ']' || c == '}')
            depth--;
        else if ((c == '[' || c == '{') && ++depth > JSON_TREE_MAX_DEPTH)
            return fail(error, "line %zu: the JSON is nested more than %d deep", line,
                        JSON_TREE_MAX_DEPTH);
    }
    return true;
}

bool json_tree_parse(const void *text, size_t size, struct tree **root, struct error *error)
{
    const char *chars = text;
    size_t mark = mark_size(chars, size);
    *root = NULL;
    if (!check_depth(chars, size, error))
        return false;
    json_error_t fault = {0};
    /* As reals, numbers too large for an integer are no error. */
    *root = (struct tree *)json_loadb(chars + mark, size - mark, JSON_DECODE_INT_AS_REAL, &fault);
    if (*root)
        return true;
    if (json_error_code(&fault) == json_error_out_of_memory || fault.text[0] == '\0')
        return out_of_memory(error);
    return fail(error, "line %d: this is not valid JSON: %s", fault.line, fault.text);
}

void json_tree_destroy(struct tree *root)
{
    json_decref(unwrap(root));
}

enum tree_kind tree_kind(const struct tree *value)
{
    static const enum tree_kind KINDS[] = {
        [JSON_OBJECT] = TREE_OBJECT,  [JSON_ARRAY] = TREE_LIST,  [JSON_STRING] = TREE_STRING,
        [JSON_INTEGER] = TREE_NUMBER, [JSON_REAL] = TREE_NUMBER, [JSON_TRUE] = TREE_BOOLEAN,
        [JSON_FALSE] = TREE_BOOLEAN,  [JSON_NULL] = TREE_NULL,
    };
    return value ? KINDS[json_typeof(unwrap(value))] : TREE_MISSING;
}

size_t tree_count(const struct tree *list)
{
    return json_array_size(unwrap(list));
}

const struct tree *tree_item(const struct tree *list, size_t index)
{
    return wrap(json_array_get(unwrap(list), index));
}

const struct tree *tree_get(const struct tree *object, const char *key)
{
    return wrap(json_object_get(unwrap(object), key));
}

bool tree_next_member(const struct tree *object, struct tree_member *member)
{
    void *next = member->position ? json_object_iter_next(unwrap(object), member->position)
                                  : json_object_iter(unwrap(object));
    if (!next)
        return false;
    *member =
        (struct tree_member){json_object_iter_key(next), wrap(json_object_iter_value(next)), next};
    return true;
}

const char *tree_string(const struct tree *value)
{
    return json_string_value(unwrap(value));
}

double tree_number(const struct tree *value, double otherwise)
{
    return tree_kind(value) == TREE_NUMBER ? json_number_value(unwrap(value)) : otherwise;
}

bool tree_is_true(const struct tree *value)
{
    return json_is_true(unwrap(value));
}

#else /* No tree is ever made, so every value is missing. */

bool json_tree_parse(const void *text, size_t size, struct tree **root, struct error *error)
{
    (void)text, (void)size;
    *root = NULL;
    return fail(error,
                "this clew cannot read JSON files; install libjansson-dev and build clew again");
}

void json_tree_destroy(struct tree *root)
{
    (void)root;
}

enum tree_kind tree_kind(const struct tree *value)
{
    (void)value;
    return TREE_MISSING;
}

size_t tree_count(const struct tree *list)
{
    (void)list;
    return 0;
}

const struct tree *tree_item(const struct tree *list, size_t index)
{
    (void)list, (void)index;
    return NULL;
}

const struct tree *tree_get(const struct tree *object, const char *key)
{
    (void)object, (void)key;
    return NULL;
}

bool tree_next_member(const struct tree *object, struct tree_member *member)
{
    (void)object, (void)member;
    return false;
}

const char *tree_string(const struct tree *value)
{
    (void)value;
    return NULL;
}

double tree_number(const struct tree *value, double otherwise)
{
    (void)value;
    return otherwise;
}

bool tree_is_true(const struct tree *value)
{
    (void)value;
    return false;
}

#endif

const char *tree_text(const struct tree *value, char buffer[TREE_TEXT_SIZE])
{
    if (tree_kind(value) == TREE_BOOLEAN)
        return tree_is_true(value) ? "true" : "false";
    if (tree_kind(value) != TREE_NUMBER)
        return tree_string(value);
    snprintf(buffer, TREE_TEXT_SIZE, "%.15g", tree_number(value, 0));
    return buffer;
}
