#include "formats/element.h"

#include <math.h>
#include <string.h>

struct element *element_add(struct arena *arena, struct element *parent, const char *name,
                            struct error *error)
{
    struct element *element = arena_allocate(arena, 1, sizeof *element, error);
    if (!element)
        return NULL;
    element->name = arena_copy(arena, name, strlen(name), error);
    if (!element->name)
        return NULL;
    element->parent = parent;
    if (parent) {
        *(parent->last ? &parent->last->next : &parent->first) = element;
        parent->last = element;
    }
    return element;
}

bool element_set(struct arena *arena, struct element *element, const char *name, const char *value,
                 struct error *error)
{
    struct attribute *attribute = arena_allocate(arena, 1, sizeof *attribute, error);
    if (!attribute)
        return false;
    attribute->name = arena_copy(arena, name, strlen(name), error);
    attribute->value = arena_copy(arena, value, strlen(value), error);
    attribute->next = element->attributes;
    element->attributes = attribute;
    return attribute->name && attribute->value;
}

bool element_is(const struct element *element, const char *name)
{
    return element && strcmp(element->name, name) == 0;
}

const struct element *element_first(const struct element *element)
{
    return element ? element->first : NULL;
}

const struct element *element_child(const struct element *element, const char *name)
{
    const struct element *child = element_first(element);
    while (child && !element_is(child, name))
        child = child->next;
    return child;
}

const struct element *element_inherited(const struct element *own, const struct element *model,
                                        const char *name)
{
    const struct element *child = element_child(own, name);
    return child ? child : element_child(model, name);
}

const char *element_text(const struct element *element, const char *attribute, const char *absent)
{
    for (const struct attribute *at = element ? element->attributes : NULL; at; at = at->next)
        if (strcmp(at->name, attribute) == 0)
            return at->value;
    return absent;
}

double element_number(const struct element *element, const char *attribute, double absent)
{
    const char *text = element_text(element, attribute, NULL);
    if (!text)
        return absent;
    char *end;
    double number = strtod(text, &end);
    return end > text && !*end ? number : NAN;
}
