/* Lines above a map that say how many rows it has, so that they need not be guessed. */
#ifndef CLEW_TEXT_HEADERS_H
#define CLEW_TEXT_HEADERS_H

#include "text/stated.h"
#include "text/text_lines.h"

enum header_kind { HEADER_NONE, HEADER_SIZE, HEADER_MOVING_AI, HEADER_ESRI };

struct header {
    enum header_kind kind;
    struct block rows;
    int width, height;
    bool counts_characters; /* The width does. Otherwise it counts numbers or other tokens. */
    bool counts_empty_lines;
    double no_data; /* Of an ESRI grid; or NAN. */
};

/* Finds the keys of a Moving AI map or an ESRI grid. Fails if the rows do not fit them. */
bool header_find_keys(struct block all, struct header *header, struct error *error);

/* Finds a line like "5 7" near the top whose rows follow it, as contests have. `others` gets the
 * lines of each later case. */
bool header_find_size(struct block all, const bool *named, struct header *header,
                      struct blocks *others, struct error *error);

#endif
