#include "cli/program.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "app/batch/book.h"
#include "app/batch/review_files.h"
#include "app/script/script.h"
#include "app/solve/document.h"
#include "base/capture.h"
#include "base/memory.h"
#include "base/path.h"
#include "cli/arguments.h"
#include "cli/help.h"
#include "cli/interrupt.h"
#include "cli/progress.h"

enum { DEFAULT_COLUMNS = 80, DEFAULT_LINES = 24 };

static bool wants_colour(enum colouring colouring, bool is_terminal)
{
    if (colouring != COLOUR_AUTO)
        return colouring == COLOUR_ALWAYS;
    const char *no_color = getenv("NO_COLOR"), *term = getenv("TERM");
    if (no_color && *no_color)
        return false;
    if (term && strcmp(term, "dumb") == 0)
        return false;
    return is_terminal;
}

static bool variable_has(const char *name, const char *part)
{
    const char *value = getenv(name);
    return value && strstr(value, part);
}

/* tmux and screen inherit the variables of their terminal, but do not pass pictures on. */
static enum graphics find_graphics(void)
{
    if (variable_has("TERM", "screen") || variable_has("TERM", "tmux") || getenv("TMUX"))
        return GRAPHICS_BLOCKS;
    if (variable_has("TERM", "kitty") || variable_has("TERM", "ghostty"))
        return GRAPHICS_KITTY;
    if (variable_has("TERM_PROGRAM", "iTerm") || variable_has("TERM_PROGRAM", "WezTerm"))
        return GRAPHICS_ITERM;
    /* This one also comes through ssh. */
    return variable_has("LC_TERMINAL", "iTerm") ? GRAPHICS_ITERM : GRAPHICS_BLOCKS;
}

static void set_up_console(struct console *console, const struct request *request)
{
    bool terminal = isatty(STDOUT_FILENO);
    console->verbosity = request->verbosity;
    console->colour = wants_colour(request->colouring, terminal);
    if (!terminal)
        return;
    struct winsize window = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
    console->terminal =
        (struct terminal){.columns = window.ws_col ? window.ws_col : DEFAULT_COLUMNS,
                          .lines = window.ws_row ? window.ws_row : DEFAULT_LINES,
                          .width = window.ws_xpixel,
                          .height = window.ws_ypixel,
                          .graphics = find_graphics()};
}

static bool fail_on_file(const char *name, struct error *error)
{
    error_add_context(error, name);
    return false;
}

static bool set_root(struct inputs *inputs, const char *root, struct error *error)
{
    char *within = new_string(error, "%s/", root);
    inputs->base = within ? real_folder_of(within, error) : NULL;
    free(within);
    return inputs->base || fail_on_file(root, error);
}

/* Names like maze-07, which sort. With the extension of their files, -O adds no other. */
static bool name_generated(struct inputs *inputs, const struct settings *settings,
                           struct error *error)
{
    struct names *maps = &inputs->maps;
    int digits = snprintf(NULL, 0, "%d", settings->count);
    inputs->many = settings->count > 1;
    if (!(maps->items = allocate((size_t)settings->count, sizeof *maps->items, error)))
        return false;
    for (; maps->count < (size_t)settings->count; maps->count++)
        if (!(maps->items[maps->count] =
                  new_string(error, "maze-%0*zu%s", digits, maps->count + 1,
                             settings->output_dir ? format_extension(settings->format) : "")))
            return false;
    return true;
}

