#include "formats/json/json_keys.h"

#include <stdio.h>

#include "formats/json/json_rooms.h"
#include "text/legend/vocabulary.h"

#define ENTITY_LISTS "entities objects items markers"
#define LEGENDS "legend key symbols tiletypes"
#define COST_TABLES "costs cost weights tilecosts terraincosts"
#define DIAGONALS "diagonal diagonals allowdiagonal allowdiagonals diagonalmoves"

static const char *const PREFIXES[2] = {"start entrance entry source spawn player",
                                        "goal end exit finish target"};

static bool holds_points(const struct tree *value)
{
    struct point at;
    return json_point(value, &at) != FORM_NONE || json_point(tree_item(value, 0), &at) != FORM_NONE;
}

struct tree_member json_end_member(const struct tree *object, enum end_role role)
{
    struct tree_member member = {0}, best = {0};
    int best_score = 0;
    for (int i = 0; i < JSON_MAX_MEMBERS && tree_next_member(object, &member); i++) {
        int rank = (int)name_end_rank(member.key, role);
        bool is_coordinate =
            name_is_about(member.key, TOPIC_ACROSS) || name_is_about(member.key, TOPIC_DOWN);
        if (rank == RANK_NONE || is_coordinate || tree_kind(member.value) <= TREE_BOOLEAN)
            continue;
        bool is_plainest = json_is_name(member.key, "start goal end");
        int score =
            holds_points(member.value) ? 2 * RANK_SURE + rank + is_plainest : rank - RANK_WEAK;
        if (score > best_score) {
            best = member;
            best_score = score;
        }
    }
    return best;
}

bool json_has_ends(const struct json_grid *grid)
{
    struct point at;
    for (enum end_role role = START; role <= GOAL; role++)
        if (holds_points(json_end_member(grid->scopes[0], role).value) ||
            json_prefixed_point(grid->scopes[0], PREFIXES[role], &at) != FORM_NONE)
            return true;
    return false;
}

static const char *type_of(const struct tree *entity)
{
    const char *type = tree_string(json_member(entity, "type kind name role"));
    return type ? type : "";
}

static void note_unread(struct stated *stated, const char *key)
{
    snprintf(stated->unread, sizeof stated->unread,
             "\"%.40s\", which is not a point in whole cells", key);
}

static bool add_point(struct stated *stated, enum end_role role, const struct tree *value,
                      const char *key, struct error *error)
{
    struct point at;
    enum point_form form = json_point(value, &at);
    if (form == FORM_NONE)
        note_unread(stated, key);
    return form == FORM_NONE || stated_add_point(stated, (int)role, form, at, error);
}

/* Says whether the value is one character or a number. */
static bool add_symbol(struct stated *stated, const struct tree *value,
                       struct stated_symbol meaning)
{
    char buffer[TREE_TEXT_SIZE];
    const char *name = tree_kind(value) == TREE_BOOLEAN ? NULL : tree_text(value, buffer);
    bool is_symbol = name && (name == buffer || strlen(name) == 1 || (uint8_t)*name > INT8_MAX);
    if (is_symbol)
        stated_add_symbol(stated, name, meaning);
    return is_symbol;
}

/* A number counts cells in a flat list. Elsewhere it is a mark, as a single character is. */
static bool add_end(struct stated *stated, enum end_role role, struct tree_member member,
                    const struct json_grid *grid, struct error *error)
{
    struct point at;
    int number;
    if (json_whole(member.value, &number) && grid->layout == LAYOUT_FLAT)
        return stated_add_point(stated, (int)role, FORM_ROW_COLUMN,
                                (struct point){number % grid->size.x, number / grid->size.x},
                                error);
    if (add_symbol(stated, member.value, (struct stated_symbol){.cell = "SE"[role]}))
        return true;
    bool is_list =
        tree_kind(member.value) == TREE_LIST && json_point(member.value, &at) == FORM_NONE;
    if (!is_list)
        return add_point(stated, role, member.value, member.key, error);
    for (size_t i = 0; i < tree_count(member.value); i++)
        if (!add_point(stated, role, tree_item(member.value, i), member.key, error))
            return false;
    return true;
}

static bool add_ends_in(struct stated *stated, enum end_role role, const struct tree *object,
                        const struct json_grid *grid, struct error *error)
{
    struct tree_member member = json_end_member(object, role);
    struct point at;
    enum point_form form = json_prefixed_point(object, PREFIXES[role], &at);
    if (form != FORM_NONE && !holds_points(member.value))
        return stated_add_point(stated, (int)role, form, at, error);
    if (member.value)
        return add_end(stated, role, member, grid, error);
    if (json_compound_member(object, PREFIXES[role], "x row"))
        note_unread(stated, END_NAMES[role]);
    /* Things like {"type": "start", "x": 1, "y": 2}. */
    const struct tree *entities = json_member(object, ENTITY_LISTS);
    for (size_t i = 0; i < tree_count(entities); i++) {
        const struct tree *entity = tree_item(entities, i);
        if (name_end_rank(type_of(entity), role) &&
            !add_point(stated, role, entity, type_of(entity), error))
            return false;
    }
    return true;
}

