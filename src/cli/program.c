#include "cli/program.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "app/script.h"
#include "base/capture.h"
#include "base/path.h"
#include "cli/completions.h"
#include "cli/conflicts.h"
#include "cli/help.h"
#include "cli/interrupt.h"
#include "cli/progress.h"

enum { USUAL_COLUMNS = 80, USUAL_LINES = 24 };

static bool is_set(const char *variable, const char *value)
{
    const char *text = getenv(variable);
    return text && (value ? strcmp(text, value) == 0 : *text != '\0');
}

static void fit_console(struct console *console, const struct request *request)
{
    bool terminal = isatty(STDOUT_FILENO);
    console->verbosity = request->verbosity;
    console->colour = request->colouring == COLOUR_ALWAYS ||
                      (request->colouring == COLOUR_AUTO && terminal && !is_set("NO_COLOR", NULL) &&
                       !is_set("TERM", "dumb"));
    if (!terminal)
        return;
    struct winsize window = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
    console->columns = window.ws_col ? window.ws_col : USUAL_COLUMNS;
    console->lines = window.ws_row ? window.ws_row : USUAL_LINES;
}

static bool failed_on(const char *name, struct error *error)
{
    error_add_context(error, name);
    return false;
}

static bool set_root(struct inputs *inputs, const char *root, struct error *error)
{
    char *within = new_string(error, "%s/", root);
    inputs->base = within ? real_folder_of(within, error) : NULL;
    free(within);
    return inputs->base || failed_on(root, error);
}

static bool gather(struct inputs *inputs, const struct request *request, struct error *error)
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
    if (request->map_count == 0 && !request->list && !inputs_add(inputs, "-", error))
        return false;
    for (int i = 0; i < request->map_count; i++)
        if (!inputs_add(inputs, request->maps[i], error))
            return failed_on(request->maps[i], error);
    if (request->list && !inputs_add_list(inputs, request->list, error))
        return failed_on(request->list, error);
    if (!inputs_guard(inputs, settings->mask, error) ||
        !inputs_guard(inputs, settings->layer, error) ||
        !inputs_guard(inputs, settings->queries, error) ||
        !inputs_guard(inputs, settings->script, error))
        return false;
    if (inputs->maps.count > 0)
        return !inputs->many || conflicts_check_many(settings, error);
    error_set(error, "there are no map files in it; `man clew` lists the extensions that count");
    return failed_on(request->list ? request->list : request->maps[0], error);
}

static enum outcome play(const struct run *run, const struct console *console)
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
    struct watcher watcher = progress_begin(&progress);
    bool watched = run->inputs->many && console->verbosity > QUIET && isatty(STDERR_FILENO);
    struct tally tally = batch_run(run, console, watched ? &watcher : NULL);
    if (watched) {
        fflush(console->out);
        progress_end(&progress, &tally);
    }
    return tally.outcomes[OUTCOME_FAILED]     ? OUTCOME_FAILED
           : tally.outcomes[OUTCOME_NO_ROUTE] ? OUTCOME_NO_ROUTE
                                              : OUTCOME_DONE;
}

static bool check_terminal(const struct settings *settings, const struct console *console,
                           struct error *error)
{
    return console->columns == 0 || settings->output || settings->output_dir ||
           !format_is_binary(settings->format) ||
           fail(error, "%s is not for a terminal; add -o FILE", FORMAT_NAMES[settings->format]);
}

static void tell_seed(const struct request *request, const struct console *console)
{
    struct notes notes = {0};
    char option[NOTE_OPTION_SIZE];
    snprintf(option, sizeof option, "--seed %" PRIu64, request->settings.recipe.seed);
    notes_add(&notes, NOTE_VERBOSE, option, "to make this maze again");
    console_print_notes(console, NULL, &notes);
}

static enum outcome solve(struct request *request, struct console *console)
{
    struct settings *settings = &request->settings;
    struct inputs inputs = {.files = console->guard.inputs};
    struct run run = {.settings = settings, .inputs = &inputs};
    struct error error;
    enum outcome outcome = OUTCOME_FAILED;
    if (request->map_count == 0 && !request->list && !settings->generate && isatty(STDIN_FILENO)) {
        help_write_start(stderr);
        return outcome;
    }
    settings->input_files = inputs.files;
    fit_console(console, request);
    if (settings->output || settings->output_dir || settings->script)
        interrupt_prepare();
    if (settings->generate)
        tell_seed(request, console);

    if (check_terminal(settings, console, &error) && gather(&inputs, request, &error) &&
        run_prepare(&run, &error)) {
        size_t share = (size_t)settings->jobs / inputs.maps.count;
        settings->rules.threads = settings->hints.threads = share > 1 ? (int)share : 1;
        outcome = settings->script ? play(&run, console) : solve_all(&run, console);
    } else {
        console_print_error(console, NULL, error.message);
    }
    run_destroy(&run);
    inputs_destroy(&inputs);
    return outcome == OUTCOME_NO_ROUTE && request->no_route_ok ? OUTCOME_DONE : outcome;
}

static enum outcome carry_out(struct request *request, struct console *console)
{
    if (request->task == TASK_SOLVE)
        return solve(request, console);
    if (request->task == TASK_COMPLETIONS)
        completions_write(stdout, request->shell);
    else
        (request->task == TASK_HELP ? help_write : help_write_version)(stdout);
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
    if (request_parse(&request, count, arguments, &error))
        outcome = carry_out(&request, &console);
    else
        console_print_error(&console, NULL, error.message);
    request_destroy(&request);
    file_set_destroy(&input_files);

    if (fflush(stdout) != 0 || ferror(stdout)) {
        error_set(&error, "cannot write the results: %s", strerror(errno));
        console_print_error(&console, NULL, error.message);
        outcome = OUTCOME_FAILED;
    }
    return (int)outcome;
}
