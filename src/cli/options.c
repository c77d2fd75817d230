#include "cli/options.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "app/batch/review_files.h"
#include "app/parse.h"
#include "app/settings.h"
#include "base/capture.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "image/colour.h"
#include "image/decode/decoding.h"

/* The values of the rules of movement that name cells. The settings borrow the texts. */

static bool add_name(struct settings *settings, struct cell_name name, struct error *error)
{
    struct cell_names *names = &settings->hints.names;
    if (!reserve(&names->items, &names->capacity, names->count + 1, sizeof name, error))
        return false;
    names->items[names->count++] = name;
    return true;
}

static bool movement_add_via(struct settings *settings, const char *text, struct error *error)
{
    struct places *via = &settings->movement.via;
    if (!parse_place_into(via, text, error))
        return false;
    return via->items[via->count - 1].kind != PLACE_KEY ||
           add_name(settings, (struct cell_name){CELL_VIA, text, strlen(text)}, error);
}

static bool movement_add_teleport(struct settings *settings, const char *text, struct error *error)
{
    bool has_points = text[0] && text[1] && strchr(text, ',');
    if (*text && !has_points)
        return add_name(settings, (struct cell_name){CELL_TELEPORT, text, strlen(text)}, error);
    struct places *jumps = &settings->movement.jumps;
    size_t length = strcspn(text, ":");
    char *first = new_string(error, "%.*s", (int)length, text);
    bool ok = first && parse_place_into(jumps, first, error) &&
              parse_place_into(jumps, text + length + (text[length] == ':'), error);
    free(first);
    if (!ok && is_out_of_memory(error))
        return false;
    struct place *ends = ok ? jumps->items + jumps->count - 2 : NULL;
    if (!ends || ends[0].kind != PLACE_POINT || ends[1].kind != PLACE_POINT)
        return fail(error, "'%.40s' is not a teleport; name its cells, like T, or write X,Y:X,Y",
                    text);
    ends[0].text = text;
    return true;
}

/* In a level, either name may be PROPERTY=VALUE. If both are, the middle sign divides them. */
static const char *find_divider(const char *text)
{
    const char *signs[3] = {0};
    int count = 0;
    for (const char *at = text + (*text != '\0'); *at && at[1]; at++)
        if (*at == '=' && count++ < 3)
            signs[count - 1] = at;
    return count == 1 || count == 3 ? signs[count / 2] : NULL;
}

static bool movement_add_key(struct settings *settings, const char *text, struct error *error)
{
    const char *divider = find_divider(text);
    if (!divider)
        return fail(error, "'%.40s' is not K=D; write it like a=A or gold=brown", text);
    struct cell_name key = {CELL_KEY, text, (size_t)(divider - text)};
    struct cell_name door = {CELL_DOOR, divider + 1, strlen(divider + 1)};
    if (key.length == door.length && memcmp(key.text, door.text, key.length) == 0)
        return fail(error, "in '%.40s' the key is its own door; name two kinds of cell", text);
    int keys = 0;
    for (size_t i = 0; i < settings->hints.names.count; i++)
        keys += settings->hints.names.items[i].rule == CELL_KEY;
    if (keys == MAX_KEYS)
        return fail(error, "there can be at most %d keys", MAX_KEYS);
    return add_name(settings, key, error) && add_name(settings, door, error);
}

static bool movement_add_arrows(struct settings *settings, struct error *error)
{
    static const char ARROWS[] = "^<v>";
    for (enum cell_rule rule = CELL_NORTH; rule <= CELL_EAST; rule++)
        if (!add_name(settings, (struct cell_name){rule, &ARROWS[rule], 1}, error))
            return false;
    return true;
}

/* --collect and --stairs. */
static bool movement_add_cells(struct settings *settings, enum cell_rule rule, const char *text,
                               struct error *error)
{
    settings->hints.has_floors |= rule == CELL_STAIRS;
    if (!*text)
        return fail(error, "its value is empty");
    return add_name(settings, (struct cell_name){rule, text, strlen(text)}, error);
}

