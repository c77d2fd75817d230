#include "grid/input/hints.h"

#include <stdio.h>

/* The search for the start and the goal, as text and pictures share it: the order in which they
 * are looked for, and what is said about them. */

const char *const END_NAMES[2] = {"start", "goal"}, *const END_OPTIONS[2] = {"--from", "--to"};

static bool has_both(const struct end_search *search)
{
    return !end_is_missing(search, START) && !end_is_missing(search, GOAL);
}

static bool ask(end_source *source, void *context, struct error *error)
{
    return !source || source(context, error);
}

bool end_search_run(const struct end_search *search, const struct end_sources *sources,
                    void *context, struct error *error)
{
    if (!ask(sources->given, context, error) || !ask(sources->marks, context, error))
        return false;
    if (has_both(search) || search->hints->treatment == AS_MAP)
        return true;
    if (!ask(sources->doors, context, error))
        return false;
    return has_both(search) || ask(sources->guesses, context, error);
}

void end_search_note(const struct end_search *search, enum end_role role, enum note_level level,
                     const char *what)
{
    const struct ends *ends = search->ends[role];
    struct point at = ends->items->at;
    char point[3 * sizeof "-2147483648"], option[sizeof "--from " + sizeof point] = "";
    int height = search->floor_height;
    if (height > 0)
        snprintf(point, sizeof point, "%d,%d,%d", at.x, at.y % height, at.y / height);
    else
        snprintf(point, sizeof point, "%d,%d", at.x, at.y);
    /* One point would not repeat a wide gap. */
    if (ends->count == 1)
        snprintf(option, sizeof option, "%s %s", END_OPTIONS[role], point);
    if (level == NOTE_VERBOSE)
        notes_add(search->notes, level, option, "took %s for the %s", what, END_NAMES[role]);
    else
        notes_add(search->notes, level, option, "took %s at %s for the %s; %s %s sets another",
                  what, point, END_NAMES[role], END_OPTIONS[role], height > 0 ? "X,Y,Z" : "X,Y");
}

bool end_search_check(const struct end_search *search, const char *found, const char *advice,
                      struct error *error)
{
    static const struct {
        const char *ends, *options;
    } LACKS[] = {{"the start", "--from X,Y"},
                 {"the goal", "--to X,Y"},
                 {"the start and the goal", "--from X,Y and --to X,Y"}};
    int lacking = 0;
    for (enum end_role role = START; role <= GOAL; role++)
        if (end_is_needed(search->hints, role) && end_is_missing(search, role))
            lacking |= 1 << role;
    if (lacking == 0)
        return true;
    return fail(error, "cannot find %s%s%s; give %s%s%s", LACKS[lacking - 1].ends,
                *found ? "; " : "", found, LACKS[lacking - 1].options, *advice ? ", " : "", advice);
}
