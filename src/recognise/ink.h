/* Guessing what is ink, by trying one reading after another. */
#ifndef CLEW_RECOGNISE_INK_H
#define CLEW_RECOGNISE_INK_H

#include "recognise/reading.h"
#include "recognise/tones.h"

/* Finds the best reading of the picture as a maze. The caller destroys it, also after a failure. */
bool ink_read_maze(struct reading *best, const struct subject *subject, const struct plane *luma,
                   const struct tones *tones, struct error *error);

/* Creates the floor that --walls or --threshold prescribes; or leaves it empty if neither is given.
 * `luma` is needed only without --walls.
 */
bool ink_take_told(struct grid *floor, const struct subject *subject, const struct plane *luma,
                   struct error *error);

/* Creates the floor of all from `least` to `most`, or with --invert of all the rest. */
bool ink_take_levels(struct grid *floor, const struct subject *subject, const struct plane *plane,
                     int least, int most, struct error *error);

/* Notes a threshold on luma as the options that repeat it. */
void ink_tell(struct notes *notes, int threshold, bool negative);

#endif
