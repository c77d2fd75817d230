#include "formats/json_ends.h"

#include "base/memory.h"
#include "formats/json_names.h"

static const char *const ROLE_NAMES[2] = {START_NAMES, GOAL_NAMES};
#define POINT_SUFFIXES "pos position point cell node location coord coords coordinates room"

static bool add_point(struct json_ends *ends, enum end_role role, enum point_form form,
                      struct point at, struct error *error)
{
    if (form == FORM_NONE)
        return true;
    ends->forms[role] = form;
    return points_add(&ends->points[role], at, error);
}

static bool names_end(const char *key, enum end_role role)
{
    if (role == START && json_is_compound(key, "starting", POINT_SUFFIXES))
        return true;
    return json_is_name(key, ROLE_NAMES[role]) ||
           json_is_compound(key, ROLE_NAMES[role], POINT_SUFFIXES) ||
           json_is_compound(key, "player agent robot maze", ROLE_NAMES[role]);
}

static bool holds_points(const struct tree *value)
{
    struct point at;
    return json_point(value, &at) != FORM_NONE || json_point(tree_item(value, 0), &at) != FORM_NONE;
}

/* The member for an end: the first that holds points, or else one with the plainest name. */
static const struct tree *end_member(const struct tree *object, enum end_role role)
{
    const struct tree *plain = json_member(object, role == START ? "start" : "goal end");
    if (holds_points(plain))
        return plain;
    struct tree_member member = {0};
    for (int i = 0; i < JSON_MAX_MEMBERS && tree_next_member(object, &member); i++)
        if (names_end(member.key, role) && holds_points(member.value))
            return member.value;
    if (plain)
        return plain;
    return json_member(object, role == START ? "entrance" : "exit");
}

bool json_has_ends(const struct json_grid *grid)
{
    struct point at;
    for (enum end_role role = START; role <= GOAL; role++)
        if (holds_points(end_member(grid->scopes[0], role)) ||
            json_prefixed_point(grid->scopes[0], ROLE_NAMES[role], &at) != FORM_NONE)
            return true;
    return false;
}

static bool add_points(struct json_ends *ends, enum end_role role, const struct tree *value,
                       struct error *error)
{
    struct point at = {0};
    enum point_form form = json_point(value, &at);
    if (form != FORM_NONE)
        return add_point(ends, role, form, at, error);
    for (size_t i = 0; i < tree_count(value); i++) {
        form = json_point(tree_item(value, i), &at);
        if (form == FORM_NONE)
            return fail(error, "%s %zu of the file is not a point", END_NAMES[role], i + 1);
        if (!add_point(ends, role, form, at, error))
            return false;
    }
    return true;
}

/* Things like {"type": "start", "x": 1, "y": 2}. */
static bool add_entities(struct json_ends *ends, enum end_role role, const struct tree *list,
                         struct error *error)
{
    for (size_t i = 0; i < tree_count(list); i++) {
        const struct tree *entity = tree_item(list, i);
        struct point at = {0};
        if (!names_end(tree_string(json_member(entity, "type kind name role")), role))
            continue;
        enum point_form form = json_point(entity, &at);
        if (!add_point(ends, role, form, at, error))
            return false;
    }
    return true;
}

/* A number counts cells in a flat list. Elsewhere it is a mark, as a single character is. */
static bool add_other(struct json_ends *ends, enum end_role role, const struct tree *value,
                      const struct json_grid *grid, struct error *error)
{
    const char *text = tree_string(value);
    int number;
    if (json_whole(value, &number) && grid->layout == LAYOUT_FLAT)
        return add_point(ends, role, FORM_ROW_COLUMN,
                         (struct point){number % grid->size.x, number / grid->size.x}, error);
    if (json_whole(value, &number))
        snprintf(ends->symbols[role], NUMBER_SIZE, "%d", number);
    else if (text && *text && !text[1])
        ends->symbols[role][0] = *text;
    return true;
}

static bool is_missing(const struct json_ends *ends, enum end_role role)
{
    return ends->points[role].count == 0 && !*ends->symbols[role];
}

