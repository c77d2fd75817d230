#include "text/legend/vocabulary.h"

#include <ctype.h>
#include <string.h>

enum { MAX_WORDS = 8, WORD_SIZE = 24, MAX_CELL_WORDS = 2 };

struct words {
    char items[MAX_WORDS][WORD_SIZE];
    int count;
};

/* Each list has blanks between its words. A word that ends in * stands for all that begin so, and
 * any word may also end in s. */
static const char SOLID[] =
    "collis* collid* colis* collsion kollis* solid solide solido blocked blocking blocker obstac* "
    "obstruct* impass* unpass* unwalk* nonwalk* notwalk* nowalk* barrier boundary boundaries "
    "hitbox hitboxes issolid isblock* iscollid* isobstacle hascollis* mapcollis* wallcollis* "
    "tilecollis* barreira occupied";
static const char WALKABLE[] =
    "walkable walk passable traversable navigable navmesh iswalkable canwalk ispassable";
static const char NOT_SOLID[] = "nocolli* noncolli* nonsolid nonblock* sensor trigger";
static const char WALL[] = "wall iswall walllayer block mur muro pared paredes parede mauer";
static const char FLOOR[] = "floor ladder path ispath road empty air open isopen grass bridge "
                            "stair oneway passage corridor free space";
static const char SCENERY[] = "water lava tree rock building house fence furniture cliff mountain "
                              "platform pillar hedge river";
static const char NEGATION[] = "no non not without ignore disable disabled";
/* With one of these, the name is about a picture, or about blocking something else. */
static const char OTHER_USE[] =
    "deco* shadow background bg back behind above over overlay overhead top light sight vision "
    "view los sound camera bullet projectile enemy enemies npc mask group category filter color "
    "colour damage jump speed anim*";

/* By role, and from RANK_WEAK up. */
static const char *const ENDS[2][RANK_SURE] = {
    {"source src from initial in enter",
     "spawn entrance entry begin starting entrada entrée inicio início começo départ eingang",
     "player hero start playerstart playerspawn"},
    {"dest to out",
     "exit end target destination win salida saída saida sortie arrivée fin fim ziel ausgang",
     "goal finish"}};
static const char END_FILLER[] =
    "point pos position location spot marker tile zone area level map door flag trigger is the at "
    "default initial starting spawner line cell node coord coordinate room agent robot maze x y "
    "row col column";

static const char *const TOPICS[] = {
    [TOPIC_COST] = "cost weight penalty penalties terrain mud swamp sand elevation",
    [TOPIC_RULE] = "teleport* portal warp door gate key lock oneway wrap* torus toroidal diagonal* "
                   "waypoint checkpoint via trap hole pit hazard",
    [TOPIC_KEY] = "key keycard",
    [TOPIC_DOOR] = "door* gate",
    [TOPIC_RESULT] = "solution solved answer route path visited seen explored distance history "
                     "step frame parent previous result expected",
    [TOPIC_EXTRA] = "coin item treasure gem food pellet reward enemy enemies monster ghost npc "
                    "deco* sprite colo* palette camera light label tag",
    [TOPIC_ACROSS] = "x col column startx endx goalx",
    [TOPIC_DOWN] = "y row starty endy goaly",
};

/* The bytes of a character beyond ASCII count as small letters. */
static bool is_letter(char byte)
{
    return isalpha((unsigned char)byte) || (unsigned char)byte > 0x7f;
}

static bool begins_word(const char *name, const char *at)
{
    if (at == name || !is_letter(at[-1]))
        return true;
    return isupper((unsigned char)at[0]) &&
           (islower((unsigned char)at[-1]) || islower((unsigned char)at[1]));
}

static struct words split_words(const char *name)
{
    struct words words = {0};
    size_t length = 0;
    for (const char *at = name; *at; at++) {
        if (!is_letter(*at))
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

/* Whether the word is in the list, or with `suffixes` is one of it joined to one of those. */
// NOLINTNEXTLINE(misc-no-recursion): the inner call has no suffixes.
static bool is_listed(const char *word, const char *list, const char *suffixes)
{
    while (*list) {
        size_t length = 0;
        while (word[length] && word[length] == list[length])
            length++;
        const char *rest = word + length;
        bool is_whole = list[length] == ' ' || list[length] == '\0';
        if (list[length] == '*' || (is_whole && (!*rest || strcmp(rest, "s") == 0)))
            return true;
        if (is_whole && suffixes && is_listed(rest, suffixes, NULL))
            return true;
        while (*list && *list++ != ' ')
            continue;
    }
    return false;
}

static int count_listed(const struct words *words, const char *list)
{
    int count = 0;
    for (int i = 0; i < words->count; i++)
        count += is_listed(words->items[i], list, NULL);
    return count;
}

enum meaning name_meaning(const char *name)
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

enum end_rank name_end_rank(const char *name, enum end_role role)
{
    struct words words = split_words(name);
    enum end_rank best = RANK_NONE;
    for (int i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        enum end_rank rank = RANK_SURE;
        while (rank > RANK_NONE &&
               !is_listed(word, ENDS[role][rank - 1], rank > RANK_WEAK ? END_FILLER : NULL))
            rank--;
        bool is_filler = is_listed(word, END_FILLER, NULL) || strcmp(word, "player") == 0;
        if (rank == RANK_NONE && !is_filler)
            return RANK_NONE;
        if (rank > best)
            best = rank;
    }
    return best;
}

char name_as_cell(const char *name)
{
    if (strlen(name) < 2 || split_words(name).count > MAX_CELL_WORDS)
        return 0;
    if (name_end_rank(name, START))
        return 'S';
    if (name_end_rank(name, GOAL))
        return 'E';
    enum meaning meaning = name_meaning(name);
    if (meaning > MEANS_SCENERY)
        return meaning_blocks(meaning) ? '#' : '.';
    struct words words = split_words(name);
    bool is_ground = meaning == MEANS_SCENERY || count_listed(&words, "mud swamp sand") > 0;
    return is_ground ? CELL_SCENERY : 0;
}

bool name_is_about(const char *name, enum topic topic)
{
    struct words words = split_words(name);
    return count_listed(&words, TOPICS[topic]) > 0;
}

int name_side(const char *name)
{
    static const char *const SIDES[] = {[NORTH] = "north n top t up u",
                                        [WEST] = "west w left l",
                                        [SOUTH] = "south s bottom b down d",
                                        [EAST] = "east e right r"};
    static const char WALLS[] = "wall has border is open";
    struct words words = split_words(name);
    if (words.count - count_listed(&words, WALLS) != 1)
        return -1;
    for (int side = NORTH; side <= EAST; side++) {
        for (int i = 0; i < words.count; i++) {
            const char *word = words.items[i];
            bool follows_wall =
                strncmp(word, "wall", strlen("wall")) == 0 && strlen(word) > strlen("walls");
            if (is_listed(word + follows_wall * strlen("wall"), SIDES[side], "wall"))
                return side;
        }
    }
    return -1;
}

bool name_affects_route(const char *name)
{
    enum meaning meaning = name_meaning(name);
    bool is_ground = meaning != MEANS_NOTHING && meaning != MEANS_FLOOR;
    return is_ground || name_is_about(name, TOPIC_COST) || name_is_about(name, TOPIC_RULE);
}

char word_as_cell(const uint8_t *letters, int count)
{
    char word[WORD_SIZE] = "";
    if (count < 2 || count >= WORD_SIZE)
        return 0;
    memcpy(word, letters, (size_t)count);
    return name_as_cell(word);
}
