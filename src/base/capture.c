#include "base/capture.h"

#include <stdarg.h>

#include "base/memory.h"

bool capture_open(struct capture *capture, struct error *error)
{
    *capture = (struct capture){0};
    capture->stream = open_memstream(&capture->text, &capture->size);
    return capture->stream || out_of_memory(error);
}

bool capture_close(struct capture *capture, struct error *error)
{
    /* glibc drops a write that finds no memory without marking the stream, but it drops every
     * later one as well. So a last byte that arrives shows that all did. */
    bool complete = fputc('\0', capture->stream) != EOF && !ferror(capture->stream);
    complete &= fclose(capture->stream) == 0;
    capture->stream = NULL;
    if (!complete || !capture->text)
        return out_of_memory(error);
    capture->size--;
    return true;
}

void capture_destroy(struct capture *capture)
{
    if (capture->stream)
        fclose(capture->stream);
    free(capture->text);
    *capture = (struct capture){0};
}

char *new_string(struct error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *text = allocate_raw(size, 1, error);
    if (text) {
        va_start(arguments, format);
        vsnprintf(text, size, format, arguments);
        va_end(arguments);
    }
    return text;
}
