#include "app/solve/solution.h"

#include "app/solve/explain.h"
#include "base/memory.h"

#include "app/batch/book.h"
#include "search/measure/stats.h"
#include "search/measure/survey.h"

static bool answer_again(struct answers *answers, const struct level *level,
                         const struct queries *queries, struct error *error)
{
    answers_destroy(answers);
    return answers_find(answers, level, queries, error);
}

static bool has_no_path(const struct answers *answers)
{
    for (size_t i = 0; i < answers->count; i++)
        if (answers->items[i].status == STATUS_NO_PATH)
            return true;
    return false;
}

/* Tiles only ever close ways, so as many routes as the finest grid has means the same routes. */
static bool retry_with_smaller_tiles(struct answers *answers, struct level *level,
                                     const struct queries *queries, struct error *error)
{
    struct maze *coarse = level->maze;
    struct answers fine = {0};
    bool ok = level_use(level, level->untiled, error) && answers_find(&fine, level, queries, error);
    size_t possible = fine.solved;
    answers_destroy(&fine);
    if (!ok || !level_use(level, coarse, error))
        return false;

    int asked = coarse->tile, size = coarse == &level->tiled ? asked : 2;
    while (answers->solved < possible && size > 1) {
        size /= 2;
        if (!level_use_tiles(level, size, error) || !answer_again(answers, level, queries, error))
            return false;
    }
    if (level->maze->tile != asked) {
        char option[NOTE_OPTION_SIZE];
        snprintf(option, sizeof option, "--tile %d", size);
        notes_add(&level->reading.notes,
                  level->settings->tile == TILE_AUTO ? NOTE_VERBOSE : NOTE_WARNING, option,
                  "tile size %d leaves no way, so solved at %d; --exact-tile forbids that", asked,
                  size);
    }
    return true;
}

static bool find_routes(struct solution *solution, struct level *level,
                        const struct queries *queries, struct error *error)
{
    struct answers *answers = &solution->answers;
    if (!answers_find(answers, level, queries, error))
        return false;
    bool may_retry = level->maze != level->untiled && !level->settings->exact_tile &&
                     level->maze->tunnels.count == 0;
    if (may_retry && has_no_path(answers) &&
        !retry_with_smaller_tiles(answers, level, queries, error))
        return false;
    bool is_single_route = answers->count == 1 && queries->count == 0;
    if (answers->solved > 0 && answers->routes->is_unproven)
        notes_add(&level->reading.notes, NOTE_WARNING, "",
                  "the tour of %zu targets is short, but not proven to be the shortest",
                  level->topology.targets.count);
    if (is_single_route && answers->items->status == STATUS_ERROR)
        return fail(error, "%s", answers->items->message);
    return answers_refine(answers, level, error) && explain_answers(answers, level, error);
}

static bool flood(struct solution *solution, const struct level *level, struct error *error)
{
    const struct maze *maze = level->maze;
    const struct settings *settings = level->settings;
    bool outward =
        settings->hints.from.count > 0 && settings->hints.to.count == 0 && !settings->script;
    struct points sources = {0};
    bool ok = level_locate_ends(level, outward ? &maze->starts : &maze->goals,
                                outward ? "start" : "goal", (struct end_rules){0}, &sources, error);
    if (ok && settings->view == VIEW_ORDER)
        ok = search_order(&maze->grid, &level->rules, nodes_of(sources), outward, &solution->field,
                          error);
    else if (ok)
        ok = search_field(&maze->grid, &level->rules, nodes_of(sources), outward, &solution->field,
                          error);
    free(sources.items);
    return ok;
}

static bool search_for_view(struct solution *solution, struct level *level,
                            const struct queries *queries, enum format format, struct error *error)
{
    enum view view = level->settings->view;
    const struct answers *answers = &solution->answers;
    if (view_needs_flood(view))
        return flood(solution, level, error);
    if (view == VIEW_REGIONS && level->rules.topology)
        return search_joined_regions(&level->maze->grid, &level->rules, &solution->field, error);
    if (view == VIEW_REGIONS)
        return search_regions(&level->maze->grid, &solution->field, error);
    if (!view_needs_route(view))
        return true;
    if (!find_routes(solution, level, queries, error))
        return false;
    const struct grid *grid = &level->maze->grid;
    if (view == VIEW_CHOKES)
        return search_chokes(grid, nodes_of(answers->starts), nodes_of(answers->goals),
                             &solution->marked, error);
    if (view == VIEW_COUNT || view == VIEW_TIES)
        return answers_count_ties(&solution->answers, level,
                                  view == VIEW_TIES ? &solution->marked : NULL, error);
    bool animates_flood = view == VIEW_ROUTE && format == FORMAT_GIF && answers->starts.count > 0 &&
                          level->document->count == 1;
    if (!animates_flood)
        return true;
    return search_field(grid, &level->rules, nodes_of(answers->starts), true, &solution->field,
                        error);
}