enum {
    MAX_SIZE = 1 << 27, /* Of a tile, a clearance or a generated side. */
    MAX_DPI = 9600,     /* A page of under an inch is then at the limit of pixels. */
    MAX_SCALE = 256,
};
static const double MAX_NUMBER = 1e15, LEAST_PEN = 0.5;
static const double LEAST_DIAGONAL = 0.01, MOST_DIAGONAL = 100;
static const char *const WRAPS[] = {"x", "y", "xy", NULL};

/* Defines the function that applies an option, from a call that may fail or from an assignment. */
#define APPLY(name, condition)                                                                     \
    static bool apply_##name(struct request *request, struct option_value value,                   \
                             struct error *error)                                                  \
    {                                                                                              \
        struct settings *settings = &request->settings;                                            \
        (void)settings, (void)value, (void)error;                                                  \
        return condition;                                                                          \
    }
#define SET(name, assignment) APPLY(name, ((assignment), true))

static bool add_edit(struct edits *edits, const char *text, bool open, struct error *error)
{
    if (!reserve(&edits->items, &edits->capacity, edits->count + 1, sizeof *edits->items, error))
        return false;
    edits->items[edits->count].open = open;
    return parse_rectangle(text, &edits->items[edits->count++].area, error);
}

static bool add_cost(struct request *request, const char *text, struct error *error)
{
    struct hints *hints = &request->settings.hints;
    const char *equals = strrchr(text, '=');
    double cost;
    if (!equals || equals == text)
        return fail(error, "'%.40s' is not K=N; write it like '~=3' or 'blue=0.5'", text);
    if (hints->cost_count + 1 == TERRAIN_KINDS)
        return fail(error, "there can be at most %d costs", TERRAIN_KINDS - 1);
    if (!parse_number(equals + 1, 1.0 / COST_SCALE, MAX_COST, &cost, error) ||
        !reserve(&hints->costs, &request->cost_capacity, hints->cost_count + 1,
                 sizeof *hints->costs, error))
        return false;
    hints->costs[hints->cost_count++] =
        (struct cost_option){text, (size_t)(equals - text), round(cost * COST_SCALE) / COST_SCALE};
    return true;
}

/* `choice` is a place in TREATMENTS. The last, costs, combines with the other two. */
static void set_treatment(struct hints *hints, int choice)
{
    if (AS_MAZE + choice > AS_MAP)
        hints->as_costs = true;
    else
        hints->treatment = (enum treatment)(AS_MAZE + choice);
}

static bool parse_tile(const char *text, int *tile, struct error *error)
{
    *tile = TILE_AUTO;
    return strcasecmp(text, "auto") == 0 || parse_count(text, 1, MAX_SIZE, tile, error);
}

static bool parse_maze(const char *text, int *maze, struct error *error)
{
    *maze = MAZE_ALL;
    if (strcasecmp(text, "all") == 0 || parse_count(text, 1, LARGEST_INTEGER, maze, error))
        return true;
    return fail(error, "'%.40s' is not a maze; give its number from 1, or all", text);
}

static bool parse_crop(const char *text, struct typed_area *crop, struct error *error)
{
    struct place point;
    bool is_point = parse_place(text, &point, error) && point.kind == PLACE_POINT;
    if (is_point || !parse_rectangle(text, crop, error) || crop->corner.has_floor)
        return fail(
            error,
            "'%.40s' is not a rectangle; write X,Y,W,H with W and H above 0, like 0,0,50%%,100%%",
            text);
    return true;
}

static bool parse_size(const char *text, struct recipe *recipe, struct error *error)
{
    int sides[2], count = parse_integers(text, "xX,", sides, 2);
    bool is_valid = count > 0;
    for (int i = 0; i < count; i++)
        is_valid &= sides[i] >= 1 && sides[i] <= MAX_SIZE;
    if (!is_valid)
        return fail(error, "'%.40s' is not a size; write WxH in rooms, like 40x12", text);
    recipe->columns = sides[0];
    recipe->rows = sides[count - 1];
    return true;
}

