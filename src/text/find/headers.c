#include "text/find/headers.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/words.h"
#include "text/find/maze_block.h"

/* The blocks of a text that are the floors of one map. */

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

enum {
    MAX_KEY_LINE = 64,      /* Bytes that hold any key and its number. */
    MAX_HEADER_NUMBERS = 8, /* A count of cases, a size and two points. */
};

enum key { TYPE, MAP, WIDTH, HEIGHT, COLUMNS, ROWS, NO_DATA };

/* The line's key, or -1, and the number after it. */
static int read_key(const struct line *line, double *number)
{
    static const char *const KEYS[] = {
        "type",      "map",          "width",     "height",    "ncols",
        "nrows",     "nodata_value", "xllcorner", "yllcorner", "xllcenter",
        "yllcenter", "cellsize",     "dx",        "dy",        NULL};
    char text[MAX_KEY_LINE];
    snprintf(text, sizeof text, "%.*s", min_int(line->size, MAX_KEY_LINE),
             (const char *)line->data);
    char *word = text + strspn(text, " \t"), *end = word + strcspn(word, " \t:");
    *number = strtod(end + strspn(end, ":"), NULL);
    *end = '\0';
    return word_index(KEYS, word);
}

static bool check_rows(struct block all, struct header *header, struct error *error)
{
    while (all.end > header->rows.first && line_is_blank(all.end - 1))
        all.end--;
    ptrdiff_t count = all.end - header->rows.first;
    if (header->height < 1 || count < header->height)
        return fail(error, "the header says %d rows, and %td follow; the file is cut short",
                    header->height, count);
    const struct line *end = header->rows.end = header->rows.first + header->height;
    int (*length_of)(const struct line *) =
        header->counts_characters ? line_width : line_count_tokens;
    if (end < all.end && length_of(end) == length_of(end - 1))
        return fail(error, "the header says %d rows, and line %d is one more", header->height,
                    end->number);
    const struct line *last = header->kind == HEADER_ESRI ? end : header->rows.first;
    for (const struct line *line = header->rows.first; line < last; line++)
        if (line_count_tokens(line) != header->width)
            return fail(error, "the header says %d columns, and line %d has %d", header->width,
                        line->number, line_count_tokens(line));
    return true;
}

bool header_find_keys(struct block all, struct header *header, struct error *error)
{
    unsigned moving_ai = 1U << TYPE | 1U << MAP | 1U << WIDTH | 1U << HEIGHT,
             esri = 1U << COLUMNS | 1U << ROWS;
    unsigned found = 0;
    *header = (struct header){.no_data = NAN};
    for (const struct line *line = all.first; line < all.end && !(found >> MAP & 1); line++) {
        double number;
        int key = read_key(line, &number);
        if (key < 0 && (found || line - all.first > MAX_TITLE_LINES) && !line_is_blank(line))
            break;
        if (key < 0 || (key == MAP && !found))
            continue;
        found |= 1U << key;
        header->rows.first = line + 1;
        if (key == NO_DATA)
            header->no_data = number;
        else if (key == WIDTH || key == COLUMNS)
            header->width = (int)fmax(fmin(number, INT32_MAX), 0);
        else if (key == HEIGHT || key == ROWS)
            header->height = (int)fmax(fmin(number, INT32_MAX), 0);
    }
    header->counts_characters = (found & moving_ai) == moving_ai;
    if (!header->counts_characters && (found & esri) != esri)
        return true;
    header->kind = header->counts_characters ? HEADER_MOVING_AI : HEADER_ESRI;
    return check_rows(all, header, error);
}

/* A line of sizes may be as long as a row, but has digits where the rows have none. */
static bool is_full_row(const struct header *header, const struct line *line)
{
    if (line_has_any(line, "0123456789") && !line_has_any(header->rows.first, "0123456789") &&
        line_count_numbers(line) > 0)
        return false;
    if (!header->counts_characters)
        return line_count_tokens(line) == header->width;
    int width = line_width(line);
    return width == header->width || (width < header->width && line->size == header->width);
}

