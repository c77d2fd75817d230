/* A tree of XML elements. It lives in an arena, and needs no library. */
#ifndef CLEW_BASE_ELEMENT_H
#define CLEW_BASE_ELEMENT_H

#include "base/arena.h"
#include "base/bytes.h"

enum { MAX_XML_DEPTH = 64 };

struct attribute {
    const char *name, *value;
    struct attribute *next;
};

struct element {
    const char *name;
    const char *text; /* Of an element without children; or NULL. */
    struct attribute *attributes;
    struct element *parent, *first, *last, *next;
};

// NOLINTBEGIN(bugprone-macro-parentheses): `child` is declared here.
#define FOR_CHILDREN(child, parent)                                                                \
    for (const struct element *child = element_first(parent); child; child = child->next)
// NOLINTEND(bugprone-macro-parentheses)

/* Adds a last child to `parent`, or makes a root if that is NULL. Both functions copy the texts. */
struct element *element_add(struct arena *arena, struct element *parent, const char *name,
                            struct error *error);
bool element_set(struct arena *arena, struct element *element, const char *name, const char *value,
                 struct error *error);

/* All of these accept NULL for an element, as one that has nothing. */
bool element_is(const struct element *element, const char *name);
const struct element *element_first(const struct element *element);
const struct element *element_child(const struct element *element, const char *name);
/* The child of `own`, or else that of `model`. */
const struct element *element_inherited(const struct element *own, const struct element *model,
                                        const char *name);
const char *element_text(const struct element *element, const char *attribute, const char *absent);
/* NAN if the attribute is there and is no number. */
double element_number(const struct element *element, const char *attribute, double absent);

/* Refuses deeper nesting and any definition of an entity, and opens no other file. In a build
 * without expat, fails and names the package. */
bool xml_parse(struct bytes text, struct arena *arena, const struct element **root,
               struct error *error);

#endif
