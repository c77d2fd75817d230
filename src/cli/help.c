#include "cli/help.h"

#include "cli/options.h"
#include "image/codec.h"

enum { HELP_COLUMN = 26 };

static const char EXAMPLES[] =
    "  clew maze.txt                   the maze with its route drawn in\n"
    "  clew maze.png -o solved.png     the same, on the picture\n"
    "  clew mazes/ -O solved/          a whole folder\n"
    "  clew -g 20x8 | clew             make a maze, and solve it\n";

static void write_option(FILE *out, const struct option_entry *entry)
{
    if (entry->heading)
        fprintf(out, "\n%s:\n", entry->heading);
    int width = entry->letter ? fprintf(out, "  -%c, --%s", entry->letter, entry->name)
                              : fprintf(out, "      --%s", entry->name);
    if (entry->value)
        width += fprintf(out, entry->fallback ? "[=%s]" : " %s", entry->value);
    fprintf(out, "%*s%s\n", HELP_COLUMN - width, "", entry->help);
}

void help_write(FILE *out)
{
    fprintf(out,
            "Usage: clew [OPTION]... [MAP]...\nSolves mazes and maps, as text or pictures.\n\n%s",
            EXAMPLES);
    for (int i = 0; i < OPTION_COUNT; i++)
        write_option(out, &OPTIONS[i]);
    fputs("\nViews:\n ", out);
    for (const char *const *view = VIEW_NAMES; *view; view++)
        fprintf(out, " %s", *view);
    fputs("\n\nExit status: 0 solved, 1 no route, 2 error. See `man clew` and `man clew-maps`.\n",
          out);
}

void help_write_version(FILE *out)
{
    fprintf(out, "clew %s\nfeatures: %s\n", VERSION, image_features());
}

void help_write_start(FILE *out)
{
    fprintf(out, "clew: name a maze, or pipe one in:\n\n%s\n`clew --help` lists the options.\n",
            EXAMPLES);
}
