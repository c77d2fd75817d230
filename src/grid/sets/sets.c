#include "grid/sets/sets.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "grid/sets/boxes.h"

void set_add(struct grid *set, const struct grid *other)
{
    for (size_t i = 0, words = grid_words(set); i < words; i++)
        set->bits[i] |= other->bits[i];
}

void set_remove(struct grid *set, const struct grid *other)
{
    for (size_t i = 0, words = grid_words(set); i < words; i++)
        set->bits[i] &= ~other->bits[i];
}

void set_intersect(struct grid *set, const struct grid *other)
{
    for (size_t i = 0, words = grid_words(set); i < words; i++)
        set->bits[i] &= other->bits[i];
}

void set_trim(struct grid *set)
{
    uint64_t kept = ((uint64_t)1 << set->width % 64) - 1;
    for (int y = 0; y < set->height; y++)
        grid_row(set, y)[set->width / 64] &= kept;
}

void set_invert(struct grid *set)
{
    uint64_t *end = grid_row(set, set->height);
    for (uint64_t *word = grid_row(set, 0); word < end; word++)
        *word = ~*word;
    set_trim(set);
}

/* Adds to each pixel (x, y) of `set` the pixel (x + dx, y + dy) of `source`. */
static void add_shifted(struct grid *set, const struct grid *source, int dx, int dy)
{
    int words = (int)(set->pitch / 64), source_words = (int)(source->pitch / 64);
    int bits = dx & 63, skip = (dx - bits) / 64;
    int first = max_int(0, -skip - 1), end = min_int(words, source_words - skip);
    for (int y = max_int(0, -dy); y < min_int(set->height, source->height - dy); y++) {
        uint64_t *restrict out = grid_row(set, y);
        const uint64_t *restrict in = grid_row(source, y + dy);
        int i = first, whole_end = min_int(end, source_words - skip - 1);
        if (i < end && i + skip < 0)
            out[i++] |= in[0] << 1 << (63 - bits);
        for (; i < whole_end; i++)
            out[i] |= in[i + skip] >> bits | in[i + skip + 1] << 1 << (63 - bits);
        if (i < end)
            out[i] |= in[i + skip] >> bits;
    }
    set_trim(set);
}

/* Draws each member out by `reach` steps both ways along a direction. Each pass triples the
 * length of the line. */
static void dilate_along(struct grid *set, struct grid *spare, struct point direction, int reach)
{
    for (int done = 0; done < reach;) {
        int steps = min_int(2 * done + 1, reach - done);
        memcpy(spare->bits, set->bits, grid_words(set) * sizeof *set->bits);
        add_shifted(set, spare, direction.x * steps, direction.y * steps);
        add_shifted(set, spare, -direction.x * steps, -direction.y * steps);
        done += steps;
    }
}

bool set_grow(struct grid *set, int radius, struct error *error)
{
    struct grid spare;
    if (!grid_create_like(&spare, set, error))
        return false;
    /* An octagon is the sum of four lines. It is regular when the diagonal ones take 0.29 of the
     * radius each. */
    int diagonal = (int)(0.29 * radius), straight = radius - 2 * diagonal;
    dilate_along(set, &spare, DIRECTIONS[EAST], straight);
    dilate_along(set, &spare, DIRECTIONS[SOUTH], straight);
    dilate_along(set, &spare, DIRECTIONS[SOUTH_EAST], diagonal);
    dilate_along(set, &spare, DIRECTIONS[NORTH_EAST], diagonal);
    grid_destroy(&spare);
    return true;
}

bool set_grown(struct grid *grown, const struct grid *set, int radius, struct error *error)
{
    return grid_copy(grown, set, error) && set_grow(grown, radius, error);
}

bool set_cut(struct grid *part, const struct grid *set, struct rectangle area, struct error *error)
{
    if (!grid_create(part, area.width, area.height, error))
        return false;
    add_shifted(part, set, area.x, area.y);
    return true;
}

