#include "base/notes.h"

#include <stdarg.h>
#include <stdio.h>

void notes_add(struct notes *notes, enum note_level level, const char *option, const char *format,
               ...)
{
    if (notes->count == MAX_NOTES)
        return;
    struct note *note = &notes->items[notes->count++];
    note->level = level;
    snprintf(note->option, sizeof note->option, "%s", option);

    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note->text, sizeof note->text, format, arguments);
    va_end(arguments);
}
