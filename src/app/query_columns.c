#include "app/query_columns.h"

#include <ctype.h>
#include <string.h>

#include "base/csv.h"
#include "base/memory.h"

enum {
    MAX_NAME_LETTERS = 16, /* More than any name of a coordinate has. */
    GOAL_RANK = 9,         /* No digit in a name ranks later. */
};

/* A column's name joins a word for an axis to a word for an end, or a digit, in either order. */
static const struct name_part {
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

static void split_at_punctuation(struct query_fields *fields)
{
    static const char PUNCTUATION[] = " \t,;()[]\"`";
    char *rest;
    for (char *field = strtok_r(fields->text, PUNCTUATION, &rest);
         field && fields->count < MAX_FIELDS; field = strtok_r(NULL, PUNCTUATION, &rest))
        fields->items[fields->count++] = field;
}

static void split_at_separator(struct query_fields *fields, int size, char separator)
{
    const uint8_t *line = (const uint8_t *)fields->text;
    for (int first = 0; first <= size;) {
        struct csv_field field = csv_field_at(line, size, first, (uint8_t)separator);
        first = field.end + 1;
        fields->is_unclosed |= field.is_unclosed;
        field = csv_trim(line, field);
        fields->text[field.end] = '\0';
        if (fields->count < MAX_FIELDS)
            fields->items[fields->count++] = fields->text + field.first;
    }
}

void query_fields_split(struct query_fields *fields, const char *line, char separator)
{
    int size = (int)(stpcpy(fields->text, line) - fields->text);
    fields->count = 0;
    fields->is_unclosed = false;
    if (separator)
        split_at_separator(fields, size, separator);
    else
        split_at_punctuation(fields);
}

static bool joins(const char *letters, const char *first, const char *second)
{
    return strncmp(letters, first, strlen(first)) == 0 &&
           strcmp(letters + strlen(first), second) == 0;
}

/* The axis that a name gives, or -1. Of two columns of one axis, the start has the lower rank. */
static int axis_of(const char *name, int *rank)
{
    char letters[MAX_NAME_LETTERS + 1] = "";
    int length = 0, digit = 0;
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        if (isdigit(*at))
            digit = *at - '0';
        if (isalpha(*at) && length < MAX_NAME_LETTERS)
            letters[length++] = (char)tolower(*at);
    }
    for (const struct name_part *axis = AXES; axis < AXES + COUNT_OF(AXES); axis++) {
        for (const struct name_part *end = ENDS; end < ENDS + COUNT_OF(ENDS); end++) {
            *rank = end->value + digit;
            if (joins(letters, axis->letters, end->letters) ||
                joins(letters, end->letters, axis->letters))
                return axis->value;
        }
    }
    return -1;
}

static bool read_names(struct query_columns *columns, const char *line, char separator)
{
    struct query_fields fields;
    query_fields_split(&fields, line, separator);
    struct query_columns named = {.count = fields.count, .separator = separator};
    int found[2] = {0}, start_rank[2] = {0};
    for (int i = 0; i < fields.count; i++) {
        int rank, axis = axis_of(fields.items[i], &rank);
        if (axis < 0)
            continue;
        bool is_start = found[axis]++ == 0 || rank < start_rank[axis];
        if (is_start) {
            named.of[2 + axis] = named.of[axis];
            named.of[axis] = i;
            start_rank[axis] = rank;
        } else {
            named.of[2 + axis] = i;
        }
    }
    if (found[0] != 2 || found[1] != 2)
        return false;
    *columns = named;
    return true;
}

bool query_columns_read(struct query_columns *columns, const char *line)
{
    for (const char *separator = ",;\t"; *separator; separator++)
        if (read_names(columns, line, *separator))
            return true;
    return read_names(columns, line, 0);
}

struct query_columns query_columns_compact(struct query_columns columns)
{
    struct query_columns compact = {.count = COORDINATES};
    for (int i = 0; i < COORDINATES; i++)
        for (int other = 0; other < COORDINATES; other++)
            compact.of[i] += columns.of[other] < columns.of[i];
    return compact;
}
