#include "cli/help.h"

#include "base/memory.h"
#include "cli/options.h"
#include "formats/readers.h"
#include "image/codec.h"

enum { HELP_COLUMN = 26, VIEW_WIDTH = 12 };

static const char EXAMPLES[] =
    "  clew maze.txt                   the maze with its route drawn in\n"
    "  clew maze.png -o solved.png     the same, on the picture\n"
    "  clew mazes/ -O solved/          a whole folder\n"
    "  clew -g 20x8 | clew             make a maze, and solve it\n";

static const char *const VIEW_HELP[] = {
    [VIEW_ROUTE] = "the map with its route drawn in (the default)",
    [VIEW_STEPS] = "the number of moves in the route",
    [VIEW_COST] = "the total cost of the route",
    [VIEW_PATH] = "the points of the route, one X,Y a line",
    [VIEW_DIRECTIONS] = "the moves of the route, as N, W, S and E",
    [VIEW_FIELD] = "each cell's cost to the nearest goal",
    [VIEW_FLOW] = "an arrow in each cell, towards the nearest goal",
    [VIEW_ORDER] = "the order in which a flood fill reaches the cells",
    [VIEW_GRID] = "the walls and floor, as clew read them",
    [VIEW_REGIONS] = "the connected areas of floor, numbered",
    [VIEW_CHOKES] = "the cells that every route must pass through",
    [VIEW_EXPLORED] = "the cells that the search visited",
    [VIEW_STATS] = "whether the route is the only one, and how hard the maze is",
    [VIEW_COUNT] = "how many cheapest routes there are",
    [VIEW_TIES] = "the cells of all the cheapest routes",
};

static void write_option(FILE *out, const struct option_entry *entry)
{
    if (entry->heading)
        fprintf(out, "\n%s:\n", entry->heading);
    int width = entry->letter ? fprintf(out, "  -%c, --%s", entry->letter, entry->name)
                              : fprintf(out, "      --%s", entry->name);
    if (entry->value)
        width += fprintf(out, entry->implied_value ? "[=%s]" : " %s", entry->value);
    fprintf(out, "%*s%s\n", HELP_COLUMN - width, "", entry->help);
}

void help_write(FILE *out)
{
    fprintf(out,
            "Usage: clew [OPTION]... [MAP]...\nSolves mazes and maps, as text or pictures.\n\n%s",
            EXAMPLES);
    for (int i = 0; i < OPTION_COUNT; i++)
        write_option(out, &OPTIONS[i]);
    fputs("\nViews:\n", out);
    for (size_t view = 0; view < COUNT_OF(VIEW_HELP); view++)
        fprintf(out, "  %-*s%s\n", VIEW_WIDTH, VIEW_NAMES[view], VIEW_HELP[view]);
    fputs("\nExit status: 0 solved, 1 no route, 2 error. See `man clew` and `man clew-maps`.\n",
          out);
}

void help_write_version(FILE *out)
{
    fprintf(out, "clew %s\nfeatures: %s%s\n", VERSION, image_features(), reader_features());
}

void help_write_usage(FILE *out)
{
    fprintf(out, "clew: name a maze, or pipe one in:\n\n%s\n`clew --help` lists the options.\n",
            EXAMPLES);
}
