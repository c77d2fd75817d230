#include "app/batch/outputs.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/capture.h"
#include "base/outfile.h"
#include "base/path.h"

/* The outputs of a file that may have several pages or levels. */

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

static bool has_extension(const char *name, const char *extension)
{
    const char *dot = strrchr(name, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

/* Whether `sibling`, a file beside the map, will be written to `output`. Asking the folder
 * rather than the list gives the same answer when a run is split among several processes. */
static bool is_name_taken(const struct inputs *inputs, const char *sibling, const char *output)
{
    struct stat theirs, ours;
    if (stat(sibling, &theirs) != 0)
        return false;
    bool is_older_output = stat(output, &ours) == 0 && is_same_file(&ours, &theirs);
    return !is_older_output || file_set_has(inputs->files, sibling);
}

static bool append(char **name, const char *extension, struct error *error)
{
    char *longer = new_string(error, "%s%s", *name, extension);
    free(*name);
    return (*name = longer) != NULL;
}

/* a.jpg becomes a.jpg.png, unless there is a map of that name too. Takes over `output`. */
static char *add_extension(const struct inputs *inputs, const char *map, char *output,
                           const char *extension, struct error *error)
{
    char *sibling = new_string(error, "%s", map);
    bool ok = sibling != NULL;
    for (bool taken = true; ok && taken;) {
        ok = append(&sibling, extension, error) && append(&output, extension, error);
        taken = ok && is_name_taken(inputs, sibling, output);
    }
    free(sibling);
    if (ok)
        return output;
    free(output);
    return NULL;
}

char *output_name(const struct settings *settings, const struct inputs *inputs, const char *map,
                  enum format format, struct error *error)
{
    char *folder = real_folder_of(map, error), *output = NULL;
    if (!folder)
        return NULL;
    const char *base = inputs->base ? inputs->base : folder, *output_dir = settings->output_dir;
    const char *slash = strrchr(map, '/'), *extension = format_extension(format);
    if (strncmp(folder, base, strlen(base)) == 0)
        output = new_string(error, "%s%s%s%s", output_dir,
                            output_dir[strlen(output_dir) - 1] == '/' ? "" : "/",
                            folder + strlen(base), slash ? slash + 1 : map);
    else
        error_set(error, "it is not under %s; give a --root that holds every map", base);
    free(folder);
    if (!output || has_extension(map, extension))
        return output;
    return add_extension(inputs, map, output, extension, error);
}

bool output_check(const struct inputs *inputs, const char *path, struct error *error)
{
    return outfile_check(path, inputs->files, error);
}
