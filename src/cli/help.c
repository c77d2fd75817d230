#include "cli/help.h"

#include <string.h>

#include "app/parse.h"
#include "base/memory.h"
#include "cli/options.h"
#include "formats/readers.h"
#include "image/decode/codec.h"

/* Completion scripts, made from the table of options. */

static bool has_value(const struct option_entry *entry, const char *value)
{
    return entry->value && strcmp(entry->value, value) == 0;
}

static bool takes_path(const struct option_entry *entry)
{
    return has_value(entry, "FILE") || has_value(entry, "DIR");
}

static void write_words(FILE *out, const struct option_entry *entry)
{
    const char *const *words = has_value(entry, "P") ? SPOT_NAMES : entry->choices;
    if (has_value(entry, "N|all"))
        fputs("all", out);
    for (int i = 0; words && words[i]; i++)
        fprintf(out, "%s%s", i ? " " : "", words[i]);
}

/* For use within single quotes, which end for an apostrophe and begin again. */
static void write_help(FILE *out, const struct option_entry *entry, const char *escaped)
{
    for (const char *at = entry->help; *at; at++) {
        if (*at == '\'')
            fputs("'\\''", out);
        else
            fprintf(out, "%s%c", strchr(escaped, *at) ? "\\" : "", *at);
    }
}

/* Sets `option` to the option whose value is being typed, with "=" if that joins them. Bash gives
 * --print=f as one word or as three, depending on COMP_WORDBREAKS. */
static const char BASH_START[] =
    "_clew() {\n"
    "    local word=$2 option=$3 prefix= words=\n"
    "    if [[ $word == --*=* ]]; then\n"
    "        option=${word%%=*}= prefix=${word%%=*}= word=${word#*=}\n"
    "    elif [[ $word == = || ${COMP_WORDS[COMP_CWORD]-} == = ]]; then\n"
    "        option+== word=\n"
    "    elif [[ $option == = ]]; then\n"
    "        option=${COMP_WORDS[COMP_CWORD - 2]}=\n"
    "    fi\n"
    "    case $option in\n";

static void write_bash(FILE *out)
{
    fputs(BASH_START, out);
    for (const struct option_entry *entry = OPTIONS; entry < OPTIONS + OPTION_COUNT; entry++) {
        if (!entry->value || takes_path(entry))
            continue;
        fprintf(out, "    --%s=", entry->name);
        if (!entry->implied_value)
            fprintf(out, " | --%s", entry->name);
        if (entry->letter)
            fprintf(out, " | -%c", entry->letter);
        fputs(") words='", out);
        write_words(out, entry);
        fputs("' ;;\n", out);
    }
    fputs("    *) [[ $word == -* ]] && words='", out);
    for (int i = 0; i < OPTION_COUNT; i++)
        fprintf(out, " --%s", OPTIONS[i].name);
    fputs("' ;;\n    esac\n"
          "    read -rd '' -a COMPREPLY < <(compgen -P \"$prefix\" -W \"$words\" -- \"$word\")\n"
          "    return 0\n}\ncomplete -o default -F _clew clew\n",
          out);
}

/* How zsh is told that a value follows the option's name. */
static const char *zsh_value_marker(const struct option_entry *entry, bool is_short)
{
    if (!entry->value)
        return "";
    if (entry->implied_value)
        return "=-";
    return is_short ? "+" : "=";
}

static void write_zsh_option(FILE *out, const struct option_entry *entry, bool is_short)
{
    const char *marker = zsh_value_marker(entry, is_short);
    if (is_short)
        fprintf(out, "    '*-%c%s[", entry->letter, marker);
    else
        fprintf(out, "    '*--%s%s[", entry->name, marker);
    write_help(out, entry, "[]:");
    fputc(']', out);
    if (takes_path(entry)) {
        fprintf(out, ":%s:_files", entry->value);
    } else if (entry->value) {
        fprintf(out, "%s%s:(", entry->implied_value ? "::" : ":", entry->value);
        write_words(out, entry);
        fputc(')', out);
    }
    fputs("' \\\n", out);
}

static void write_zsh(FILE *out)
{
    fputs("#compdef clew\n_arguments -s \\\n", out);
    for (const struct option_entry *entry = OPTIONS; entry < OPTIONS + OPTION_COUNT; entry++) {
        write_zsh_option(out, entry, false);
        if (entry->letter)
            write_zsh_option(out, entry, true);
    }
    fputs("    '*:map:_files'\n", out);
}

static void write_fish(FILE *out)
{
    for (const struct option_entry *entry = OPTIONS; entry < OPTIONS + OPTION_COUNT; entry++) {
        fprintf(out, "complete -c clew -l %s", entry->name);
        if (entry->letter)
            fprintf(out, " -s %c", entry->letter);
        if (takes_path(entry)) {
            fputs(" -r", out);
        } else if (entry->value) {
            fputs(entry->implied_value ? " -f -a '" : " -x -a '", out);
            write_words(out, entry);
            fputc('\'', out);
        }
        fputs(" -d '", out);
        write_help(out, entry, "");
        fputs("'\n", out);
    }
}

void completions_write(FILE *out, enum shell shell)
{
    static void (*const writers[])(FILE *) = {write_bash, write_zsh, write_fish};
    writers[shell](out);
}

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
