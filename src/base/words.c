#include "base/words.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/numbers.h"

enum {
    MAX_WORD_LENGTH = 32,
    LETTERS_PER_EDIT = 4, /* With more edits than this allows, it is another word. */
};

int word_index(const char *const *words, const char *word)
{
    for (int i = 0; words[i]; i++) {
        if (strcasecmp(words[i], word) == 0)
            return i;
    }
    return -1;
}

/* The letters to add, drop, change or swap to make one word of the other. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    int edits[MAX_WORD_LENGTH + 1][MAX_WORD_LENGTH + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            int best = max_int(i, j);
            if (i > 0 && j > 0) {
                int changed = tolower((unsigned char)a[i - 1]) != b[j - 1];
                best = min_int(edits[i - 1][j - 1] + changed,
                               min_int(edits[i - 1][j], edits[i][j - 1]) + 1);
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = min_int(best, edits[i - 2][j - 2] + 1);
            edits[i][j] = best;
        }
    }
    return edits[a_length][b_length];
}

const char *word_closest(const char *const *words, const char *word)
{
    int length = (int)strnlen(word, MAX_WORD_LENGTH), fewest = length / LETTERS_PER_EDIT + 2;
    const char *closest = NULL;
    for (; *words; words++) {
        int edits = edit_distance(word, length, *words, (int)strnlen(*words, MAX_WORD_LENGTH));
        if (length > 1 && strncasecmp(*words, word, (size_t)length) == 0)
            edits = 0;
        if (edits < fewest && edits < length) {
            fewest = edits;
            closest = *words;
        }
    }
    return closest;
}

bool word_choose(const char *const *words, const char *word, const char *what, int *index,
                 struct error *error)
{
    *index = word_index(words, word);
    if (*index >= 0)
        return true;
    const char *closest = word_closest(words, word);
    if (closest)
        return fail(error, "there is no %s '%.40s'; did you mean '%s'?", what, word, closest);

    error_set(error, "there is no %s '%.40s'; choose from", what, word);
    for (int i = 0; words[i]; i++) {
        size_t used = strlen(error->message);
        snprintf(error->message + used, MESSAGE_SIZE - used, "%s %s", i ? "," : "", words[i]);
    }
    return false;
}

bool list_next(const char **list, const char **item, size_t *length)
{
    if (!*list || !**list)
        return false;
    size_t end = strcspn(*list, ","), blanks = strspn(*list, " ");
    if (blanks == end)
        blanks = 0;
    *item = *list + blanks;
    *length = end - blanks;
    *list += end + ((*list)[end] == ',');
    return true;
}
