/* Telling the lines of a maze from titles, sizes and prose. */
#ifndef CLEW_TEXT_MAZE_BLOCK_H
#define CLEW_TEXT_MAZE_BLOCK_H

#include "base/notes.h"
#include "text/text_lines.h"

/* The largest run of lines that is not prose; it may be empty. `known` says which ASCII characters
 * belong in a maze whatever they spell. */
struct block maze_block_find(const struct lines *lines, const bool known[128], struct notes *notes);

#endif
