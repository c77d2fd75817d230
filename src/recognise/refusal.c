#include "recognise/refusal.h"

#include <stdio.h>
#include <string.h>

#include "grid/boxes.h"
#include "grid/end_search.h"
#include "recognise/tuning.h"

enum { MAX_LISTED = 6, FOUND_SIZE = MESSAGE_SIZE / 2 };
enum {
    MARK_REACH = 2,  /* In corridors. An arrow or a word stands this near to its door. */
    APART_WEIGHT = 3 /* Lying across the maze makes up for a few ranks of clue_kind. */
};

/* Of the maze's diagonal. Nearer places are two parts of one door or mark. */
static const double LEAST_APART = 0.1;

static void append_point(char found[FOUND_SIZE], const char *heading, struct point at)
{
    size_t used = strlen(found);
    snprintf(found + used, FOUND_SIZE - used, "%s%s %d,%d", used && *heading ? "; " : "", heading,
             at.x, at.y);
}

/* From the least convincing to the most. */
enum clue_kind { BLIND_DOOR, FAR_MARK, CORNER, MARK, DOOR, MARKED_DOOR, CHOSEN };

struct clue {
    struct point at; /* In the copy. */
    enum clue_kind kind;
};

struct clue_list {
    struct clue items[MAX_CLUES];
    int count;
    int reach; /* Places that are no further apart are one. */
};

static void add_clue(struct clue_list *list, struct point at, enum clue_kind kind)
{
    for (int i = 0; i < list->count; i++)
        if (point_distance(list->items[i].at, at) <= list->reach)
            return;
    if (list->count < MAX_CLUES)
        list->items[list->count++] = (struct clue){at, kind};
}

static void add_doors(struct clue_list *list, const struct candidate *candidate,
                      const struct blobs *marks, enum clue_kind wanted)
{
    const struct doors *doors = &candidate->outline.doors;
    for (int i = 0; i < doors->count; i++) {
        enum clue_kind kind = doors->items[i].blind ? BLIND_DOOR : DOOR;
        if (blobs_find(marks, doors->items[i].at, MARK_REACH * candidate->walls.corridor))
            kind = MARKED_DOOR;
        if (kind == wanted)
            add_clue(list, doors->items[i].at, kind);
    }
}

static void add_marks(struct clue_list *list, const struct candidate *candidate,
                      const struct blobs *marks, enum clue_kind wanted)
{
    for (int i = 0; i < marks->count; i++) {
        struct point at = box_middle(marks->items[i].box);
        if ((rectangle_holds(candidate->walls.box, at) ? MARK : FAR_MARK) == wanted)
            add_clue(list, at, wanted);
    }
}

/* A maze with no doors and no marks is usually walked from corner to corner. */
static void add_corners(struct clue_list *list, const struct candidate *candidate)
{
    struct rectangle box = box_grown(candidate->walls.box, -candidate->walls.corridor / 2);
    struct point corners[] = {{box.x, box.y}, {box_right(box) - 1, box_bottom(box) - 1}}, at;
    for (int i = 0; i < 2; i++)
        if (candidate_nearest_floor(candidate, corners[i], box_long_side(box), &at))
            add_clue(list, at, CORNER);
}

/* Any photograph or chart has a best candidate, but its walls are seldom without a flaw. */
static bool looks_like_a_maze(const struct candidate *candidate)
{
    if (candidate->verdict == VERDICT_NO_MAZE || candidate_rooms(candidate) < CONVINCING_ROOMS)
        return false;
    return candidate->walls_score >= FULL_SCORE - SCORE_MARGIN && candidate->score >= PASS_SCORE;
}

/* The most convincing come first. */
static struct clue_list find_clues(const struct candidate *candidate,
                                   const struct picture_info *info)
{
    struct clue_list list = {.reach = candidate->walls.corridor};
    bool is_maze = candidate->verdict != VERDICT_NO_MAZE;
    for (enum end_role role = START; is_maze && role <= GOAL; role++) {
        const struct ends *ends = &candidate->choice.ends[role];
        if (ends->count > 0 && !ends->items->given)
            add_clue(&list, ends->items->at, CHOSEN);
    }
    add_doors(&list, candidate, &info->marks, MARKED_DOOR);
    add_doors(&list, candidate, &info->marks, DOOR);
    add_marks(&list, candidate, &info->marks, MARK);
    if (list.count < 2 && looks_like_a_maze(candidate))
        add_corners(&list, candidate);
    add_marks(&list, candidate, &info->marks, FAR_MARK);
    add_doors(&list, candidate, &info->marks, BLIND_DOOR);
    return list;
}

