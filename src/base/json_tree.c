#include "base/json_tree.h"

#include <string.h>

#include "base/memory.h"
#include "base/utf8.h"

char json_first_character(struct bytes text)
{
    skip_prefix(&text, UTF8_BOM);
    skip_any(&text, " \t\r\n");
    return text.size > 0 ? (char)*text.data : '\0';
}

#ifdef WITH_JSON
#include <jansson.h>
#else /* No tree is ever made, so every value is missing. */
typedef struct tree json_t;
#define NOTHING(value, result) ((void)(value), (result))
#define json_decref(value) NOTHING(value, (void)0)
#define json_array_size(value) NOTHING(value, 0U)
#define json_array_get(value, index) ((void)(index), NOTHING(value, NULL))
#define json_object_get json_array_get
#define json_object_iter_next json_array_get
#define json_string_value(value) NOTHING(value, NULL)
#define json_object_iter json_string_value
#define json_object_iter_key json_string_value
#define json_object_iter_value json_string_value
#define json_number_value json_array_size
#define json_is_true json_array_size
#define json_array() NULL
#define json_array_extend(list, more) ((void)(more), NOTHING(list, -1))
#endif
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

bool json_tree_parse(struct bytes text, struct tree **root, struct error *error)
{
    *root = NULL;
    skip_prefix(&text, UTF8_BOM);
#ifdef WITH_JSON
    json_error_t fault = {0};
    /* As reals, numbers too large for an integer are no error. */
    *root = (struct tree *)json_loadb((const char *)text.data, text.size, JSON_DECODE_INT_AS_REAL,
                                      &fault);
    if (*root)
        return true;
    if (json_error_code(&fault) == json_error_out_of_memory || fault.text[0] == '\0')
        return out_of_memory(error);
    return fail(error, "line %d: this is not valid JSON: %s", fault.line, fault.text);
#else
    return fail(error,
                "this clew cannot read JSON files; install libjansson-dev and build clew again");
#endif
}

void json_tree_destroy(struct tree *root)
{
    json_decref(unwrap(root));
}

enum tree_kind tree_kind(const struct tree *value)
{
#ifdef WITH_JSON
    static const enum tree_kind KINDS[] = {
        [JSON_OBJECT] = TREE_OBJECT,  [JSON_ARRAY] = TREE_LIST,  [JSON_STRING] = TREE_STRING,
        [JSON_INTEGER] = TREE_NUMBER, [JSON_REAL] = TREE_NUMBER, [JSON_TRUE] = TREE_BOOLEAN,
        [JSON_FALSE] = TREE_BOOLEAN,  [JSON_NULL] = TREE_NULL,
    };
    return value ? KINDS[json_typeof(unwrap(value))] : TREE_MISSING;
#else
    return NOTHING(value, TREE_MISSING);
#endif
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

const char *tree_text(const struct tree *value, char buffer[TREE_TEXT_SIZE])
{
    if (tree_kind(value) == TREE_BOOLEAN)
        return tree_is_true(value) ? "true" : "false";
    if (tree_kind(value) != TREE_NUMBER)
        return tree_string(value);
    snprintf(buffer, TREE_TEXT_SIZE, "%.15g", tree_number(value, 0));
    return buffer;
}

bool tree_flatten(const struct tree *lists, struct tree **flat, struct error *error)
{
    bool ok = (*flat = (struct tree *)json_array()) != NULL;
    for (size_t i = 0; ok && i < tree_count(lists); i++)
        ok = json_array_extend(unwrap(*flat), unwrap(tree_item(lists, i))) == 0;
    return ok || out_of_memory(error);
}
