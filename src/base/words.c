#include "base/words.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/numbers.h"

enum {
    LONGEST_WORD = 32,
    LETTERS_PER_SLIP = 4, /* With more slips than this allows, it is another word. */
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
static int slips_between(const char *a, int a_length, const char *b, int b_length)
{
    int slips[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            int best = max_int(i, j);
            if (i > 0 && j > 0) {
                int changed = tolower((unsigned char)a[i - 1]) != b[j - 1];
                best = min_int(slips[i - 1][j - 1] + changed,
                               min_int(slips[i - 1][j], slips[i][j - 1]) + 1);
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = min_int(best, slips[i - 2][j - 2] + 1);
            slips[i][j] = best;
        }
    }
    return slips[a_length][b_length];
}

const char *word_closest(const char *const *words, const char *word)
{
    int length = (int)strnlen(word, LONGEST_WORD), fewest = length / LETTERS_PER_SLIP + 2;
    const char *closest = NULL;
    for (; *words; words++) {
        int slips = slips_between(word, length, *words, (int)strnlen(*words, LONGEST_WORD));
        if (length > 1 && strncasecmp(*words, word, (size_t)length) == 0)
            slips = 0;
        if (slips < fewest && slips < length) {
            fewest = slips;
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
