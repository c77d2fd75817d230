/* Writes a grid from JSON as a text maze, so that the text reader chooses its walls and marks. */
#ifndef CLEW_FORMATS_JSON_TEXT_H
#define CLEW_FORMATS_JSON_TEXT_H

#include "base/capture.h"
#include "base/print.h"
#include "formats/json_grid.h"
#include "grid/hints.h"

struct json_text {
    struct capture text;
    char walls[NUMBER_SIZE]; /* As for --walls, if the file says what they are; or empty. */
    bool has_words;          /* --walls has been applied to them, and does not fit the text. */
    bool rows_come_first;    /* In the pairs of a list of obstacles. */
    bool has_pairs;          /* That list has such pairs. */
};

/* What a cell says of its ground: itself, or a member like "type" or "isWall". NULL for nothing. */
const struct tree *json_cell_value(const struct tree *cell);

/* `cells` is needed for the layouts that have them. The caller destroys the capture, also after a
 * failure. */
bool json_text_write(struct json_text *text, const struct json_grid *grid,
                     const struct json_cells *cells, const struct hints *hints,
                     struct error *error);

#endif
