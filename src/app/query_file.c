#include "app/query_file.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "app/parse.h"
#include "base/memory.h"

enum {
    MAX_FIELDS = 64,
    NUMBERS = 4,          /* Of a query: X and Y of the start, and of the goal. */
    SCENARIO_FIELDS = 9,  /* Bucket, map, width, height, the query, and its cost. */
    LONGEST_HEADING = 16, /* In letters, of one that can name a coordinate. */
    GOAL_RANK = 9,        /* No digit in a heading ranks later. */
};

struct fields {
    char *items[MAX_FIELDS];
    int count;
    char text[LONGEST_LINE + 1];
};

/* Where a heading has said that the numbers are. */
struct columns {
    int count; /* 0 if none has. */
    int of[NUMBERS];
    char separator; /* 0 for any punctuation. */
};

/* A heading joins a word for an axis to a word for an end, or a digit, either way round. */
static const struct word {
    const char *letters;
    int value;
} AXES[] = {{"x", 0}, {"col", 0}, {"column", 0}, {"y", 1}, {"row", 1}},
  ENDS[] = {{"", 0},           {"from", 0},
            {"start", 0},      {"source", 0},
            {"src", 0},        {"s", 0},
            {"to", GOAL_RANK}, {"goal", GOAL_RANK},
            {"g", GOAL_RANK},  {"end", GOAL_RANK},
            {"e", GOAL_RANK},  {"target", GOAL_RANK},
            {"t", GOAL_RANK},  {"dest", GOAL_RANK},
            {"dst", GOAL_RANK}};

/* At any run of punctuation. */
static void split_loosely(const char *line, struct fields *fields)
{
    static const char PUNCTUATION[] = " \t,;()[]\"`";
    char *rest;
    stpcpy(fields->text, line);
    fields->count = 0;
    for (char *field = strtok_r(fields->text, PUNCTUATION, &rest);
         field && fields->count < MAX_FIELDS; field = strtok_r(NULL, PUNCTUATION, &rest))
        fields->items[fields->count++] = field;
}

/* As a table is, where a field may be empty or quoted. */
static void split_at(const char *line, char separator, struct fields *fields)
{
    char *out = fields->items[0] = fields->text;
    fields->count = 1;
    for (bool quoted = false; *line; line++) {
        if (*line == '"') {
            quoted = !quoted;
        } else if (*line == separator && !quoted && fields->count < MAX_FIELDS) {
            *out++ = '\0';
            fields->items[fields->count++] = out;
        } else {
            *out++ = *line;
        }
    }
    *out = '\0';
}

static bool joins(const char *letters, const char *first, const char *second)
{
    return strncmp(letters, first, strlen(first)) == 0 &&
           strcmp(letters + strlen(first), second) == 0;
}

/* The axis that a heading names, or -1. Of two columns of one axis, the start has the lower rank.
 */
static int axis_of(const char *heading, int *rank)
{
    char letters[LONGEST_HEADING + 1] = "";
    int length = 0, digit = 0;
    for (const unsigned char *at = (const unsigned char *)heading; *at; at++) {
        digit = isdigit(*at) ? *at - '0' : digit;
        if (isalpha(*at) && length < LONGEST_HEADING)
            letters[length++] = (char)tolower(*at);
    }
    for (const struct word *axis = AXES; axis < AXES + COUNT_OF(AXES); axis++) {
        for (const struct word *end = ENDS; end < ENDS + COUNT_OF(ENDS); end++) {
            *rank = end->value + digit;
            if (joins(letters, axis->letters, end->letters) ||
                joins(letters, end->letters, axis->letters))
                return axis->value;
        }
    }
    return -1;
}

