#include "app/console.h"

#include "base/print.h"

static void begin_message(const struct console *console, struct maze_name name)
{
    /* Where both streams go to one place, a message stays beside the results that it is about. */
    fflush(console->out);
    fputs("clew: ", console->messages);
    if (name.file) {
        print_maze_name(console->messages, name);
        fputs(": ", console->messages);
    }
}

void console_print_error(const struct console *console, struct maze_name name, const char *message)
{
    begin_message(console, name);
    print_plain(console->messages, message);
    fputc('\n', console->messages);
}

static bool is_shown(const struct console *console, enum note_level level)
{
    return console->verbosity >= (level == NOTE_VERBOSE ? VERBOSE : NORMAL);
}

void console_print_notes(const struct console *console, struct maze_name name,
                         const struct notes *notes)
{
    for (struct note note = {0}; notes_next(notes, &note);) {
        if (!is_shown(console, note.level))
            continue;
        begin_message(console, name);
        print_plain(console->messages, note.text);
        if (note.level == NOTE_VERBOSE && *note.option) {
            fputs(": ", console->messages);
            print_plain(console->messages, note.option);
        }
        fputc('\n', console->messages);
    }
    for (enum note_level level = 0; level < NOTE_LEVELS; level++) {
        if (notes->omitted[level] == 0 || !is_shown(console, level))
            continue;
        begin_message(console, name);
        fprintf(console->messages, "and %zu more %s\n", notes->omitted[level],
                level == NOTE_VERBOSE ? "guesses" : "warnings");
    }
}
