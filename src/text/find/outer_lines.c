/* A line is cut into clauses: some words, and the numbers that follow them. The words say what the
 * numbers are, also on later lines. Numbers with no words are a count of cases, a size and then
 * one or two points. */
#include "text/find/outer_lines.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/utf8.h"
#include "base/words.h"
#include "text/find/line_shape.h"
#include "text/legend/vocabulary.h"
#include "text/split/numerals.h"

enum {
    MAX_LINES = 16,       /* On each side. Further away, a line is not about this maze. */
    MAX_NUMBERS = 64,     /* Of one kind. */
    MAX_BARE_NUMBERS = 8, /* More are a list of something, such as walls. */
    MAX_NUMBER = 100000000,
    NOT_WHOLE = -1,
    MAX_LABEL_BLANKS = 3, /* A longer label is prose. */
};

struct numbers {
    int items[MAX_NUMBERS], count; /* The count goes on past those that fit. */
    int line;                      /* Of the last. */
};

/* What some numbers are. The first two are the roles of the ends. */
enum subject { BARE = GOAL + 1, WIDTH, HEIGHT, RULE, HARMLESS, SUBJECTS };

enum axis_order { AXES_UNNAMED, ACROSS_FIRST, DOWN_FIRST };

struct outer_reader {
    struct numbers numbers[SUBJECTS];
    int subject;             /* Of the numbers that come next. */
    enum axis_order axes[2]; /* By role. */
    struct stated *stated;
};

/* Moves past the number at `*at`. */
static int take_number(const struct line *line, int *at)
{
    int value = 0;
    for (; *at < line->size && isdigit(line->data[*at]); ++*at)
        value = min_int(10 * value + line->data[*at] - '0', MAX_NUMBER);
    if (*at + 1 < line->size && line->data[*at] == '.' && isdigit(line->data[*at + 1]))
        for (++*at; *at < line->size && isdigit(line->data[*at]); ++*at)
            value = line->data[*at] == '0' ? value : NOT_WHOLE;
    return value;
}

int line_bare_numbers(const struct line *line, int *numbers, int capacity)
{
    int count = 0;
    if (line->size > LINE_SAMPLE || !line_is_made_of(line, "0123456789.,;:xX()[]->", NULL))
        return 0;
    for (int at = 0; at < line->size;) {
        if (!isdigit(line->data[at])) {
            at++;
            continue;
        }
        int value = take_number(line, &at);
        if (count++ < capacity)
            numbers[count - 1] = value;
    }
    return count;
}

static int subject_of(const char *label)
{
    static const char *const WIDTHS[] = {"width", "cols", "columns", NULL}, *const HEIGHTS[] = {
                                                                                "height", "rows",
                                                                                NULL};
    int blanks = 0;
    for (const char *at = label; *at; at++)
        blanks += *at == ' ';
    if (name_end_rank(label, START))
        return START;
    if (name_end_rank(label, GOAL))
        return GOAL;
    if (word_index(WIDTHS, label) >= 0)
        return WIDTH;
    if (word_index(HEIGHTS, label) >= 0)
        return HEIGHT;
    bool is_rule = blanks <= MAX_LABEL_BLANKS && name_affects_route(label);
    return is_rule && !name_is_about(label, TOPIC_RESULT) ? RULE : HARMLESS;
}

/* `label` has the words before some numbers, with one blank between them. */
static void read_label(struct outer_reader *reader, const char *label)
{
    bool is_down = name_is_about(label, TOPIC_DOWN), is_across = name_is_about(label, TOPIC_ACROSS);
    int subject = subject_of(label);
    bool is_only_axis = (is_down || is_across) && !strchr(label, ' ') && subject == HARMLESS;
    if (!is_only_axis)
        reader->subject = subject;
    int role = reader->subject;
    if (role <= GOAL && is_down != is_across && reader->numbers[role].count == 0)
        reader->axes[role] = is_down ? DOWN_FIRST : ACROSS_FIRST;
}

