#include "search/subgoals.h"

#include "base/memory.h"
#include "grid/sets.h"

/* The cells whose neighbour to the west, or the east, is open. */
static uint64_t west_open(const uint64_t *word)
{
    return word[0] << 1 | word[-1] >> 63;
}

static uint64_t east_open(const uint64_t *word)
{
    return word[0] >> 1 | word[1] << 63;
}

/* A corner has a wall diagonally beside it, and floor on both sides of that. */
static uint64_t corners_towards(const uint64_t *word, const uint64_t *beside)
{
    return *word & *beside &
           ((west_open(word) & ~west_open(beside)) | (east_open(word) & ~east_open(beside)));
}

static bool find_corners(struct subgoals *subgoals, struct error *error)
{
    const struct grid *grid = subgoals->grid;
    size_t words = grid->pitch / 64;
    for (int y = 0; y < grid->height; y++) {
        for (size_t i = 0, at = grid_index(grid, 0, y) / 64; i < words; i++, at++) {
            const uint64_t *word = grid->bits + at;
            uint64_t corners =
                corners_towards(word, word - words) | corners_towards(word, word + words);
            subgoals->corners.bits[at] = corners;
            subgoals->plain.bits[at] = *word & ~corners;
            subgoals->corners_before[at] = (uint32_t)subgoals->points.count;
            for (; corners; corners &= corners - 1)
                if (!points_add(&subgoals->points,
                                (struct point){64 * (int)i + lowest_bit(corners), y}, error))
                    return false;
        }
    }
    return true;
}

static uint32_t corner_number(const struct subgoals *subgoals, struct point corner)
{
    size_t index = grid_index(subgoals->grid, corner.x, corner.y);
    uint64_t earlier = subgoals->corners.bits[index / 64] & (((uint64_t)1 << index % 64) - 1);
    return subgoals->corners_before[index / 64] + (uint32_t)count_bits(earlier);
}

/* The plain cells that follow `cell` in a straight direction. */
static inline int plain_run(const struct subgoals *subgoals, struct point cell, struct point way)
{
    const struct grid *rows = way.x ? &subgoals->plain : &subgoals->turned_plain;
    int along = way.x ? cell.x : cell.y, line = way.x ? cell.y : cell.x;
    return way.x + way.y > 0 ? grid_scan(rows, along + 1, line, false) - along - 1
                             : along - grid_scan_back(rows, along, line, true);
}

struct link_search {
    const struct subgoals *subgoals;
    struct point origin;
    struct links *links;
    struct error *error;
    bool ok;
};

static inline bool link_if_corner(struct link_search *search, struct point cell)
{
    const struct subgoals *subgoals = search->subgoals;
    struct links *links = search->links;
    if (!grid_open(&subgoals->corners, cell.x, cell.y))
        return false;
    if (search->ok && links->count == links->capacity)
        search->ok = reserve(&links->items, &links->capacity, links->count + 1,
                             sizeof *links->items, search->error);
    if (search->ok)
        links->items[links->count++] = (struct link){
            corner_number(subgoals, cell), subgoals_open_distance(subgoals, search->origin, cell)};
    return true;
}

/* Looks along a line for a corner that is no further than `reach` allows, and shortens the reach
 * to the line's plain run: what lies beyond is as well reached by way of what stopped it. */
static inline void look_along(struct link_search *search, struct point cell, struct point way,
                              int *reach)
{
    if (*reach == 0)
        return;
    int run = plain_run(search->subgoals, cell, way);
    if (run >= *reach)
        return;
    *reach = run;
    link_if_corner(search, (struct point){cell.x + way.x * (run + 1), cell.y + way.y * (run + 1)});
}

static bool can_step(const struct grid *grid, struct point cell, struct point way)
{
    return grid_open(grid, cell.x + way.x, cell.y) && grid_open(grid, cell.x, cell.y + way.y) &&
           grid_open(grid, cell.x + way.x, cell.y + way.y);
}

