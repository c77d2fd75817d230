#include "text/headers.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/words.h"
#include "text/line_shape.h"
#include "text/maze_block.h"
#include "text/outer_lines.h"

enum {
    MAX_TITLE_LINES = 12,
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
