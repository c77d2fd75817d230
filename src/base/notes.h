/* What was guessed about a map, kept so that the user can see it and override it. */
#ifndef CLEW_BASE_NOTES_H
#define CLEW_BASE_NOTES_H

#include <stddef.h>

#include "base/error.h"

enum {
    NOTE_OPTION_SIZE = 4096, /* For callers that build an option: --walls with every symbol fits. */
    NOTE_TEXT_SIZE = 256,    /* For callers that build a part of a text. */
    NOTES_SIZE = 1 << 15,    /* Some hundreds of notes, which is more than anyone reads. */
};

enum note_level {
    NOTE_VERBOSE, /* Printed only with --verbose. */
    NOTE_WARNING, /* The guess may well be wrong, so it is printed unless --quiet is given. */
    NOTE_MISSING, /* A warning of a word that names nothing. If no map has the word, it is an error.
                   */
    NOTE_LEVELS
};

/* Starts zeroed. It owns no memory, so a reader may copy it to try a guess, and drop the copy. */
struct notes {
    int count;
    size_t omitted[NOTE_LEVELS]; /* Notes that did not fit. The user is given their number. */
    size_t size;
    char records[NOTES_SIZE];
};

/* A view of one note, valid as long as its list. */
struct note {
    enum note_level level;
    const char *option; /* The option that repeats the guess, or empty. */
    const char *text;
};

/* Records a guess: `option` is like "--threshold 128" or "", and the text is a clause like
 * "took 1 for the wall; --walls 0 takes the other". Neither is ever shortened. */
void notes_add(struct notes *notes, enum note_level level, const char *option, const char *format,
               ...) PRINTF_LIKE(4, 5);

/* Records that the map has nothing of the name that `option` gives. A character or a number may
 * well be unused, but a word is more likely mistyped. */
void notes_add_missing(struct notes *notes, const char *option, const char *name, size_t length);

static inline bool note_is_warning(struct note note)
{
    return note.level != NOTE_VERBOSE;
}

/* The text of the first note of that level or above; or NULL. */
const char *notes_first(const struct notes *notes, enum note_level level);

/* Adds all the notes of another list. */
void notes_append(struct notes *notes, const struct notes *more);

/* Steps through the list: `for (struct note note = {0}; notes_next(notes, &note);)`. */
bool notes_next(const struct notes *notes, struct note *note);

#endif