/* Changes the columns only if the line names two of each axis. */
static void take_heading(const char *line, struct fields *fields, struct columns *columns)
{
    struct columns named = {0};
    int found[2] = {0}, first_rank[2] = {0};
    if (fields->count != NUMBERS)
        named.separator = line[strcspn(line, ",;\t")];
    if (named.separator)
        split_at(line, named.separator, fields);
    named.count = fields->count;
    for (int i = 0, rank; i < fields->count; i++) {
        int axis = axis_of(fields->items[i], &rank);
        if (axis < 0)
            continue;
        bool is_start = found[axis]++ == 0 || rank < first_rank[axis];
        named.of[2 + axis] = is_start ? named.of[axis] : i;
        named.of[axis] = is_start ? i : named.of[axis];
        first_rank[axis] = rank;
    }
    if (found[0] == 2 && found[1] == 2)
        *columns = named;
}

/* Spreadsheets and NumPy write 3 as 3.0 or 3e+00. */
static bool parse_whole(const char *text, int *whole)
{
    char *end;
    double number = strtod(text, &end);
    bool ok = end > text && !end[strspn(end, " \t")] && fabs(number) <= LARGEST_INTEGER &&
              number == floor(number);
    *whole = ok ? (int)number : 0;
    return ok;
}

/* Such as "version 1", a title, or the names of a table's columns. */
static bool is_heading(const struct fields *fields)
{
    int numbers = 0, unused;
    for (int i = 0; i < fields->count; i++)
        numbers += parse_whole(fields->items[i], &unused);
    return numbers < 2 && !strchr("0123456789-+", *fields->items[0]);
}

/* A scenario's map may have blanks in its name, so the numbers are counted from the end. */
static bool find_columns(const struct fields *fields, struct columns *columns)
{
    int unused, first = fields->count == NUMBERS ? 0 : fields->count - 1 - NUMBERS;
    for (int i = 0; i < NUMBERS; i++)
        columns->of[i] = first + i;
    return fields->count == NUMBERS ||
           (fields->count >= SCENARIO_FIELDS && parse_whole(fields->items[first - 1], &unused) &&
            parse_whole(fields->items[first - 2], &unused) &&
            !parse_whole(fields->items[1], &unused));
}

static bool parse_query(const struct line_reader *reader, struct fields *fields,
                        struct columns columns, struct query *query, struct error *error)
{
    int numbers[NUMBERS];
    if (columns.separator)
        split_at(reader->line, columns.separator, fields);
    else if (columns.count ? fields->count != columns.count : !find_columns(fields, &columns))
        return fail(error,
                    "line %zu, '%.40s', is not a query; write X,Y X,Y, or head the columns "
                    "x1,y1,x2,y2",
                    reader->number, reader->line);
    for (int i = 0; i < NUMBERS; i++) {
        const char *field = columns.of[i] < fields->count ? fields->items[columns.of[i]] : "";
        if (!parse_whole(field, &numbers[i]))
            return fail(error, "line %zu has '%.40s' where a query needs a whole number",
                        reader->number, field);
    }
    *query = (struct query){{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
    return true;
}

/* A spreadsheet's #N/A or #DIV/0! is a failed cell, not a comment. */
static bool is_comment(const char *first_field)
{
    size_t length = strlen(first_field);
    bool has_failed = strspn(first_field, "#ABCDEFGHIJKLMNOPQRSTUVWXYZ/0!?") == length &&
                      strpbrk(first_field, "/!?");
    return *first_field == '#' && !has_failed;
}

bool queries_read(struct line_reader *reader, uint64_t most, struct queries *queries,
                  struct error *error)
{
    enum line_status status;
    struct columns columns = {0};
    struct fields fields;
    *queries = (struct queries){0};
    while ((status = line_reader_next(reader, error)) == LINE_READ) {
        split_loosely(reader->line, &fields);
        if (fields.count == 0 || is_comment(fields.items[0]))
            continue;
        if (queries->count == 0 && is_heading(&fields)) {
            take_heading(reader->line, &fields, &columns);
            continue;
        }
        if (queries->count == most)
            return fail(error, "there are over %zu queries; --max-cells moves the limit",
                        queries->count);
        if (!reserve(&queries->items, &queries->capacity, queries->count + 1,
                     sizeof *queries->items, error) ||
            !parse_query(reader, &fields, columns, &queries->items[queries->count++], error))
            return false;
    }
    return status == LINE_END &&
           (queries->count > 0 || fail(error, "there are no queries; write lines of X,Y X,Y"));
}