static bool list_inputs(struct inputs *inputs, const struct request *request, struct error *error)
{
    const struct settings *settings = &request->settings;
    const char *output_dir = settings->output_dir;
    /* This comes first, because a name like new/../out means nothing until `new` exists. */
    if (output_dir && !make_folders(output_dir, (int)strlen(output_dir), error))
        return false;
    inputs->skip_dir = output_dir;

    inputs->wants_base = settings->output_dir && !settings->root;
    if (settings->root && !set_root(inputs, settings->root, error))
        return false;
    if (request->map_count == 0 && !request->list &&
        !(settings->count > 0 ? name_generated(inputs, settings, error)
                              : inputs_add(inputs, "-", error)))
        return false;
    for (int i = 0; i < request->map_count; i++)
        if (!inputs_add(inputs, request->maps[i], error))
            return fail_on_file(request->maps[i], error);
    if (request->list && !inputs_add_list(inputs, request->list, error))
        return fail_on_file(request->list, error);
    const char *other_files[] = {settings->mask, settings->layer, settings->queries,
                                 settings->script};
    for (size_t i = 0; i < COUNT_OF(other_files); i++)
        if (!inputs_protect(inputs, other_files[i], error))
            return false;
    if (inputs->maps.count > 0)
        return !inputs->many || conflicts_check_many(settings, error);
    error_set(error, "there are no map files in it; `man clew` lists the extensions");
    return fail_on_file(request->list ? request->list : request->maps[0], error);
}

/* In a batch, one map's output could replace a file that a later map names. */
static bool protect_files(struct settings *settings, const struct inputs *inputs,
                          struct error *error)
{
    if (!settings_write_files(settings))
        return true;
    settings->has_protected_files = inputs->maps.count > 1 && !settings->generate;
    for (size_t i = 0; settings->has_protected_files && i < inputs->maps.count; i++)
        if (!document_protect_files(inputs->maps.items[i], settings, error))
            return false;
    return !settings->mask || document_protect_files(settings->mask, settings, error);
}

static enum outcome run_script(const struct run *run, const struct console *console)
{
    struct line_reader script;
    struct error error;
    if (!line_reader_open(&script, run->settings->script, &error))
        return job_fail(run, run->settings->script, console, &error);
    enum outcome outcome = script_run(run, run->inputs->maps.items[0], &script, console);
    line_reader_close(&script);
    return outcome;
}

static enum outcome solve_all(const struct run *run, const struct console *console)
{
    struct progress progress;
    struct progress_display display = progress_begin(&progress);
    bool shows_progress = run->inputs->many && console->verbosity > QUIET && isatty(STDERR_FILENO);
    struct batch_counts counts = batch_run(run, console, shows_progress ? &display : NULL);
    if (shows_progress) {
        fflush(console->out);
        progress_end(&progress, &counts);
    }
    if (counts.outcomes[OUTCOME_FAILED] > 0)
        return OUTCOME_FAILED;
    return counts.outcomes[OUTCOME_NO_ROUTE] > 0 ? OUTCOME_NO_ROUTE : OUTCOME_DONE;
}

/* All the pages of the run go into one PDF. */
static enum outcome solve_into_book(const struct run *run, struct console console)
{
    const char *path = run->settings->output;
    struct error error;
    enum outcome outcome = OUTCOME_FAILED;
    bool ok = (!path || outfile_check(path, console.guard.inputs, &error)) &&
              (console.book = book_open(&error));
    if (ok) {
        outcome = solve_all(run, &console);
        /* If the results could not be written, the run stopped early. */
        ok = fflush(console.out) != 0 || ferror(console.out) ||
             book_save(console.book, path, &console, &error);
        fclose(console.book);
    }
    if (!ok)
        console_print_error(&console, whole_file(NULL), error.message);
    return ok ? outcome : OUTCOME_FAILED;
}

static enum outcome solve_and_report(const struct run *run, struct console console)
{
    const struct review_files *files = &run->settings->reports;
    struct review review = {.wants_thumbnails = review_files_have_html(files)};
    struct error error;
    if (files->count > 0)
        console.review = &review;
    bool has_book = run->settings->format == FORMAT_PDF && !run->settings->output_dir;
    enum outcome outcome = has_book ? solve_into_book(run, console) : solve_all(run, &console);
    if (!run_check_words(run, &error)) {
        console_print_error(&console, whole_file(NULL), error.message);
        outcome = OUTCOME_FAILED;
    }
    /* If the results could not be written, the run stopped early. */
    if (!ferror(console.out) && !review_files_write(files, &review, console.guard, &error)) {
        console_print_error(&console, whole_file(NULL), error.message);
        outcome = OUTCOME_FAILED;
    }
    review_destroy(&review);
    return outcome;
}