/* An editor may have removed the blanks at the end of a row. */
static bool is_trimmed_row(const struct header *header, const struct line *line, const bool *named)
{
    return header->counts_characters && line_width(line) < header->width &&
           line_count_numbers(line) == 0 && !line_is_wordy(line, named);
}

/* Sets the end of the rows, if they are as the header says and no more follow. */
static bool rows_fit(struct header *header, const struct line *end, const bool *named)
{
    const struct line *first = header->rows.first, *line = first;
    int full = 0, rows = 0;
    for (; line < end && rows < header->height; line++) {
        bool is_full = is_full_row(header, line);
        if (!is_full && !is_trimmed_row(header, line, named))
            return false;
        full += is_full;
        rows = header->counts_empty_lines ? line->number - first->number + 1 : rows + 1;
    }
    header->rows.end = line;
    bool goes_on =
        line < end && is_full_row(header, line) && (!line->after_empty || line[-1].after_empty);
    bool may_lack_blanks = full == header->height || block_has_any(header->rows, " ");
    return rows == header->height && 2 * full > rows && !goes_on && may_lack_blanks;
}

static bool size_fits(struct header *header, int height, int width, const struct line *end,
                      const bool *named)
{
    header->height = height;
    header->width = width;
    for (int way = 0; way < 3 && height > 1 && width > 2; way++) {
        header->counts_characters = way > 0;
        header->counts_empty_lines = way > 1;
        /* The line above would then be a row as well. */
        const struct line *above = header->rows.first - 1;
        bool is_row = is_full_row(header, above) ||
                      (line_has_any(above, ";") && line_count_byte(above, ';') == width - 1);
        if (!is_row && rows_fit(header, end, named))
            return true;
    }
    return false;
}

static bool find_size(struct block all, const bool *named, struct header *header,
                      const struct line **size_line)
{
    int numbers[MAX_HEADER_NUMBERS], count = 0;
    const struct line *line_of[MAX_HEADER_NUMBERS];
    for (const struct line *line = all.first;
         line + 1 < all.end && line - all.first < MAX_TITLE_LINES; line++) {
        int more = line_bare_numbers(line, numbers + count, MAX_HEADER_NUMBERS - count);
        if (count + more > MAX_HEADER_NUMBERS)
            return false;
        for (int i = count; i < count + more; i++)
            line_of[i] = line;
        count = more > 0 ? count + more : 0;
        header->rows.first = line + 1;
        for (int i = 0; i < count; i++) {
            int next = numbers[min_int(i + 1, count - 1)];
            *size_line = line_of[i];
            bool is_pair_or_alone = i + 1 < count || more == 1;
            if (is_pair_or_alone && (size_fits(header, numbers[i], next, all.end, named) ||
                                     size_fits(header, next, numbers[i], all.end, named)))
                return true;
        }
    }
    return false;
}

/* Whether some lines hold a maze that has no size above it. */
static bool holds_maze(struct block block, const bool *named, struct block *maze)
{
    struct lines lines = {.items = (struct line *)block.first,
                          .count = (size_t)block_height(block)};
    *maze = maze_block_find(&lines, named).lines;
    return block_has_maze_height(*maze) &&
           (block_is_rectangle(*maze) || block_has_both_ends(*maze));
}

bool header_find_size(struct block all, const bool *named, struct header *header,
                      struct blocks *others, struct error *error)
{
    const struct line *first;
    struct block unsized;
    if (!find_size(all, named, header, &first) ||
        holds_maze((struct block){all.first, first}, named, &unsized))
        return true;
    header->kind = HEADER_SIZE;
    struct block rest = {header->rows.end, all.end};
    for (struct header next = {0}; find_size(rest, named, &next, &first);
         rest.first = next.rows.end) {

        if (others->count > 0)
            others->items[others->count - 1].end = first;
        if (!blocks_add(others, (struct block){first, all.end}, error))
            return false;
    }
    if (!holds_maze(rest, named, &unsized))
        return true;
    if (others->count > 0)
        others->items[others->count - 1].end = rest.first;
    return blocks_add(others, rest, error);
}