static bool parse_seed(const char *text, uint64_t *seed, struct error *error)
{
    errno = 0;
    *seed = strtoull(text, NULL, 10);
    bool is_digits = *text && !text[strspn(text, "0123456789")];
    if (!is_digits || errno != 0)
        return fail(error, "'%.40s' is not a whole number from 0 to 2^64 - 1", text);
    return true;
}

static bool parse_limit(const char *text, uint64_t *limit, struct error *error)
{
    double number;
    if (!parse_number(text, 1, MAX_NUMBER, &number, error))
        return false;
    *limit = (uint64_t)number;
    return true;
}

static bool parse_pen(const char *text, struct pen *pen, struct error *error)
{
    size_t length = strcspn(text, ",");
    *pen = (struct pen){.has_colour = length > 0};
    if (!*text || (pen->has_colour && !colour_parse(text, length, &pen->colour)))
        return fail(error, "'%.40s' is not a pen; write it like blue, '#ff00ff,3' or ,3", text);
    return !text[length] ||
           parse_number(text + length + 1, LEAST_PEN, MAX_SCALE, &pen->width, error);
}

static bool parse_text(const char *text, const char **place, struct error *error)
{
    if (!*text)
        return fail(error, "its value is empty");
    *place = text;
    return true;
}

APPLY(from, parse_place_into(&settings->hints.from, value.text, error))
APPLY(to, parse_place_into(&settings->hints.to, value.text, error))
SET(nearest, settings->nearest = (enum nearest)(NEAREST_ANYWHERE + value.choice))
APPLY(queries, parse_text(value.text, &settings->queries, error))
APPLY(maze, parse_maze(value.text, &settings->hints.maze, error))
APPLY(page, parse_text(value.text, &settings->page, error))
APPLY(dpi, parse_count(value.text, 1, MAX_DPI, &settings->hints.dpi, error))
APPLY(crop, parse_crop(value.text, &settings->hints.crop, error))
APPLY(tile, parse_tile(value.text, &settings->tile, error))
SET(strict, settings->strict = true)
SET(exact_tile, settings->exact_tile = true)
APPLY(cover, parse_number(value.text, 0, 100, &settings->cover, error))
APPLY(threshold, parse_count(value.text, 0, 256, &settings->hints.threshold, error))
APPLY(walls, parse_text(value.text, &settings->hints.walls, error))
SET(invert, settings->hints.invert = true)
APPLY(cost, add_cost(request, value.text, error))
SET(as, set_treatment(&settings->hints, value.choice))
APPLY(mask, parse_text(value.text, &settings->mask, error))
APPLY(block, add_edit(&settings->edits, value.text, false, error))
APPLY(open, add_edit(&settings->edits, value.text, true, error))
APPLY(clearance, parse_number(value.text, 0, MAX_SIZE, &settings->clearance, error))
APPLY(layer, parse_text(value.text, &settings->layer, error))
APPLY(generate, (settings->generate = parse_size(value.text, &settings->recipe, error)))
APPLY(seed, parse_seed(value.text, &settings->recipe.seed, error))
SET(style, settings->recipe.style = (enum style)value.choice)
SET(shape, settings->recipe.shape = (enum shape)value.choice)
APPLY(braid, parse_count(value.text, 0, 100, &settings->recipe.braid, error))
SET(algorithm, settings->rules.algorithm = (enum algorithm)value.choice)
SET(moves, settings->rules.moves = value.choice ? 8 : 4)
APPLY(range, parse_number(value.text, 0, MAX_NUMBER, &settings->rules.range, error))
APPLY(via, movement_add_via(settings, value.text, error))
APPLY(teleport, movement_add_teleport(settings, value.text, error))
APPLY(collect, movement_add_cells(settings, CELL_TARGET, value.text, error))
APPLY(stairs, movement_add_cells(settings, CELL_STAIRS, value.text, error))
SET(floors, settings->hints.has_floors = true)
APPLY(one_way, movement_add_arrows(settings, error))
APPLY(key, movement_add_key(settings, value.text, error))
SET(wrap, (settings->movement.wraps.x |= strchr(WRAPS[value.choice], 'x') != NULL,
           settings->movement.wraps.y |= strchr(WRAPS[value.choice], 'y') != NULL))
