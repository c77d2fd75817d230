/* A row of pixels with a long run of ink lies in a level wall. Such rows come in bands, evenly
 * spaced; and the same on the transposed picture gives the upright walls. */
#include <string.h>

#include "base/memory.h"
#include "grid/sets/boxes.h"
#include "grid/sets/sets.h"
#include "recognise/lattice/lattice.h"

enum {
    NARROWEST_ROOM = 3,
    FEWEST_ROOMS = 2,
    /* Scaling and drawing by eye move a wall by up to one such part of the pitch. */
    UNEVENNESS = 6,
};

struct bands {
    int *edges; /* Where each wall begins and ends. */
    int count;  /* Of edges. */
};

static bool is_as_above(const struct grid *floor, int y)
{
    return memcmp(grid_row(floor, y), grid_row(floor, y - 1), floor->pitch / 8) == 0;
}

static bool has_long_wall(const struct grid *floor, int y, int left, int right, int length)
{
    for (int x = left, end; (x = grid_scan(floor, x, y, false)) < right; x = end) {
        end = grid_scan(floor, x, y, true);
        if (min_int(end, right) - x >= length)
            return true;
    }
    return false;
}

/* Rooms may be open to one another across a whole line, which then has no band. */
static bool add_band(struct bands *bands, int top, int bottom, int corridor)
{
    int *last = bands->edges + bands->count, thickness = bottom - top;
    int gap = bands->count ? top - last[-1] : 0, pitch = corridor + thickness;
    int rooms = (gap + thickness + pitch / 2) / pitch;
    if (bands->count &&
        (rooms < 1 || abs(gap + thickness - rooms * pitch) > 1 + rooms * (1 + pitch / UNEVENNESS)))
        return false;
    for (int i = 1; bands->count && i < rooms; i++) {
        bands->edges[bands->count++] = last[-1] + (gap + thickness) * i / rooms - thickness;
        bands->edges[bands->count++] = last[-1] + (gap + thickness) * i / rooms;
    }
    bands->edges[bands->count++] = top;
    bands->edges[bands->count++] = bottom;
    return true;
}

/* Leaves no bands unless they are thin and even. */
static void find_bands(struct bands *bands, const struct grid *floor, struct rectangle box,
                       int corridor)
{
    for (int y = box.y, top = -1; y <= box_bottom(box); y++) {
        if (y > box.y && y < box_bottom(box) && is_as_above(floor, y))
            continue;
        bool in_wall =
            y < box_bottom(box) && has_long_wall(floor, y, box.x, box_right(box), corridor);
        if (!in_wall && top >= 0) {
            bool is_outer = top == box.y || y == box_bottom(box);
            int thickness = is_outer ? min_int(y - top, corridor / 2) : y - top;
            bool is_thin = thickness + 1 < corridor + (corridor == NARROWEST_ROOM);
            int first = top == box.y ? y - thickness : top;
            if (!is_thin || !add_band(bands, first, first + thickness, corridor)) {
                bands->count = 0;
                return;
            }
        }
        if (!in_wall || top < 0)
            top = in_wall ? y : -1;
    }
}

enum state { SHUT, OPEN, UNCLEAR };

/* The middle third, where a route runs. */
static struct rectangle middle_part(struct rectangle span, bool across, bool down)
{
    int dx = across ? span.width / 3 : 0, dy = down ? span.height / 3 : 0;
    return (struct rectangle){span.x + dx, span.y + dy, span.width - 2 * dx, span.height - 2 * dy};
}

/* `span` is a level wall's place. It is shut if each of its columns has ink. */
static enum state state_of_wall(const struct grid *floor, struct rectangle span)
{
    struct rectangle middle = middle_part(span, true, false);
    if (set_count(floor, middle) == box_area(middle))
        return OPEN;
    for (int x = span.x, count; x < box_right(span); x += count) {
        uint64_t through = ~(uint64_t)0;
        count = min_int(64 - x % 64, box_right(span) - x);
        for (int y = span.y; y < box_bottom(span); y++)
            through &= grid_row(floor, y)[x / 64];
        if (through >> x % 64 << (64 - count))
            return UNCLEAR;
    }
    return SHUT;
}

