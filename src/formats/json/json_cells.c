#include "formats/json/json_cells.h"

#include <math.h>
#include <stdio.h>

#include "base/memory.h"
#include "base/utf8.h"
#include "text/legend/vocabulary.h"
#include "text/split/tokens.h"

enum { KEY_CACHE_SIZE = 16 };

/* What a member of a cell tells. The first two are the roles of the ends, and of the next four the
 * first that a cell has gives its ground. */
enum part { WALL_FLAG = GOAL + 1, WALKABLE_FLAG, VALUE, FLOOR_FLAG, COST, RULE, HARMLESS, PARTS };

/* All cells have much the same keys, in the same order. Starts zeroed. */
struct key_cache {
    const char *keys[KEY_CACHE_SIZE];
    int parts[KEY_CACHE_SIZE];
};

struct cell_parts {
    const struct tree *of[PARTS];
    const char *keys[PARTS];
};

static int part_of(const char *key)
{
    enum meaning meaning = name_meaning(key);
    if (json_is_name(key, "type kind value val state status tile terrain char symbol"))
        return VALUE;
    if (json_is_compound(key, " move movement", "cost weight"))
        return COST;
    for (enum end_role role = START; role <= GOAL; role++)
        if (name_end_rank(key, role) > RANK_WEAK)
            return (int)role;
    if (name_side(key) >= 0 || json_is_name(key, "gcost hcost fcost"))
        return HARMLESS;
    if (meaning_blocks(meaning))
        return WALL_FLAG;
    if (meaning > MEANS_SCENERY)
        return meaning == MEANS_FLOOR ? FLOOR_FLAG : WALKABLE_FLAG;
    return name_affects_route(key) ? RULE : HARMLESS;
}

static bool is_flag(const struct tree *value)
{
    return tree_kind(value) == TREE_BOOLEAN || tree_kind(value) == TREE_NUMBER;
}

static struct cell_parts parts_of(const struct tree *cell, struct key_cache *cache)
{
    struct cell_parts parts = {.of[VALUE] = tree_kind(cell) == TREE_OBJECT ? NULL : cell};
    struct tree_member member = {0};
    for (int i = 0; i < JSON_MAX_MEMBERS && tree_next_member(cell, &member); i++) {
        int place = i % KEY_CACHE_SIZE;
        if (!cache->keys[place] || strcmp(cache->keys[place], member.key) != 0) {
            cache->keys[place] = member.key;
            cache->parts[place] = part_of(member.key);
        }
        int part = cache->parts[place];
        bool fits = part == VALUE ? tree_kind(member.value) < TREE_LIST : is_flag(member.value);
        if (part == RULE)
            fits = json_is_set(member.value);
        if (fits && (!parts.of[part] || (part == WALL_FLAG && json_is_set(member.value)))) {
            parts.of[part] = member.value;
            parts.keys[part] = member.key;
        }
    }
    return parts;
}

const struct tree *json_cell_value(const struct tree *cell)
{
    if (tree_kind(cell) != TREE_OBJECT)
        return tree_kind(cell) < TREE_LIST ? cell : NULL;
    struct cell_parts parts = parts_of(cell, &(struct key_cache){0});
    for (int part = WALL_FLAG; part <= COST; part++)
        if (parts.of[part])
            return parts.of[part];
    return NULL;
}

/* Notes the ends, and whether the costs differ: equal ones change no route. */
static bool survey(struct stated *stated, const struct json_cells *cells, const char **cost_key,
                   const char **unread, struct error *error)
{
    struct key_cache cache = {0};
    double usual_cost = NAN;
    bool lacks_end[] = {stated->points.lists[START].count == 0,
                        stated->points.lists[GOAL].count == 0};
    *unread = *cost_key = NULL;
    for (size_t i = 0; i < json_cells_count(cells) && tree_kind(cells->items[i]) == TREE_OBJECT;
         i++) {
        struct cell_parts parts = parts_of(cells->items[i], &cache);
        double cost = tree_number(parts.of[COST], 1);
        if (!json_is_set(parts.of[WALL_FLAG]) && isnan(usual_cost))
            usual_cost = cost;
        if (parts.of[COST] && !json_is_set(parts.of[WALL_FLAG]) && (cost != usual_cost || cost > 1))
            *cost_key = parts.keys[COST];
        if (parts.of[RULE])
            *unread = parts.keys[RULE];
        struct point at = {cells->first.x + (int)(i % (size_t)cells->size.x),
                           cells->first.y + (int)(i / (size_t)cells->size.x)};
        const char *type = tree_string(parts.of[VALUE]);
        for (enum end_role role = START; role <= GOAL; role++) {
            bool is_end = json_is_set(parts.of[role]) ||
                          (type && type[0] && type[1] && name_end_rank(type, role));
            if (is_end && lacks_end[role] &&
                !stated_add_point(stated, (int)role, FORM_ROW_COLUMN, at, error))
                return false;
        }
    }
    return true;
}