APPLY(turn_cost, parse_number(value.text, 0, MAX_COST, &settings->movement.turn_cost, error))
SET(facing, (settings->movement.has_facing = true,
             settings->movement.facing = (enum direction)value.choice))
APPLY(diagonal_cost, parse_number(value.text, LEAST_DIAGONAL, MOST_DIAGONAL,
                                  &settings->movement.diagonal_cost, error))
SET(cut_corners, settings->movement.cuts_corners = true)
APPLY(keep_away, parse_number(value.text, 0, MAX_SIZE, &settings->movement.keep_away, error))
SET(smooth, settings->smooth = true)
APPLY(script, parse_text(value.text, &settings->script, error))
SET(print, settings->view = (enum view)value.choice)
APPLY(output, parse_text(value.text, &settings->output, error))
SET(format, settings->format = (enum format)value.choice)
APPLY(scale, parse_count(value.text, 1, MAX_SCALE, &settings->scale, error))
APPLY(pen, parse_pen(value.text, &settings->pen, error))
SET(paper, settings->paper = (enum paper_size)value.choice)
APPLY(count, parse_count(value.text, 1, MAX_PAGES, &settings->count, error))
SET(json, settings->json = true)
SET(color, request->colouring = (enum colouring)value.choice)
APPLY(output_dir, parse_text(value.text, &settings->output_dir, error))
APPLY(files_from, parse_text(value.text, &request->list, error))
APPLY(root, parse_text(value.text, &settings->root, error))
APPLY(report, review_files_add(&settings->reports, value.text, error))
SET(skip_existing, settings->skip_existing = true)
APPLY(jobs, parse_count(value.text, 1, MAX_THREADS, &settings->jobs, error))
SET(no_route_ok, request->no_route_ok = true)
APPLY(max_cells, parse_limit(value.text, &settings->hints.max_cells, error))
SET(verbose, request->verbosity = VERBOSE)
SET(quiet, request->verbosity = QUIET)
SET(help, request->task = TASK_HELP)
SET(version, request->task = TASK_VERSION)
SET(completions, (request->task = TASK_COMPLETIONS, request->shell = (enum shell)value.choice))

/* Each in the order of its enum. */
static const char *const NEARESTS[] = {"anywhere", "line", NULL};
static const char *const TREATMENTS[] = {"maze", "map", "costs", NULL};
static const char *const STYLES[] = {"backtracker", "wilson", "prim", NULL};
static const char *const SHAPES[] = {"blocks", "square", "round", "hex", "triangle", "weave", NULL};
static const char *const ALGORITHMS[] = {"auto", "flood", "astar", NULL};
static const char *const MOVES[] = {"4", "8", NULL};
static const char *const FACINGS[] = {
    "north", "west", "south", "east", "north-west", "south-west", "south-east", "north-east", NULL};
static const char *const PAPERS[] = {"a4", "letter", NULL};
static const char *const SHELLS[] = {"bash", "zsh", "fish", NULL};
static const char *const COLOURINGS[] = {"auto", "always", "never", NULL};

