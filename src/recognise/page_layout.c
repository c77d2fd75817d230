/* A maze's edges are connected, or lie within one another, and they fill their bounding box. The
 * letters of a text are small and apart, and a frame or a window is hollow. */
#include "recognise/page_layout.h"

#include <stdlib.h>

#include "base/memory.h"
#include "grid/boxes.h"
#include "grid/components.h"
#include "grid/sets.h"
#include "recognise/edge_map.h"
#include "recognise/morphology.h"
#include "recognise/resample.h"
#include "recognise/tuning.h"

struct edge_group {
    struct rectangle box;
    int64_t size;
    struct point seed;
    bool is_hollow; /* None of it is near the middle of its box. */
    bool is_taken;
};

struct edge_groups {
    struct edge_group *items;
    size_t count, capacity;
};

struct middle_test {
    struct rectangle middle;
    bool is_met;
};

static void test_run(void *context, int x, int end, int y)
{
    struct middle_test *test = context;
    test->is_met |= box_area(box_overlap(test->middle, (struct rectangle){x, y, end - x, 1})) > 0;
}

static struct rectangle middle_of(struct rectangle box)
{
    int dx = (int)(box.width * HOLLOW_RIM), dy = (int)(box.height * HOLLOW_RIM);
    return box_between(box.x + dx, box.y + dy, box_right(box) - dx, box_bottom(box) - dy);
}

/* Each component is walked twice: for its box, and then for the middle of that. */
static bool list_components(struct edge_groups *groups, const struct grid *edges,
                            struct error *error)
{
    struct grid rest = {0}, again = {0};
    struct middle_test test;
    struct flood_fill first = {.set = &rest, .diagonal = true};
    struct flood_fill second = {
        .set = &again, .diagonal = true, .visit = test_run, .context = &test};
    bool ok = grid_copy(&rest, edges, error) && grid_copy(&again, edges, error);
    for (struct point seed; ok && flood_fill_next_seed(&first, &seed);) {
        struct component part;
        ok = flood_fill_take(&first, seed, &part, error);
        if (!ok || box_long_side(part.box) < SHORTEST_EDGE)
            continue;
        test = (struct middle_test){middle_of(part.box), false};
        ok = flood_fill_take(&second, seed, &part, error) &&
             reserve(&groups->items, &groups->capacity, groups->count + 1, sizeof *groups->items,
                     error);
        if (ok)
            groups->items[groups->count++] =
                (struct edge_group){part.box, part.size, seed, .is_hollow = !test.is_met};
    }
    flood_fill_destroy(&first);
    flood_fill_destroy(&second);
    grid_destroy(&rest);
    grid_destroy(&again);
    return ok;
}

static double density(const struct edge_group *group)
{
    return (double)group->size / (double)box_area(group->box);
}

/* Large and dense. A long thin strip, like a line of text or a rule, is neither. */
static double weight(const struct edge_group *group)
{
    return (double)group->size * box_short_side(group->box) / box_long_side(group->box) *
           sqrt(density(group));
}

static int compare_weights(const void *a, const void *b)
{
    const struct edge_group *first = a, *second = b;
    if (weight(first) != weight(second))
        return weight(first) > weight(second) ? -1 : 1;
    return first->box.y != second->box.y ? first->box.y - second->box.y
                                         : first->box.x - second->box.x;
}

static bool belongs(const struct edge_group *part, const struct edge_group *maze, int period)
{
    struct rectangle near = box_grown(maze->box, (int)(OUTER_WALL_REACH * period));
    int64_t shared = box_area(box_overlap(part->box, maze->box));
    if (shared == 0)
        return false;
    if (box_holds(near, part->box))
        return true;
    /* The doors may cut a bare corner of the outer wall from the rest. */
    bool surrounds = box_holds(box_grown(part->box, period), maze->box);
    if (!surrounds && 2 * shared >= box_area(part->box))
        return true;
    if (part->is_hollow || 3 * density(part) < density(maze))
        return false;
    return 5 * shared >= box_area(part->box) || 5 * shared >= box_area(maze->box);
}

static void absorb_neighbours(struct edge_group *maze, struct edge_groups *groups, int period)
{
    for (bool grew = true; grew;) {
        grew = false;
        for (struct edge_group *part = groups->items; part < groups->items + groups->count;
             part++) {
            if (part->is_taken || !belongs(part, maze, period))
                continue;
            grew |= !box_holds(maze->box, part->box);
            maze->box = box_union(maze->box, part->box);
            maze->size += part->size;
            part->is_taken = true;
        }
    }
}

/* Areas that share rows are read from left to right. */
static bool comes_before(struct rectangle a, struct rectangle b)
{
    int shared_rows = min_int(box_bottom(a), box_bottom(b)) - max_int(a.y, b.y);
    if (2 * shared_rows > min_int(a.height, b.height))
        return a.x < b.x;
    return a.y < b.y;
}

