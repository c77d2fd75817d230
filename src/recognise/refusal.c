#include "recognise/refusal.h"

#include "grid/boxes.h"

#include <stdio.h>
#include <string.h>

enum { MAX_LISTED = 6, FOUND_SIZE = MESSAGE_SIZE / 2 };

static void append_point(char found[FOUND_SIZE], const char *heading, struct point at)
{
    size_t used = strlen(found);
    snprintf(found + used, FOUND_SIZE - used, "%s%s %d,%d", used && *heading ? "; " : "", heading,
             at.x, at.y);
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
