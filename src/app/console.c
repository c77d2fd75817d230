#include "app/console.h"

#include "base/print.h"

static void begin_message(const struct console *console, const char *name)
{
    /* Where both streams go to one place, a message stays beside the results that it is about. */
    fflush(console->out);
    fputs("clew: ", console->messages);
    if (name) {
        print_plain(console->messages, name);
        fputs(": ", console->messages);
    }
}

void console_print_error(const struct console *console, const char *name, const char *message)
{
    begin_message(console, name);
    print_plain(console->messages, message);
    fputc('\n', console->messages);
}

void console_print_notes(const struct console *console, const char *name, const struct notes *notes)
{
    for (const struct note *note = notes->items; note < notes->items + notes->count; note++) {
        if (console->verbosity < (note->level == NOTE_WARNING ? NORMAL : VERBOSE))
            continue;
        begin_message(console, name);
        print_plain(console->messages, note->text);
        if (note->level == NOTE_VERBOSE && *note->option) {
            fputs(": ", console->messages);
            print_plain(console->messages, note->option);
        }
        fputc('\n', console->messages);
    }
}
