/* The names, classes and properties of the parts of a level, and what they usually mean. No
 * editor prescribes that. */
#ifndef CLEW_FORMATS_TAGS_H
#define CLEW_FORMATS_TAGS_H

#include "formats/arena.h"
#include "text/vocabulary.h"

enum tag_kind { TAG_NAME, TAG_CLASS, TAG_PROPERTY };

/* A list that grows at its front, so that lists can share their tails. NULL is the empty list. */
struct tag {
    enum tag_kind kind;
    const char *name, *value; /* Only a property has a value. Both are borrowed. */
    const struct tag *next;
    /* Of the whole list from here on. */
    int count;
    enum meaning of_names, of_properties;
    enum end_rank end_ranks[2];
};

/* Does nothing for a name that is empty or NULL. */
bool tags_add(struct arena *arena, const struct tag **tags, enum tag_kind kind, const char *name,
              const char *value, struct error *error);

/* Takes out of `inherited` what `own` replaces: the name, the class, and properties of one name. */
bool tags_drop_replaced(struct arena *arena, const struct tag **inherited, const struct tag *own,
                        struct error *error);

/* Puts copies of the tags of `more` in front. */
bool tags_add_all(struct arena *arena, const struct tag **tags, const struct tag *more,
                  struct error *error);

/* Properties count before names, and one that blocks counts before one that does not. */
enum meaning tags_meaning(const struct tag *tags);

/* Never RANK_WEAK: in a level, "source" and "to" mean other things. */
static inline enum end_rank tags_end_rank(const struct tag *tags, enum end_role role)
{
    return tags ? tags->end_ranks[role] : RANK_NONE;
}

/* Whether a property is switched on. One with an empty value is: old maps mark tiles that way. */
bool value_is_true(const char *value);

/* The name that a tag gives: its own, or the value of a property like "type"; or NULL. */
const char *tag_as_name(const struct tag *tag);

#endif