bool json_cells_state(struct stated *stated, const struct json_cells *cells, const char **unread,
                      struct error *error)
{
    const char *cost_key;
    bool ok = survey(stated, cells, &cost_key, unread, error);
    if (cost_key)
        *unread = cost_key;
    return ok;
}

static bool set_word(struct cell_source *source, struct point at, const char *word,
                     struct error *error)
{
    char name[SYMBOL_NAME_SIZE];
    uint32_t code = 0;
    size_t length = strlen(word);
    if (token_is_number((const uint8_t *)word, (int)length))
        return number_set_cell(&source->namer, at, token_number((const uint8_t *)word, (int)length),
                               error);
    snprintf(name, sizeof name, "%s", length > 0 ? word : " ");
    for (size_t i = 0, size = 1; name[i]; i += size)
        if (!(size = utf8_decode((const uint8_t *)name + i, strlen(name + i), &code)) ||
            is_control_code(code) || length >= sizeof name)
            return fail(error, "the cell is a long text, or has a control character");
    fold_word(name);
    return symbol_grid_intern(&source->symbols, name, strlen(name),
                              table_cell(&source->table, at.x, at.y), error);
}

static bool set_value(struct cell_source *source, struct point at, const struct tree *value,
                      struct error *error)
{
    if (is_flag(value))
        return number_set_cell(&source->namer, at, tree_number(value, tree_is_true(value)), error);
    if (tree_string(value))
        return set_word(source, at, tree_string(value), error);
    return fail(error, "the cell is not a number, a string, true, false or an object with a key "
                       "like \"wall\" or \"type\"");
}

/* '#' or '.' if a cell's flags say which; else 0. */
static char flagged_ground(const struct cell_parts *parts)
{
    if (parts->of[WALL_FLAG] || parts->of[WALKABLE_FLAG]) {
        bool is_shut = parts->of[WALKABLE_FLAG] && !json_is_set(parts->of[WALKABLE_FLAG]);
        return is_shut || json_is_set(parts->of[WALL_FLAG]) ? '#' : '.';
    }
    if (parts->of[VALUE] || !parts->of[FLOOR_FLAG])
        return 0;
    return json_is_set(parts->of[FLOOR_FLAG]) ? '.' : '#';
}

static bool set_object(struct cell_source *source, struct point at, const struct cell_parts *parts,
                       struct error *error)
{
    char ground = flagged_ground(parts);
    const char *type = tree_string(parts->of[VALUE]);
    bool has_costs = source->stated.has_costs;
    source->stated.has_all_walls |= ground != 0;
    bool has_wall_type = type && (name_as_cell(type) == '#' || strcmp(type, "#") == 0);
    if (ground == '#' || (has_wall_type && (has_costs || ground)))
        return set_word(source, at, "#", error);
    bool has_only_cost = parts->of[COST] && !parts->of[VALUE];
    if (!has_costs && (ground || has_only_cost))
        return set_word(source, at, ".", error);
    if (!has_costs)
        return set_value(source, at, parts->of[VALUE], error);
    double cost = tree_number(parts->of[COST], 1);
    if ((ground && cost <= 0) || (!ground && is_flag(parts->of[VALUE])))
        return fail(error, "cannot tell what the cell costs, or whether it is a wall; give each a "
                           "flag like \"isWall\" and a cost above 0");
    return number_set_cell(&source->namer, at, cost, error);
}

bool json_cells_fill(struct cell_source *source, const struct json_cells *cells, uint64_t max_cells,
                     const char **unread, struct error *error)
{
    struct key_cache cache = {0};
    const char *cost_key;
    if (!cell_source_create(source, cells->size, max_cells, error) ||
        !survey(&source->stated, cells, &cost_key, unread, error))
        return false;
    source->stated.has_costs |= cost_key != NULL;
    const struct tree **cell = cells->items;
    for (struct point at = {0, 0}; at.y < cells->size.y; at.y++) {
        for (at.x = 0; at.x < cells->size.x; at.x++, cell++) {
            bool is_object = tree_kind(*cell) == TREE_OBJECT;
            struct cell_parts parts = is_object ? parts_of(*cell, &cache) : (struct cell_parts){0};
            if (is_object ? set_object(source, at, &parts, error)
                          : set_value(source, at, *cell, error))
                continue;
            struct error cause = *error;
            return !is_out_of_memory(error) &&
                   fail(error, "at %d,%d: %.500s", at.x, at.y, cause.message);
        }
    }
    if (source->stated.has_all_walls)
        stated_add_symbol(&source->stated, "#",
                          (struct stated_symbol){.cell = '#', .is_fixed = true});
    return true;
}
