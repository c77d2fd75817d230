#include "cli/options.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "app/parse.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "cli/completions.h"

enum {
    LARGEST_SIZE = 1 << 27, /* Of a tile, a clearance or a generated side. */
    LARGEST_SCALE = 256,
};
static const double LARGEST_NUMBER = 1e15;

/* Defines the function that takes an option, as the condition under which it succeeds. */
#define TAKE(name, condition)                                                                      \
    static bool take_##name(struct request *request, struct option_value value,                    \
                            struct error *error)                                                   \
    {                                                                                              \
        struct settings *settings = &request->settings;                                            \
        (void)settings, (void)value, (void)error;                                                  \
        return condition;                                                                          \
    }
#define SET(name, assignment) TAKE(name, ((assignment), true))

static bool add_place(struct places *places, const char *text, struct error *error)
{
    return reserve(&places->items, &places->capacity, places->count + 1, sizeof *places->items,
                   error) &&
           parse_place(text, &places->items[places->count++], error);
}

static bool add_edit(struct edits *edits, const char *text, bool open, struct error *error)
{
    if (!reserve(&edits->items, &edits->capacity, edits->count + 1, sizeof *edits->items, error))
        return false;
    edits->items[edits->count].open = open;
    return parse_rectangle(text, &edits->items[edits->count++].area, error);
}

static bool add_price(struct request *request, const char *text, struct error *error)
{
    struct hints *hints = &request->settings.hints;
    const char *equals = strrchr(text, '=');
    double price;
    if (!equals || equals == text)
        return fail(error, "'%.40s' is not K=N; write, say, '~=3' or 'blue=0.5'", text);
    if (hints->cost_count + 1 == TERRAIN_KINDS)
        return fail(error, "there can be at most %d costs", TERRAIN_KINDS - 1);
    if (!parse_number(equals + 1, 1.0 / COST_SCALE, MAX_COST, &price, error) ||
        !reserve(&hints->costs, &request->cost_capacity, hints->cost_count + 1,
                 sizeof *hints->costs, error))
        return false;
    hints->costs[hints->cost_count++] =
        (struct cost_option){text, (size_t)(equals - text), round(price * COST_SCALE) / COST_SCALE};
    return true;
}

static bool parse_tile(const char *text, int *tile, struct error *error)
{
    *tile = TILE_AUTO;
    return strcasecmp(text, "auto") == 0 || parse_count(text, 1, LARGEST_SIZE, tile, error);
}

static bool parse_size(const char *text, struct recipe *recipe, struct error *error)
{
    int sides[2], count = parse_integers(text, "xX,", sides, 2);
    for (int i = 0; i < count; i++)
        count = sides[i] < 1 || sides[i] > LARGEST_SIZE ? 0 : count;
    if (count == 0)
        return fail(error, "'%.40s' is not a size; write WxH in rooms, like 40x12", text);
    recipe->columns = sides[0];
    recipe->rows = sides[count - 1];
    return true;
}

static bool parse_seed(const char *text, uint64_t *seed, struct error *error)
{
    errno = 0;
    *seed = strtoull(text, NULL, 10);
    return (*text && !text[strspn(text, "0123456789")] && errno == 0) ||
           fail(error, "'%.40s' is not a whole number from 0 to 2^64 - 1", text);
}

static bool parse_limit(const char *text, uint64_t *limit, struct error *error)
{
    double number;
    if (!parse_number(text, 1, LARGEST_NUMBER, &number, error))
        return false;
    *limit = (uint64_t)number;
    return true;
}

static bool take_text(const char *text, const char **place, struct error *error)
{
    *place = text;
    return *text || fail(error, "its value is empty");
}

