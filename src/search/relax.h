/* Settles one window of a narrow field: lowers its distances until no move within it gains. */
#ifndef CLEW_SEARCH_RELAX_H
#define CLEW_SEARCH_RELAX_H

#include "grid/field.h"

struct gains {
    /* By direction: the least distance lowered on that edge or corner; or NARROW_FAR or more. */
    uint32_t least[8];
    uint32_t highest; /* Of all in the window that are reached. */
};

typedef void relaxer(struct field *field, struct point corner, struct gains *gains);

relaxer *relaxer_for_this_processor(void);

#endif