/* Sets `is_stated` if the object has a key for the end, readable or not. */
static bool add_from(struct json_ends *ends, enum end_role role, const struct tree *object,
                     const struct json_grid *grid, bool *is_stated, struct error *error)
{
    const struct tree *value = end_member(object, role);
    struct point at = {0};
    *is_stated |= tree_kind(value) > TREE_NULL;
    if (holds_points(value))
        return add_points(ends, role, value, error);
    enum point_form form = json_prefixed_point(object, ROLE_NAMES[role], &at);
    if (form != FORM_NONE)
        return add_point(ends, role, form, at, error);
    if (!add_entities(ends, role, json_member(object, "entities objects items markers"), error))
        return false;
    if (!value)
        value = json_member(json_member(object, "legend key symbols"), ROLE_NAMES[role]);
    return !is_missing(ends, role) || add_other(ends, role, value, grid, error);
}

static bool is_flagged(const struct tree *cell, enum end_role role)
{
    const char *names = role == START ? "start entrance" : "goal end exit finish target";
    const struct tree *flag = json_compound_member(cell, " is", names);
    return tree_is_true(flag) || tree_number(flag, 0) == 1 ||
           json_is_name(tree_string(json_member(cell, "type kind")), names);
}

static bool add_flagged(struct json_ends *ends, enum end_role role, const struct json_cells *cells,
                        struct error *error)
{
    const struct tree **cell = cells->items;
    if (!cell || tree_kind(*cell) != TREE_OBJECT)
        return true;
    for (int y = 0; y < cells->size.y; y++) {
        for (int x = 0; x < cells->size.x; x++) {
            struct point at = {cells->first.x + x, cells->first.y + y};
            if (is_flagged(*cell++, role) && !add_point(ends, role, FORM_ROW_COLUMN, at, error))
                return false;
        }
    }
    return true;
}

bool json_ends_find(struct json_ends *ends, const struct json_grid *grid,
                    const struct json_cells *cells, const struct hints *hints, struct notes *notes,
                    struct error *error)
{
    *ends = (struct json_ends){0};
    if (hints->from.count > 0 && hints->to.count > 0)
        return true;
    for (enum end_role role = START; role <= GOAL; role++) {
        bool is_stated = false;
        for (int i = 0; i < JSON_CONTEXTS && is_missing(ends, role); i++)
            if (!add_from(ends, role, json_grid_context(grid, i), grid, &is_stated, error))
                return false;
        if (is_missing(ends, role) && !add_flagged(ends, role, cells, error))
            return false;
        if (is_stated && is_missing(ends, role) && end_places(hints, role)->count == 0)
            notes_add(notes, NOTE_WARNING, "",
                      "cannot read the file's %s as a point; %s X,Y sets it", END_NAMES[role],
                      END_OPTIONS[role]);
    }
    return true;
}

void json_ends_destroy(struct json_ends *ends)
{
    free(ends->points[START].items);
    free(ends->points[GOAL].items);
}

/* One way to read the numbers. */
struct convention {
    bool swaps[FORM_PAIR + 1]; /* By form. */
    struct point first;
};

static struct point converted(struct point at, enum point_form form, struct convention convention)
{
    if (convention.swaps[form])
        at = point_swapped(at);
    return (struct point){at.x - convention.first.x, at.y - convention.first.y};
}

static bool has_unequal_numbers(const struct json_ends *ends, enum point_form form)
{
    for (enum end_role role = START; role <= GOAL; role++)
        for (size_t i = 0; ends->forms[role] == form && i < ends->points[role].count; i++)
            if (ends->points[role].items[i].x != ends->points[role].items[i].y)
                return true;
    return false;
}

bool json_ends_may_be_swapped(const struct json_ends *ends)
{
    return has_unequal_numbers(ends, FORM_PAIR) || has_unequal_numbers(ends, FORM_X_Y);
}

/* How well points fit. If all are on walls, the guess at the walls may be what is wrong. */
enum fit { FIT_OFF_MAP, FIT_MIXED, FIT_ON_WALL, FIT_ON_FLOOR, FIT_ON_END };

static bool is_first_end(const struct ends *ends, struct point at)
{
    return ends->count > 0 && point_equal(ends->items->at, at);
}

