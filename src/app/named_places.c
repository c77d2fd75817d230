#include "app/named_places.h"

#include <string.h>

#include "app/parse.h"
#include "base/capture.h"
#include "base/memory.h"

static const char BLANKS[] = " \t";

static bool add_named_place(struct named_places *known, const struct level *level,
                            struct place place, struct error *error)
{
    if (!reserve(&known->items, &known->capacity, known->count + 1, sizeof *known->items, error))
        return false;
    char *text = new_string(error, "%s", place.text);
    if (!text)
        return false;
    struct hints hints = level->settings->hints;
    struct maze maze;
    hints.to = (struct places){&place, 1, 1};
    bool ok = document_reread(level->document, &level->reading, hints, &maze, error);
    if (ok) {
        known->items[known->count++] = (struct named_place){text, maze.goals};
        maze.goals = (struct ends){0};
    } else {
        free(text);
    }
    maze_destroy(&maze);
    return ok;
}

static bool find_one(struct named_places *known, const struct level *level, const char *text,
                     struct ends *ends, struct error *error)
{
    struct place place;
    if (!parse_place(text, &place, error))
        return false;
    if (place.kind == PLACE_POINT) {
        struct end end = {0};
        return level_point(level, place.exact, place.percents, &end.at, error) &&
               ends_add(ends, end, error);
    }
    size_t i = 0;
    while (i < known->count && strcmp(known->items[i].text, text) != 0)
        i++;
    if (i == known->count && !add_named_place(known, level, place, error))
        return false;
    const struct ends *found = &known->items[i].ends;
    for (size_t end = 0; end < found->count; end++)
        if (!ends_add(ends, found->items[end], error))
            return false;
    return true;
}

/* Blanks beside a comma are within a point. */
static size_t length_of_place(const char *text)
{
    for (size_t length = 0;;) {
        length += strcspn(text + length, BLANKS);
        size_t next = length + strspn(text + length, BLANKS);
        if (!text[next] || (text[next] != ',' && (length == 0 || text[length - 1] != ',')))
            return length;
        length = next;
    }
}

bool places_find(struct named_places *known, const struct level *level, const char *text,
                 struct ends *ends, struct error *error)
{
    /* The whole text comes first, since `3 4` is one point, and a name may have a blank. */
    if (find_one(known, level, text, ends, error))
        return true;
    if (!text[length_of_place(text)])
        return false;
    while (*text) {
        size_t length = length_of_place(text);
        char *place = new_string(error, "%.*s", (int)length, text);
        bool ok = place && find_one(known, level, place, ends, error);
        free(place);
        if (!ok)
            return false;
        text += length + strspn(text + length, BLANKS);
    }
    return true;
}

void named_places_destroy(struct named_places *known)
{
    for (size_t i = 0; i < known->count; i++) {
        free(known->items[i].text);
        free(known->items[i].ends.items);
    }
    free(known->items);
    *known = (struct named_places){0};
}
