#include "app/solve/query_file.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "app/parse.h"
#include "base/csv.h"
#include "base/memory.h"

/* Splitting a line of queries into fields, and finding which fields are the coordinates. */

enum {
    MAX_FIELDS = 64, /* Later fields of a line are ignored. */
    COORDINATES = 4  /* X and Y of the start, then X and Y of the goal. */
};

struct query_fields {
    char *items[MAX_FIELDS]; /* Into `text`. */
    int count;
    bool is_unclosed; /* A quoted field goes on in the next line. */
    char text[LONGEST_LINE + 1];
};

/* What a heading says. */
struct query_columns {
    int count;           /* 0 if there is no heading. */
    int of[COORDINATES]; /* The field that holds each coordinate. */
    char separator;      /* 0 for any punctuation. */
};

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

/* Splits at `separator`, where fields may be empty or quoted; if it is 0, at any punctuation. */
static void query_fields_split(struct query_fields *fields, const char *line, char separator)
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

/* Returns false, and leaves `columns` alone, unless the line names two X and two Y columns. */
static bool query_columns_read(struct query_columns *columns, const char *line)
{
    for (const char *separator = ",;\t"; *separator; separator++)
        if (read_names(columns, line, *separator))
            return true;
    return read_names(columns, line, 0);
}

/* The same order of coordinates, for a line that has nothing else. */
static struct query_columns query_columns_compact(struct query_columns columns)
{
    struct query_columns compact = {.count = COORDINATES};
    for (int i = 0; i < COORDINATES; i++)
        for (int other = 0; other < COORDINATES; other++)
            compact.of[i] += columns.of[other] < columns.of[i];
    return compact;
}

enum { SCENARIO_FIELDS = 9 }; /* Bucket, map, width, height, the coordinates, and the cost. */

struct query_parser {
    struct line_reader *reader;
    struct queries *queries;
    struct query_fields fields; /* Of the current line. */
    struct query_columns heading;
    bool heading_is_comment; /* As NumPy writes it. It may also be a sentence. */
};

/* Spreadsheets and NumPy write 3 as 3.0 or 3e+00. */
static bool parse_whole(const char *text, int *whole)
{
    char *end;
    double number = strtod(text, &end);
    bool is_number = end > text && !end[strspn(end, " \t")];
    if (!is_number || fabs(number) > LARGEST_INTEGER || number != floor(number))
        return false;
    *whole = (int)number;
    return true;
}

static bool parse_field(const char *text, double *number, bool *is_percent)
{
    const char *end = parse_coordinate(text, number, is_percent);
    return end && !end[strspn(end, " \t")];
}

static int count_numbers(const struct query_fields *fields)
{
    int numbers = 0;
    double unused;
    bool is_percent;
    for (int i = 0; i < fields->count; i++)
        numbers += parse_field(fields->items[i], &unused, &is_percent);
    return numbers;
}

/* A scenario's map may have blanks in its name, so the fields are counted from the end. */
static bool find_scenario_columns(const struct query_fields *fields, struct query_columns *columns,
                                  struct point *map_size)
{
    int unused, first = fields->count - 1 - COORDINATES;
    if (fields->count < SCENARIO_FIELDS || parse_whole(fields->items[1], &unused))
        return false;
    for (int i = 0; i < COORDINATES; i++)
        columns->of[i] = first + i;
    return parse_whole(fields->items[first - 2], &map_size->x) &&
           parse_whole(fields->items[first - 1], &map_size->y);
}

static bool has_coordinates(const struct query_fields *fields, const struct query_columns *columns)
{
    for (int i = 0; i < COORDINATES; i++)
        if (columns->of[i] >= fields->count)
            return false;
    return true;
}

/* Splits the line as a row under the heading, together with the lines that its quotes take in. */
static bool split_row(struct query_parser *parser, struct error *error)
{
    struct line_reader *reader = parser->reader;
    size_t first_line = reader->number;
    query_fields_split(&parser->fields, reader->line, parser->heading.separator);
    while (parser->fields.is_unclosed) {
        if (line_reader_extend(reader, error) != LINE_READ)
            return fail(error, "line %zu has a quote that is not closed", first_line);
        query_fields_split(&parser->fields, reader->line, parser->heading.separator);
    }
    return true;
}

