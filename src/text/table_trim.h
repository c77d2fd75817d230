/* Removing what a spreadsheet or a program saves round a table: titles, headings, empty margins. */
#ifndef CLEW_TEXT_TABLE_TRIM_H
#define CLEW_TEXT_TABLE_TRIM_H

#include "text/tokens.h"

enum { HOLE_SHARE = 8 }; /* Empty cells that are rarer than one in so many are not the floor. */

/* Choices that may be wrong. A row is given by the number of its line in the file, or is 0. */
struct trim_doubts {
    int dropped_row;     /* It may be cells. */
    int kept_row;        /* It may be headings. */
    bool dropped_column; /* The first one. */
    bool kept_column;
};

struct trim_doubts trim_map(struct tokens *tokens);

/* A layer is scaled to fit its map, so every cell counts. This removes only the empty cell that a
 * separator at the end of each row makes. */
void trim_layer(struct tokens *tokens);

#endif