static void copy_kinds(struct grid *part, const struct grid *grid, struct point corner)
{
    struct terrain *to = part->terrain;
    const struct terrain *from = grid->terrain;
    size_t width = (size_t)part->width;
    for (int y = 0; y < part->height; y++) {
        size_t first = grid_cell_number(grid, (struct point){corner.x, corner.y + y});
        if (from->weights)
            memcpy(to->weights + (size_t)y * width, from->weights + first,
                   width * sizeof *to->weights);
        else
            memcpy(to->kind + (size_t)y * width, from->kind + first, width);
    }
}

bool grid_crop(struct grid *part, const struct grid *grid, struct rectangle area,
               struct error *error)
{
    if (!set_cut(part, grid, area, error))
        return false;
    part->step = grid->step;
    if (grid->posts) {
        if (!grid_add_posts(part, error))
            return false;
        add_shifted(part->posts, grid->posts, area.x, area.y);
    }
    if (!grid->terrain)
        return true;
    if (!grid_add_terrain_like(part, grid, error))
        return false;
    copy_kinds(part, grid, (struct point){area.x, area.y});
    return true;
}

/* Swaps ever smaller blocks across the diagonal of 64 by 64 bits. */
static void transpose_block(uint64_t words[64])
{
    uint64_t mask = UINT32_MAX;
    for (int size = 32; size > 0; size /= 2, mask ^= mask << size) {
        for (int i = 0; i < 64; i = (i + size + 1) & ~size) {
            uint64_t differ = (words[i] >> size ^ words[i + size]) & mask;
            words[i] ^= differ << size;
            words[i + size] ^= differ;
        }
    }
}

bool set_transpose(struct grid *turned, const struct grid *set, struct error *error)
{
    if (!grid_create(turned, set->height, set->width, error))
        return false;
    for (int y = 0; y < set->height; y += 64) {
        for (int x = 0; x < set->width; x += 64) {
            uint64_t words[64] = {0};
            for (int i = 0; i < min_int(64, set->height - y); i++)
                words[i] = grid_row(set, y + i)[x / 64];
            transpose_block(words);
            for (int i = 0; i < min_int(64, set->width - x); i++)
                grid_row(turned, x + i)[y / 64] = words[i];
        }
    }
    return true;
}

int64_t set_count(const struct grid *set, struct rectangle area)
{
    int64_t count = 0;
    for (int y = area.y; y < box_bottom(area); y++) {
        const uint64_t *row = grid_row(set, y);
        for (int x = area.x; x < box_right(area);) {
            int length = min_int(64 - x % 64, box_right(area) - x);
            count += count_bits(row[x / 64] >> x % 64 << (64 - length));
            x += length;
        }
    }
    return count;
}

/* Just beyond the last pixel of row y that is a member, or is not. There must be one. */
static int end_of_last(const struct grid *set, int y, bool members)
{
    const uint64_t *row = grid_row(set, y);
    uint64_t flip = members ? 0 : ~(uint64_t)0;
    int i = set->width / 64;
    uint64_t word = (row[i] ^ flip) & (((uint64_t)1 << set->width % 64) - 1);
    while (!word)
        word = row[--i] ^ flip;
    return 64 * i + highest_bit(word) + 1;
}

struct rectangle set_bounds(const struct grid *set, bool members)
{
    int top = 0, bottom = set->height, left = set->width, right = 0;
    while (top < bottom && grid_scan(set, 0, top, members) == set->width)
        top++;
    while (top < bottom && grid_scan(set, 0, bottom - 1, members) == set->width)
        bottom--;
    for (int y = top; y < bottom && (left > 0 || right < set->width); y++) {
        int first = grid_scan(set, 0, y, members);
        if (first < set->width) {
            left = min_int(left, first);
            right = max_int(right, end_of_last(set, y, members));
        }
    }
    return top < bottom ? box_between(left, top, right, bottom) : (struct rectangle){0};
}

