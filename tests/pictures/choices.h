/* Seeded choices of traits that several kinds of picture share. */
#ifndef CLEW_TESTS_PICTURES_CHOICES_H
#define CLEW_TESTS_PICTURES_CHOICES_H

#include "base/random.h"
#include "pictures/traits.h"

/* A theme is the colours of the walls and the floor. */
void use_theme(struct traits *traits, const uint32_t theme[2]);
void light_colours(struct traits *traits, struct random *random);
void any_colours(struct traits *traits, struct random *random);

/* The bounds are included. A choice of pitch also chooses a stroke to suit it. */
void rooms_across(struct traits *traits, struct random *random, int least, int most);
void pitch_between(struct traits *traits, struct random *random, int least, int most);
void reshape(struct traits *traits, struct random *random, enum tiling shape);
void any_shape(struct traits *traits, struct random *random);

/* These choose where the ends are, too. */
void mark(struct traits *traits, struct random *random, enum marks marks);
void doors_or_dots(struct traits *traits, struct random *random);
void large_marks(struct traits *traits, struct random *random, enum marks marks);

/* The bounds are those of a block, in pixels. */
void use_blocks(struct traits *traits, struct random *random, int least, int most);
void grid_lines(struct traits *traits, struct random *random);
/* Strokes thick enough to survive a camera. */
void printed(struct traits *traits, struct random *random);
void photograph(struct traits *traits, struct random *random);

#endif