static bool check_terminal(const struct settings *settings, const struct console *console,
                           struct error *error)
{
    bool to_terminal = console->terminal.columns > 0 && !settings->output && !settings->output_dir;
    if (to_terminal && format_is_binary(settings->format))
        return fail(error, "cannot write %s to a terminal; add -o FILE",
                    FORMAT_NAMES[settings->format]);
    return true;
}

static void print_seed(const struct request *request, const struct console *console)
{
    struct notes notes = {0};
    char option[NOTE_OPTION_SIZE];
    snprintf(option, sizeof option, "--seed %" PRIu64, request->settings.recipe.seed);
    notes_add(&notes, NOTE_VERBOSE, option, "to make this maze again");
    console_print_notes(console, whole_file(NULL), &notes);
}

static enum outcome solve(struct request *request, struct console *console)
{
    struct settings *settings = &request->settings;
    struct inputs inputs = {.files = console->guard.inputs};
    struct missing_words missing = {.lock = PTHREAD_MUTEX_INITIALIZER};
    struct run run = {.settings = settings, .inputs = &inputs, .missing = &missing};
    struct error error;
    enum outcome outcome = OUTCOME_FAILED;
    if (request->map_count == 0 && !request->list && !settings->generate && isatty(STDIN_FILENO)) {
        help_write_usage(stderr);
        return outcome;
    }
    settings->input_files = inputs.files;
    set_up_console(console, request);
    if (settings_write_files(settings))
        interrupt_prepare();
    if (settings->generate)
        print_seed(request, console);

    if (check_terminal(settings, console, &error) && list_inputs(&inputs, request, &error) &&
        protect_files(settings, &inputs, &error) &&
        review_files_check(&settings->reports, inputs.files, &error) && run_prepare(&run, &error)) {
        size_t share = (size_t)settings->jobs / inputs.maps.count;
        settings->rules.threads = settings->hints.threads = share > 1 ? (int)share : 1;
        outcome = settings->script ? run_script(&run, console) : solve_and_report(&run, *console);
    } else {
        console_print_error(console, whole_file(NULL), error.message);
    }
    run_destroy(&run);
    inputs_destroy(&inputs);
    if (outcome == OUTCOME_NO_ROUTE && request->no_route_ok)
        return OUTCOME_DONE;
    return outcome;
}

static enum outcome run_task(struct request *request, struct console *console)
{
    if (request->task == TASK_SOLVE)
        return solve(request, console);
    if (request->task == TASK_COMPLETIONS)
        completions_write(stdout, request->shell);
    else if (request->task == TASK_HELP)
        help_write(stdout);
    else
        help_write_version(stdout);
    return OUTCOME_DONE;
}

int program_run(int count, char **arguments)
{
    struct file_set input_files = EMPTY_FILE_SET;
    struct console console = {
        .out = stdout, .messages = stderr, .guard = {&input_files, interrupt_defer}};
    struct request request;
    struct error error;
    enum outcome outcome = OUTCOME_FAILED;
    if (arguments_parse(&request, count, arguments, &error))
        outcome = run_task(&request, &console);
    else
        console_print_error(&console, whole_file(NULL), error.message);
    request_destroy(&request);
    file_set_destroy(&input_files);

    if (fflush(stdout) != 0 || ferror(stdout)) {
        error_set(&error, "cannot write the results: %s", strerror(errno));
        console_print_error(&console, whole_file(NULL), error.message);
        outcome = OUTCOME_FAILED;
    }
    return (int)outcome;
}
