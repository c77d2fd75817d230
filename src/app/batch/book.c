#include "app/batch/book.h"

#include "base/capture.h"
#include "base/converter.h"

static const struct converter RSVG_CONVERT = {"PDF", "rsvg-convert", "librsvg2-bin", ""};

FILE *book_open(struct error *error)
{
    return converter_seekable_copy((struct bytes){0}, error);
}

bool book_add(FILE *book, file_writer *writer, const void *context, struct error *error)
{
    struct capture page;
    bool ok = capture_open(&page, error) && writer(page.stream, context, error) &&
              capture_close(&page, error);
    if (ok)
        fwrite(page.text, 1, page.size + 1, book);
    capture_destroy(&page);
    return ok;
}

bool book_append(FILE *book, FILE *other)
{
    char block[BUFSIZ];
    bool is_whole = fflush(other) == 0 && !ferror(other);
    rewind(other);
    for (size_t size; (size = fread(block, 1, sizeof block, other)) > 0;)
        fwrite(block, 1, size, book);
    return is_whole && !ferror(other);
}

static bool write_pdf(FILE *out, const void *book, struct error *error)
{
    struct conversion conversion = {&RSVG_CONVERT, .arguments = {"--format=pdf", "--unlimited"}};
    return converter_join(&conversion, (FILE *)book, out, error);
}

bool book_save(FILE *book, const char *path, const struct console *console, struct error *error)
{
    if (ftello(book) == 0 && !ferror(book))
        return true;
    return path ? outfile_write(path, write_pdf, book, console->guard, error)
                : write_pdf(console->out, book, error);
}

bool save_output(const char *path, enum format format, file_writer *writer, const void *context,
                 const struct console *console, struct error *error)
{
    if (format != FORMAT_PDF)
        return outfile_write(path, writer, context, console->guard, error);
    if (console->book)
        return book_add(console->book, writer, context, error);
    FILE *book = book_open(error);
    bool ok =
        book && book_add(book, writer, context, error) && book_save(book, path, console, error);
    if (book)
        fclose(book);
    return ok;
}
