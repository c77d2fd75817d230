#include "text/legend/stated.h"

#include <stdio.h>
#include <stdlib.h>

/* The evidence for a way to read the points. Each outweighs those below it. */
enum {
    ON_FLOOR_SCORE = 32, /* All the ends. */
    X_IS_COLUMN_SCORE = 16,
    ON_MARK_SCORE = 5,     /* For each end. */
    KNOWN_ORDER_SCORE = 5, /* A file that says "rows columns" goes on in that order. */
    IN_DOOR_SCORE = 2,     /* For each end. */
    FROM_ZERO_SCORE = 1,
    MAX_MARK_CELLS = 2,
};

void stated_destroy(struct stated *stated)
{
    for (int list = 0; list < POINT_LISTS; list++) {
        free(stated->points.lists[list].items);
        stated->points.lists[list] = (struct points){0};
    }
}

void stated_add_symbol(struct stated *stated, const char *name, struct stated_symbol meaning)
{
    if (strlen(name) >= SYMBOL_NAME_SIZE || stated->symbol_count == MAX_STATED_SYMBOLS)
        return;
    stpcpy(meaning.name, name);
    stated->symbols[stated->symbol_count++] = meaning;
}

bool stated_add_point(struct stated *stated, int list, enum point_form form, struct point at,
                      struct error *error)
{
    stated->points.forms[list] = form;
    return points_add(&stated->points.lists[list], at, error);
}

/* One way to read the numbers, and how well it fits. */
struct convention {
    bool swaps[FORM_PAIR + 1]; /* By form. */
    int base;
    bool is_on_map, is_on_floor, is_on_marks;
    int score;
};

static struct point converted(const struct stated_points *points, int list, size_t index,
                              const struct convention *convention)
{
    struct point at = points->lists[list].items[index];
    if (convention->swaps[points->forms[list]])
        at = (struct point){at.y, at.x};
    return (struct point){at.x - points->first.x - convention->base,
                          at.y - points->first.y - convention->base};
}

static bool is_wall_at(struct point_evidence evidence, int x, int y)
{
    if (!table_contains(evidence.table, (struct point){x, y}))
        return false;
    uint8_t symbol = table_at(evidence.table, x, y);
    return symbol == SYMBOL_VOID || evidence.is_wall[symbol];
}

static bool is_door(struct point_evidence evidence, struct point at)
{
    if (at.x == 0 || at.x == evidence.size.x - 1)
        return is_wall_at(evidence, at.x, at.y - 1) && is_wall_at(evidence, at.x, at.y + 1);
    if (at.y == 0 || at.y == evidence.size.y - 1)
        return is_wall_at(evidence, at.x - 1, at.y) && is_wall_at(evidence, at.x + 1, at.y);
    return false;
}

static void judge_end(struct convention *convention, struct point at,
                      struct point_evidence evidence)
{
    bool is_mark = evidence.counts[table_at(evidence.table, at.x, at.y)] <= MAX_MARK_CELLS;
    bool is_floor = !is_wall_at(evidence, at.x, at.y);
    convention->is_on_floor &= is_floor;
    convention->is_on_marks &= is_floor && is_mark;
    if (is_floor)
        convention->score += is_mark * ON_MARK_SCORE + is_door(evidence, at) * IN_DOOR_SCORE;
}

static void judge(struct convention *convention, const struct stated_points *points,
                  struct point_evidence evidence)
{
    struct rectangle map = {0, 0, evidence.size.x, evidence.size.y};
    convention->is_on_map = convention->is_on_floor = true;
    convention->is_on_marks = evidence.table != NULL;
    for (int list = 0; list < POINT_LISTS; list++) {
        for (size_t i = 0; i < points->lists[list].count && convention->is_on_map; i++) {
            struct point at = converted(points, list, i, convention);
            convention->is_on_map = rectangle_holds(map, at);
            if (convention->is_on_map && evidence.table && i == 0)
                judge_end(convention, at, evidence);
        }
    }
    bool has_usual_order = convention->swaps[FORM_PAIR] == points->rows_come_first;
    convention->score += convention->is_on_floor * ON_FLOOR_SCORE +
                         !convention->swaps[FORM_X_Y] * X_IS_COLUMN_SCORE +
                         (has_usual_order && points->order_is_known) * KNOWN_ORDER_SCORE +
                         (convention->base == 0) * FROM_ZERO_SCORE;
}

