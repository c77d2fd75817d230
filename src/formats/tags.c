#include "formats/tags.h"

#include <string.h>

#include "base/words.h"

enum { MAX_INHERITED = 256 }; /* Each object that inherits them may go through them all. */

bool value_is_true(const char *value)
{
    static const char *const OFF[] = {"false", "0", "no", "none", "off", "null", NULL};
    return word_index(OFF, value) < 0;
}

const char *tag_as_name(const struct tag *tag)
{
    static const char *const NAMING[] = {"name",    "type",     "class",     "kind", "tag",
                                         "terrain", "tiletype", "tile_type", NULL};
    if (!tag->value)
        return tag->name;
    return word_index(NAMING, tag->name) >= 0 ? tag->value : NULL;
}

static enum meaning property_meaning(const struct tag *property)
{
    enum meaning meaning = name_meaning(property->name);
    bool is_on = value_is_true(property->value);
    if (meaning == MEANS_WALKABLE)
        return is_on ? MEANS_WALKABLE : MEANS_SOLID;
    if (meaning == MEANS_NOT_SOLID)
        return is_on ? MEANS_NOT_SOLID : MEANS_NOTHING;
    if (meaning != MEANS_SOLID && meaning != MEANS_WALL)
        return MEANS_NOTHING;
    enum meaning of_value = name_meaning(property->value); /* As in collision = ladder. */
    bool is_open = of_value == MEANS_FLOOR || of_value > MEANS_SOLID;
    return is_on && !is_open ? MEANS_SOLID : MEANS_NOT_SOLID;
}

static void add_meaning(struct tag *tag)
{
    const char *name = tag_as_name(tag);
    enum meaning of_name = name ? name_meaning(name) : MEANS_NOTHING;
    enum meaning of_property = tag->value ? property_meaning(tag) : MEANS_NOTHING;
    if (of_name > tag->of_names)
        tag->of_names = of_name;
    bool is_stronger = of_property == MEANS_SOLID || of_property > tag->of_properties;
    if (is_stronger && tag->of_properties != MEANS_SOLID)
        tag->of_properties = of_property;

    if (!name && tag->value && strcmp(tag->value, "true") == 0)
        name = tag->name;
    for (enum end_role role = START; name && role <= GOAL; role++) {
        enum end_rank rank = name_end_rank(name, role);
        if (rank > RANK_WEAK && rank > tag->end_ranks[role])
            tag->end_ranks[role] = rank;
    }
}

bool tags_add(struct arena *arena, const struct tag **tags, enum tag_kind kind, const char *name,
              const char *value, struct error *error)
{
    if (!name || !*name)
        return true;
    struct tag *tag = arena_allocate(arena, 1, sizeof *tag, error);
    if (!tag)
        return false;
    if (*tags)
        *tag = **tags;
    tag->kind = kind;
    tag->name = name;
    tag->value = value;
    tag->next = *tags;
    tag->count++;
    add_meaning(tag);
    *tags = tag;
    return true;
}

bool tags_add_all(struct arena *arena, const struct tag **tags, const struct tag *more,
                  struct error *error)
{
    for (; more; more = more->next)
        if (!tags_add(arena, tags, more->kind, more->name, more->value, error))
            return false;
    return true;
}

static bool is_replaced(const struct tag *tag, const struct tag *own)
{
    for (; own; own = own->next)
        if (own->kind == tag->kind &&
            (tag->kind != TAG_PROPERTY || strcmp(own->name, tag->name) == 0))
            return true;
    return false;
}

bool tags_drop_replaced(struct arena *arena, const struct tag **inherited, const struct tag *own,
                        struct error *error)
{
    const struct tag *first = *inherited, *last_replaced = NULL;
    if (first && first->count > MAX_INHERITED)
        return fail(error, "a template or the tile of an object has over %d properties",
                    MAX_INHERITED);
    for (const struct tag *tag = first; tag; tag = tag->next)
        if (is_replaced(tag, own))
            last_replaced = tag;
    if (!last_replaced)
        return true;
    *inherited = last_replaced->next;
    for (const struct tag *tag = first; tag != last_replaced; tag = tag->next)
        if (!is_replaced(tag, own) &&
            !tags_add(arena, inherited, tag->kind, tag->name, tag->value, error))
            return false;
    return true;
}

enum meaning tags_meaning(const struct tag *tags)
{
    if (!tags)
        return MEANS_NOTHING;
    return tags->of_properties ? tags->of_properties : tags->of_names;
}