// clang-format off
const struct option_entry OPTIONS[] = {
    {"Start and goal (P is X,Y, a character, a colour, or top-left, centre, ...)",
           "from", 'f', "P", "start here; each start gets its own route", .apply = apply_from},
    {NULL, "to", 't', "P", "end here; of several goals, at the cheapest to reach",
           .apply = apply_to},
    {NULL, "nearest", 0, "HOW", "if no goal can be reached, stop as near as possible",
           apply_nearest, NEARESTS, "anywhere"},
    {NULL, "queries", 0, "FILE", "many routes: lines of X,Y X,Y, or a .scen file",
           .apply = apply_queries},

    {"Where the maze is (any X, Y, W or H may be in percent, like 10%,90%)",
           "maze", 0, "N|all", "which of several mazes (pictures: all; text: 1)",
           .apply = apply_maze},
    {NULL, "page", 0, "N", "only that page, or the LDtk level of that name",
           .apply = apply_page},
    {NULL, "dpi", 0, "N", "draw a PDF at N pixels an inch (default 150)", .apply = apply_dpi},
    {NULL, "crop", 0, "R", "look only at the rectangle X,Y,W,H", .apply = apply_crop},

    {"Walls and floor",
           "tile", 0, "N", "make one cell of NxN pixels (default auto)", .apply = apply_tile},
    {NULL, "exact-tile", 0, NULL, "never retry with a smaller tile", .apply = apply_exact_tile},
    {NULL, "cover", 0, "PCT", "a tile is a wall only if more than PCT% of it is",
           .apply = apply_cover},
    {NULL, "threshold", 0, "N", "pixels darker than N (0 to 256) are walls",
           .apply = apply_threshold},
    {NULL, "walls", 0, "W", "the characters or colours that are walls", .apply = apply_walls},
    {NULL, "invert", 0, NULL, "swap wall and floor", .apply = apply_invert},
    {NULL, "cost", 'c', "K=N", "entering character or colour K costs N", .apply = apply_cost},
    {NULL, "as", 0, "KIND", "maze (no route round the outside), map, or costs",
           apply_as, .choices = TREATMENTS},
    {NULL, "mask", 0, "FILE", "take the walls from FILE, and draw on MAP", .apply = apply_mask},
    {NULL, "block", 0, "R", "make the rectangle X,Y[,W,H] wall", .apply = apply_block},
    {NULL, "open", 0, "R", "make the rectangle X,Y[,W,H] floor", .apply = apply_open},
    {NULL, "clearance", 0, "N", "keep further than N from every wall", .apply = apply_clearance},
    {NULL, "layer", 0, "FILE", "report the zones of FILE that a route enters",
           .apply = apply_layer},

    {"Searching",
           "algorithm", 'a', "A", "auto, flood or astar", apply_algorithm, .choices = ALGORITHMS},
    {NULL, "moves", 'm', "N", "4, or 8 with diagonals", apply_moves, .choices = MOVES},
    {NULL, "range", 0, "N", "stop the search at cost N", .apply = apply_range},
    {NULL, "smooth", 0, NULL, "join waypoints with straight lines", .apply = apply_smooth},
    {NULL, "script", 0, "FILE", "run commands that edit the map and move agents",
           .apply = apply_script},

    {"Rules of movement (K and D are characters, colours, or names in a level)",
           "via", 0, "P", "pass here on the way; several in the order given", .apply = apply_via},
    {NULL, "collect", 0, "K", "visit all of K, in the cheapest order", .apply = apply_collect},
    {NULL, "floors", 0, NULL, "the blocks of the map are floors; points are X,Y,Z",
           .apply = apply_floors},
    {NULL, "stairs", 0, "K", "floors are joined only at K", .apply = apply_stairs},
    {NULL, "teleport", 0, "K", "one step joins all cells of K; or write X,Y:X,Y",
           .apply = apply_teleport},
    {NULL, "one-way", 0, NULL, "^ < v > can be left only in that direction",
           .apply = apply_one_way},
    {NULL, "key", 0, "K=D", "D is shut until the route has been on K", .apply = apply_key},
    {NULL, "wrap", 0, "AXES", "x, y or xy: opposite edges are joined",
           apply_wrap, .choices = WRAPS},
    {NULL, "turn-cost", 0, "N", "a quarter turn costs N", .apply = apply_turn_cost},
    {NULL, "facing", 0, "WAY", "north, east, ...: the first move may be a turn",
           apply_facing, .choices = FACINGS},
    {NULL, "diagonal-cost", 0, "F", "a diagonal costs F, not the square root of 2",
           .apply = apply_diagonal_cost},
    {NULL, "cut-corners", 0, NULL, "a diagonal needs only its own cell open",
           .apply = apply_cut_corners},
    {NULL, "keep-away", 0, "R", "cells within R of a wall cost up to 5 times more",
           .apply = apply_keep_away},

    {"Output",
           "print", 'p', "VIEW", "what to show; the views are listed below",
           apply_print, .choices = VIEW_NAMES},
    {NULL, "output", 'o', "FILE", "write to FILE, in the format of its extension",
           .apply = apply_output},
    {NULL, "format", 0, "F", "text, png, svg, gif, pdf, csv or npy",
           apply_format, .choices = FORMAT_NAMES},
    {NULL, "scale", 0, "N", "draw N pixels for each pixel or cell", .apply = apply_scale},
    {NULL, "pen", 0, "C[,W]", "the route's colour, and its width in pixels",
           .apply = apply_pen},
    {NULL, "paper", 0, "P", "a4 or letter: the pages of a PDF", apply_paper, .choices = PAPERS},
    {NULL, "json", 0, NULL, "one JSON object a line, one per route", .apply = apply_json},
    {NULL, "color", 0, "WHEN", "auto, always or never", apply_color, COLOURINGS, "always"},

    {"Many maps",
           "output-dir", 'O', "DIR", "write each map's output to DIR", .apply = apply_output_dir},
    {NULL, "report", 0, "FILE", "one .csv table, or one .html page of thumbnails",
           .apply = apply_report},
    {NULL, "files-from", 0, "FILE", "read map names from FILE (lines or NUL-separated)",
           .apply = apply_files_from},
    {NULL, "root", 0, "DIR", "keep the folder structure below DIR", .apply = apply_root},
    {NULL, "skip-existing", 0, NULL, "skip the maps whose output exists",
           .apply = apply_skip_existing},
    {NULL, "jobs", 'j', "N", "threads (default: one for each processor)", .apply = apply_jobs},
    {NULL, "no-route-ok", 0, NULL, "exit 0 rather than 1 when there is no route",
           .apply = apply_no_route_ok},

    {"Generating a maze",
           "generate", 'g', "WxH", "make a maze of WxH rooms, and read no map",
           .apply = apply_generate},
    {NULL, "seed", 0, "N", "the same seed gives the same maze", .apply = apply_seed},
    {NULL, "count", 0, "N", "make N mazes, as one PDF or in -O DIR", .apply = apply_count},
    {NULL, "shape", 0, "S", "blocks, square, round, hex, triangle or weave",
           apply_shape, .choices = SHAPES},
    {NULL, "style", 0, "S", "backtracker, wilson (unbiased) or prim",
           apply_style, .choices = STYLES},
    {NULL, "braid", 0, "PCT", "open PCT% of the dead ends into loops", .apply = apply_braid},

    {"Other",
           "max-cells", 0, "N", "refuse larger maps (default 1e9)", .apply = apply_max_cells},
    {NULL, "verbose", 'v', NULL, "print each guess, with the option that repeats it",
           .apply = apply_verbose},
    {NULL, "quiet", 'q', NULL, "print no warnings and no summary lines", .apply = apply_quiet},
    {NULL, "strict", 0, NULL, "a warning makes that map an error", .apply = apply_strict},
    {NULL, "completions", 0, "SHELL", "print completions for bash, zsh or fish",
           apply_completions, .choices = SHELLS},
    {NULL, "help", 'h', NULL, "show this help", .apply = apply_help},
    {NULL, "version", 'V', NULL, "show the version and the supported formats",
           .apply = apply_version},
};
// clang-format on

const int OPTION_COUNT = COUNT_OF(OPTIONS);
_Static_assert(COUNT_OF(OPTIONS) <= MAX_OPTIONS, "the tables for getopt have room for all");

bool option_given(const struct request *request, const char *name)
{
    const struct typed_options *typed = &request->settings.typed;
    for (size_t i = 0; i < typed->count; i++)
        if (strcmp(typed->items[i].name, name) == 0)
            return true;
    return false;
}
