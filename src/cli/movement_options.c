#include "cli/movement_options.h"

#include <string.h>

#include "app/parse.h"
#include "base/capture.h"
#include "base/memory.h"

static bool add_name(struct settings *settings, struct cell_name name, struct error *error)
{
    struct cell_names *names = &settings->hints.names;
    if (!reserve(&names->items, &names->capacity, names->count + 1, sizeof name, error))
        return false;
    names->items[names->count++] = name;
    return true;
}

bool movement_add_via(struct settings *settings, const char *text, struct error *error)
{
    struct places *via = &settings->movement.via;
    if (!parse_place_into(via, text, error))
        return false;
    return via->items[via->count - 1].kind != PLACE_KEY ||
           add_name(settings, (struct cell_name){CELL_VIA, text, strlen(text)}, error);
}

bool movement_add_teleport(struct settings *settings, const char *text, struct error *error)
{
    bool has_points = text[0] && text[1] && strchr(text, ',');
    if (*text && !has_points)
        return add_name(settings, (struct cell_name){CELL_TELEPORT, text, strlen(text)}, error);
    struct places *jumps = &settings->movement.jumps;
    size_t length = strcspn(text, ":");
    char *first = new_string(error, "%.*s", (int)length, text);
    bool ok = first && parse_place_into(jumps, first, error) &&
              parse_place_into(jumps, text + length + (text[length] == ':'), error);
    free(first);
    if (!ok && is_out_of_memory(error))
        return false;
    struct place *ends = ok ? jumps->items + jumps->count - 2 : NULL;
    if (!ends || ends[0].kind != PLACE_POINT || ends[1].kind != PLACE_POINT)
        return fail(error, "'%.40s' is not a teleport; name its cells, like T, or write X,Y:X,Y",
                    text);
    ends[0].text = text;
    return true;
}

/* In a level, either name may be PROPERTY=VALUE. If both are, the middle sign divides them. */
static const char *find_divider(const char *text)
{
    const char *signs[3] = {0};
    int count = 0;
    for (const char *at = text + (*text != '\0'); *at && at[1]; at++)
        if (*at == '=' && count++ < 3)
            signs[count - 1] = at;
    return count == 1 || count == 3 ? signs[count / 2] : NULL;
}

bool movement_add_key(struct settings *settings, const char *text, struct error *error)
{
    const char *divider = find_divider(text);
    if (!divider)
        return fail(error, "'%.40s' is not K=D; write it like a=A or gold=brown", text);
    struct cell_name key = {CELL_KEY, text, (size_t)(divider - text)};
    struct cell_name door = {CELL_DOOR, divider + 1, strlen(divider + 1)};
    if (key.length == door.length && memcmp(key.text, door.text, key.length) == 0)
        return fail(error, "in '%.40s' the key is its own door; name two kinds of cell", text);
    int keys = 0;
    for (size_t i = 0; i < settings->hints.names.count; i++)
        keys += settings->hints.names.items[i].rule == CELL_KEY;
    if (keys == MAX_KEYS)
        return fail(error, "there can be at most %d keys", MAX_KEYS);
    return add_name(settings, key, error) && add_name(settings, door, error);
}

bool movement_add_arrows(struct settings *settings, struct error *error)
{
    static const char ARROWS[] = "^<v>";
    for (enum cell_rule rule = CELL_NORTH; rule <= CELL_EAST; rule++)
        if (!add_name(settings, (struct cell_name){rule, &ARROWS[rule], 1}, error))
            return false;
    return true;
}

bool movement_add_cells(struct settings *settings, enum cell_rule rule, const char *text,
                        struct error *error)
{
    settings->hints.has_floors |= rule == CELL_STAIRS;
    if (!*text)
        return fail(error, "its value is empty");
    return add_name(settings, (struct cell_name){rule, text, strlen(text)}, error);
}
