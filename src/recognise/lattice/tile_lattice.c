/* The edges across an axis are summed along it, and the pitch is the longest wave in that profile
 * with which nearly all of them are in phase. */
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "grid/sets/boxes.h"
#include "grid/sets/sets.h"
#include "image/colour.h"
#include "recognise/lattice/lattice.h"

enum {
    PROFILE_LINES = 64,
    /* Pixels and tiles, across. Less than this is evenly spaced by chance. */
    SMALLEST_TILE = 6,
    FEWEST_TILES = 4,
    /* Independent sums, which the processor works on side by side. A profile has room for them. */
    LANES = 8,
    RUNS_ACROSS = 24,    /* An edge must run for this share of the area. */
    STRONGEST_STEP = 96, /* So that a few black strokes do not outweigh many faint lines. */
    STEPS_PER_TILE = 16, /* Counts of tiles that are tried from one whole number to the next. */
    MAX_TILES = 256,     /* Across. Finer grids have no room for lines or sprites. */
};

/* Of the edges: how many must be in phase. Thick lines, lettering and a window take the rest. */
static const double TILE_AGREEMENT = 0.6;

/* With less of a profile above its mean, it has no lines. */
static const double PEAKS_SHARE = 0.45;

static inline int step_at(const struct image *image, struct point at, int way)
{
    struct point before = point_moved(at, way, -1);
    return colour_distance(image_colour(image, at.x, at.y),
                           image_colour(image, before.x, before.y));
}

/* Only an edge that runs on counts. Those of digits, sprites and texture are short. */
static void sum_edges(double *profile, const struct image *image, struct rectangle area, int way,
                      int length)
{
    int aside = way == EAST ? SOUTH : EAST, across = way == EAST ? area.height : area.width;
    int run = min_int(max_int(SMALLEST_TILE / 2, across / RUNS_ACROSS), across - 1);
    for (int line = 0; line < min_int(PROFILE_LINES, across - run); line++) {
        struct point at = point_moved((struct point){area.x, area.y}, aside,
                                      sampled_line(line, PROFILE_LINES, across - run));
        for (int i = 1; i < length; i++) {
            at = point_moved(at, way, 1);
            int step = min_int(step_at(image, at, way), STRONGEST_STEP);
            if (step > 0)
                profile[i] += min_int(step, step_at(image, point_moved(at, aside, run), way));
        }
    }
}

/* Texture, lettering and noise raise the whole profile. Returns the sum of what is left. */
static double keep_peaks(double *profile, int length)
{
    double mean = 0, sum = 0;
    for (int i = 0; i < length; i++)
        mean += profile[i] / length;
    for (int i = 0; i < length; i++)
        sum += profile[i] = fmax(profile[i] - mean, 0);
    return sum;
}

struct wave {
    double strength, phase; /* The phase is in pitches. */
};

static struct wave wave_of(const double *profile, int length, double pitch)
{
    double turn = 2 * M_PI / pitch, turn_x = cos(LANES * turn), turn_y = sin(LANES * turn);
    double x = 1, y = 0, sums_x[LANES] = {0}, sums_y[LANES] = {0}, sum_x = 0, sum_y = 0;
    for (int i = 0; i < length; i += LANES) {
        for (int lane = 0; lane < LANES; lane++) {
            sums_x[lane] += profile[i + lane] * x;
            sums_y[lane] += profile[i + lane] * y;
        }
        double next_x = x * turn_x - y * turn_y;
        y = x * turn_y + y * turn_x;
        x = next_x;
    }
    turn_x = cos(turn);
    turn_y = sin(turn);
    for (int lane = LANES - 1; lane >= 0; lane--) {
        double next_x = sum_x * turn_x - sum_y * turn_y + sums_x[lane];
        sum_y = sum_x * turn_y + sum_y * turn_x + sums_y[lane];
        sum_x = next_x;
    }
    return (struct wave){hypot(sum_x, sum_y), atan2(sum_y, sum_x) / (2 * M_PI)};
}

/* Half or a third of the pitch is in phase too, so the search ends well before half the first
 * peak. It goes on that far because the two outer edges fit any whole number of tiles. Returns 0
 * if there is no peak. */
static double find_pitch(const double *profile, int length, double sum, int smallest)
{
    static const double SHORTEST_RIVAL = 0.75; /* Of the first peak's pitch. */
    double first = 0, best = 0, strongest = TILE_AGREEMENT * sum;

    int most = min_int(length / max_int(smallest, SMALLEST_TILE), MAX_TILES);
    for (int steps = (FEWEST_TILES - 1) * STEPS_PER_TILE; steps <= most * STEPS_PER_TILE; steps++) {
        double pitch = (double)length * STEPS_PER_TILE / steps;
        if (pitch < SHORTEST_RIVAL * first)
            break;
        double strength = wave_of(profile, length, pitch).strength;
        if (strength <= strongest)
            continue;
        strongest = strength;
        best = pitch;
        first = fmax(first, pitch);
    }
    return best;
}

