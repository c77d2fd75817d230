/* Trying one guess at the floor after another, and keeping the best candidate. */
#ifndef CLEW_RECOGNISE_SELECTOR_H
#define CLEW_RECOGNISE_SELECTOR_H

#include "recognise/candidate.h"

struct selection {
    bool has_own_ends;     /* The picture has ends that were believed, whatever the options give. */
    bool is_enclosed_maze; /* Some candidate was one, if not the best. */
};

/* Finds the best reading of a picture as a maze. Its verdict may be VERDICT_NO_MAZE, and its floor
 * is then empty. The caller destroys it, also after a failure.
 *
 * The picture is first read without the options' places, and that reading is kept if it serves
 * them too. So giving the ends never makes an answer worse. */
bool select_candidate(struct candidate *best, struct selection *selection,
                      const struct picture_info *info, struct error *error);

/* The same for a crisp picture whose outer wall is a plain rectangle with two gaps, at next to no
 * cost. For any other, the verdict is VERDICT_NO_MAZE. */
bool select_plain_candidate(struct candidate *best, const struct picture_info *info,
                            struct error *error);

#endif