static void add_area(struct page_layout *layout, struct rectangle area)
{
    for (int i = 0; i < layout->count; i++)
        if (2 * box_area(box_overlap(area, layout->areas[i])) > box_area(layout->areas[i]))
            return;
    int place = layout->count++;
    for (; place > 0 && comes_before(area, layout->areas[place - 1]); place--)
        layout->areas[place] = layout->areas[place - 1];
    layout->areas[place] = area;
}

/* A route parts the walls in two. In a small maze each half may be hollow, but their boxes cross,
 * as those of frames do not. */
static bool is_half_a_maze(const struct edge_group *half, const struct edge_groups *groups)
{
    for (size_t i = 0; i < groups->count; i++) {
        struct rectangle other = groups->items[i].box;
        bool is_nested = box_holds(other, half->box) || box_holds(half->box, other);
        int64_t shared = box_area(box_overlap(other, half->box));
        if (!is_nested && 2 * shared > box_area(other) && 2 * shared > box_area(half->box))
            return true;
    }
    return false;
}

static void gather_areas(struct page_layout *layout, struct edge_groups *groups,
                         const struct resampled *copy)
{
    double heaviest = 0;
    int64_t heaviest_area = 0;
    for (size_t i = 0; i < groups->count && layout->count < MAX_PAGE_AREAS; i++) {
        struct edge_group maze = groups->items[i];
        if (maze.is_taken || box_short_side(maze.box) < SMALLEST_AREA)
            continue;
        if (maze.is_hollow && !is_half_a_maze(&maze, groups))
            continue;
        /* An easy maze beside a hard one has far fewer edges, but is as large. */
        if (weight(&maze) * LESSER_AREA_RATIO < heaviest &&
            LIKE_SIZE_RATIO * box_area(maze.box) < heaviest_area)
            continue;
        if (heaviest == 0)
            heaviest_area = box_area(maze.box);
        heaviest = fmax(heaviest, weight(&maze));
        groups->items[i].is_taken = true;
        absorb_neighbours(&maze, groups, stroke_period(&copy->image, maze.box));
        add_area(layout, resampled_area(copy, maze.box));
    }
}

static void add_rims(struct page_layout *layout, const struct edge_groups *groups,
                     const struct resampled *copy)
{
    for (int i = 0; i < layout->count; i++) {
        struct rectangle area = layout->with_rims[i] = layout->areas[i];
        for (size_t k = 0; k < groups->count; k++) {
            struct rectangle box = resampled_area(copy, groups->items[k].box);
            bool is_of_like_size = box_area(box) <= LIKE_SIZE_RATIO * box_area(area);
            if (is_of_like_size && box_area(box_overlap(box, area)) > 0)
                layout->with_rims[i] = box_union(layout->with_rims[i], box);
        }
    }
}

static void sort_groups(struct edge_groups *groups)
{
    if (groups->count > 0)
        qsort(groups->items, groups->count, sizeof *groups->items, compare_weights);
}

/* Frames and rules are left out, since they would join everything. */
static bool find_cluster(struct page_layout *layout, struct grid *edges,
                         const struct edge_groups *parts, const struct resampled *copy,
                         struct error *error)
{
    struct edge_groups clusters = {0};
    struct grid joined = {0};
    struct flood_fill fill = {.set = edges, .diagonal = true};
    int side = box_long_side(grid_area(edges)), reach = side / CLUSTER_GAPS_ACROSS;
    bool ok = true;
    for (size_t i = 0; ok && i < parts->count; i++) {
        const struct edge_group *part = &parts->items[i];
        struct component frame;
        bool is_rule = LONGEST_RULE * box_short_side(part->box) < box_long_side(part->box);
        if ((part->is_hollow || is_rule) && 4 * box_long_side(part->box) > 3 * side)
            ok = flood_fill_take(&fill, part->seed, &frame, error);
    }
    ok =
        ok && set_grown(&joined, edges, reach, error) && list_components(&clusters, &joined, error);
    sort_groups(&clusters);
    if (ok && clusters.count > 0) {
        set_keep_within(edges, clusters.items->box);
        layout->cluster = resampled_area(copy, set_bounds(edges, true));
    }
    grid_destroy(&joined);
    flood_fill_destroy(&fill);
    free(clusters.items);
    return ok;
}

bool page_layout_find(struct page_layout *layout, const struct image *picture,
                      struct rectangle page, int threads, struct error *error)
{
    struct resampled copy;
    struct grid edges = {0};
    struct edge_groups groups = {0};
    int factor = 1 + (int)(sqrt((double)box_area(page)) / LAYOUT_SIDE);
    *layout = (struct page_layout){0};
    bool ok = resample(&copy, picture, page, factor, threads, error) &&
              edge_map(&edges, &copy.image, error) && set_close(&edges, 1, error) &&
              list_components(&groups, &edges, error);
    if (ok) {
        sort_groups(&groups);
        gather_areas(layout, &groups, &copy);
        add_rims(layout, &groups, &copy);
        ok = find_cluster(layout, &edges, &groups, &copy, error);
    }
    resampled_destroy(&copy);
    grid_destroy(&edges);
    free(groups.items);
    return ok;
}