TAKE(from, add_place(&settings->hints.from, value.text, error))
TAKE(to, add_place(&settings->hints.to, value.text, error))
SET(nearest, settings->nearest = (enum nearest)(NEAREST_ANYWHERE + value.choice))
TAKE(queries, take_text(value.text, &settings->queries, error))
TAKE(tile, parse_tile(value.text, &settings->tile, error))
SET(exact_tile, settings->exact_tile = true)
TAKE(cover, parse_number(value.text, 0, 100, &settings->cover, error))
TAKE(threshold, parse_count(value.text, 0, 256, &settings->hints.threshold, error))
TAKE(walls, take_text(value.text, &settings->hints.walls, error))
SET(invert, settings->hints.invert = true)
TAKE(cost, add_price(request, value.text, error))
SET(as, settings->hints.treatment = (enum treatment)(AS_MAZE + value.choice))
TAKE(mask, take_text(value.text, &settings->mask, error))
TAKE(block, add_edit(&settings->edits, value.text, false, error))
TAKE(open, add_edit(&settings->edits, value.text, true, error))
TAKE(clearance, parse_number(value.text, 0, LARGEST_SIZE, &settings->clearance, error))
TAKE(layer, take_text(value.text, &settings->layer, error))
TAKE(generate, (settings->generate = parse_size(value.text, &settings->recipe, error)))
TAKE(seed, parse_seed(value.text, &settings->recipe.seed, error))
SET(style, settings->recipe.style = (enum style)value.choice)
TAKE(braid, parse_count(value.text, 0, 100, &settings->recipe.braid, error))
SET(algorithm, settings->rules.algorithm = (enum algorithm)value.choice)
SET(moves, settings->rules.moves = value.choice ? 8 : 4)
TAKE(range, parse_number(value.text, 0, LARGEST_NUMBER, &settings->rules.range, error))
SET(smooth, settings->smooth = true)
TAKE(script, take_text(value.text, &settings->script, error))
SET(print, settings->view = (enum view)value.choice)
TAKE(output, take_text(value.text, &settings->output, error))
SET(format, settings->format = (enum format)value.choice)
TAKE(scale, parse_count(value.text, 1, LARGEST_SCALE, &settings->scale, error))
SET(json, settings->json = true)
SET(color, request->colouring = (enum colouring)value.choice)
TAKE(output_dir, take_text(value.text, &settings->output_dir, error))
TAKE(files_from, take_text(value.text, &request->list, error))
TAKE(root, take_text(value.text, &settings->root, error))
SET(skip_existing, settings->skip_existing = true)
TAKE(jobs, parse_count(value.text, 1, MAX_THREADS, &settings->jobs, error))
SET(no_route_ok, request->no_route_ok = true)
TAKE(max_cells, parse_limit(value.text, &settings->hints.max_cells, error))
SET(verbose, request->verbosity = VERBOSE)
SET(quiet, request->verbosity = QUIET)
SET(help, request->task = TASK_HELP)
SET(version, request->task = TASK_VERSION)
SET(completions, (request->task = TASK_COMPLETIONS, request->shell = value.choice))

/* Each in the order of its enum. */
static const char *const NEARESTS[] = {"anywhere", "line", NULL};
static const char *const TREATMENTS[] = {"maze", "map", NULL};
static const char *const STYLES[] = {"backtracker", "wilson", "prim", NULL};
static const char *const ALGORITHMS[] = {"auto", "flood", "astar", NULL};
static const char *const MOVES[] = {"4", "8", NULL};
static const char *const COLOURINGS[] = {"auto", "always", "never", NULL};

