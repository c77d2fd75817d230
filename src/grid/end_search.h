/* The search for the start and the goal, as text and pictures share it: the order in which they
 * are looked for, and what is said about them. */
#ifndef CLEW_GRID_END_SEARCH_H
#define CLEW_GRID_END_SEARCH_H

#include "base/notes.h"
#include "grid/hints.h"

enum end_role { START, GOAL };

/* "start" and "goal"; "--from" and "--to". */
extern const char *const END_NAMES[2], *const END_OPTIONS[2];

struct end_search {
    const struct hints *hints;
    struct ends *ends[2]; /* What has been found so far, by role. */
    struct notes *notes;
    int floor_height; /* If not 0, the ends are on floors that lie one below the other. */
};

/* Adds what it finds for each role that is still missing. `context` is the reader's own. */
typedef bool end_source(void *context, struct error *error);

/* Where a reader can find ends, from the most certain to the least. */
struct end_sources {
    end_source *given;   /* --from and --to. */
    end_source *marks;   /* Letters, dots, arrows. */
    end_source *doors;   /* Gaps in the outer wall. Not used with --as map. */
    end_source *guesses; /* Corners, a room at the centre. Not used with --as map. */
};

/* Asks the sources in that order. `given` and `marks` are always asked, and the others only while
 * an end is missing. A source may be NULL. A missing end is no error here. */
bool end_search_run(const struct end_search *search, const struct end_sources *sources,
                    void *context, struct error *error);

static inline bool end_is_missing(const struct end_search *search, enum end_role role)
{
    return search->ends[role]->count == 0;
}

static inline bool end_is_needed(const struct hints *hints, enum end_role role)
{
    return role == START ? hints->needs_start : hints->needs_goal;
}

static inline const struct places *end_places(const struct hints *hints, enum end_role role)
{
    return role == START ? &hints->from : &hints->to;
}

/* Notes that `what`, like "the door", was taken for an end that has just been added. */
void end_search_note(const struct end_search *search, enum end_role role, enum note_level level,
                     const char *what);

/* Fails if an end that is needed is missing. The message has `found`, like "found doors at 1,0",
 * and then `advice`, like "or mark them S and E". Either may be empty. */
bool end_search_check(const struct end_search *search, const char *found, const char *advice,
                      struct error *error);

#endif
