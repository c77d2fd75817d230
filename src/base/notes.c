#include "base/notes.h"

#include <stdarg.h>
#include <stdio.h>

void notes_add(struct notes *notes, enum confidence confidence, const char *option,
               const char *format, ...)
{
    if (notes->count == MOST_NOTES)
        return;
    struct note *note = &notes->items[notes->count++];
    note->confidence = confidence;
    snprintf(note->option, sizeof note->option, "%s", option);

    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note->text, sizeof note->text, format, arguments);
    va_end(arguments);
}