// clang-format off
const struct option_entry OPTIONS[] = {
    {"Ends (P is X,Y from the top left, a character, a colour, or top-left, centre, ...)",
           "from", 'f', "P", "start here; each start gets its own route", .take = take_from},
    {NULL, "to", 't', "P", "a goal; the cheapest to reach wins", .take = take_to},
    {NULL, "nearest", 0, "HOW", "if no goal can be reached, get as near as possible",
           take_nearest, NEARESTS, "anywhere"},
    {NULL, "queries", 0, "FILE", "many routes: lines of X,Y X,Y, or a .scen file", .take = take_queries},

    {"Walls and floor",
           "tile", 0, "N", "make one cell of NxN pixels (default auto)", .take = take_tile},
    {NULL, "exact-tile", 0, NULL, "never fall back to a smaller tile", .take = take_exact_tile},
    {NULL, "cover", 0, "PCT", "a tile is a wall only if more than PCT% of it is", .take = take_cover},
    {NULL, "threshold", 0, "N", "wall is luma below N", .take = take_threshold},
    {NULL, "walls", 0, "W", "the characters or colours that are walls", .take = take_walls},
    {NULL, "invert", 0, NULL, "swap wall and floor", .take = take_invert},
    {NULL, "cost", 'c', "K=N", "entering character or colour K costs N", .take = take_cost},
    {NULL, "as", 0, "KIND", "maze (the outside is closed) or map (as it is)",
           take_as, .choices = TREATMENTS},
    {NULL, "mask", 0, "FILE", "take the walls from FILE, and draw on MAP", .take = take_mask},
    {NULL, "block", 0, "R", "close the rectangle X,Y[,W,H]", .take = take_block},
    {NULL, "open", 0, "R", "open the rectangle X,Y[,W,H]", .take = take_open},
    {NULL, "clearance", 0, "N", "keep further than N from every wall", .take = take_clearance},
    {NULL, "layer", 0, "FILE", "report the zones of FILE that a route enters", .take = take_layer},

    {"Searching",
           "algorithm", 'a', "A", "auto, flood or astar", take_algorithm, .choices = ALGORITHMS},
    {NULL, "moves", 'm', "N", "4, or 8 with diagonals", take_moves, .choices = MOVES},
    {NULL, "range", 0, "N", "look no further than cost N", .take = take_range},
    {NULL, "smooth", 0, NULL, "straight legs between waypoints", .take = take_smooth},
    {NULL, "script", 0, "FILE", "obey commands on a changing map", .take = take_script},

    {"Showing",
           "print", 'p', "VIEW", "what to show; the views are listed below",
           take_print, .choices = VIEW_NAMES},
    {NULL, "output", 'o', "FILE", "write the view there, as its extension says", .take = take_output},
    {NULL, "format", 0, "F", "text, png, svg, gif, csv or npy", take_format, .choices = FORMAT_NAMES},
    {NULL, "scale", 0, "N", "draw N pixels for each pixel or cell", .take = take_scale},
    {NULL, "json", 0, NULL, "one JSON object a line, one per route", .take = take_json},
    {NULL, "color", 0, "WHEN", "auto, always or never", take_color, COLOURINGS, "always"},

    {"Many maps",
           "output-dir", 'O', "DIR", "write each view there, under its map's name", .take = take_output_dir},
    {NULL, "files-from", 0, "FILE", "take names from FILE, by lines or by NULs", .take = take_files_from},
    {NULL, "root", 0, "DIR", "keep the folder structure below DIR", .take = take_root},
    {NULL, "skip-existing", 0, NULL, "leave out the maps whose output exists", .take = take_skip_existing},
    {NULL, "jobs", 'j', "N", "threads (default: all processors)", .take = take_jobs},
    {NULL, "no-route-ok", 0, NULL, "exit 0 rather than 1 when there is no route", .take = take_no_route_ok},

    {"Making a maze",
           "generate", 'g', "WxH", "make a maze of WxH rooms, and read no map", .take = take_generate},
    {NULL, "seed", 0, "N", "the same seed gives the same maze", .take = take_seed},
    {NULL, "style", 0, "S", "backtracker, wilson (unbiased) or prim", take_style, .choices = STYLES},
    {NULL, "braid", 0, "PCT", "open PCT% of the dead ends into loops", .take = take_braid},

    {"Other",
           "max-cells", 0, "N", "refuse larger maps (default 1e9)", .take = take_max_cells},
    {NULL, "verbose", 'v', NULL, "tell each guess, as an option", .take = take_verbose},
    {NULL, "quiet", 'q', NULL, "tell only errors, and give no summary lines", .take = take_quiet},
    {NULL, "completions", 0, "SHELL", "print completions for bash, zsh or fish",
           take_completions, .choices = SHELL_NAMES},
    {NULL, "help", 'h', NULL, "show this help", .take = take_help},
    {NULL, "version", 'V', NULL, "show the version and the formats that it reads", .take = take_version},
};
// clang-format on

const int OPTION_COUNT = COUNT_OF(OPTIONS);
_Static_assert(COUNT_OF(OPTIONS) <= MAX_OPTIONS, "a request has a bit for each option");
