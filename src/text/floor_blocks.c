#include "text/floor_blocks.h"

#include "base/memory.h"

enum { SIDES = 3, MAX_TITLE_LINES = 12 };

/* A row of floor may be all blanks, and is then as long as the one beside it. */
static bool is_between_floors(const struct line *line, struct block all, const bool *named)
{
    if (!line_is_blank(line))
        return line_is_wordy(line, named) || line_is_made_of(line, "-=", NULL);
    const struct line *other = line > all.first ? line - 1 : line + 1;
    return other == all.end || other->size != line->size;
}

/* Takes the next rows that have no gap between them off `rest`. It is empty if there are none. */
static struct block next_block(struct block *rest, struct block all, const bool *named)
{
    while (rest->first < rest->end && is_between_floors(rest->first, all, named))
        rest->first++;
    struct block block = {rest->first, rest->first};
    while (block.end < rest->end && !is_between_floors(block.end, all, named) &&
           (block.end == block.first || !block.end->after_empty))
        block.end++;
    rest->first = block.end;
    return block;
}

static bool has_width(const struct line *line, int width)
{
    return line_width(line) == width || line->size == width || line_count_tokens(line) == width;
}

/* The end of so many floors of that size, if they begin `rest`; or NULL. */
static const struct line *fit_floors(struct block rest, const bool *named, int count,
                                     struct point size, bool needs_gaps)
{
    struct block all = rest;
    if (count < 2 || size.y < 1 || (int64_t)count * size.y > block_height(rest))
        return NULL;
    for (int floor = 0; floor < count; floor++) {
        struct block block = next_block(&rest, all, named);
        bool goes_on = block_height(block) > size.y && has_width(block.first + size.y, size.x);
        if (block_height(block) < size.y || (goes_on && (needs_gaps || floor == count - 1)))
            return NULL;
        rest.first = block.first + size.y;
        for (const struct line *line = block.first; line < rest.first; line++)
            if (!has_width(line, size.x))
                return NULL;
    }
    return rest.first;
}

/* Floors, rows and columns; columns, rows and floors; or, where gaps show the floors, with the rows
 * first. Returns how many floors there are, and narrows `rest` to them. */
static int fit_size_line(struct block *rest, const bool *named)
{
    static const int ORDERS[][SIDES] = {{0, 1, 2}, {2, 1, 0}, {2, 0, 1}, {0, 2, 1}};
    int sides[SIDES];
    if (line_bare_numbers(rest->first, sides, SIDES) != SIDES)
        return 0;
    for (size_t i = 0; i < COUNT_OF(ORDERS); i++) {
        int count = sides[ORDERS[i][0]];
        struct point size = {sides[ORDERS[i][2]], sides[ORDERS[i][1]]};
        bool may_be_row =
            rest->first + 1 < rest->end && line_count_tokens(rest->first + 1) == SIDES;
        const struct line *end = fit_floors((struct block){rest->first + 1, rest->end}, named,
                                            count, size, may_be_row || ORDERS[i][1] != 1);
        if (end) {
            *rest = (struct block){rest->first + 1, end};
            return count;
        }
    }
    return 0;
}

static bool find_sized(struct floor_blocks *floors, struct block all, const bool *named)
{
    struct block rows = all;
    while (!(floors->count = fit_size_line(&rows, named))) {
        bool may_be_title = line_is_wordy(rows.first, named) || line_count_numbers(rows.first) == 1;
        if (!may_be_title || ++rows.first == all.end || rows.first - all.first > MAX_TITLE_LINES)
            return false;
    }
    floors->own = (struct maze_lines){{rows.first, all.end}, rows, false};
    struct block next = {rows.end, all.end};
    if (next.first == next.end)
        return true;
    /* Contests end their cases with a line of zeros. */
    if (line_is_made_of(next.first, "0", NULL) || fit_size_line(&next, named))
        floors->own.all.end = rows.end;
    if (next.first > rows.end)
        floors->next = (struct block){rows.end, all.end};
    return true;
}

/* Counts the blocks. Fails if their heights differ. */
static bool find_unsized(struct floor_blocks *floors, struct block all, const bool *named,
                         struct error *error)
{
    struct block rest = all, first = next_block(&rest, all, named);
    floors->own = (struct maze_lines){all, first, false};
    for (struct block block = first; block_height(block) > 0;
         block = next_block(&rest, all, named)) {
        if (block_height(block) != block_height(first))
            return fail(
                error,
                "floors have one size, but that on line %d has %td rows and the first has %td",
                block.first->number, block_height(block), block_height(first));
        floors->own.rows.end = block.end;
        floors->count++;
    }
    return floors->count > 0 || fail(error, "there is no maze in this text");
}

static bool parts_ends(struct block all, const bool *named)
{
    bool has_gap = false, has_start = false, has_goal = false;
    for (const struct line *line = all.first + 1; line < all.end; line++)
        has_gap |= line->after_empty;
    struct floor_blocks floors = {0};
    struct error unused;
    if (!has_gap || !find_unsized(&floors, all, named, &unused))
        return false;
    for (struct block rest = all, block; block_height(block = next_block(&rest, all, named)) > 0;) {
        bool is_start = block_has_any(block, "S"), is_goal = block_has_any(block, "EG");
        if ((is_start && is_goal) || block_height(block) < 2)
            return false;
        has_start |= is_start;
        has_goal |= is_goal;
    }
    return has_start && has_goal;
}

bool floor_blocks_find(struct floor_blocks *floors, struct block all, const bool named[ASCII_CODES],
                       bool are_wanted, struct error *error)
{
    bool is_sized = find_sized(floors, all, named);
    if (!is_sized && !are_wanted)
        return !parts_ends(all, named) ||
               fail(error,
                    "the start and the goal are in different blocks; if those are floors, add "
                    "--floors or --stairs, and if they are one map, remove the empty lines");
    if (!is_sized && !find_unsized(floors, all, named, error))
        return false;
    struct block rows = floors->own.rows;
    if (!(floors->rows.items = allocate((size_t)block_height(rows), sizeof *rows.first, error)))
        return false;
    for (const struct line *line = rows.first; line < rows.end; line++) {
        if (is_between_floors(line, all, named))
            continue;
        floors->rows.items[floors->rows.count] = *line;
        floors->rows.items[floors->rows.count++].after_empty = false;
    }
    return true;
}
