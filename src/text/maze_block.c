/* The text is cut into blocks at prose and at gaps between mazes. The largest block shows what a
 * maze looks like in this file. The first block like it is taken, less its titles and sizes. */
#include "text/maze_block.h"

#include "text/block_trim.h"

/* A maze is often followed by its solution, which may be a little longer. */
enum { LIKE_SIZE_FIFTHS = 4 };

static size_t size_of(struct block block)
{
    size_t size = 0;
    for (const struct line *line = block.first; line < block.end; line++)
        if (!line_is_blank(line))
            size += (size_t)line->size;
    return size;
}

enum likeness { NOT_A_MAZE, MAYBE_A_MAZE, A_MAZE };

/* `size` and `alphabet` are those of the largest block. */
static enum likeness likeness_of(const struct block_finder *finder, struct block block, size_t size,
                                 const struct alphabet *alphabet)
{
    if (!block_has_maze_height(block))
        return NOT_A_MAZE;
    if (5 * size_of(block) >= LIKE_SIZE_FIFTHS * size)
        return A_MAZE;
    bool is_large = 2 * size_of(block) >= size;
    block = block_trim(finder, block);
    while (block_height(block) > 1 && line_is_blank(block.end - 1))
        block.end--;
    if (!block_has_maze_height(block))
        return NOT_A_MAZE;
    const struct line *middle = block.first + block_height(block) / 2;
    bool fits = block_height(block) >= MIN_MAZE_LINES && alphabet_fit(alphabet, middle, 1) > 0;
    fits |= block_has_both_ends(block) && line_is_made_of(middle, "#.SE", NULL);
    if (block_is_rectangle(block))
        return fits ? A_MAZE : MAYBE_A_MAZE;
    bool is_marked = fits && block_has_both_ends(block);
    return is_large || is_marked ? MAYBE_A_MAZE : NOT_A_MAZE;
}

static struct block largest_block(const struct block_finder *finder)
{
    struct block largest = {finder->all.first, finder->all.first};
    size_t largest_size = 0;
    for (const struct line *next = finder->all.first; next < finder->all.end;) {
        struct block block = block_finder_next(finder, &next);
        if (size_of(block) > largest_size) {
            largest = block;
            largest_size = size_of(block);
        }
    }
    return largest;
}

/* Sets `found` to the first maze. Adds the later ones to `others`, unless that is NULL. */
static bool find_mazes(const struct block_finder *finder, struct maze_block *found,
                       struct blocks *others, struct error *error)
{
    struct block largest = largest_block(finder);
    found->lines = largest;
    if (block_height(largest) == block_height(finder->all))
        return true;
    struct alphabet alphabet = block_alphabet(largest, finder->named);
    size_t size = size_of(largest);
    for (const struct line *next = finder->all.first; next < finder->all.end;) {
        struct block block = block_finder_next(finder, &next);
        enum likeness likeness =
            block.first == largest.first ? A_MAZE : likeness_of(finder, block, size, &alphabet);
        if (likeness == NOT_A_MAZE || block.first == found->lines.first)
            continue;
        if (block.first > found->lines.first) {
            if (others && !blocks_add(others, block, error))
                return false;
        } else if (likeness == A_MAZE) {
            found->lines = block;
        } else {
            found->skips_block = true;
        }
    }
    return true;
}

bool maze_block_find_all(const struct lines *lines, const bool named[ASCII_CODES],
                         struct maze_block *first, struct blocks *others, struct error *error)
{
    *first = (struct maze_block){0};
    if (lines->count == 0)
        return true;
    struct block_finder finder;
    block_finder_init(&finder, all_lines(lines), named);
    if (!find_mazes(&finder, first, others, error))
        return false;
    first->lines = block_trim(&finder, first->lines);
    first->doubtful_line = block_doubtful_line(&finder, first->lines);
    return true;
}

struct maze_block maze_block_find(const struct lines *lines, const bool named[ASCII_CODES])
{
    struct maze_block found;
    struct error unused; /* With no list to fill, nothing can fail. */
    maze_block_find_all(lines, named, &found, NULL, &unused);
    return found;
}