static enum fit fit_of_point(struct point at, const struct end_evidence *evidence)
{
    const struct maze *maze = evidence->maze;
    if (!rectangle_holds((struct rectangle){0, 0, evidence->size.x, evidence->size.y}, at))
        return FIT_OFF_MAP;
    if (!maze)
        return FIT_ON_FLOOR;
    if (is_first_end(&maze->starts, at) || is_first_end(&maze->goals, at))
        return FIT_ON_END;
    struct point node = maze_node_at(maze, at);
    return grid_open(&maze->grid, node.x, node.y) ? FIT_ON_FLOOR : FIT_ON_WALL;
}

static enum fit fit_of(const struct json_ends *ends, struct convention convention,
                       const struct end_evidence *evidence)
{
    enum fit worst = FIT_ON_END, best = FIT_OFF_MAP;
    for (enum end_role role = START; role <= GOAL; role++) {
        for (size_t i = 0; i < ends->points[role].count; i++) {
            struct point at = converted(ends->points[role].items[i], ends->forms[role], convention);
            enum fit fit = fit_of_point(at, evidence);
            worst = fit < worst ? fit : worst;
            best = fit > best ? fit : best;
        }
    }
    return worst == FIT_ON_WALL && best > worst ? FIT_MIXED : worst;
}

static const char *order_name(bool rows_come_first)
{
    return rows_come_first ? "[row, column]" : "[x, y]";
}

/* Takes the other order for a form if it fits better. Returns whether that is in doubt. */
static bool choose_order(const struct json_ends *ends, enum point_form form,
                         struct convention *convention, const struct end_evidence *evidence)
{
    if (!has_unequal_numbers(ends, form) || (form == FORM_PAIR && evidence->order_is_known))
        return false;
    struct convention other = *convention;
    other.swaps[form] = !other.swaps[form];
    enum fit usual_fit = fit_of(ends, *convention, evidence),
             other_fit = fit_of(ends, other, evidence);
    if (form == FORM_X_Y) {
        if (usual_fit < FIT_ON_FLOOR && other_fit > usual_fit && other_fit > FIT_MIXED)
            *convention = other;
        return convention->swaps[form];
    }
    if (other_fit > usual_fit)
        *convention = other;
    bool both_may_fit = usual_fit > FIT_MIXED && other_fit > FIT_MIXED;
    bool one_is_on_ends = (usual_fit == FIT_ON_END) != (other_fit == FIT_ON_END);
    return both_may_fit && !one_is_on_ends;
}

bool json_ends_settle(struct json_ends *ends, struct end_evidence evidence, struct notes *notes,
                      struct error *error)
{
    const struct point firsts[] = {evidence.first, {evidence.first.x + 1, evidence.first.y + 1}};
    for (size_t base = 0; base < COUNT_OF(firsts); base++) {
        struct convention convention = {.swaps[FORM_PAIR] = evidence.rows_come_first,
                                        .first = firsts[base]};
        bool is_in_doubt = choose_order(ends, FORM_PAIR, &convention, &evidence);
        bool x_is_row = choose_order(ends, FORM_X_Y, &convention, &evidence);
        if (fit_of(ends, convention, &evidence) == FIT_OFF_MAP)
            continue;
        if (has_unequal_numbers(ends, FORM_PAIR))
            notes_add(notes, is_in_doubt ? NOTE_WARNING : NOTE_VERBOSE, "",
                      "read the file's start and goal as %s; --from X,Y and --to X,Y set others",
                      order_name(convention.swaps[FORM_PAIR]));
        if (x_is_row)
            notes_add(notes, NOTE_WARNING, "",
                      "took x for the row in the file's start and goal, because only then are they "
                      "on the floor");
        if (base > 0)
            notes_add(
                notes, NOTE_WARNING, "",
                "counted the file's start and goal from 1, because from 0 they are off the map");
        for (enum end_role role = START; role <= GOAL; role++)
            for (size_t i = 0; i < ends->points[role].count; i++)
                ends->points[role].items[i] =
                    converted(ends->points[role].items[i], ends->forms[role], convention);
        return true;
    }
    return fail(
        error,
        "the file's start or goal is off the map, which is %dx%d; give --from X,Y and --to X,Y",
        evidence.size.x, evidence.size.y);
}
