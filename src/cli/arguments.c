#include "cli/arguments.h"

#include <getopt.h>
#include <math.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/parallel.h"
#include "base/words.h"
#include "cli/options.h"

/* Options that cannot be used together. */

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

/* Fails with the names of the first such pair. */
static bool conflicts_check(const struct request *request, struct error *error)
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

enum {
    FIRST_LONG_CODE = 256, /* getopt_long() gives this plus the index, for a long option. */
    OPTION_NAME_SIZE = 64,
    DEFAULT_MAX_CELLS = 1000000000,
    RANDOM_SEEDS = 1000000000, /* Few enough digits to type again. */
};

struct getopt_tables {
    struct option longs[MAX_OPTIONS + 2];
    char letters[2 * MAX_OPTIONS + 2];
    const char *names[MAX_OPTIONS + 1];
};

static void fill_tables(struct getopt_tables *tables)
{
    *tables = (struct getopt_tables){.letters = ":"};
    char *letter = tables->letters + 1;
    for (int i = 0; i < OPTION_COUNT; i++) {
        const struct option_entry *entry = &OPTIONS[i];
        int has_value = entry->value ? required_argument : no_argument;
        if (entry->implied_value)
            has_value = optional_argument;
        tables->longs[i] = (struct option){entry->name, has_value, NULL, FIRST_LONG_CODE + i};
        tables->names[i] = entry->name;
        if (entry->letter)
            *letter++ = entry->letter;
        if (entry->letter && entry->value)
            *letter++ = ':';
    }
}

static const struct option_entry *entry_for(int code)
{
    for (int i = 0; code && i < OPTION_COUNT; i++)
        if (code == FIRST_LONG_CODE + i || code == OPTIONS[i].letter)
            return &OPTIONS[i];
    return NULL;
}

static bool fail_on_option(const struct getopt_tables *tables, const char *argument,
                           struct error *error)
{
    const struct option_entry *entry = entry_for(optopt);
    if (entry && entry->value)
        return fail(error, "--%s needs a value: --%s %s", entry->name, entry->name, entry->value);
    if (entry)
        return fail(error, "--%s takes no value", entry->name);
    if (optopt)
        return fail(error, "there is no option -%c; see `clew --help`", optopt);
    char name[OPTION_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(argument + 2, "="), argument + 2);
    const char *closest = word_closest(tables->names, name);
    if (closest)
        return fail(error, "there is no option --%s; did you mean --%s?", name, closest);
    return fail(error, "there is no option --%s; see `clew --help`", name);
}

static bool apply_option(struct request *request, const struct option_entry *entry,
                         struct error *error)
{
    struct option_value value = {.text = optarg ? optarg : entry->implied_value};

    const char *what = entry->choices == VIEW_NAMES ? "view" : "choice";
    bool is_valid =
        !entry->choices || word_choose(entry->choices, value.text, what, &value.choice, error);
    if (is_valid && entry->apply(request, value, error))
        return true;
    char name[OPTION_NAME_SIZE];
    snprintf(name, sizeof name, "--%s", entry->name);
    error_add_context(error, name);
    return false;
}

static bool record_option(struct typed_options *typed, const struct option_entry *entry,
                          struct error *error)
{
    if (!reserve(&typed->items, &typed->capacity, typed->count + 1, sizeof *typed->items, error))
        return false;
    typed->items[typed->count++] = (struct typed_option){entry->name, entry->value ? optarg : NULL,
                                                         entry->implied_value != NULL};
    return true;
}

static uint64_t random_seed(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return ((uint64_t)now.tv_nsec + (uint64_t)now.tv_sec + (uint64_t)getpid()) % RANDOM_SEEDS;
}

static bool choose_format(struct request *request, struct error *error)
{
    struct settings *settings = &request->settings;
    if (settings->output && strcmp(settings->output, "-") == 0)
        settings->output = NULL;
    settings->format_known = option_given(request, "format");
    if (!settings->format_known && settings->output) {
        if (!format_of_file(settings->output, &settings->format, error))
            return false;
        const char *dot = strrchr(settings->output, '.');
        settings->format_known = dot && !strchr(dot, '/');
    }
    /* These shapes have no form in text. */
    bool needs_picture = settings->recipe.shape > SHAPE_SQUARE &&
                         (settings->view == VIEW_GRID ||
                          (settings->output_dir && view_has_format(settings->view, FORMAT_PNG)));
    if (needs_picture && !settings->format_known && !settings->json) {
        settings->format = FORMAT_PNG;
        settings->format_known = true;
    }
    settings->recipe.fills_page = settings->format == FORMAT_PDF;
    settings->draws_generated = format_is_picture(settings->format);
    return view_check_format(settings->view, settings->format, error);
}

/* Fills in what one option implies for another. */
static bool apply_defaults(struct request *request, struct error *error)
{
    struct settings *settings = &request->settings;
    struct hints *hints = &settings->hints;
    bool asks_for_routes = settings->script || settings->queries;
    if (settings->generate && !asks_for_routes && !option_given(request, "print"))
        settings->view = VIEW_GRID;
    if (settings->generate && !option_given(request, "seed"))
        settings->recipe.seed = random_seed();
    if (settings->movement.diagonal_cost > 0 || settings->movement.cuts_corners) {
        if (settings->rules.moves == 4)
            return fail(error, "--diagonal-cost and --cut-corners need diagonals; drop --moves 4");
        settings->rules.moves = 8;
    }
    if (settings->mask)
        hints->treatment = AS_MAP;
    if (settings->jobs == 0) {
        settings->jobs = processor_count();
        /* A job that replaces a file waits for the disk, and would leave its processor idle. */
        settings->has_spare_thread = settings->jobs > 1 && settings->output_dir;
    }
    settings->exact_tile |= settings->script != NULL;

    bool routed = view_needs_route(settings->view) && !settings->queries;
    hints->needs_start = routed && !settings->script;
    bool floods_from_goal = view_needs_flood(settings->view) && hints->from.count == 0;
    hints->needs_goal =
        (routed && !hints_have_rule(hints, CELL_TARGET)) || settings->script || floods_from_goal;
    hints->wall_reach = (int)ceil(fmax(settings->clearance, settings->movement.keep_away));
    return choose_format(request, error);
}

bool arguments_parse(struct request *request, int count, char **arguments, struct error *error)
{
    *request = (struct request){
        .settings = {.hints = {.threshold = NO_THRESHOLD, .max_cells = DEFAULT_MAX_CELLS},
                     .rules = {.moves = MOVES_AUTO, .range = INFINITY}},
        .verbosity = NORMAL};
    struct getopt_tables tables;
    fill_tables(&tables);
    for (int code;
         (code = getopt_long(count, arguments, tables.letters, tables.longs, NULL)) >= 0;) {
        const struct option_entry *entry = entry_for(code);
        if (!entry)
            return fail_on_option(&tables, arguments[optind - 1], error);
        if (!apply_option(request, entry, error) ||
            !record_option(&request->settings.typed, entry, error))
            return false;
    }
    request->maps = arguments + optind;
    request->map_count = count - optind;
    if (request->task != TASK_SOLVE)
        return true;
    return apply_defaults(request, error) && conflicts_check(request, error);
}
