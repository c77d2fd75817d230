#include "image/decode/xml.h"

#include <string.h>

void xml_skip_blanks(struct bytes *rest)
{
    while (rest->size > 0 && rest->data[0] <= ' ')
        skip_bytes(rest, 1);
}

static struct bytes take_name(struct bytes *rest)
{
    struct bytes name = {rest->data, 0};
    while (name.size < rest->size) {
        uint8_t byte = name.data[name.size];
        if (byte <= ' ' || strchr("=/<>!?", byte))
            break;
        name.size++;
    }
    skip_bytes(rest, name.size);
    return name;
}

bool xml_next_element(struct bytes *rest, struct bytes *name)
{
    while (skip_past(rest, "<")) {
        if (skip_prefix(rest, "!--"))
            skip_past(rest, "-->");
        else if (skip_prefix(rest, "![CDATA["))
            skip_past(rest, "]]>");
        else if ((*name = take_name(rest)).size > 0)
            return true;
    }
    return false;
}

bool xml_next_attribute(struct bytes *rest, struct bytes *name, struct bytes *value)
{
    xml_skip_blanks(rest);
    *name = take_name(rest);
    xml_skip_blanks(rest);
    if (!skip_prefix(rest, "="))
        return false;
    xml_skip_blanks(rest);
    const char *quote = has_prefix(*rest, "'") ? "'" : "\"";
    if (!skip_prefix(rest, quote))
        return false;
    value->data = rest->data;
    if (!skip_past(rest, quote))
        return false;
    value->size = (size_t)(rest->data - 1 - value->data);
    return true;
}

bool xml_name_is(struct bytes name, const char *local_name)
{
    struct bytes local = name;
    if (!skip_past(&local, ":"))
        local = name;
    return skip_prefix(&local, local_name) && local.size == 0;
}
