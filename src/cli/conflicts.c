#include "cli/conflicts.h"

#include <string.h>

#include "base/memory.h"
#include "cli/options.h"

static const struct {
    const char *one, *other, *reason;
} CONFLICTS[] = {
    {"queries", "from", "each query has its own ends"},
    {"queries", "to", "each query has its own ends"},
    {"queries", "script", "use the script's `cost` and `route`"},
    {"script", "output-dir", "a script runs on one map; use -o"},
    {"script", "files-from", "a script runs on one map"},
    {"script", "report", "a report is a table of maps; use the script's `print stats`"},
    {"output", "output-dir", "use -o for one map and -O for many"},
    {"generate", "files-from", "a generated maze is the only map"},
    {"count", "script", "a script runs on one map"},
    {"generate", "mask", "a mask is for a picture"},
    {"collect", "script", "agents follow one field; use --via"},
    {"collect", "queries", "give each start with --from"},
    {"collect", "nearest", "a tour has all its targets or none"},
    {"wrap", "crop", "only the edges of the whole map are joined"},
    {"threshold", "walls", "both define the walls"},
};

static const struct {
    const char *option, *needs;
} NEEDS[] = {
    {"seed", "generate"},    {"style", "generate"},           {"braid", "generate"},
    {"root", "output-dir"},  {"skip-existing", "output-dir"}, {"cover", "tile"},
    {"facing", "turn-cost"}, {"shape", "generate"},           {"count", "generate"},
};

#define VIEW_BIT(name) (1 << VIEW_##name)
enum {
    VIEWS_WITHOUT_ROUTE =
        VIEW_BIT(FIELD) | VIEW_BIT(FLOW) | VIEW_BIT(ORDER) | VIEW_BIT(GRID) | VIEW_BIT(REGIONS)
};

static const struct {
    const char *option;
    int views;
} VIEW_CONFLICTS[] = {
    {"queries", VIEWS_WITHOUT_ROUTE | VIEW_BIT(CHOKES) | VIEW_BIT(EXPLORED) | VIEW_BIT(STATS)},

    {"collect", VIEW_BIT(FIELD) | VIEW_BIT(FLOW) | VIEW_BIT(ORDER) | VIEW_BIT(EXPLORED)},
    {"smooth", VIEWS_WITHOUT_ROUTE | VIEW_BIT(DIRECTIONS) | VIEW_BIT(COUNT) | VIEW_BIT(TIES)},
    {"nearest", VIEWS_WITHOUT_ROUTE | VIEW_BIT(COUNT) | VIEW_BIT(TIES)},
    {"layer", VIEWS_WITHOUT_ROUTE},
};

static bool check_tables(const struct request *request, struct error *error)
{
    enum view view = request->settings.view;
    for (size_t i = 0; i < COUNT_OF(CONFLICTS); i++)
        if (option_given(request, CONFLICTS[i].one) && option_given(request, CONFLICTS[i].other))
            return fail(error, "--%s and --%s cannot be used together: %s", CONFLICTS[i].one,
                        CONFLICTS[i].other, CONFLICTS[i].reason);
    for (size_t i = 0; i < COUNT_OF(NEEDS); i++)
        if (option_given(request, NEEDS[i].option) && !option_given(request, NEEDS[i].needs))
            return fail(error, "--%s needs --%s", NEEDS[i].option, NEEDS[i].needs);
    for (size_t i = 0; i < COUNT_OF(VIEW_CONFLICTS); i++)
        if (option_given(request, VIEW_CONFLICTS[i].option) && VIEW_CONFLICTS[i].views >> view & 1)
            return fail(error, "--%s and --print %s cannot be used together; choose another view",
                        VIEW_CONFLICTS[i].option, VIEW_NAMES[view]);
    return true;
}

static bool is_standard_input(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

static bool check_standard_input(const struct request *request, struct error *error)
{
    const struct settings *settings = &request->settings;
    const char *files[] = {settings->script, settings->queries, settings->mask, settings->layer,
                           request->list};
    bool names_no_map = request->map_count == 0 && !settings->generate && !request->list;
    int maps = names_no_map ? 1 : 0, others = 0;
    for (int i = 0; i < request->map_count; i++)
        maps += is_standard_input(request->maps[i]);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        others += is_standard_input(files[i]);
    if (maps > 0 && settings->output_dir)
        return fail(error, "standard input has no file name; use -o, not -O");
    if (maps + others > 1)
        return fail(error, "only one file can come from standard input; name the others");
    return true;
}

bool conflicts_check(const struct request *request, struct error *error)
{
    const struct settings *settings = &request->settings;
    bool to_file = settings->output || settings->output_dir;
    if (settings->generate && request->map_count > 0)
        return fail(error, "--generate reads no map; to write to a file, use -o");
    if (settings->generate && settings->output_dir && settings->count == 0)
        return fail(error, "one generated maze has no name for -O; use -o, or add --count");
    if (option_given(request, "paper") && settings->format != FORMAT_PDF && !settings->script)
        return fail(error, "--paper is for a PDF; add -o FILE.pdf");
    bool is_plain_carving =
        settings->recipe.style == STYLE_BACKTRACKER && settings->recipe.braid == 0;
    if (settings->recipe.shape == SHAPE_WEAVE && !is_plain_carving)
        return fail(error,
                    "--shape weave has only one style, and no loops; drop --style and --braid");
    if (settings->reports.count > 0 && !view_needs_route(settings->view) && !settings->generate)
        return fail(error, "--report is about routes, and --print %s has none; choose another view",
                    VIEW_NAMES[settings->view]);
    bool needs_stdout = settings->json || settings->script;
    if (needs_stdout && !to_file && settings->format != FORMAT_TEXT)
        return fail(error, "--%s and --format %s both write to standard output; add -o FILE",
                    settings->json ? "json" : "script", FORMAT_NAMES[settings->format]);
    return check_tables(request, error) && check_standard_input(request, error);
}

bool conflicts_check_many(const struct settings *settings, struct error *error)
{
    bool has_book = settings->format == FORMAT_PDF;
    if (settings->output && !has_book)
        return fail(error, "-o names one file, and there are many maps; use -O DIR, or a PDF");
    if (settings->script)
        return fail(error, "--script runs on one map, and there are many");
    if (is_standard_input(settings->mask))
        return fail(error, "a mask for many maps cannot come from standard input; name a file");
    if (!settings->output_dir && settings->format != FORMAT_TEXT && !has_book)
        return fail(error, "many maps cannot share one stream as %s; add -O DIR",
                    FORMAT_NAMES[settings->format]);
    return true;
}
