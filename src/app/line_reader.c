#include "app/line_reader.h"

#include <errno.h>
#include <string.h>

#include "base/utf8.h"

bool line_reader_open(struct line_reader *reader, const char *path, struct error *error)
{
    *reader = (struct line_reader){.in = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb")};
    return reader->in || fail(error, "cannot be opened: %s", strerror(errno));
}

void line_reader_close(struct line_reader *reader)
{
    if (reader->in && reader->in != stdin)
        fclose(reader->in);
    reader->in = NULL;
}

static bool ends_line(int byte)
{
    return byte == EOF || byte == '\n' || byte == '\r';
}

static bool too_long(const struct line_reader *reader, struct error *error)
{
    return fail(error, "line %zu is over the limit of %d bytes", reader->number, LONGEST_LINE);
}

/* Reads a line into the buffer, after the `length` bytes that are kept. */
static bool read_line(struct line_reader *reader, size_t length, struct error *error)
{
    int byte = getc_unlocked(reader->in);
    if (reader->after_cr && byte == '\n')
        byte = getc_unlocked(reader->in);
    reader->number++;
    for (; !ends_line(byte); byte = getc_unlocked(reader->in)) {
        if (byte == '\0')
            return fail(error, "line %zu has a NUL byte; save the file as UTF-8 text",
                        reader->number);
        if (length == LONGEST_LINE)
            return too_long(reader, error);
        reader->line[length++] = (char)byte;
    }
    reader->after_cr = byte == '\r';
    reader->line[length] = '\0';
    if (reader->number == 1 && strncmp(reader->line, UTF8_BOM, BOM_SIZE) == 0)
        memmove(reader->line, reader->line + BOM_SIZE, length + 1 - BOM_SIZE);
    return !ferror(reader->in) || fail(error, "cannot be read: %s", strerror(errno));
}

enum line_status line_reader_next(struct line_reader *reader, struct error *error)
{
    while (!feof(reader->in)) {
        if (!read_line(reader, 0, error))
            return LINE_FAILED;
        if (*reader->line)
            return LINE_READ;
    }
    return LINE_END;
}

enum line_status line_reader_extend(struct line_reader *reader, struct error *error)
{
    size_t length = strlen(reader->line);
    if (feof(reader->in))
        return LINE_END;
    if (length == LONGEST_LINE) {
        too_long(reader, error);
        return LINE_FAILED;
    }
    reader->line[length] = ' ';
    return read_line(reader, length + 1, error) ? LINE_READ : LINE_FAILED;
}

char *line_reader_content(struct line_reader *reader)
{
    char *first = reader->line + strspn(reader->line, " \t"), *end = first + strlen(first);
    while (end > first && (*first == '#' || end[-1] == ' ' || end[-1] == '\t'))
        end--;
    *end = '\0';
    return first;
}
