/* A name is split into words, so that isSolid, is_solid and "Solid 2" are alike. */
#include "formats/tag_meaning.h"

#include <ctype.h>
#include <string.h>

#include "base/words.h"

enum { MAX_WORDS = 8, WORD_SIZE = 24 };

struct words {
    char items[MAX_WORDS][WORD_SIZE];
    int count;
};

/* Each list has blanks between its words. A word that ends in * stands for all that begin so, and
 * any word may also end in s. */
static const char SOLID[] =
    "collis* collid* colis* collsion kollis* solid solide solido blocked blocking blocker obstac* "
    "obstruct* impass* unpass* unwalk* nonwalk* notwalk* nowalk* barrier boundary boundaries "
    "hitbox hitboxes issolid isblock* iscollid* hascollis* mapcollis* wallcollis* tilecollis*";
static const char WALKABLE[] = "walkable walk passable traversable navigable navmesh iswalkable "
                               "canwalk ispassable";
static const char NOT_SOLID[] = "nocolli* noncolli* nonsolid nonblock* sensor trigger";
static const char WALL[] = "wall iswall walllayer block mur muro pared paredes parede mauer";
static const char FLOOR[] = "floor ladder path road empty air open grass bridge stair oneway";
static const char SCENERY[] = "water lava tree rock building house fence furniture cliff mountain "
                              "platform pillar hedge river";
static const char NEGATION[] = "no non not without ignore disable disabled";
/* With one of these, the name is about a picture, or about blocking something else. */
static const char OTHER_USE[] =
    "deco* shadow background bg back behind above over overlay overhead top light sight vision "
    "view los sound camera bullet projectile enemy enemies npc mask group category filter color "
    "colour damage jump speed anim*";

static const char *const SURE_END[] = {"player hero start playerstart playerspawn startpoint",
                                       "goal finish"};
static const char *const LIKELY_END[] = {"spawn spawnpoint entrance entry begin",
                                         "exit end endpoint target destination win"};
static const char END_FILLER[] = "point pos position location spot marker tile zone area level map "
                                 "door flag trigger is the default initial starting spawner line";

static bool begins_word(const char *name, const char *at)
{
    if (at == name || !isalpha((unsigned char)at[-1]))
        return true;
    return isupper((unsigned char)at[0]) &&
           (islower((unsigned char)at[-1]) || islower((unsigned char)at[1]));
}

static struct words split_words(const char *name)
{
    struct words words = {0};
    size_t length = 0;
    for (const char *at = name; *at; at++) {
        if (!isalpha((unsigned char)*at))
            continue;
        if (begins_word(name, at)) {
            if (words.count == MAX_WORDS)
                break;
            words.count++;
            length = 0;
        }
        if (length + 1 < WORD_SIZE)
            words.items[words.count - 1][length++] = (char)tolower((unsigned char)*at);
    }
    return words;
}

static bool is_listed(const char *word, const char *list)
{
    while (*list) {
        size_t length = strcspn(list, " *");
        if (strncmp(word, list, length) == 0 &&
            (list[length] == '*' || !word[length] || strcmp(word + length, "s") == 0))
            return true;
        list += length + strspn(list + length, " *");
    }
    return false;
}

static int count_listed(const struct words *words, const char *list)
{
    int count = 0;
    for (int i = 0; i < words->count; i++)
        count += is_listed(words->items[i], list);
    return count;
}

static enum meaning name_meaning(const char *name)
{
    struct words words = split_words(name);
    bool is_negated = count_listed(&words, NEGATION) > 0;
    if (count_listed(&words, OTHER_USE))
        return MEANS_NOTHING;
    if (count_listed(&words, NOT_SOLID))
        return MEANS_NOT_SOLID;
    if (count_listed(&words, SOLID))
        return is_negated ? MEANS_NOT_SOLID : MEANS_SOLID;
    if (count_listed(&words, WALKABLE))
        return is_negated ? MEANS_SOLID : MEANS_WALKABLE;
    bool is_floor = count_listed(&words, FLOOR) > 0;
    if (is_negated)
        return MEANS_NOTHING;
    if (count_listed(&words, WALL))
        return is_floor ? MEANS_SCENERY : MEANS_WALL;
    if (is_floor)
        return MEANS_FLOOR;
    return count_listed(&words, SCENERY) ? MEANS_SCENERY : MEANS_NOTHING;
}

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

static bool is_overridden(const struct tag *tags, const struct tag *property)
{
    for (; tags != property; tags = tags->next)
        if (tags->value && strcmp(tags->name, property->name) == 0)
            return true;
    return false;
}

enum meaning tags_meaning(const struct tag *tags)
{
    enum meaning of_names = MEANS_NOTHING, of_properties = MEANS_NOTHING;
    for (const struct tag *tag = tags; tag; tag = tag->next) {
        const char *name = tag_as_name(tag);
        if (name && name_meaning(name) > of_names)
            of_names = name_meaning(name);
        enum meaning meaning = tag->value ? property_meaning(tag) : MEANS_NOTHING;
        if (meaning == MEANS_SOLID && !is_overridden(tags, tag))
            return MEANS_SOLID;
        if (meaning > MEANS_SOLID && meaning > of_properties)
            of_properties = meaning;
    }
    return of_properties ? of_properties : of_names;
}

static enum end_rank name_end_rank(const char *name, enum end_role role)
{
    struct words words = split_words(name);
    int sure = count_listed(&words, SURE_END[role]);
    int likely = count_listed(&words, LIKELY_END[role]);
    int others = count_listed(&words, END_FILLER);
    if (role == GOAL)
        others += count_listed(&words, "player");
    if (sure + likely == 0 || sure + likely + others < words.count)
        return RANK_NONE;
    return sure > 0 ? RANK_SURE : RANK_LIKELY;
}

enum end_rank tags_end_rank(const struct tag *tags, enum end_role role)
{
    enum end_rank best = RANK_NONE;
    for (const struct tag *tag = tags; tag; tag = tag->next) {
        const char *name = tag_as_name(tag);
        if (!name && tag->value && strcmp(tag->value, "true") == 0)
            name = tag->name;
        enum end_rank rank = name ? name_end_rank(name, role) : RANK_NONE;
        if (rank > best)
            best = rank;
    }
    return best;
}