static void read_clauses(struct outer_reader *reader, const struct line *line)
{
    char label[LINE_SAMPLE + 1];
    int length = 0;
    bool has_label = false, has_numbers = false;
    for (int at = 0; at <= line->size;) {
        uint8_t byte = at < line->size ? line->data[at] : 0;
        if (isalpha(byte) || byte >= ASCII_CODES) {
            label[length++] = (char)line->data[at++];
            continue;
        }
        if (length > 0 && label[length - 1] != ' ')
            label[length++] = ' ';
        if (length > 0 && (isdigit(byte) || !byte)) {
            label[length - 1] = '\0';
            read_label(reader, label);
            has_label = true;
            length = 0;
        }
        if (!isdigit(byte)) {
            at++;
            continue;
        }
        struct numbers *numbers = &reader->numbers[reader->subject];
        numbers->items[min_int(numbers->count++, MAX_NUMBERS - 1)] = take_number(line, &at);
        numbers->line = line->number;
        has_numbers = true;
    }
    /* Words head the lines below only if they stand alone, and are not a title. */
    bool is_heading = reader->subject != HARMLESS || memchr(line->data, ':', (size_t)line->size);
    if (has_label && (has_numbers || !is_heading))
        reader->subject = BARE;
}

enum { MAX_TOKENS = LINE_SAMPLE };

/* The words and signs of a line, without quotes and commas. */
struct legend_tokens {
    char text[2 * LINE_SAMPLE + 2];
    const char *items[MAX_TOKENS + 2]; /* Two empty ones follow the last. */
    int count;
};

static void split_legend(const struct line *line, struct legend_tokens *tokens)
{
    char *end = tokens->text;
    tokens->count = 0;
    for (int at = 0; at < line->size;) {
        int first = at++;
        bool is_quoted = is_in("'\"`", line->data[first]) && at + 1 < line->size &&
                         line->data[at + 1] == line->data[first];
        if (!is_quoted && is_in(" \t,;()", line->data[first]))
            continue;
        while (!is_quoted && !is_in("=:", line->data[first]) && at < line->size &&
               !is_in(" \t,;()=:", line->data[at]))
            at++;
        tokens->items[tokens->count++] = end;
        end += sprintf(end, "%.*s", at - first, (const char *)line->data + first + is_quoted) + 1;
        at += 2 * is_quoted;
    }
    tokens->items[tokens->count] = tokens->items[tokens->count + 1] = "";
}

static bool is_number(const char *token)
{
    return token_is_number((const uint8_t *)token, (int)strlen(token));
}

static bool is_symbol(const char *token)
{
    uint32_t code;
    return *token && (is_number(token) ||
                      utf8_decode((const uint8_t *)token, strlen(token), &code) == strlen(token));
}

/* In "~ = 5", "~ costs 5" or "~: mud, cost 5", the tokens from the sign on. 0 if there is none. */
static double cost_after(const char *symbol, const char *const *tokens)
{
    bool is_name = isalnum((unsigned char)*symbol); /* W = 5 is a line of a program. */
    for (int i = 0; i < 3 && *tokens[i]; i++) {
        bool leads_to_cost = (i == 0 && !is_name) || name_is_about(tokens[i], TOPIC_COST);
        if (leads_to_cost && is_number(tokens[i + 1]))
            return fmax(token_number((const uint8_t *)tokens[i + 1], (int)strlen(tokens[i + 1])),
                        0);
    }
    return 0;
}

/* Reads items like "# = wall" and "start: A". Says if there were any. */
static bool read_legend(const struct line *line, struct stated *stated)
{
    static const char *const SIGNS[] = {"=", ":", "-", "–", "—", "->", "is", "costs", "cost", NULL};
    struct legend_tokens tokens;
    int known = stated->symbol_count;
    split_legend(line, &tokens);
    for (int i = 1; i + 1 < tokens.count; i++) {
        const char *left = tokens.items[i - 1], *right = tokens.items[i + 1];
        if (word_index(SIGNS, tokens.items[i]) < 0)
            continue;
        /* "start: 1, 2" is a point, and "walls: 5" and "path: 1" are counts. */
        bool is_count = is_number(right) &&
                        (is_number(tokens.items[i + 2]) || tolower(left[strlen(left) - 1]) == 's' ||
                         name_is_about(left, TOPIC_RESULT));
        bool is_axis = is_in("xyrc", (uint8_t)*right) &&
                       (is_number(tokens.items[i + 2]) || *tokens.items[i + 2] == '=');
        struct stated_symbol meaning = {.cell = name_as_cell(right)};
        if (is_symbol(left) && (meaning.cost = cost_after(left, tokens.items + i)) > 0)
            meaning.cell = '.';
        if (is_symbol(left) && is_in("#.SE", (uint8_t)meaning.cell))
            stated_add_symbol(stated, left, meaning);
        else if (is_symbol(right) && !is_count && !is_axis &&
                 is_in("#.SE", (uint8_t)name_as_cell(left)))
            stated_add_symbol(stated, right, (struct stated_symbol){.cell = name_as_cell(left)});
    }
    return stated->symbol_count > known;
}

