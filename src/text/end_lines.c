/* A point may be "x y" or "row column", from 0 or from 1. Each of the four is tried. */
#include "text/end_lines.h"

#include <ctype.h>

#include "text/labels.h"
#include "text/line_shape.h"

enum {
    MAX_END_LINES = 6, /* On each side. A size and two points may have a line for each number. */
    MAX_NUMBERS = 8,
    POINT_NUMBERS = 4,
    MAX_NUMBER = 100000000,

    /* The evidence for a way to read the points. */
    FROM_ZERO_SCORE = 1,
    ON_EDGE_SCORE = 2,    /* For each end, since doors are there. */
    SIZE_ORDER_SCORE = 5, /* A file that says "rows columns" goes on in that order. */
};

struct end_numbers {
    int items[MAX_NUMBERS], count; /* The count goes on past those that fit. */
    bool goal_is_first, has_label;
};

static void add_numbers(struct end_numbers *numbers, const struct line *line)
{
    for (int at = 0; at < line->size; at++) {
        if (!isdigit(line->data[at]))
            continue;
        int value = 0;
        for (; at < line->size && isdigit(line->data[at]); at++)
            value = min_int(10 * value + line->data[at] - '0', MAX_NUMBER);
        if (numbers->count < MAX_NUMBERS)
            numbers->items[numbers->count] = value;
        numbers->count++;
    }
}

/* Takes a line of numbers alone, or one like "start: (1, 2)". */
static void add_line(struct end_numbers *numbers, const struct line *line)
{
    if (line->size > LINE_SAMPLE)
        return;
    int first = 0, end;
    while (first < line->size && isblank(line->data[first]))
        first++;
    for (end = first; end < line->size && isalpha(line->data[end]);)
        end++;
    if (is_label(line->data + first, end - first)) {
        if (!numbers->has_label)
            numbers->goal_is_first = is_goal_label(line->data + first, end - first);
        numbers->has_label = true;
    } else if (!line_is_made_of(line, "0123456789,;x()[]", NULL)) {
        return;
    }
    add_numbers(numbers, line);
}

enum axis_order { ORDER_UNKNOWN, X_FIRST, ROW_FIRST };

static bool is_size(const int *pair, struct point size)
{
    return point_equal(size, (struct point){pair[0], pair[1]}) ||
           point_equal(size, (struct point){pair[1], pair[0]});
}

/* Whether the numbers before the last four are the maze's size, and in which order. */
static bool begins_with_size(const struct end_numbers *numbers, struct point size,
                             enum axis_order *order)
{
    const int *items = numbers->items;
    int count = numbers->count - POINT_NUMBERS;
    *order = ORDER_UNKNOWN;
    if (count == 1)
        return items[0] == size.x && items[0] == size.y;
    if (count != 2)
        return count == 0;
    if (size.x != size.y)
        *order = items[0] == size.x ? X_FIRST : ROW_FIRST;
    return is_size(items, size);
}

struct point_reading {
    struct point ends[2];
    int score; /* Below 0 if an end is not on the floor. */
};

static struct point_reading read_points(const int *numbers, enum axis_order order, int base,
                                        struct point size, const struct grid *grid)
{
    struct point_reading reading = {.score = base == 0 ? FROM_ZERO_SCORE : 0};
    for (int i = 0; i < 2; i++, numbers += 2) {
        struct point at = {numbers[order == ROW_FIRST] - base, numbers[order != ROW_FIRST] - base};
        if (!rectangle_holds((struct rectangle){0, 0, size.x, size.y}, at) ||
            (grid && !grid_open(grid, at.x, at.y)))
            return (struct point_reading){.score = -1};
        if (grid && !rectangle_holds((struct rectangle){1, 1, size.x - 2, size.y - 2}, at))
            reading.score += ON_EDGE_SCORE;
        reading.ends[i] = at;
    }
    return reading;
}

static bool differs(struct point_reading a, struct point_reading b)
{
    return !point_equal(a.ends[0], b.ends[0]) || !point_equal(a.ends[1], b.ends[1]);
}

/* `is_doubtful` says that other points fit equally well. */
static struct point_reading best_reading(const int *numbers, enum axis_order size_order,
                                         struct point size, const struct grid *grid,
                                         bool *is_doubtful)
{
    /* In a tie, grids go by rows as arrays do. The usual files of rooms have x first. */
    enum axis_order orders[2] = {grid ? ROW_FIRST : X_FIRST, grid ? X_FIRST : ROW_FIRST};
    struct point_reading best = {.score = -1};
    for (int i = 0; i < 4; i++) {
        struct point_reading reading = read_points(numbers, orders[i % 2], i / 2, size, grid);
        if (reading.score < 0)
            continue;
        if (orders[i % 2] == size_order)
            reading.score += SIZE_ORDER_SCORE;
        if (reading.score > best.score) {
            best = reading;
            *is_doubtful = false;
        } else if (reading.score == best.score && differs(reading, best)) {
            *is_doubtful = true;
        }
    }
    return best;
}

struct stated_ends end_lines_read(struct block all, struct block maze, struct point size,
                                  const struct grid *grid)
{
    struct stated_ends ends = {.what = "the point that the file gives"};
    struct end_numbers numbers = {0};
    for (ptrdiff_t i = MAX_END_LINES; i > 0; i--)
        if (maze.first - all.first >= i)
            add_line(&numbers, maze.first - i);
    for (ptrdiff_t i = 0; i < MAX_END_LINES && i < all.end - maze.end; i++)
        add_line(&numbers, maze.end + i);

    enum axis_order order;
    bool is_doubtful = false;
    if (!begins_with_size(&numbers, size, &order))
        return ends;
    const int *points = numbers.items + numbers.count - POINT_NUMBERS;
    if (points == numbers.items && !numbers.has_label && is_size(points, size))
        return ends;
    struct point_reading best = best_reading(points, order, size, grid, &is_doubtful);
    if (best.score < 0 || point_equal(best.ends[0], best.ends[1]))
        return ends;
    stated_ends_add(&ends, START, best.ends[numbers.goal_is_first]);
    stated_ends_add(&ends, GOAL, best.ends[!numbers.goal_is_first]);
    /* With neither a size nor a label, the numbers may mean something else. */
    ends.is_weak = grid && numbers.count == POINT_NUMBERS && !numbers.has_label;
    ends.level = (is_doubtful && grid) || ends.is_weak ? NOTE_WARNING : NOTE_VERBOSE;
    return ends;
}
