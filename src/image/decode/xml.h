/* Finding the start tags of an XML text. Each function moves `rest` past what it reads. */
#ifndef CLEW_IMAGE_DECODE_XML_H
#define CLEW_IMAGE_DECODE_XML_H

#include "base/bytes.h"

/* Finds the name of the next start tag that is not in a comment or CDATA section. */
bool xml_next_element(struct bytes *rest, struct bytes *name);

/* Reads the tag's next attribute, if it has one. Entities in the value are left as they are. */
bool xml_next_attribute(struct bytes *rest, struct bytes *name, struct bytes *value);

/* Compares a name without its namespace prefix. */
bool xml_name_is(struct bytes name, const char *local_name);

void xml_skip_blanks(struct bytes *rest);

#endif
