#include "cli/completions.h"

#include <string.h>

#include "app/parse.h"
#include "cli/options.h"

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