bool set_nearest(const struct grid *set, struct point target, int reach, struct point *nearest)
{
    struct rectangle area = box_overlap(box_around(target, reach), grid_area(set));
    double best = reach + 0.5;
    bool found = false;
    for (int y = area.y; y < box_bottom(area); y++) {
        for (int x = grid_scan(set, area.x, y, true); x < box_right(area);) {
            int end = grid_scan(set, x, y, false);
            struct point here = {clamp_int(target.x, x, end - 1), y};
            if (point_distance(here, target) < best) {
                best = point_distance(here, target);
                *nearest = here;
                found = true;
            }
            x = grid_scan(set, end, y, true);
        }
    }
    return found;
}

bool grid_crop_repeating(struct grid *part, const struct grid *grid, struct rectangle area,
                         struct error *error)
{
    if (!grid_create(part, area.width, area.height, error) ||
        !grid_add_terrain_like(part, grid, error))
        return false;
    part->step = grid->step;
    for (struct point at = {0, 0}; at.y < area.height; at.y++) {
        for (at.x = 0; at.x < area.width; at.x++) {
            struct point cell = {wrapped(area.x + at.x, grid->width, grid->step),
                                 wrapped(area.y + at.y, grid->height, grid->step)};
            grid_set(part, at.x, at.y, grid_open(grid, cell.x, cell.y));
            if (grid->terrain)
                grid_set_kind(part, at, grid_kind(grid, cell));
        }
    }
    return true;
}

struct rectangle grid_window(const struct grid *grid, struct rectangle area, double margin,
                             struct wraps wraps)
{
    /* No cell is further than half way round from the nearest copy of another. */
    struct point beyond = {wraps.x ? grid->width / 2 + 1 : 0, wraps.y ? grid->height / 2 + 1 : 0};
    struct rectangle bounds =
        box_between(-beyond.x, -beyond.y, grid->width + beyond.x, grid->height + beyond.y);
    struct rectangle window =
        box_overlap(box_grown(area, (int)fmin(ceil(margin), box_long_side(bounds))), bounds);
    return box_between(window.x - (window.x & 1), window.y - (window.y & 1), box_right(window),
                       box_bottom(window));
}

struct rectangle grid_within_reach(const struct grid *grid, struct rectangle area, double reach,
                                   struct wraps wraps)
{
    struct rectangle window = grid_window(grid, area, reach, wraps);
    return box_holds(grid_area(grid), window) ? window : grid_area(grid);
}

bool set_erode(struct grid *set, int radius, struct error *error)
{
    set_invert(set);
    bool ok = set_grow(set, radius, error);
    set_invert(set);
    return ok;
}

bool set_open(struct grid *set, int radius, struct error *error)
{
    return set_erode(set, radius, error) && set_grow(set, radius, error);
}

bool set_complement(struct grid *complement, const struct grid *set, struct error *error)
{
    if (!grid_copy(complement, set, error))
        return false;
    set_invert(complement);
    return true;
}

bool set_holds_line(const struct grid *set, struct point from, struct point to)
{
    int steps = max_int(abs(to.x - from.x), abs(to.y - from.y));
    for (int64_t i = 1; i < steps; i++)
        if (!grid_open(set, from.x + (int)((to.x - from.x) * i / steps),
                       from.y + (int)((to.y - from.y) * i / steps)))
            return false;
    return true;
}

bool set_spread(struct grid *set, const struct grid *way, int steps, struct error *error)
{
    struct grid before;
    size_t row = set->pitch / 64, end = grid_words(set) - row;
    if (!grid_create_like(&before, set, error))
        return false;
    for (int step = 0; step < steps; step++) {
        uint64_t *restrict old = set->bits, *restrict new = before.bits;
        for (size_t i = row; i < end; i++) {
            uint64_t beside = old[i] << 1 | old[i - 1] >> 63 | old[i] >> 1 | old[i + 1] << 63;
            new[i] = old[i] | ((beside | old[i - row] | old[i + row]) & way->bits[i]);
        }
        set->bits = new;
        before.bits = old;
    }
    grid_destroy(&before);
    return true;
}