bool tile_axis_find(struct tile_axis *axis, const struct image *image, struct rectangle area,
                    int way, int smallest, struct error *error)
{
    static const double OVERHANG = 0.3; /* Of a tile, beyond the area. */
    int length = way == EAST ? area.width : area.height;
    double *profile = allocate((size_t)length + LANES, sizeof *profile, error);
    *axis = (struct tile_axis){0};
    if (!profile)
        return false;
    sum_edges(profile, image, area, way, length);
    double all = 0;
    for (int i = 0; i < length; i++)
        all += profile[i];
    double peaks = keep_peaks(profile, length);
    if (peaks >= PEAKS_SHARE * all)
        axis->pitch = find_pitch(profile, length, peaks, smallest);
    if (axis->pitch > 0) {
        double phase = wave_of(profile, length, axis->pitch).phase;
        double first = (phase < -OVERHANG ? phase + 1 : phase) * axis->pitch;
        axis->count = (int)((length - first) / axis->pitch + OVERHANG);
        axis->first = first + (way == EAST ? area.x : area.y);
    }
    if (axis->count < FEWEST_TILES)
        axis->count = 0;
    free(profile);
    return true;
}

static const double TILE_ASPECT = 1.5; /* A plot may stretch its tiles by this much. */

/* The share of floor that a wall's tile has at most, and that the middle of a floor's has at least.
 */
static const double WALL_SHARE = 0.3, FLOOR_SHARE = 0.75;

static int *tile_edges(struct tile_axis axis, int length, struct error *error)
{
    int *edges = allocate((size_t)axis.count + 1, sizeof *edges, error);
    for (int i = 0; edges && i <= axis.count; i++)
        edges[i] = clamp_int((int)lround(axis.first + i * axis.pitch), 0, length);
    return edges;
}

static double floor_share(const struct grid *floor, struct rectangle area)
{
    return (double)set_count(floor, area) / (double)box_area(area);
}

/* Whether the floor leads to the tile from each open one that comes before it. */
static bool is_joined(const struct maze *lattice, const struct grid *floor, struct point tile)
{
    for (int way = NORTH; way <= WEST; way++) {
        struct point other = point_moved(tile, way, 1);
        if (grid_open(&lattice->grid, other.x, other.y) &&
            !set_holds_line(floor, maze_position(lattice, tile), maze_position(lattice, other)))
            return false;
    }
    return true;
}

static bool fill_tiles(struct maze *lattice, const struct grid *floor)
{
    for (struct point tile = {0, 0}; tile.y < lattice->grid.height; tile.y++) {
        for (tile.x = 0; tile.x < lattice->grid.width; tile.x++) {
            struct rectangle span = maze_span(lattice, tile);
            if (floor_share(floor, box_grown(span, -box_short_side(span) / 4)) >= FLOOR_SHARE) {
                grid_set(&lattice->grid, tile.x, tile.y, true);
                if (!is_joined(lattice, floor, tile))
                    return false;
            } else if (floor_share(floor, span) > WALL_SHARE) {
                return false;
            }
        }
    }
    return true;
}

static void fit_floor(struct maze *pixels, const struct maze *lattice)
{
    grid_fill(&pixels->grid, grid_area(&pixels->grid), false);
    for (struct point tile = {0, 0}; tile.y < lattice->grid.height; tile.y++)
        for (tile.x = 0; tile.x < lattice->grid.width; tile.x++)
            grid_fill(&pixels->grid, maze_span(lattice, tile),
                      grid_open(&lattice->grid, tile.x, tile.y));
    set_remove(&pixels->outside, &pixels->grid);
    pixels->narrowing = 0;
    pixels->corridor = lattice->tile;
}

bool lattice_of_tiles(struct maze *lattice, struct maze *pixels, const struct image *picture,
                      struct rectangle box, int smallest, struct error *error)
{
    struct tile_axis across, down = {0};
    if (!tile_axis_find(&across, picture, box, EAST, smallest, error) ||
        (across.count > 0 && !tile_axis_find(&down, picture, box, SOUTH, smallest, error)))
        return false;
    if (pixels->grid.terrain || down.count == 0 ||
        fmax(across.pitch, down.pitch) > TILE_ASPECT * fmin(across.pitch, down.pitch))
        return true;
    *lattice = (struct maze){
        .width = pixels->width, .height = pixels->height, .tile = (int)lround(across.pitch)};
    if (!(lattice->x_edges = tile_edges(across, picture->width, error)) ||
        !(lattice->y_edges = tile_edges(down, picture->height, error)) ||
        !grid_create(&lattice->grid, across.count, down.count, error))
        return false;
    if (fill_tiles(lattice, &pixels->grid))
        fit_floor(pixels, lattice);
    else
        maze_destroy(lattice);
    return true;
}