/* Whether its only rules are bridges and costs. */
static bool is_flat(const struct topology *topology)
{
    bool has_features = topology->kinds & ~(1U << FEATURE_TUNNEL);
    bool wraps = topology->wraps_x || topology->wraps_y;
    return !has_features && !wraps && !topology->cuts_corners && topology->floors.count <= 1;
}

/* A report does without them where they cannot be had. */
static bool add_stats(struct solution *solution, const struct level *level, struct error *error)
{
    const struct answers *answers = &solution->answers;
    const struct topology *topology = level->rules.topology;
    bool is_optional = level->settings->view != VIEW_STATS;
    if (topology && !is_flat(topology))

        return is_optional ||
               fail(error,
                    "--print stats measures a flat map, with no rules but those that set costs");
    if (answers->count != 1)
        return is_optional ||
               fail(error, "--print stats measures one route, and there are %zu; give one --from",
                    answers->count);
    if (answers->solved == 0)
        return true;
    solution->report.stats = &solution->stats;
    int corridor = level->reading.source.corridor / level->maze->tile;
    return search_stats(level->maze, answers->routes, corridor, &solution->stats, error);
}

bool solution_make(struct solution *solution, struct level *level, const struct extras *extras,
                   enum format format, struct error *error)
{
    *solution = (struct solution){0};
    if (!search_for_view(solution, level, &extras->queries, format, error))
        return false;
    const struct answers *answers = &solution->answers;
    struct scene scene = level_scene(level);
    scene.smoothed = answers->smoothed != NULL;
    scene.routes = scene.smoothed ? answers->smoothed : answers->routes;
    scene.route_count = answers->route_count;
    scene.field = solution->field.grid ? &solution->field : NULL;
    scene.has_queries = extras->queries.count > 0;
    bool has_only_gap =
        answers->gap.regions[1].bits && answers->solved == 0 && !level->rules.topology;
    if (has_only_gap && scene.view != VIEW_EXPLORED)
        scene.gap = &answers->gap;
    if (solution->marked.bits)
        scene.marked = &solution->marked;
    if (scene.view == VIEW_EXPLORED)
        scene.marked = &answers->explored;
    solution->report = (struct report){.name.maze = level->reading.number,
                                       .scene = scene,
                                       .answers = answers->items,
                                       .answer_count = answers->count,
                                       .moves = level->rules.moves,
                                       .notes = &level->reading.notes,
                                       .layer = extras->layer.zones ? &extras->layer : NULL};
    bool wants_stats = scene.view == VIEW_STATS || level->settings->reports.count > 0;
    return !wants_stats || add_stats(solution, level, error);
}

void solution_destroy(struct solution *solution)
{
    answers_destroy(&solution->answers);
    field_destroy(&solution->field);
    grid_destroy(&solution->marked);
}

enum outcome solution_outcome(const struct solution *solution)
{
    const struct answers *answers = &solution->answers;
    for (size_t i = 0; i < answers->count; i++)
        if (answers->items[i].status == STATUS_ERROR)
            return OUTCOME_FAILED;
    return answers->solved < answers->count ? OUTCOME_NO_ROUTE : OUTCOME_DONE;
}

struct saving {
    const struct report *report;
    enum format format;
};

static bool write_view(FILE *out, const void *context, struct error *error)
{
    const struct saving *saving = context;
    return view_write(out, saving->report, saving->format, error);
}

bool solution_save(const struct solution *solution, const char *path, enum format format,
                   const struct console *console, struct error *error)
{
    struct saving saving = {&solution->report, format};
    return save_output(path, format, write_view, &saving, console, error);
}
