#include "text/moving_ai.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    HEADER_LINES = 4,
    MAX_TITLE_LINES = 12, /* Above the header. */
    MAX_KEY_LINE = 64,    /* Bytes that hold any key and its number. */
};

/* Whether the line begins with the word, and if so the number that follows, or 0. */
static bool has_key(const struct line *line, const char *key, long *number)
{
    char text[MAX_KEY_LINE];
    snprintf(text, sizeof text, "%.*s", line->size, (const char *)line->data);
    const char *word = text + strspn(text, " \t");
    if (strncasecmp(word, key, strlen(key)) != 0)
        return false;
    *number = strtol(word + strlen(key), NULL, 10);
    return true;
}

static bool has_size(const struct line *line, struct moving_ai_header *header)
{
    return has_key(line, "height", &header->height) || has_key(line, "width", &header->width);
}

bool moving_ai_find_header(const struct lines *lines, struct moving_ai_header *header)
{
    for (size_t at = 0; at + HEADER_LINES <= lines->count && at < MAX_TITLE_LINES; at++) {
        const struct line *first = lines->items + at;
        long unused;
        *header = (struct moving_ai_header){.first_row = first + HEADER_LINES};
        if (!has_key(first, "type", &unused) || !has_key(first + 3, "map", &unused))
            continue;
        if (has_size(first + 1, header) && has_size(first + 2, header))
            return true;
    }
    return false;
}

/* Water joins only water, so it is the floor for a route that begins there and a wall otherwise. */
const char *moving_ai_walls(const struct cell_table *table, const struct hints *hints)
{
    return table_symbol_at_first_point(table, hints) == 'W' ? "@OT.GS" : "@OTW";
}
