#include "base/notes.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* The last quarter is kept for notes with an option, since the answer cannot be repeated without
 * them. */
enum { PLAIN_NOTES_SIZE = NOTES_SIZE / 4 * 3 };

/* A record is the level in one byte, then the option and the text, each ending in a NUL. */
void notes_add(struct notes *notes, enum note_level level, const char *option, const char *format,
               ...)
{
    size_t limit = *option ? NOTES_SIZE : PLAIN_NOTES_SIZE;
    size_t option_size = strlen(option) + 1;
    size_t text_at = notes->size + 1 + option_size;
    size_t end = text_at + 1;
    if (text_at < limit) {
        va_list arguments;
        va_start(arguments, format);
        end += (size_t)vsnprintf(notes->records + text_at, limit - text_at, format, arguments);
        va_end(arguments);
    }
    if (end > limit) {
        notes->omitted[level]++;
        return;
    }
    notes->records[notes->size] = (char)level;
    memcpy(notes->records + notes->size + 1, option, option_size);
    notes->size = end;
    notes->count++;
}

bool notes_next(const struct notes *notes, struct note *note)
{
    const char *record = note->text ? strchr(note->text, '\0') + 1 : notes->records;
    if (record == notes->records + notes->size)
        return false;
    note->level = (enum note_level)record[0];
    note->option = record + 1;
    note->text = strchr(note->option, '\0') + 1;
    return true;
}

void notes_append(struct notes *notes, const struct notes *more)
{
    for (struct note note = {0}; notes_next(more, &note);)
        notes_add(notes, note.level, note.option, "%s", note.text);
    for (int level = 0; level < NOTE_LEVELS; level++)
        notes->omitted[level] += more->omitted[level];
}
