#include "recognise/choose_ends.h"

#include "grid/boxes.h"
#include "grid/end_search.h"
#include "grid/sets.h"
#include "recognise/end_candidates.h"
#include "recognise/given_ends.h"
#include "recognise/morphology.h"
#include "recognise/shape_marks.h"
#include "recognise/tuning.h"

struct chooser {
    struct candidate *candidate;
    const struct picture_info *info;
    struct end_search search;
    struct end_candidates marks, doors;
};

static bool take(struct chooser *chooser, enum end_role role, const struct end_candidate *end,
                 struct error *error)
{
    chooser->candidate->choice.origins[role] = end->origin;
    return ends_add(chooser->search.ends[role], (struct end){.at = end->at}, error);
}

/* Takes a start and a goal; or where one end is given, the one that it is not at. */
static bool take_pair(struct chooser *chooser, const struct end_candidate *pair, int count,
                      double penalty, struct error *error)
{
    struct end_choice *choice = &chooser->candidate->choice;
    bool lacks_start = end_is_missing(&chooser->search, START);
    if (lacks_start && end_is_missing(&chooser->search, GOAL)) {
        if (count < 2)
            return true;
        choice->penalty += penalty + pair[START].penalty + pair[GOAL].penalty;
        choice->by_doors = pair[START].door && pair[GOAL].door;
        return take(chooser, START, &pair[START], error) && take(chooser, GOAL, &pair[GOAL], error);
    }
    enum end_role role = lacks_start ? START : GOAL;
    if (count == 0 || !end_is_missing(&chooser->search, role))
        return true;
    int pick = count == 2 ? (int)role : 0;
    struct point given = choice->ends[!role].items->at;
    if (point_distance(pair[pick].at, given) <= 2 * chooser->candidate->walls.corridor - 1)
        pick = !pick;
    return pick >= count || take(chooser, role, &pair[pick], error);
}

static bool is_likelier_start(const struct end_candidate *a, const struct end_candidate *b)
{
    if (a->start_rank != b->start_rank)
        return a->start_rank > b->start_rank;
    struct rectangle first = a->origin.mark, second = b->origin.mark;
    return first.y != second.y ? first.y < second.y : first.x < second.x;
}

static void put_start_first(struct end_candidate pair[2])
{
    if (!is_likelier_start(&pair[1], &pair[0]))
        return;
    struct end_candidate start = pair[1];
    pair[1] = pair[0];
    pair[0] = start;
}

static int count_at_doors(const struct end_candidates *marks)
{
    int count = 0;
    for (int i = 0; i < marks->count; i++)
        count += marks->items[i].door != NULL;
    return count;
}

/* Those within the maze that are at no door. Many are only decoration, and count as one. */
static int count_unused_marks(const struct chooser *chooser)
{
    const struct blobs *marks = &chooser->info->marks;
    int count = -count_at_doors(&chooser->marks);
    for (int i = 0; i < marks->count; i++)
        count += rectangle_holds(chooser->candidate->walls.box, marks->items[i].pixel);
    return count > 2 ? 1 : max_int(count, 0);
}

static bool use_given(void *context, struct error *error)
{
    struct chooser *chooser = context;
    return given_ends_add(chooser->candidate, chooser->info, error);
}

static bool use_marks(void *context, struct error *error)
{
    struct chooser *chooser = context;
    struct end_candidate *pair = chooser->marks.items;
    if (chooser->marks.count != 2)
        return true;
    /* Two marks to one side of a maze with no outer wall are joined without it. */
    struct rectangle between = box_union(pair[0].origin.mark, pair[1].origin.mark);
    if (chooser->candidate->outline.is_open_sided &&
        box_area(box_overlap(between, chooser->candidate->walls.box)) == 0)
        return true;
    if (chooser->doors.count == 2 && count_at_doors(&chooser->marks) < 2)
        pair[0].origin.level = pair[1].origin.level = NOTE_WARNING;
    /* With a wall too few, marks that were within the maze are outside, near some of many doors. */
    double penalty =
        chooser->doors.count > 2 && count_at_doors(&chooser->marks) > 0 ? UNUSED_ENDS_PENALTY : 0;
    put_start_first(pair);
    return take_pair(chooser, pair, 2, penalty, error);
}

static bool find_shapes(struct end_candidates *shapes, const struct chooser *chooser,
                        bool with_blots, struct error *error)
{
    struct blobs blobs = {0};
    bool ok = shape_marks_find(&blobs, &chooser->candidate->walls, with_blots,
                               &chooser->info->copy.image, error);
    if (ok)
        end_candidates_of_marks(shapes, chooser->candidate, chooser->info, &blobs);
    for (int i = 0; i < shapes->count; i++) {
        shapes->items[i].origin.level = NOTE_WARNING;
        shapes->items[i].penalty = WEAK_END_PENALTY;
    }
    grid_destroy(&blobs.pixels);
    return ok;
}

static int rank_at_door(const struct end_candidates *marks, const struct door *door)
{
    for (int i = 0; i < marks->count; i++)
        if (marks->items[i].door == door)
            return marks->items[i].start_rank;
    return 0;
}

/* The first in reading order is the start, unless an arrow or a colour says otherwise. */
static bool order_doors(struct chooser *chooser, struct error *error)
{
    struct end_candidate *pair = chooser->doors.items;
    struct end_candidates shapes = {0};
    if (chooser->candidate->walls.glyphs.bits && !find_shapes(&shapes, chooser, false, error))
        return false;
    for (int i = 0; i < 2; i++)
        pair[i].start_rank =
            rank_at_door(&chooser->marks, pair[i].door) + rank_at_door(&shapes, pair[i].door);
    put_start_first(pair);
    return true;
}

