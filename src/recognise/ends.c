#include "recognise/ends.h"

#include <stdio.h>
#include <stdlib.h>

#include "grid/boxes.h"
#include "grid/sets.h"
#include "recognise/clues.h"
#include "recognise/rank.h"

/* Fewer squares of floor are rooms, and make a map. A weak clue has to be surer of that. */
enum { FEWEST_GIVEN_CELLS = 12, FEWEST_WEAK_CELLS = 20 };

static const char *const SIDE_NAMES[2] = {"start", "goal"}, *const OPTION_NAMES[2] = {"--from",
                                                                                      "--to"};

static bool add_clue(struct reading *reading, enum side side, struct clue clue, struct error *error)
{
    char option[NOTE_OPTION_SIZE];
    snprintf(option, sizeof option, "%s %d,%d", OPTION_NAMES[side], clue.at.x, clue.at.y);
    if (clue.level == NOTE_VERBOSE)
        notes_add(&reading->notes, NOTE_VERBOSE, option, "took %s for the %s", clue.what,
                  SIDE_NAMES[side]);
    else
        notes_add(&reading->notes, NOTE_WARNING, option,
                  "took %s at %d,%d for the %s; %s X,Y names another", clue.what, clue.at.x,
                  clue.at.y, SIDE_NAMES[side], OPTION_NAMES[side]);
    return ends_add(&reading->ends[side], (struct end){.at = clue.at}, error);
}

/* A spot means the door that is about there, or else the passage that is nearest. */
static struct point place_spot(const struct reading *reading, struct point spot)
{
    const struct outline *outline = &reading->outline;
    struct point at = spot_within(spot, outline->box);
    const struct door *door = reading->is_open_sided ? NULL : nearest_door(outline, at);
    bool is_side = spot.x == 1 || spot.y == 1, is_centre = spot.x == 1 && spot.y == 1;
    for (int i = 0; is_side && !is_centre && door && i < outline->door_count; i++) {
        struct point own = outline->doors[i].at;
        if ((spot.x == 1 ? abs(own.y - at.y) : abs(own.x - at.x)) <= reading->body.corridor)
            return own;
    }
    if (door && !is_centre && 4 * point_distance(door->at, at) < box_long_side(outline->box))
        return door->at;
    struct point inward = spot_within(spot, box_grown(outline->box, -reading->body.corridor / 2));
    if (!nearest_floor(reading, inward, reading->body.corridor, &at) && outline->main.bits)
        set_nearest(&outline->main, inward, box_long_side(outline->box), &at);
    return at;
}

/* People point roughly. Counts the points that were on ink. */
static bool add_place(struct reading *reading, enum side side, const struct place *place,
                      const struct blobs *marks, int *on_ink, struct error *error)
{
    struct end end = {place->point, place->kind == PLACE_POINT};
    const struct door *door = nearest_door(&reading->outline, end.at);
    if (place->kind == PLACE_SPOT) {
        end.at = place_spot(reading, place->point);
    } else if (!grid_contains(&reading->floor, end.at)) {
        return ends_add(&reading->ends[side], end, error);
    } else if (is_outside(reading, end.at) && door) {
        end.at = door->at;
        bool is_far = point_distance(end.at, place->point) > reading->body.corridor;
        notes_add(&reading->notes, is_far ? NOTE_WARNING : NOTE_VERBOSE, "",
                  "the %s %d,%d is outside the maze, so took the door at %d,%d%s", SIDE_NAMES[side],
                  place->point.x, place->point.y, end.at.x, end.at.y,
                  is_far ? "; --as map opens the outside" : "");
    } else if (!grid_open(&reading->floor, end.at.x, end.at.y) || is_outside(reading, end.at)) {
        ++*on_ink;
        if (reading->body.corridor > 1 &&
            nearest_floor(reading, place->point, reading->body.corridor, &end.at))
            notes_add(&reading->notes, NOTE_WARNING, "",
                      "the %s %d,%d is on ink, so took the floor at %d,%d", SIDE_NAMES[side],
                      place->point.x, place->point.y, end.at.x, end.at.y);
        else
            end.at = place->point;
    }
    end.at = beyond_outline(reading, marks, end.at);
    return ends_add(&reading->ends[side], end, error);
}