/* Members like "wall": "#", "#": "wall", "~": {"cost": 5}; and in a table of costs, "~": 5. */
static void add_legend(struct stated *stated, const struct tree *legend, bool is_of_costs)
{
    for (struct tree_member member = {0}; tree_next_member(legend, &member);) {
        const struct tree *value = member.value,
                          *walkable = json_member(value, "walkable passable");
        struct stated_symbol meaning = {
            .cell = name_as_cell(tree_string(value) ? tree_string(value) : type_of(value))};
        meaning.cost = tree_number(is_of_costs ? value : json_member(value, "cost weight"), 0);
        if (meaning.cost > 0 || walkable)
            meaning.cell = !walkable || json_is_set(walkable) ? '.' : '#';
        else if (is_of_costs)
            meaning.cell = '#';
        if (meaning.cell)
            stated_add_symbol(stated, member.key, meaning);
        else
            add_symbol(stated, value, (struct stated_symbol){.cell = name_as_cell(member.key)});
    }
}

bool json_keys_state(const struct json_grid *grid, struct stated *stated, struct error *error)
{
    stated->points.source = POINTS_NAMED;
    add_legend(stated, json_grid_member(grid, LEGENDS), false);
    add_legend(stated, json_grid_member(grid, COST_TABLES), true);
    add_symbol(stated, json_grid_member(grid, "wall wallvalue wallchar wallsymbol"),
               (struct stated_symbol){.cell = '#'});
    add_symbol(stated, json_grid_member(grid, "nodata nodatavalue"),
               (struct stated_symbol){.cell = '#', .is_fixed = true});
    for (enum end_role role = START; role <= GOAL; role++)
        for (int i = 0; i < JSON_CONTEXTS && stated->points.lists[role].count == 0; i++)
            if (!add_ends_in(stated, role, json_grid_context(grid, i), grid, error))
                return false;
    return true;
}

bool json_has_diagonals(const struct json_grid *grid)
{
    return json_is_set(json_grid_member(grid, DIAGONALS));
}

static bool is_listed_grid(const struct tree *value, const struct json_grids *grids)
{
    for (size_t i = 0; i < grids->count && i < JSON_MAX_MEMBERS; i++)
        if (grids->items[i].value == value)
            return true;
    return false;
}

/* Whether the value is a list of points, or has a value for each cell or room. */
static bool is_about_cells(const struct tree *value, const struct json_grid *grid)
{
    const struct tree *first = tree_item(value, 0);
    struct point at;
    if (grid->layout == LAYOUT_FLAT)
        return json_point(first, &at) != FORM_NONE || tree_count(value) == tree_count(grid->value);
    size_t width = tree_string(first) ? strlen(tree_string(first)) : tree_count(first);
    bool has_same_size = tree_count(value) == (size_t)grid->size.y && width > 1 &&
                         (width == (size_t)grid->size.x || grid->size.x == 0);
    return json_point(first, &at) != FORM_NONE || has_same_size;
}

static bool has_entity_with_rule(const struct tree *list)
{
    for (size_t i = 0; i < tree_count(list); i++)
        if (name_affects_route(type_of(tree_item(list, i))))
            return true;
    return false;
}

static bool is_unread(struct tree_member member, const struct json_grid *grid,
                      const struct json_grids *grids)
{
    const char *key = member.key;
    const struct tree *value = member.value;
    bool is_own = value == grid->value || value == grid->scopes[0] || value == grid->scopes[1] ||
                  json_is_wall_matrix(grid->value, value);
    if (is_own || name_end_rank(key, START) || name_end_rank(key, GOAL) ||
        json_is_name(key, DIAGONALS))
        return false;
    if (tree_kind(value) < TREE_LIST)
        return tree_is_true(value) && name_is_about(key, TOPIC_RULE);
    if (json_is_name(key, ENTITY_LISTS))
        return has_entity_with_rule(value);
    struct tree_member first = {0};
    bool is_empty = tree_count(value) == 0 && !tree_next_member(value, &first);
    bool is_table = tree_kind(value) == TREE_OBJECT && json_is_name(key, LEGENDS " " COST_TABLES) &&
                    !holds_points(value);
    if (is_empty || is_table || name_is_about(key, TOPIC_RESULT) || strcmp(key, grid->key) == 0)
        return false;
    if (name_affects_route(key))
        return true;
    bool is_other_maze = is_listed_grid(value, grids) && !name_affects_route(grid->key);
    return !is_other_maze && !name_is_about(key, TOPIC_EXTRA) && is_about_cells(value, grid);
}

const char *json_unread_key(const struct json_grid *grid, const struct json_grids *grids)
{
    for (int i = 0; i < JSON_CONTEXTS; i++) {
        struct tree_member member = {0};
        for (int count = 0;
             count < JSON_MAX_MEMBERS && tree_next_member(json_grid_context(grid, i), &member);
             count++)
            if (is_unread(member, grid, grids))
                return member.key;
    }
    return NULL;
}