static bool use_doors(void *context, struct error *error)
{
    struct chooser *chooser = context;
    struct end_candidates *doors = &chooser->doors;
    if (doors->count != 2)
        return true;
    if (!order_doors(chooser, error))
        return false;
    if (chooser->marks.count > count_at_doors(&chooser->marks))
        doors->items[GOAL].origin.level = NOTE_WARNING;
    double penalty = UNUSED_ENDS_PENALTY * count_unused_marks(chooser);
    penalty +=
        UNUSED_ENDS_PENALTY * min_int(chooser->candidate->outline.doors.count - 2, MAX_UNUSED_ENDS);
    return take_pair(chooser, doors->items, 2, penalty, error);
}

static bool is_listed(const struct end_candidates *list, const struct end_candidate *end,
                      int corridor)
{
    for (const struct end_candidate *other = list->items; other < list->items + list->count;
         other++) {
        if (end->door && end->door == other->door)
            return true;
        if (rectangle_holds(box_grown(other->origin.mark, corridor), end->at) && other->size > 0)
            return true;
    }
    return false;
}

static void add_unlisted(struct end_candidates *list, const struct end_candidates *more,
                         int corridor)
{
    for (int i = 0; i < more->count; i++)
        if (!is_listed(list, &more->items[i], corridor))
            end_candidates_add(list, more->items[i]);
}

/* Of many doors, those that have something drawn beside them. */
static void list_marked_doors(struct end_candidates *list, const struct end_candidates *marks,
                              int corridor)
{
    for (int i = 0; i < marks->count; i++) {
        struct end_candidate mark = marks->items[i];
        if (!mark.door || mark.door->blind || is_listed(list, &mark, corridor))
            continue;
        mark.at = mark.door->at;
        end_candidates_add(list, mark);
    }
}

/* With a door and a coloured mark at most, the rest has to come from weaker signs. */
static void list_weak_ends(struct end_candidates *list, const struct chooser *chooser,
                           const struct end_candidates *shapes)
{
    const struct candidate *candidate = chooser->candidate;
    int corridor = candidate->walls.corridor;
    add_unlisted(list, &chooser->doors, corridor);
    add_unlisted(list, &chooser->marks, corridor);
    /* Compression may leave only some letters of a word their colour. */
    if (list->count > 2 && shapes->count == 2)
        *list = *shapes;
    if (list->count >= 2)
        return;
    int before = list->count;
    add_unlisted(list, shapes, corridor);
    if (list->count == 2 && before == 0)
        put_start_first(list->items);
    if (list->count > 2)
        list->count = before;
    if (list->count == 1 && list->items->door && candidate->outline.doors.count == 1)
        end_candidates_add_centre(list, candidate);
}

static bool use_guesses(void *context, struct error *error)
{
    struct chooser *chooser = context;
    const struct candidate *candidate = chooser->candidate;
    struct end_candidates shapes = {0}, list = {0};
    /* An acute corner is a blot too, so blots count only where the glyphs are no pair. */
    for (int with_blots = 0;
         with_blots < 2 && shapes.count != 2 && !candidate->outline.is_open_sided; with_blots++)
        if (!find_shapes(&shapes, chooser, with_blots, error))
            return false;
    if (chooser->doors.count > 2) {
        list_marked_doors(&list, &chooser->marks, candidate->walls.corridor);
        list_marked_doors(&list, &shapes, candidate->walls.corridor);
        if (list.count == 2)
            put_start_first(list.items);
    } else {
        list_weak_ends(&list, chooser, &shapes);
    }
    if (list.count < 2 && chooser->marks.count == 0) {
        struct end_candidates stubs;
        end_candidates_of_stubs(&stubs, candidate);
        if (stubs.count == 2)
            list = stubs;
    }
    double penalty = LONE_END_PENALTY + UNUSED_ENDS_PENALTY * max_int(chooser->doors.count - 2, 0);
    return list.count > 2 || take_pair(chooser, list.items, list.count, penalty, error);
}

/* A glyph at an end would shut it in, or leave only a crack beside it. */
static bool clear_glyphs(struct candidate *candidate, enum end_role role, struct error *error)
{
    const struct ends *ends = &candidate->choice.ends[role];
    for (size_t i = 0; i < ends->count; i++) {
        struct rectangle near = box_around(ends->items[i].at, candidate->walls.corridor);
        struct grid part;
        near = box_union(near, candidate->choice.origins[role].mark);
        if (!set_cut(&part, &candidate->walls.glyphs, near, error))
            return false;
        set_paste(&candidate->floor, &part, (struct point){near.x, near.y});
        grid_destroy(&part);
    }
    return true;
}

bool choose_ends(struct candidate *candidate, const struct picture_info *info,
                 enum end_choosing how, struct error *error)
{
    struct end_choice *choice = &candidate->choice;
    struct chooser chooser = {
        candidate, info,
        .search = {info->hints, {&choice->ends[START], &choice->ends[GOAL]}, NULL}};
    struct end_sources sources = {how == CHOOSE_UNAIDED ? NULL : use_given, use_marks, use_doors,
                                  use_guesses};
    bool is_plain = how == CHOOSE_WITHOUT_GUESSES;
    if (is_plain)
        sources.guesses = NULL;
    candidate_forget_ends(candidate);
    end_candidates_of_marks(&chooser.marks, candidate, info, &info->marks);
    end_candidates_of_doors(&chooser.doors, candidate);
    if (!end_search_run(&chooser.search, &sources, &chooser, error))
        return false;
    if (is_plain || candidate->outline.is_open_sided)
        return true;
    return clear_glyphs(candidate, START, error) && clear_glyphs(candidate, GOAL, error);
}