/* A room's corners may be rounded off, but the cross through its middle has to be clear. */
static enum state state_of_room(const struct grid *floor, struct rectangle span)
{
    int64_t count = set_count(floor, span);
    struct rectangle level = middle_part(span, false, true),
                     upright = middle_part(span, true, false);
    if (count == box_area(span) || (set_count(floor, level) == box_area(level) &&
                                    set_count(floor, upright) == box_area(upright)))
        return OPEN;
    return count == 0 ? SHUT : UNCLEAR;
}

static struct rectangle turned_box(struct rectangle box)
{
    return (struct rectangle){box.y, box.x, box.height, box.width};
}

static enum state state_of_cell(const struct grid *floor, const struct grid *turned,
                                struct point cell, struct rectangle span)
{
    if (cell.y % 2 == 0)
        return state_of_wall(floor, span);
    return cell.x % 2 == 0 ? state_of_wall(turned, turned_box(span)) : state_of_room(floor, span);
}

static bool fill_rooms(struct maze *lattice, const struct grid *floor, const struct grid *turned)
{
    for (struct point cell = {0, 0}; cell.y < lattice->grid.height; cell.y++) {
        for (cell.x = !(cell.y % 2); cell.x < lattice->grid.width; cell.x += 2 - cell.y % 2) {
            struct rectangle span = maze_span(lattice, cell);
            enum state state = state_of_cell(floor, turned, cell, span);
            bool on_border = cell.x == 0 || cell.y == 0 || cell.x + 1 == lattice->grid.width ||
                             cell.y + 1 == lattice->grid.height;
            if (state == UNCLEAR && !on_border)
                return false;
            grid_set(&lattice->grid, cell.x, cell.y, state != SHUT);
        }
    }
    return true;
}

/* Whether there is floor beyond the bands, where a route might go. */
static bool leaves_floor_out(const struct maze *lattice, const struct maze *pixels)
{
    struct rectangle covered =
        box_between(lattice->x_edges[0], lattice->y_edges[0], lattice->x_edges[lattice->grid.width],
                    lattice->y_edges[lattice->grid.height]);
    int64_t beyond =
        set_count(&pixels->grid, grid_area(&pixels->grid)) - set_count(&pixels->grid, covered);
    return beyond > 4 * (int64_t)lattice->tile * lattice->tile;
}

bool lattice_of_rooms(struct maze *lattice, const struct maze *pixels, struct rectangle box,
                      struct error *error)
{
    struct grid turned = {0};
    struct bands across = {0}, down = {0};
    if (pixels->corridor < NARROWEST_ROOM || pixels->grid.terrain)
        return true;
    *lattice = (struct maze){.width = pixels->width, .height = pixels->height};
    bool ok =
        (lattice->x_edges = across.edges = allocate((size_t)box.width + 2, sizeof(int), error)) &&
        (lattice->y_edges = down.edges = allocate((size_t)box.height + 2, sizeof(int), error)) &&
        set_transpose(&turned, &pixels->grid, error);
    if (ok) {
        find_bands(&down, &pixels->grid, box, pixels->corridor);
        find_bands(&across, &turned, turned_box(box), pixels->corridor);
    }
    bool agrees = min_int(across.count, down.count) > 2 * FEWEST_ROOMS;
    if (agrees && (ok = grid_create(&lattice->grid, across.count - 1, down.count - 1, error))) {
        int columns = across.count / 2 - 1;
        lattice->grid.step = 2;
        lattice->tile = (across.edges[across.count - 2] - across.edges[0] + columns / 2) / columns;
        agrees = !leaves_floor_out(lattice, pixels) && fill_rooms(lattice, &pixels->grid, &turned);
    }
    if (!agrees)
        maze_destroy(lattice);
    grid_destroy(&turned);
    return ok;
}