void list_clues(const struct candidate *candidate, const struct picture_info *info,
                struct end_clues *clues)
{
    if (info->places[START].count > 0 && info->places[GOAL].count > 0)
        return;
    struct clue_list list = find_clues(candidate, info);
    for (clues->count = 0; clues->count < list.count; clues->count++)
        clues->places[clues->count] =
            resampled_to_picture(&info->copy, list.items[clues->count].at);
}

/* The ends of a maze are convincing places, far apart. It is negative for a pair that is none. */
static double likelihood(struct clue start, struct clue goal, const struct candidate *candidate)
{
    struct rectangle box = candidate->walls.box;
    double apart = point_distance(start.at, goal.at) / hypot(box.width, box.height);
    if (apart < LEAST_APART)
        return -1;
    return (int)start.kind + (int)goal.kind + APART_WEIGHT * apart;
}

/* Puts a given end at the head of the list, and says whether there is one. */
static bool lead_with_given(struct clue_list *list, const struct picture_info *info)
{
    const struct places *given = &info->places[info->places[START].count > 0 ? START : GOAL];
    if (given->count == 0)
        return false;
    struct clue_list others = *list;
    struct point at = given->items->point;
    if (given->items->kind == PLACE_SPOT)
        at = spot_within(at, info->core);
    list->count = 0;
    add_clue(list, at, CHOSEN);
    for (int i = 0; i < others.count; i++)
        add_clue(list, others.items[i].at, others.items[i].kind);
    return true;
}

void pair_clues(const struct candidate *candidate, const struct picture_info *info,
                struct end_clues *clues)
{
    clues->shows_no_maze =
        candidate->verdict == VERDICT_NO_MAZE || candidate->score < NO_MAZE_SCORE;
    if (!looks_like_a_maze(candidate))
        return;
    struct clue_list list = find_clues(candidate, info);
    int firsts = lead_with_given(&list, info) ? 1 : list.count;
    bool is_reversed = info->places[GOAL].count > 0;
    bool is_taken[MAX_CLUES][MAX_CLUES] = {{false}};
    for (clues->pair_count = 0; clues->pair_count < MAX_LIKELY_PAIRS; clues->pair_count++) {
        int best[2] = {0, 0};
        double most = -1;
        for (int i = 0; i < firsts; i++) {
            for (int k = i + 1; k < list.count; k++) {
                double own = likelihood(list.items[i], list.items[k], candidate);
                if (is_taken[i][k] || own <= most)
                    continue;
                most = own;
                best[0] = i;
                best[1] = k;
            }
        }
        if (most < 0)
            return;
        is_taken[best[0]][best[1]] = true;
        for (enum end_role role = START; role <= GOAL; role++)
            clues->pairs[clues->pair_count][role] =
                resampled_to_picture(&info->copy, list.items[best[is_reversed ? !role : role]].at);
    }
}

void describe_refusal(const struct candidate *candidate, const struct picture_info *info,
                      struct error *error)
{
    static const char ADVICE[] = "or see what was taken for wall with `--print grid -o walls.png`";
    const struct doors *doors = &candidate->outline.doors;
    struct ends given[2] = {{.count = info->places[START].count},
                            {.count = info->places[GOAL].count}};
    struct end_search search = {info->hints, {&given[START], &given[GOAL]}, NULL};
    char found[FOUND_SIZE] = "";
    if (candidate->is_blocked && candidate_is_enclosed_maze(candidate)) {
        struct point from =
            resampled_to_picture(&info->copy, candidate->choice.ends[START].items->at);
        struct point to = resampled_to_picture(&info->copy, candidate->choice.ends[GOAL].items->at);
        error_set(error,
                  "there seems to be no route from %d,%d to %d,%d, but the picture is not clear "
                  "enough to be sure; give --threshold N, %s",
                  from.x, from.y, to.x, to.y, ADVICE);
        return;
    }
    for (int i = 0; i < min_int(doors->count, MAX_LISTED); i++)
        append_point(found, i ? "" : "found doors at",
                     resampled_to_picture(&info->copy, doors->items[i].at));
    for (int i = 0; i < min_int(info->marks.count, MAX_LISTED); i++)
        append_point(found, i ? "" : "found marks at",
                     resampled_to_picture(&info->copy, box_middle(info->marks.items[i].box)));
    if (!*found)
        snprintf(found, sizeof found, "found no %s",
                 candidate->verdict == VERDICT_NO_MAZE ? "maze with an outer wall"
                                                       : "doors and no marks");
    if (end_search_check(&search, found, ADVICE, error))
        error_set(error,
                  "cannot tell wall from floor well enough to join the ends; give --walls COLOUR "
                  "or --threshold N, %s",
                  ADVICE);
}
