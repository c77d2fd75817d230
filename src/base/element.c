#include "base/element.h"

#include <math.h>
#include <string.h>

/* XML as a tree. This is the only user of expat. */

#ifdef WITH_EXPAT

#include <expat.h>
#include <string.h>

enum { BYTES_PER_CALL = 1 << 24 }; /* expat copies what it is given, and counts it in an int. */

struct tree_builder {
    XML_Parser parser;
    struct arena *arena;
    struct element *root, *current;
    int depth;
    char *text; /* Since the last start tag. */
    size_t length, capacity;
    bool has_failed;
    struct error *error;
};

static void stop_unless(struct tree_builder *builder, bool ok)
{
    if (ok)
        return;
    builder->has_failed = true;
    XML_StopParser(builder->parser, XML_FALSE);
}

static bool open_element(struct tree_builder *builder, const char *name, const char **attributes)
{
    if (++builder->depth > MAX_XML_DEPTH)
        return fail(builder->error, "the XML is nested more than %d deep", MAX_XML_DEPTH);
    builder->length = 0;
    builder->current = element_add(builder->arena, builder->current, name, builder->error);
    if (!builder->current)
        return false;
    if (!builder->root)
        builder->root = builder->current;
    for (; *attributes; attributes += 2)
        if (!element_set(builder->arena, builder->current, attributes[0], attributes[1],
                         builder->error))
            return false;
    return true;
}

static void on_start(void *context, const char *name, const char **attributes)
{
    stop_unless(context, open_element(context, name, attributes));
}

static void on_end(void *context, const char *name)
{
    struct tree_builder *builder = context;
    struct element *element = builder->current;
    (void)name;
    if (builder->has_failed)
        return;
    if (!element->first && builder->length > 0) {
        element->text = arena_copy(builder->arena, builder->text, builder->length, builder->error);
        stop_unless(builder, element->text != NULL);
    }
    builder->current = element->parent;
    builder->depth--;
}

static void on_text(void *context, const char *text, int length)
{
    struct tree_builder *builder = context;
    size_t total = builder->length + (size_t)length;
    stop_unless(builder, reserve(&builder->text, &builder->capacity, total + 1, 1, builder->error));
    if (builder->has_failed)
        return;
    memcpy(builder->text + builder->length, text, (size_t)length);
    builder->length = total;
}

/* Only a DOCTYPE with declarations of its own can define entities. */
static void on_doctype(void *context, const char *name, const char *system_id,
                       const char *public_id, int has_declarations)
{
    struct tree_builder *builder = context;
    (void)name, (void)system_id, (void)public_id;
    if (has_declarations)
        stop_unless(builder, fail(builder->error, "cannot read XML that declares entities; save "
                                                  "the map again with Tiled"));
}

static bool feed(struct tree_builder *builder, struct bytes rest)
{
    XML_Parser parser = builder->parser;
    enum XML_Status status;
    do {
        size_t size = rest.size < BYTES_PER_CALL ? rest.size : BYTES_PER_CALL;
        status = XML_Parse(parser, (const char *)rest.data, (int)size, size == rest.size);
        skip_bytes(&rest, size);
    } while (status == XML_STATUS_OK && rest.size > 0);
    if (status == XML_STATUS_OK || builder->has_failed)
        return !builder->has_failed;
    if (XML_GetErrorCode(parser) == XML_ERROR_NO_MEMORY)
        return out_of_memory(builder->error);
    return fail(builder->error, "the XML is damaged in line %lu: %s",
                (unsigned long)XML_GetCurrentLineNumber(parser),
                XML_ErrorString(XML_GetErrorCode(parser)));
}

bool xml_parse(struct bytes text, struct arena *arena, const struct element **root,
               struct error *error)
{
    struct tree_builder builder = {
        .parser = XML_ParserCreate(NULL), .arena = arena, .error = error};
    if (!builder.parser)
        return out_of_memory(error);
    /* XML pasted into a program's string often has a blank line before its declaration. */
    while (text.size > 0 && *text.data && strchr(" \t\r\n", *text.data))
        skip_bytes(&text, 1);
    XML_SetUserData(builder.parser, &builder);
    XML_SetElementHandler(builder.parser, on_start, on_end);
    XML_SetCharacterDataHandler(builder.parser, on_text);
    XML_SetStartDoctypeDeclHandler(builder.parser, on_doctype);
    bool ok = feed(&builder, text);
    XML_ParserFree(builder.parser);
    free(builder.text);
    *root = builder.root;
    return ok;
}

#else

bool xml_parse(struct bytes text, struct arena *arena, const struct element **root,
               struct error *error)
{
    (void)text, (void)arena, (void)root;
    return fail(error, "this build of clew cannot read XML; install libexpat1-dev and build again");
}

#endif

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