static bool not_a_query(const struct line_reader *reader, struct error *error)
{
    return fail(error,
                "line %zu, '%.40s', is not a query; write X,Y X,Y, or name the columns x1,y1,x2,y2",
                reader->number, reader->line);
}

static bool find_named_columns(struct query_parser *parser, struct query_columns *columns,
                               struct error *error)
{
    struct query_fields *fields = &parser->fields;
    *columns = parser->heading;
    bool is_bare = fields->count == COORDINATES && count_numbers(fields) == COORDINATES;
    if (columns->separator) {
        if (!split_row(parser, error))
            return false;
        if (has_coordinates(fields, columns))
            return true;
        query_fields_split(fields, parser->reader->line, 0);
    }
    if (fields->count == columns->count)
        return true;
    if (!parser->heading_is_comment || !is_bare)
        return not_a_query(parser->reader, error);
    *columns = query_columns_compact(*columns);
    return true;
}

static bool record_map_size(struct query_parser *parser, struct point size, struct error *error)
{
    struct queries *queries = parser->queries;
    if (queries->has_map_size && !point_equal(size, queries->map_size))
        return fail(error, "line %zu is for a %dx%d map, but earlier lines are for a %dx%d map",
                    parser->reader->number, size.x, size.y, queries->map_size.x,
                    queries->map_size.y);
    queries->has_map_size = true;
    queries->map_size = size;
    return true;
}

/* X,Y,Z X,Y,Z */
static bool has_floors(const struct query_parser *parser)
{
    return parser->heading.count == 0 && parser->fields.count == COORDINATES + 2 &&
           count_numbers(&parser->fields) == parser->fields.count;
}

static bool find_columns(struct query_parser *parser, struct query_columns *columns,
                         struct error *error)
{
    struct point map_size;
    bool has_heading = parser->heading.count > 0;
    bool may_be_scenario = !has_heading || parser->heading_is_comment;
    bool has_heading_length = parser->fields.count == parser->heading.count;
    if (may_be_scenario && !has_heading_length &&
        find_scenario_columns(&parser->fields, columns, &map_size))
        return record_map_size(parser, map_size, error);
    if (has_heading)
        return find_named_columns(parser, columns, error);
    *columns = (struct query_columns){.of = {0, 1, 2, 3}};
    if (parser->fields.count == COORDINATES + 2)
        *columns = (struct query_columns){.of = {0, 1, 3, 4}};
    return parser->fields.count == COORDINATES || has_floors(parser) ||
           not_a_query(parser->reader, error);
}

static bool parse_query(struct query_parser *parser, struct query *query, struct error *error)
{
    struct query_columns columns;
    double numbers[COORDINATES];
    unsigned percents[2] = {0};
    if (!find_columns(parser, &columns, error))
        return false;
    for (int i = 0; i < COORDINATES; i++) {
        const char *field = parser->fields.items[columns.of[i]];
        bool is_percent;
        if (!parse_field(field, &numbers[i], &is_percent))
            return fail(error, "line %zu has '%.40s' where a query needs a number",
                        parser->reader->number, field);
        if (numbers[i] != floor(numbers[i]) && !parser->queries->fraction_line)
            parser->queries->fraction_line = parser->reader->number;
        if (is_percent)
            percents[i / 2] |= i % 2 ? PERCENT_Y : PERCENT_X;
    }
    *query = (struct query){
        {.x = numbers[0], numbers[1]}, {.x = numbers[2], numbers[3]}, percents[0], percents[1]};
    if (has_floors(parser)) {
        query->from.has_floor = parse_whole(parser->fields.items[2], &query->from.floor);
        query->to.has_floor = parse_whole(parser->fields.items[COORDINATES + 1], &query->to.floor);
    }
    return true;
}

/* Such as #N/A or #DIV/0!. */
static bool is_spreadsheet_error(const char *field)
{
    return !field[strspn(field, "#ABCDEFGHIJKLMNOPQRSTUVWXYZ/0!?")] && strpbrk(field, "/!?");
}

