#include "app/console.h"

#include "base/spell.h"

static void begin_message(const struct console *console, const char *name)
{
    /* Where both streams go to one place, a message stays beside the results that it is about. */
    fflush(console->out);
    fputs("clew: ", console->messages);
    if (name) {
        spell_plain(console->messages, name);
        fputs(": ", console->messages);
    }
}

void console_say(const struct console *console, const char *name, const char *message)
{
    begin_message(console, name);
    spell_plain(console->messages, message);
    fputc('\n', console->messages);
}

void console_tell_notes(const struct console *console, const char *name, const struct notes *notes)
{
    for (const struct note *note = notes->items; note < notes->items + notes->count; note++) {
        if (console->verbosity < (note->confidence == DOUBTFUL ? NORMAL : VERBOSE))
            continue;
        begin_message(console, name);
        spell_plain(console->messages, note->text);
        if (note->confidence == SURE && *note->option) {
            fputs(": ", console->messages);
            spell_plain(console->messages, note->option);
        }
        fputc('\n', console->messages);
    }
}
