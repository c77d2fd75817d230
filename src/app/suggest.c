#include "app/suggest.h"

#include <string.h>

#include "base/capture.h"
#include "base/print.h"
#include "base/words.h"
#include "grid/end_search.h"

/* No shell gives these a meaning, wherever they stand in an argument. */
static const char PLAIN_CHARACTERS[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:@%";

/* The command is for one map, and its ends choose the maze. */
static const char *const DROPPED_OPTIONS[] = {"files-from", "skip-existing", "maze", "page", NULL};

/* Whether a terminal can show the text as it is. */
static bool is_printable(const char *text)
{
    struct capture shown;
    struct error ignored; /* Escaping is right for any text. */
    bool ok = capture_open(&shown, &ignored);
    if (ok)
        print_plain(shown.stream, text);
    ok = ok && capture_close(&shown, &ignored) && strcmp(shown.text, text) == 0;
    capture_destroy(&shown);
    return ok;
}

static void print_quoted(FILE *out, const char *text)
{
    if (*text && !text[strspn(text, PLAIN_CHARACTERS)]) {
        fputs(text, out);
        return;
    }
    bool needs_escapes = !is_printable(text);
    fputs(needs_escapes ? "$'" : "'", out);
    for (; *text; text++) {
        if (needs_escapes && !strchr(PLAIN_CHARACTERS, *text))
            fprintf(out, "\\%03o", (unsigned char)*text);
        else if (*text == '\'')
            fputs("'\\''", out);
        else
            fputc(*text, out);
    }
    fputc('\'', out);
}

static void print_command(FILE *out, const struct settings *settings, struct maze_name name,
                          const struct point ends[2])
{
    const char *map = name.file;
    bool looks_like_option = map[0] == '-' && map[1];
    fputs(looks_like_option ? "clew ./" : "clew ", out);
    print_quoted(out, map);
    if (name.page > 0 && !name.is_only_page)
        fprintf(out, " --page %d", name.page);
    for (size_t i = 0; i < settings->typed.count; i++) {
        const struct typed_option *option = &settings->typed.items[i];
        if (word_index(DROPPED_OPTIONS, option->name) >= 0)
            continue;
        fprintf(out, " --%s", option->name);
        if (option->value) {
            fputc(option->is_joined ? '=' : ' ', out);
            print_quoted(out, option->value);
        }
    }
    for (enum end_role role = START; role <= GOAL; role++)
        if (end_is_needed(&settings->hints, role) && end_places(&settings->hints, role)->count == 0)
            fprintf(out, " %s %d,%d", END_OPTIONS[role], ends[role].x, ends[role].y);
}

size_t suggest_commands(char *commands[MAX_LIKELY_PAIRS], const struct settings *settings,
                        struct maze_name name, const struct end_clues *clues)
{
    size_t count = 0;
    for (int i = 0; i < clues->pair_count; i++) {
        struct capture command;
        struct error ignored; /* The refusal itself is the error to report. */
        bool ok = capture_open(&command, &ignored);
        if (ok)
            print_command(command.stream, settings, name, clues->pairs[i]);
        ok = ok && capture_close(&command, &ignored);
        if (ok && (count == 0 || strcmp(commands[0], command.text) != 0))
            commands[count++] = command.text;
        else
            capture_destroy(&command);
    }
    return count;
}
