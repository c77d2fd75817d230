#include "app/outputs.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/capture.h"
#include "base/outfile.h"
#include "base/path.h"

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