/* Of two clues, the one that the user's own end is not at. */
static bool add_other_clue(struct reading *reading, enum side side, struct clues clues,
                           struct error *error)
{
    struct point taken = reading->ends[!side].items->at;
    int corridor = reading->body.corridor, pick = clues.count == 2 ? (int)side : 0;
    if (point_distance(clues.items[pick].at, taken) <= 2 * corridor - 1)
        pick = !pick;
    return pick >= clues.count || add_clue(reading, side, clues.items[pick], error);
}

static bool has_fewer_cells(const struct reading *reading, int cells)
{
    int64_t cell = (int64_t)reading->body.corridor * reading->body.corridor;
    return reading->outline.main.bits && reading->outline.inner_floor < cells * cell;
}

static bool add_clues(struct reading *reading, struct clues clues, struct error *error)
{
    bool lacks_start = reading->ends[START].count == 0, lacks_goal = reading->ends[GOAL].count == 0;
    if (lacks_start && lacks_goal)
        return clues.count < 2 || (add_clue(reading, START, clues.items[START], error) &&
                                   add_clue(reading, GOAL, clues.items[GOAL], error));
    return clues.count == 0 || add_other_clue(reading, lacks_start ? START : GOAL, clues, error);
}

bool ends_choose(struct reading *reading, const struct subject *subject, struct error *error)
{
    int on_ink = 0;
    for (enum side side = START; side <= GOAL; side++)
        for (size_t i = 0; i < subject->places[side].count; i++)
            if (!add_place(reading, side, &subject->places[side].items[i], &subject->marks, &on_ink,
                           error))
                return false;
    bool has_start = reading->ends[START].count > 0,
         has_both = has_start && reading->ends[GOAL].count > 0;
    if (has_both && subject->hints->treatment != AS_MAZE &&
        has_fewer_cells(reading, FEWEST_GIVEN_CELLS))
        return true;

    struct clues clues = has_both ? (struct clues){0} : clues_find(reading, subject);
    bool is_weak = clues.items[0].is_weak || clues.items[1].is_weak;
    rank_walls(reading);
    if ((is_weak && has_fewer_cells(reading, FEWEST_WEAK_CELLS)) ||
        (is_inside_out(reading) && (on_ink > 0 || clues.are_wide || reading->negative)))
        return true;
    return add_clues(reading, clues, error) &&
           rank_ends(reading, is_weak || on_ink > 0, !has_start && !clues.are_marks, error);
}

static int list_point(char *text, int used, const char *heading, struct point at)
{
    int room = MESSAGE_SIZE / 2 - used;
    return room > 32 ? used + snprintf(text + used, (size_t)room, "%s %d,%d", heading, at.x, at.y)
                     : used;
}

bool ends_refuse(const struct reading *reading, const struct subject *subject, struct error *error)
{
    enum { MAX_LISTED = 8 };
    const struct outline *outline = &reading->outline;
    char found[MESSAGE_SIZE / 2] = "";
    int used = 0;
    for (int i = 0; reading->rank > RANK_NO_MAZE && i < min_int(outline->door_count, MAX_LISTED);
         i++)
        used = list_point(found, used,
                          i                         ? ""
                          : outline->door_count > 1 ? "; found doors at"
                                                    : "; found a door at",
                          outline->doors[i].at);
    for (int i = 0; i < min_int(subject->marks.count, MAX_LISTED); i++)
        used = list_point(found, used, i ? "" : "; found marks at",
                          box_middle(subject->marks.items[i].box));
    bool lacks_start = subject->hints->needs_start && subject->places[START].count == 0;
    bool lacks_goal = subject->hints->needs_goal && subject->places[GOAL].count == 0;
    return fail(error,
                "there is no telling where the %s%s; give %s; `--print grid -o walls.png` shows "
                "what was taken for wall",
                lacks_start && lacks_goal ? "start and the goal are"
                : lacks_start             ? "start is"
                                          : "goal is",
                used                           ? found
                : reading->rank > RANK_NO_MAZE ? "; found no doors and no marks"
                                               : "; found no maze with an outer wall",
                lacks_start && lacks_goal ? "--from X,Y and --to X,Y"
                : lacks_start             ? "--from X,Y"
                                          : "--to X,Y");
}
