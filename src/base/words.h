/* Choosing among fixed words, and suggesting one after a typing error. */
#ifndef CLEW_BASE_WORDS_H
#define CLEW_BASE_WORDS_H

#include <stddef.h>

#include "base/error.h"

/* All lists of words end with NULL. Case does not matter. */

/* The index of `word`, or -1. */
int word_index(const char *const *words, const char *word);

/* Takes the next item off a list with commas between them, less the blanks before it unless it has
 * nothing else. `*list` may be NULL. Returns false at the end. */
bool list_next(const char **list, const char **item, size_t *length);

/* The word that was most likely meant, or NULL if none is close. */
const char *word_closest(const char *const *words, const char *word);

/* Like word_index(), but fails with a suggestion or the list. `what` is like "view". */
bool word_choose(const char *const *words, const char *word, const char *what, int *index,
                 struct error *error);

#endif