static bool first_column_is_id(const struct query_columns *heading)
{
    for (int i = 0; i < COORDINATES; i++)
        if (heading->of[i] == 0)
            return false;
    return true;
}

/* Whether the line has a field for each column of the heading, or may have on further lines. */
static bool fits_heading(const struct query_parser *parser)
{
    struct query_fields row;
    query_fields_split(&row, parser->reader->line, parser->heading.separator);
    return row.is_unclosed || row.count == parser->heading.count;
}

/* Whether a line that begins with # is a row with an id like #1 or #a7. */
static bool has_hash_id(const struct query_parser *parser)
{
    const struct query_fields *fields = &parser->fields;
    const char *id = fields->items[0];
    bool has_numbers = count_numbers(fields) >= COORDINATES;
    if (parser->heading.count == 0)
        return has_numbers && isdigit((unsigned char)id[1]) && fields->count == COORDINATES + 1;
    if (id[1] == '\0' || !first_column_is_id(&parser->heading))
        return false;
    return has_numbers || fits_heading(parser);
}

static bool is_comment(const struct query_parser *parser)
{
    const char *first = parser->fields.items[0];
    return *first == '#' && !is_spreadsheet_error(first) && !has_hash_id(parser);
}

static bool has_final_heading(const struct query_parser *parser)
{
    return parser->heading.count > 0 && !parser->heading_is_comment;
}

/* Such as "version 1", or a sentence. */
static bool is_title(const struct query_parser *parser)
{
    const struct query_fields *fields = &parser->fields;
    if (count_numbers(fields) >= 2 || strchr("0123456789-+", *fields->items[0]))
        return false;
    bool has_table_heading = parser->heading.separator || has_final_heading(parser);
    return !has_table_heading || !fits_heading(parser);
}

/* Whether the line holds no query. Before the first query, such a line may be the heading. */
static bool skip_line(struct query_parser *parser)
{
    const char *line = parser->reader->line;
    bool is_at_top = parser->queries->count == 0;
    if (parser->fields.count == 0)
        return true;
    if (is_comment(parser)) {
        bool may_be_heading = is_at_top && !has_final_heading(parser);
        if (may_be_heading && query_columns_read(&parser->heading, line + strspn(line, "# ")))
            parser->heading_is_comment = true;
        return true;
    }
    if (!is_at_top)
        return false;
    if (query_columns_read(&parser->heading, line)) {
        parser->heading_is_comment = false;
        return true;
    }
    return is_title(parser);
}

bool queries_read(struct line_reader *reader, uint64_t max_count, struct queries *queries,
                  struct error *error)
{
    enum line_status status;
    struct query_parser parser = {.reader = reader, .queries = queries};
    *queries = (struct queries){0};
    while ((status = line_reader_next(reader, error)) == LINE_READ) {
        query_fields_split(&parser.fields, reader->line, 0);
        if (skip_line(&parser))
            continue;
        if (queries->count == max_count)
            return fail(error, "there are more than %zu queries; --max-cells raises the limit",
                        queries->count);
        if (!reserve(&queries->items, &queries->capacity, queries->count + 1,
                     sizeof *queries->items, error) ||
            !parse_query(&parser, &queries->items[queries->count++], error))
            return false;
    }
    if (status != LINE_END)
        return false;
    return queries->count > 0 || fail(error, "there are no queries; write lines of X,Y X,Y");
}

bool queries_check_map(const struct queries *queries, const struct maze *map, struct error *error)
{
    if (queries->fraction_line && !units_are_metres(&map->units))
        return fail(error,
                    "line %zu of the queries has a fraction; only a ROS map is measured in metres",
                    queries->fraction_line);
    struct point size = queries->map_size;
    if (!queries->has_map_size || point_equal(size, (struct point){map->width, map->height}))
        return true;
    return fail(
        error, "the scenario is for a %dx%d map, but this map is %dx%d; give the map that it names",
        size.x, size.y, map->width, map->height);
}
