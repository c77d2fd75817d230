#include "app/batch/review_files.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/bytes.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/utf8.h"
#include "base/words.h"

enum { HEAD_SIZE = 512 }; /* The heading or the title of a report lies within so many bytes. */

bool review_files_add(struct review_files *files, const char *path, struct error *error)
{
    static const char *const EXTENSIONS[] = {".csv", ".html", ".htm", NULL};
    const char *dot = strrchr(path, '.');
    int extension = dot ? word_index(EXTENSIONS, dot) : -1;
    if (extension < 0)
        return fail(error, "the name of a report ends with .csv or .html");
    if (!reserve(&files->items, &files->capacity, files->count + 1, sizeof *files->items, error))
        return false;
    files->items[files->count++] = (struct review_file){.path = path, .is_html = extension > 0};
    return true;
}

bool review_files_have_html(const struct review_files *files)
{
    for (size_t i = 0; i < files->count; i++)
        if (files->items[i].is_html)
            return true;
    return false;
}

bool is_review_file(const char *path)
{
    uint8_t head[HEAD_SIZE];
    struct bytes first = file_head(path, head, sizeof head);
    if (has_prefix(first, "<!DOCTYPE html>"))
        return skip_past(&first, REVIEW_TITLE);
    skip_prefix(&first, UTF8_BOM);
    return has_prefix(first, REVIEW_HEADING);
}

/* `--report *.csv` would otherwise take the first map for the name of the report. */
static bool check_replaces_report(const struct review_file *file, struct error *error)
{
    bool has_content = S_ISREG(file->before.st_mode) && file->before.st_size > 0;
    return !has_content || is_review_file(file->path) ||
           fail(error, "%s exists, and is no report of clew; give --report a new name", file->path);
}

static bool check_folder(const char *path, struct error *error)
{
    char *folder = new_string(error, "%.*s.", folder_length(path), path);
    bool ok = folder && (access(folder, W_OK) == 0 ||
                         fail(error, "cannot write %s: %s", path, strerror(errno)));
    free(folder);
    return ok;
}

bool review_files_check(struct review_files *files, struct file_set *inputs, struct error *error)
{
    for (size_t i = 0; i < files->count; i++) {
        struct review_file *file = &files->items[i];
        file->existed = stat(file->path, &file->before) == 0;
        if (!outfile_check(file->path, inputs, error))
            return false;
        if (file->existed ? !check_replaces_report(file, error) : !check_folder(file->path, error))
            return false;
    }
    return true;
}

static bool write_csv(FILE *out, const void *review, struct error *error)
{
    (void)error;
    review_write_csv(out, review);
    return true;
}

static bool write_html(FILE *out, const void *review, struct error *error)
{
    (void)error;
    review_write_html(out, review);
    return true;
}

/* An output is a new file under the old name, so it has another identity. */
static bool was_written(const struct review_file *file)
{
    struct stat now;
    return stat(file->path, &now) == 0 && !(file->existed && is_same_file(&now, &file->before));
}

bool review_files_write(const struct review_files *files, const struct review *review,
                        struct write_guard guard, struct error *error)
{
    if (review->is_incomplete)
        return out_of_memory(error);
    for (size_t i = 0; i < files->count; i++) {
        const struct review_file *file = &files->items[i];
        if (was_written(file))
            return fail(error, "%s is already an output of this run; give the report another name",
                        file->path);
        if (!outfile_write(file->path, file->is_html ? write_html : write_csv, review, guard,
                           error))
            return false;
    }
    return true;
}
