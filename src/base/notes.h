/* What was guessed about a map, kept so that the user can see it and overrule it. */
#ifndef CLEW_BASE_NOTES_H
#define CLEW_BASE_NOTES_H

#include "base/error.h"

enum { NOTE_OPTION_SIZE = 64, NOTE_TEXT_SIZE = 256, MAX_NOTES = 12 };

enum note_level {
    NOTE_VERBOSE, /* Told only with --verbose. */
    NOTE_WARNING  /* Could well be wrong, so always told. */
};

struct note {
    enum note_level level;
    char option[NOTE_OPTION_SIZE]; /* The option that repeats the guess, or empty. */
    char text[NOTE_TEXT_SIZE];
};

struct notes {
    struct note items[MAX_NOTES];
    int count;
};

/* Records a guess: `option` is like "--threshold 128" or "", and the text is a clause like
 * "took 1 for the wall; --walls 0 takes the other". Notes past MAX_NOTES are dropped. */
void notes_add(struct notes *notes, enum note_level level, const char *option, const char *format,
               ...) PRINTF_LIKE(4, 5);

#endif
