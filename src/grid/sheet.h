/* Where each cell of a text maze is written, so that the text can be given back with marks. */
#ifndef CLEW_GRID_SHEET_H
#define CLEW_GRID_SHEET_H

#include "base/bytes.h"

struct sheet {
    struct bytes text; /* Borrowed from the input, which must outlive the sheet. */
};

/* Frees the sheet itself too. Accepts NULL. */
void sheet_destroy(struct sheet *sheet);

#endif
