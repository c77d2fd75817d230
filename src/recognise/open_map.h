/* A picture taken as it is: a floor plan, a robot's map, terrain or a walk mask. */
#ifndef CLEW_RECOGNISE_OPEN_MAP_H
#define CLEW_RECOGNISE_OPEN_MAP_H

#include "recognise/reading.h"
#include "recognise/tones.h"

/* Whether a flat grey fills much of the picture, as where a robot has not been, and the user's
 * points are not on it. */
bool map_has_unknown(const struct subject *subject, const struct plane *luma,
                     const struct tones *tones);

/* Sets the floor, the notes and the ends of an empty reading. */
bool map_read(struct reading *reading, const struct subject *subject, const struct plane *luma,
              const struct tones *tones, struct error *error);

/* Adds the ends that `places` name on a floor. */
bool map_place_ends(const struct grid *floor, const struct places *places, struct ends *ends,
                    struct error *error);

#endif
