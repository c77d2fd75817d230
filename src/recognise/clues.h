/* The places that a picture itself puts forward as its ends. */
#ifndef CLEW_RECOGNISE_CLUES_H
#define CLEW_RECOGNISE_CLUES_H

#include "recognise/reading.h"

struct clue {
    struct point at;  /* On the floor. */
    const char *what; /* Like "the door". */
    enum note_level level;
    bool is_weak; /* The rule that gave it would find something in a wrong reading too. */
};

/* None, one, or a start and a goal. */
struct clues {
    struct clue items[2];
    int count;
    bool are_marks;
    bool are_wide; /* They are marks that would not fit in a passage. */
};

struct clues clues_find(const struct reading *reading, const struct subject *subject);

bool is_outside(const struct reading *reading, struct point at);

/* The door nearest to a point, or NULL if there is none. */
const struct door *nearest_door(const struct outline *outline, struct point at);

/* The nearest floor within `reach` that is not outside, and of equals the largest region's. */
bool nearest_floor(const struct reading *reading, struct point at, int reach,
                   struct point *nearest);

/* A mark's own outline may shut it in. If `at` is in such a mark, gives the floor just beyond. */
struct point beyond_outline(const struct reading *reading, const struct blobs *marks,
                            struct point at);

#endif
