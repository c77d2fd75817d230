#include "app/page_outputs.h"

#include <stdlib.h>
#include <string.h>

#include "app/outputs.h"
#include "base/capture.h"
#include "base/path.h"

/* Such as /dev/stdout or a named pipe, beside which no other file should be made. */
static bool is_stream(const char *path)
{
    struct stat file;
    if (strncmp(path, "/dev/std", strlen("/dev/std")) == 0 ||
        strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0)
        return true;
    return stat(path, &file) == 0 && !S_ISREG(file.st_mode);
}

bool pages_check_output(const struct job *job, struct error *error)
{
    const struct settings *settings = job->run->settings;
    size_t count = job->document->page_count;
    if (count == 1 || settings->output_dir || job->console->book)
        return true;
    bool shares_stream =
        settings->output ? is_stream(settings->output) : settings->format != FORMAT_TEXT;
    if (shares_stream)
        return fail(error,
                    "%zu pages cannot share one output; choose one with --page N, or add -O DIR",
                    count);
    return true;
}

/* Puts ".page-07" after the first `length` bytes, with enough zeros for the names to sort. */
static char *with_page(const struct document *document, const char *name, size_t length,
                       struct error *error)
{
    int digits = snprintf(NULL, 0, "%zu", document->file.contents.pages);
    return new_string(error, "%.*s.page-%0*zu%s", (int)length, name, digits, document->page + 1,
                      name + length);
}

static char *name_in_folder(const struct job *job, enum format format, struct error *error)
{
    const struct run *run = job->run;
    if (job->document->file.contents.pages <= 1 || format == FORMAT_PDF)
        return output_name(run->settings, run->inputs, job->map, format, error);
    char *page = with_page(job->document, job->map, strlen(job->map), error);
    char *name = page ? output_name(run->settings, run->inputs, page, format, error) : NULL;
    free(page);
    return name;
}

char *page_output_name(const struct job *job, enum format format, struct error *error)
{
    const char *output = job->run->settings->output;
    if (job->run->settings->output_dir)
        return name_in_folder(job, format, error);
    if (!output) /* A PDF on standard output. */
        output = "-";
    if (job->document->page_count == 1 || format == FORMAT_PDF)
        return new_string(error, "%s", output);
    const char *dot = strrchr(output + folder_length(output), '.');
    return with_page(job->document, output, dot ? (size_t)(dot - output) : strlen(output), error);
}
