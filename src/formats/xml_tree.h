/* XML as a tree. This is the only user of expat. */
#ifndef CLEW_FORMATS_XML_TREE_H
#define CLEW_FORMATS_XML_TREE_H

#include "base/bytes.h"
#include "formats/element.h"

enum { MAX_XML_DEPTH = 64 };

/* Refuses deeper nesting and any definition of an entity, and opens no other file. In a build
 * without expat, fails and names the package. */
bool xml_parse(struct bytes text, struct arena *arena, const struct element **root,
               struct error *error);

#endif