static bool add_links(const struct subgoals *subgoals, struct point origin, struct links *links,
                      struct error *error)
{
    struct link_search search = {subgoals, origin, links, error, true};
    int reaches[4];
    for (int direction = NORTH; direction <= EAST; direction++) {
        reaches[direction] = INT32_MAX;
        look_along(&search, origin, DIRECTIONS[direction], &reaches[direction]);
    }
    for (int direction = NORTH_WEST; direction <= NORTH_EAST; direction++) {
        struct point way = DIRECTIONS[direction], cell = origin;
        int across = reaches[way.x < 0 ? WEST : EAST], down = reaches[way.y < 0 ? NORTH : SOUTH];
        while (can_step(subgoals->grid, cell, way)) {
            cell = (struct point){cell.x + way.x, cell.y + way.y};
            if (link_if_corner(&search, cell))
                break;
            look_along(&search, cell, (struct point){way.x, 0}, &across);
            look_along(&search, cell, (struct point){0, way.y}, &down);
        }
    }
    return search.ok;
}

bool subgoals_attach(const struct subgoals *subgoals, struct point cell, struct links *links,
                     struct error *error)
{
    struct link_search search = {subgoals, cell, links, error, true};
    links->count = 0;
    return link_if_corner(&search, cell) ? search.ok : add_links(subgoals, cell, links, error);
}

bool subgoals_is_direct(const struct subgoals *subgoals, struct point from, struct point to)
{
    while (!point_equal(from, to)) {
        struct point way = {(to.x > from.x) - (to.x < from.x), (to.y > from.y) - (to.y < from.y)};
        if (!can_step(subgoals->grid, from, way))
            return false;
        from = (struct point){from.x + way.x, from.y + way.y};
    }
    return true;
}

static uint32_t find_root(uint32_t *parents, uint32_t corner)
{
    while (parents[corner] != corner) {
        parents[corner] = parents[parents[corner]];
        corner = parents[corner];
    }
    return corner;
}

/* Union-find, with path halving. */
static bool label_components(struct subgoals *subgoals, struct error *error)
{
    uint32_t count = (uint32_t)subgoals->points.count;
    uint32_t *parents = subgoals->component = allocate(count, sizeof *parents, error);
    if (!parents)
        return false;
    for (uint32_t corner = 0; corner < count; corner++)
        parents[corner] = corner;
    for (uint32_t corner = 0; corner < count; corner++) {
        uint32_t root = find_root(parents, corner);
        for (uint32_t i = subgoals->first_link[corner]; i < subgoals->first_link[corner + 1]; i++) {
            uint32_t other = find_root(parents, subgoals->links.items[i].to);
            if (other < root) {
                parents[root] = other;
                root = other;
            } else {
                parents[other] = root;
            }
        }
    }
    for (uint32_t corner = 0; corner < count; corner++)
        parents[corner] = find_root(parents, corner);
    return true;
}

bool subgoals_create(struct subgoals *subgoals, const struct grid *grid,
                     const struct move_costs *move_costs, struct error *error)
{
    *subgoals =
        (struct subgoals){.grid = grid,
                          .straight = move_costs->straight,
                          .turn = move_costs->diagonal ? move_costs->diagonal - move_costs->straight
                                                       : move_costs->straight};
    if (!grid_create_like(&subgoals->corners, grid, error) ||
        !grid_create_like(&subgoals->plain, grid, error) ||
        !(subgoals->corners_before = allocate(grid_words(grid), sizeof(uint32_t), error)) ||
        !find_corners(subgoals, error) ||
        !set_transpose(&subgoals->turned_plain, &subgoals->plain, error) ||
        !(subgoals->first_link = allocate(subgoals->points.count + 1, sizeof(uint32_t), error)))
        return false;
    for (size_t i = 0; i < subgoals->points.count; i++) {
        if (!add_links(subgoals, subgoals->points.items[i], &subgoals->links, error))
            return false;
        subgoals->first_link[i + 1] = (uint32_t)subgoals->links.count;
    }
    return label_components(subgoals, error);
}

void subgoals_destroy(struct subgoals *subgoals)
{
    grid_destroy(&subgoals->corners);
    grid_destroy(&subgoals->plain);
    grid_destroy(&subgoals->turned_plain);
    free(subgoals->corners_before);
    free(subgoals->points.items);
    free(subgoals->first_link);
    free(subgoals->component);
    free(subgoals->links.items);
}
