#include "base/csv.h"

static bool is_blank(uint8_t byte)
{
    return byte == ' ' || byte == '\t';
}

/* The offset after the closing quote, or -1. Two quotes in a row stand for one in the text. */
static int skip_quoted(const uint8_t *line, int size, int opening)
{
    for (int at = opening + 1; at < size; at++) {
        if (line[at] != '"')
            continue;
        if (at + 1 == size || line[at + 1] != '"')
            return at + 1;
        at++;
    }
    return -1;
}

struct csv_field csv_field_at(const uint8_t *line, int size, int first, uint8_t separator)
{
    struct csv_field field = {.first = first};
    int at = first;
    while (at < size && line[at] == ' ' && separator != ' ')
        at++;
    if (at < size && line[at] == '"') {
        int after = skip_quoted(line, size, at);
        field.is_unclosed = after < 0;
        if (!field.is_unclosed)
            at = after;
    }
    while (at < size && line[at] != separator)
        at++;
    field.end = at;
    return field;
}

struct csv_field csv_trim(const uint8_t *line, struct csv_field field)
{
    while (field.end - field.first > 1 && is_blank(line[field.first]))
        field.first++;
    while (field.end - field.first > 1 && is_blank(line[field.end - 1]))
        field.end--;
    if (field.end - field.first < 2)
        return field;
    uint8_t opening = line[field.first];
    bool is_quote = opening == '"' || opening == '\'';
    if (is_quote && line[field.end - 1] == opening) {
        field.first++;
        field.end--;
    }
    return field;
}
