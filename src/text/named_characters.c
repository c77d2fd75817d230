#include "text/named_characters.h"

#include <string.h>

#include "text/glyphs.h"

/* Blanks, and separators between the items of a list, are layout. If they counted as named, an
 * option could turn a table into a plain grid. */
static void name_characters(bool named[ASCII_CODES], const char *list, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        uint8_t byte = (uint8_t)list[i];
        bool is_between_items = is_in(",;", byte) && i > 0 && i + 1 < length;
        if (byte > ' ' && byte < ASCII_CODES && !is_between_items)
            named[byte] = true;
    }
}

static void name_places(bool named[ASCII_CODES], const struct places *places)
{
    for (size_t i = 0; i < places->count; i++)
        if (places->items[i].kind == PLACE_KEY)
            name_characters(named, places->items[i].text, strlen(places->items[i].text));
}

void named_characters_find(bool named[ASCII_CODES], const struct hints *hints)
{
    name_characters(named, "#.SE", strlen("#.SE"));
    if (hints->as_costs)
        name_characters(named, "0123456789", strlen("0123456789"));
    if (hints->walls)
        name_characters(named, hints->walls, strlen(hints->walls));
    for (size_t i = 0; i < hints->cost_count; i++)
        name_characters(named, hints->costs[i].key, hints->costs[i].key_length);
    for (size_t i = 0; i < hints->names.count; i++)
        name_characters(named, hints->names.items[i].text, hints->names.items[i].length);
    name_places(named, &hints->from);
    name_places(named, &hints->to);
}
