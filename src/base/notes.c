#include "base/notes.h"

#include <ctype.h>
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

void notes_add_missing(struct notes *notes, const char *option, const char *name, size_t length)
{
    size_t letters = 0;
    for (size_t i = 0; i < length; i++)
        letters += isalpha((unsigned char)name[i]) != 0;
    bool is_word = letters > 1 || (letters == 1 && length > 1 && !isdigit((unsigned char)*name));
    notes_add(notes, is_word ? NOTE_MISSING : NOTE_WARNING, "",
              "%s names '%.*s', and the map has none", option,
              length < NOTE_TEXT_SIZE ? (int)length : NOTE_TEXT_SIZE, name);
}

const char *notes_first(const struct notes *notes, enum note_level level)
{
    for (struct note note = {0}; notes_next(notes, &note);)
        if (note.level >= level)
            return note.text;
    return NULL;
}
