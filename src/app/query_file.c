#include "app/query_file.h"

#include <string.h>

#include "app/parse.h"
#include "base/memory.h"

static const char BLANKS[] = " \t";

static char *before_last_word(const char *line, char *end)
{
    while (end > line && !strchr(BLANKS, end[-1]))
        end--;
    while (end > line && strchr(BLANKS, end[-1]))
        end--;
    return end;
}

/* Bucket, map, width, height, two points and a cost. The map's name may have blanks in it, so the
 * points are counted from the end. */
static bool parse_scenario(char *line, int numbers[4])
{
    char *end = before_last_word(line, line + strlen(line)), *first = end;
    for (int i = 0; i < 4; i++)
        first = before_last_word(line, first);
    *end = '\0';
    return before_last_word(line, before_last_word(line, first)) > line &&
           parse_integers(first, " ", numbers, 4) == 4;
}

static bool parse_query(char *line, struct query *query)
{
    int numbers[4];
    for (char *bracket = line; (bracket = strpbrk(bracket, "()[]\""));)
        *bracket = ' ';
    if (parse_integers(line, ",; ", numbers, 4) != 4 && !parse_scenario(line, numbers))
        return false;
    *query = (struct query){{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
    return true;
}

/* Such as "version 1", or the names of a table's columns. */
static bool is_heading(const char *line)
{
    return !strchr("0123456789-+([", line[strspn(line, "\"")]);
}

bool queries_read(struct line_reader *reader, uint64_t most, struct queries *queries,
                  struct error *error)
{
    enum line_status status;
    *queries = (struct queries){0};
    for (bool first = true; (status = line_reader_next(reader, error)) == LINE_READ;) {
        char *line = line_reader_content(reader);
        bool skipped = !*line || (first && is_heading(line));
        first = first && !*line;
        if (skipped)
            continue;
        if (queries->count == most)
            return fail(error, "there are over %zu queries; --max-cells moves the limit",
                        queries->count);
        if (!reserve(&queries->items, &queries->capacity, queries->count + 1,
                     sizeof *queries->items, error))
            return false;
        if (!parse_query(line, &queries->items[queries->count++]))
            return fail(error, "line %zu is not a query; write X,Y X,Y", reader->number);
    }
    return status == LINE_END &&
           (queries->count > 0 || fail(error, "there are no queries; write lines of X,Y X,Y"));
}