static void read_lines(struct outer_reader *reader, const struct line *first,
                       const struct line *end, bool is_code)
{
    reader->subject = BARE;
    for (; first < end; first++) {
        struct line line = *first;
        line.size = min_int(line.size, LINE_SAMPLE - 1);
        bool is_other_matrix = is_code && line_has_any(&line, "[]{}") && !line_has_any(&line, "=:");
        if (!is_other_matrix && !read_legend(&line, reader->stated))
            read_clauses(reader, &line);
    }
}

/* The size may count the cells, or those within the border, or the rooms between them. */
static bool is_size(int width, int height, struct point size)
{
    const struct point sizes[] = {
        size, {size.x - 2, size.y - 2}, {size.x / 2, size.y / 2}, {2 * size.x + 1, 2 * size.y + 1}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        if (point_equal(sizes[i], (struct point){width, height}))
            return true;
    return false;
}

/* Returns how many numbers there are up to the end of the size, or 0 if there is none. Four numbers
 * are rather two points, unless they have the very size. */
static int find_size(const struct numbers *bare, struct point size, struct stated_points *points)
{
    const int *items = bare->items;
    for (int i = 0; i < min_int(bare->count, MAX_BARE_NUMBERS) - 1; i++) {
        bool width_is_first = is_size(items[i], items[i + 1], size),
             height_is_first = is_size(items[i + 1], items[i], size);
        bool is_exact = items[i] + items[i + 1] == size.x + size.y;
        if ((!width_is_first && !height_is_first) || (bare->count == 4 && !is_exact))
            continue;
        points->order_is_known = width_is_first != height_is_first;
        points->rows_come_first =
            points->order_is_known ? height_is_first : points->rows_come_first;
        return i + 2;
    }
    return bare->count % 2 && size.x == size.y && items[0] == size.x;
}

/* Whether a pair gives one side of the map rightly and the other wrongly, and is no point on it. */
static bool is_wrong_size(const int *pair, struct point size)
{
    bool has_one_side =
        pair[0] == size.x || pair[1] == size.x || pair[0] == size.y || pair[1] == size.y;
    return has_one_side && pair[0] > 1 && pair[1] > 1 && !is_size(pair[0], pair[1], size) &&
           !is_size(pair[1], pair[0], size);
}

/* Whether the last points are each next to the one before, as in a solution. */
static bool ends_with_walk(const struct numbers *bare)
{
    const int *end = bare->items + min_int(bare->count, MAX_NUMBERS - 2 + bare->count % 2);
    for (const int *at = end - MAX_BARE_NUMBERS; at + 2 < end; at += 2)
        if (abs(at[0] - at[2]) + abs(at[1] - at[3]) != 1)
            return false;
    return true;
}

static bool add_points(struct stated *stated, int role, enum axis_order axes, const int *numbers,
                       int count, struct error *error)
{
    for (int i = 0; i + 1 < count; i += 2) {
        struct point at = {numbers[i + (axes == DOWN_FIRST)], numbers[i + (axes != DOWN_FIRST)]};
        if (!stated_add_point(stated, role, axes ? FORM_X_Y : FORM_PAIR, at, error))
            return false;
    }
    return true;
}

static bool add_named_end(const struct outer_reader *reader, enum end_role role, bool is_code,
                          struct error *error)
{
    const struct numbers *numbers = &reader->numbers[role];
    struct stated_points *points = &reader->stated->points;
    if (numbers->count < 2)
        return true;
    points->source = POINTS_NAMED;
    if (numbers->count % 2 || numbers->count > (is_code ? 2 : MAX_NUMBERS)) {
        snprintf(reader->stated->unread, NOTE_TEXT_SIZE, "the %s on line %d", END_NAMES[role],
                 numbers->line);
        return true;
    }
    return add_points(reader->stated, (int)role, reader->axes[role], numbers->items, numbers->count,
                      error);
}

/* `size_end` is from find_size(). The points follow the size, or else come before it. */
static bool add_bare_points(const struct numbers *bare, int size_end, struct stated *stated,
                            struct error *error)
{
    const int *items = bare->items + size_end;
    int count = bare->count - size_end;
    if (count == 0 && size_end > 3) {
        items = bare->items;
        count = size_end - 2;
    }
    bool is_end_of_cases = count == 2 && size_end > 0 && items[0] == 0 && items[1] == 0;
    if (count < 2 || is_end_of_cases)
        return true;
    if (count != 4 && (count != 2 || size_end == 0)) {
        snprintf(stated->unread, NOTE_TEXT_SIZE, "the numbers on line %d", bare->line);
        return true;
    }
    stated->points.source = size_end > 0 ? POINTS_AFTER_SIZE : POINTS_BARE;
    return add_points(stated, START, AXES_UNNAMED, items, 2, error) &&
           add_points(stated, GOAL, AXES_UNNAMED, items + 2, count - 2, error);
}

/* Describes what must not be ignored, or leaves `fault` empty. */
static void find_fault(const struct outer_reader *reader, bool has_size, struct point size,
                       char fault[NOTE_TEXT_SIZE])
{
    const struct numbers *bare = &reader->numbers[BARE], *rule = &reader->numbers[RULE];
    const struct numbers *width = &reader->numbers[WIDTH], *height = &reader->numbers[HEIGHT];
    const int named[] = {width->items[0], height->items[0]};
    const int *first_pair = bare->items + bare->count % 2;
    bool may_be_ends = bare->count == 4 && reader->stated->points.source != POINTS_NAMED;
    bool is_title = rule->count == 2 && (is_size(rule->items[0], rule->items[1], size) ||
                                         is_size(rule->items[1], rule->items[0], size));
    if (rule->count >= 2 && !is_title)
        snprintf(fault, NOTE_TEXT_SIZE, "line %d has walls, costs or rules that clew cannot read",
                 rule->line);
    else if (bare->count > MAX_BARE_NUMBERS && !ends_with_walk(bare))
        snprintf(fault, NOTE_TEXT_SIZE, "line %d has numbers that are no row, size or end",
                 bare->line);
    else if (is_wrong_size(named, size))
        snprintf(fault, NOTE_TEXT_SIZE, "the file gives the size %dx%d for a map of %dx%d",
                 named[0], named[1], size.x, size.y);
    else if (!has_size && !may_be_ends && bare->count >= 2 && is_wrong_size(first_pair, size))
        snprintf(fault, NOTE_TEXT_SIZE, "the file gives the size %d by %d for a map of %dx%d",
                 first_pair[0], first_pair[1], size.x, size.y);
}

bool outer_lines_read(struct maze_lines lines, struct point size, const struct hints *hints,
                      struct stated *stated, struct notes *notes, struct error *error)
{
    struct outer_reader reader = {.stated = stated};
    struct block rows = lines.rows;
    read_lines(&reader, rows.first - min_int((int)(rows.first - lines.all.first), MAX_LINES),
               rows.first, lines.is_code);
    read_lines(&reader, rows.end, rows.end + min_int((int)(lines.all.end - rows.end), MAX_LINES),
               lines.is_code);
    const struct numbers *bare = &reader.numbers[BARE];
    int size_end = find_size(bare, size, &stated->points);
    if (!add_named_end(&reader, START, lines.is_code, error) ||
        !add_named_end(&reader, GOAL, lines.is_code, error))
        return false;
    bool has_bare_points = stated->points.source != POINTS_NAMED && bare->count <= MAX_BARE_NUMBERS;
    if (has_bare_points && !add_bare_points(bare, size_end, stated, error))
        return false;
    char fault[NOTE_TEXT_SIZE] = "";
    if (!lines.is_code)
        find_fault(&reader, size_end > 0, size, fault);
    return !*fault || stated_refuse(fault, hints, notes, error);
}