/* The best of the ways that count from `first_base` up to `last_base`. The usual order wins a tie.
 */
static struct convention best_convention(const struct stated_points *points,
                                         struct point_evidence evidence, int first_base,
                                         int last_base)
{
    struct convention best = {.score = -1};
    for (int base = first_base; base <= last_base; base++) {
        for (int way = 0; way < 4; way++) {
            struct convention convention = {
                .swaps =
                    {[FORM_PAIR] = (way & 1) != points->rows_come_first, [FORM_X_Y] = way >> 1},
                .base = base};
            judge(&convention, points, evidence);
            if (convention.is_on_map && convention.score > best.score)
                best = convention;
        }
    }
    return best;
}

bool stated_ends_fit(const struct stated_points *points, struct point_evidence evidence)
{
    struct convention best = best_convention(points, evidence, 0, 0);
    if (!best.is_on_map)
        best = best_convention(points, evidence, 1, 1);
    return !best.is_on_map || best.is_on_floor;
}

static bool has_unequal_pair(const struct stated_points *points)
{
    for (int list = 0; list < POINT_LISTS; list++)
        for (size_t i = 0; points->forms[list] == FORM_PAIR && i < points->lists[list].count; i++)
            if (points->lists[list].items[i].x != points->lists[list].items[i].y)
                return true;
    return false;
}

static bool is_guess(const struct stated_points *points, struct convention best,
                     struct point_evidence evidence)
{
    if (best.is_on_marks)
        return false;
    if (best.base > 0 || best.swaps[FORM_X_Y] ||
        (points->source == POINTS_BARE && !points->order_is_known))
        return true;
    /* Programs count from 0, but people who write bare numbers count either way. */
    bool fits_from_one =
        best_convention(points, evidence, 1, 1).score + FROM_ZERO_SCORE == best.score;
    if (points->source == POINTS_AFTER_SIZE && evidence.table && fits_from_one)
        return true;
    if (points->order_is_known && best.swaps[FORM_PAIR] == points->rows_come_first)
        return false;
    best.swaps[FORM_PAIR] = !best.swaps[FORM_PAIR];
    judge(&best, points, evidence);
    return best.is_on_map && has_unequal_pair(points);
}

void stated_settle(struct stated *stated, struct point_evidence evidence)
{
    struct stated_points *points = &stated->points;
    if (points->is_settled)
        return;
    points->is_settled = true;
    struct convention best = best_convention(points, evidence, 0, 1);
    if (!best.is_on_map || (!best.is_on_floor && points->source != POINTS_NAMED)) {
        snprintf(stated->unread, sizeof stated->unread,
                 "the points that the file gives, which are not on the floor of its %dx%d cells",
                 evidence.size.x, evidence.size.y);
        stated_destroy(stated);
        return;
    }
    if (is_guess(points, best, evidence))
        points->level = NOTE_WARNING;
    for (int list = 0; list < POINT_LISTS; list++)
        for (size_t i = 0; i < points->lists[list].count; i++)
            points->lists[list].items[i] = converted(points, list, i, &best);
}

bool stated_refuse(const char *what, const struct hints *hints, struct notes *notes,
                   struct error *error)
{
    if (hints->treatment == AS_GUESSED)
        return fail(error,
                    "%s, which could change the route; correct that, or add --as maze to ignore it",
                    what);
    notes_add(notes, NOTE_WARNING, "", "%s; ignored that", what);
    return true;
}
