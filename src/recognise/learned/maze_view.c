/* The network knows what mazes look like, but not the colours of this one. So those are counted on
 * what it takes for wall and for floor, and each pixel's colour is then added as evidence. */
#include "recognise/learned/maze_view.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "grid/sets/boxes.h"
#include "grid/sets/sets.h"
#include "image/colour.h"
#include "recognise/plane.h"

enum {
    BIN_WIDTH = 12, /* Levels of a channel. */
    BINS = 22,
    COLOURS = BINS * BINS * BINS,
    PRIOR = 3 * CERTAIN,     /* What each bin starts with, so that a rare colour says nothing. */
    LIGHT_REACH = 2,         /* Pitches to each side, over which the light is averaged. */
    MARK_HEAT = CERTAIN / 4, /* From here up a pixel may be a mark's, whose colour says little. */
    FAINTEST_PEAK = CERTAIN * 8 / 100,
    HALL_ROOMS = 4,        /* A smaller hole in a maze is a flaw of the network. */
    BLANK_EVIDENCE = -ONE, /* About what a colour gets that is never seen. */
    INK_EVIDENCE = -3 * ONE,
    SAMPLE_STEP = 3,           /* Pixels: enough, and not in step with the walls. */
    TINT_SAMPLES = 37,         /* Across. */
    MARK_CHROMA = 50,          /* More than a lamp or compression gives to grey. */
    HAZY = CERTAIN * 35 / 100, /* From LIKELY, either way. */
};

static const double LIGHT_SHARE =
    0.7; /* The rest of a local change may be more walls, not shade. */

/* Logarithms of odds. A wall's colour shuts much more than a floor's opens, since seams and cracks
 * have the floor's colour. */
static const double MOST_AGAINST = 6, MOST_FOR = 1.05, EVIDENCE_WEIGHT = 1.5;
static const double MARK_EVIDENCE_SHARE = 0.2;

static const double PEAKS_APART = 1.3; /* Pitches. */
static const double RIVAL_SHARE = 0.4; /* Of the second peak. A fainter one is no rival. */

/* The sums of the colours in squares of a pitch. */
struct light {
    struct patch {
        int64_t sums[3], count;
        int shifts[3]; /* What evens the light out there. */
    } * patches;
    int side, columns, rows;
};

static struct patch *patch_at(const struct light *light, struct rectangle box, struct point at)
{
    return &light->patches[(at.y - box.y) / light->side * light->columns +
                           (at.x - box.x) / light->side];
}

static struct patch sum_patches(const struct light *light, struct rectangle area)
{
    struct patch all = {.count = 1};
    area = rectangle_clipped(area, light->columns, light->rows);
    for (int row = area.y; row < box_bottom(area); row++) {
        for (int column = area.x; column < box_right(area); column++) {
            const struct patch *patch = &light->patches[row * light->columns + column];
            for (int i = 0; i < 3; i++)
                all.sums[i] += patch->sums[i];
            all.count += patch->count;
        }
    }
    return all;
}

static bool measure_light(struct light *light, const struct maze_view *maze, struct error *error)
{
    struct rectangle box = maze->box;
    int side = (int)maze->pitch;
    *light = (struct light){NULL, side, box.width / side + 1, box.height / side + 1};
    if (!(light->patches = allocate((size_t)light->columns * (size_t)light->rows,
                                    sizeof *light->patches, error)))
        return false;
    for (struct point at = {0, box.y}; at.y < box_bottom(box); at.y += 2) {
        for (at.x = box.x + at.y % SAMPLE_STEP; at.x < box_right(box); at.x += SAMPLE_STEP) {
            if (!grid_open(&maze->inside, at.x, at.y))
                continue;
            struct patch *patch = patch_at(light, box, at);
            for (int i = 0; i < 3; i++)
                patch->sums[i] += image_row(&maze->view->image, at.y)[3 * at.x + i];
            patch->count++;
        }
    }
    struct patch all = sum_patches(light, (struct rectangle){0, 0, light->columns, light->rows});
    for (int k = 0; k < light->columns * light->rows; k++) {
        struct patch near = sum_patches(
            light, box_around((struct point){k % light->columns, k / light->columns}, LIGHT_REACH));
        for (int i = 0; i < 3; i++) {
            int64_t darker = all.sums[i] / all.count - near.sums[i] / near.count;
            light->patches[k].shifts[i] = (int)(LIGHT_SHARE * (double)darker);
        }
    }
    return true;
}

/* Fills in the bin of each pixel of the box, with the light evened out. */
static void find_bins(uint16_t *bins, const struct maze_view *maze, const struct light *light)
{
    struct rectangle box = maze->box;
    for (struct point at = {0, box.y}; at.y < box_bottom(box); at.y++) {
        for (at.x = box.x; at.x < box_right(box);) {
            const int *shifts = patch_at(light, box, at)->shifts;
            const uint8_t *pixel = image_row(&maze->view->image, at.y) + 3 * (size_t)at.x;
            for (int end = min_int(at.x + light->side, box_right(box)); at.x < end; at.x++) {
                unsigned bin = 0;
                for (int i = 0; i < 3; i++)
                    bin = bin * BINS +
                          (unsigned)clamp_int(*pixel++ + shifts[i], 0, LIGHTEST) / BIN_WIDTH;
                bins[view_index(maze->view, at)] = (uint16_t)bin;
            }
        }
    }
}

struct colour_table {
    double weights[2][COLOURS]; /* On the walls, and on the floor. */
    int evidence[COLOURS];      /* A logit of the network. */
};

/* Spreads each bin over its neighbours, adds the prior, and returns the sum. */
static double smooth(double weights[COLOURS])
{
    double sum = 0;
    for (int stride = 1; stride < COLOURS; stride *= BINS) {
        for (int line = 0; line < COLOURS / BINS; line++) {
            double *bin = weights + line / stride * stride * BINS + line % stride, before = *bin;
            for (int i = 0; i < BINS; i++, bin += stride) {
                double own = *bin;
                *bin = (before + 3 * own + bin[i + 1 < BINS ? stride : 0]) / 5;
                before = own;
            }
        }
    }
    for (int bin = 0; bin < COLOURS; bin++)
        sum += weights[bin] += PRIOR;
    return sum;
}

static void learn_colours(struct colour_table *table, const struct maze_view *maze,
                          const uint16_t *bins, const struct grid *holes)
{

    for (struct point at = {0, maze->box.y}; at.y < box_bottom(maze->box); at.y++) {
        for (at.x = maze->box.x + at.y % SAMPLE_STEP; at.x < box_right(maze->box);
             at.x += SAMPLE_STEP) {
            if (!grid_open(&maze->inside, at.x, at.y) || grid_open(holes, at.x, at.y))
                continue;
            int bin = bins[view_index(maze->view, at)],
                chance = view_chance(maze->view, OUTPUT_FLOOR, at);
            table->weights[0][bin] += SAMPLE_STEP * (CERTAIN - chance);
            table->weights[1][bin] += SAMPLE_STEP * chance;
        }
    }
    double walls = smooth(table->weights[0]), floor = smooth(table->weights[1]);
    for (int bin = 0; bin < COLOURS; bin++) {
        double odds = table->weights[1][bin] / floor / (table->weights[0][bin] / walls);
        table->evidence[bin] =
            (int)(ONE * fmin(fmax(EVIDENCE_WEIGHT * log(odds), -MOST_AGAINST), MOST_FOR));
    }
}

static int weigh_pixel(const struct view *view, int evidence, struct point at)
{
    /* However sure the network is, a colour can overrule it. */
    enum { SUREST_WALL = -53 * ONE / 10, SUREST_FLOOR = 46 * ONE / 10, NO_HEAT = -4 * ONE };
    int logit = clamp_int(view_output(view, OUTPUT_FLOOR, at), SUREST_WALL, SUREST_FLOOR);
    if (view_output(view, OUTPUT_END, at) > NO_HEAT) {
        int heat = min_int(view_chance(view, OUTPUT_END, at), MARK_HEAT);
        evidence -= (int)(evidence * (1 - MARK_EVIDENCE_SHARE) * heat / MARK_HEAT);
    }
    return view_logit_to_chance(view, logit + evidence);
}

/* A word of each set at a time. */
static void weigh_row(struct maze_view *maze, const int *evidences, const uint16_t *bins,
                      const struct grid *near, const struct grid *holes, int y)
{
    const struct view *view = maze->view;
    for (size_t word = 0; word < near->pitch / 64; word++) {
        uint64_t blank = 0, inked = 0, inside = grid_row(&maze->inside, y)[word],
                 in_hole = grid_row(holes, y)[word];
        for (uint64_t rest = grid_row(near, y)[word]; rest; rest &= rest - 1) {
            int bit = lowest_bit(rest);
            struct point at = {(int)word * 64 + bit, y};
            size_t index = view_index(view, at);
            int evidence = evidences[bins[index]];
            bool is_hall = (in_hole >> bit & 1) && evidence > BLANK_EVIDENCE;
            blank |= (uint64_t)(evidence > BLANK_EVIDENCE) << bit;
            inked |= (uint64_t)(evidence < INK_EVIDENCE) << bit;
            maze->floor[index] =
                (uint8_t)(is_hall ? CERTAIN
                                  : weigh_pixel(view, inside >> bit & 1 ? evidence : 0, at));
        }
        grid_row(&maze->blank, y)[word] = blank;
        grid_row(&maze->inked, y)[word] = inked;
    }
}

/* `near` holds the maze and its doors. */
static bool find_floor(struct maze_view *maze, const struct grid *near, const struct grid *holes,
                       struct error *error)
{
    size_t pixels = (size_t)box_area(image_area(&maze->view->image));
    struct light light = {0};
    struct colour_table *table = allocate(1, sizeof *table, error);
    uint16_t *bins = table ? allocate_raw(pixels, sizeof *bins, error) : NULL;
    bool ok =
        bins && measure_light(&light, maze, error) && grid_create_like(&maze->blank, near, error) &&
        grid_create_like(&maze->inked, near, error) && (maze->floor = allocate(pixels, 1, error));
    if (ok) {
        find_bins(bins, maze, &light);
        learn_colours(table, maze, bins, holes);
    }
    for (int y = maze->box.y; ok && y < box_bottom(maze->box); y++)
        weigh_row(maze, table->evidence, bins, near, holes, y);
    free(light.patches);
    free(bins);
    free(table);
    return ok;
}

static bool is_near_peak(const struct maze_view *maze, struct point at)
{
    for (int i = 0; i < maze->peak_count; i++)
        if (point_distance(maze->peaks[i].at, at) <= PEAKS_APART * maze->pitch)
            return true;
    return false;
}

static struct peak hottest(const struct maze_view *maze, struct points warm)
{
    struct peak best = {0};
    for (size_t i = 0; i < warm.count; i++) {
        int heat = view_chance(maze->view, OUTPUT_END, warm.items[i]);
        if (heat > best.heat && !is_near_peak(maze, warm.items[i]))
            best = (struct peak){warm.items[i], .heat = heat};
    }
    return best;
}

/* The mean colour of an area, less its grey. */
static uint32_t mean_tint(const struct image *image, struct rectangle area, int step)
{
    int64_t sums[3] = {0}, count = 0;
    for (int y = area.y; y < box_bottom(area); y += step)
        for (int x = area.x; x < box_right(area); x += step, count++)
            for (int i = 0; i < 3; i++)
                sums[i] += image_row(image, y)[3 * x + i];
    int means[3] = {(int)(sums[0] / count), (int)(sums[1] / count), (int)(sums[2] / count)};
    int grey = min_int(means[0], min_int(means[1], means[2]));
    return colour_of(means[0] - grey, means[1] - grey, means[2] - grey);
}

static bool is_coloured(const struct maze_view *maze, struct point peak)
{
    const struct image *image = &maze->view->image;
    struct rectangle near = box_overlap(box_around(peak, (int)(maze->pitch / 6)), maze->box);
    uint32_t usual =
        mean_tint(image, maze->box, max_int(box_long_side(maze->box) / TINT_SAMPLES, 1));
    for (struct point at = {0, near.y}; at.y < box_bottom(near); at.y++) {
        for (at.x = near.x; at.x < box_right(near); at.x++) {
            uint32_t tint = mean_tint(image, box_around(at, 0), 1);
            if (colour_chroma(tint) > MARK_CHROMA && colour_distance(tint, usual) > MARK_CHROMA &&
                !grid_open(&maze->inked, at.x, at.y))
                return true;
        }
    }
    return false;
}

static bool find_peaks(struct maze_view *maze, const struct grid *near, struct error *error)
{
    struct points warm = {0};
    bool ok = true;
    for (struct point at = {0, maze->box.y}; at.y < box_bottom(maze->box); at.y += 2) {
        for (at.x = maze->box.x; at.x < box_right(maze->box); at.x += 2) {
            if (view_chance(maze->view, OUTPUT_END, at) >= FAINTEST_PEAK &&
                grid_open(near, at.x, at.y))
                ok = ok && points_add(&warm, at, error);
        }
    }
    while (maze->peak_count < MAX_PEAKS) {
        struct peak peak = hottest(maze, warm);
        if (peak.heat == 0 ||
            (maze->peak_count >= 2 && peak.heat < RIVAL_SHARE * maze->peaks[1].heat))
            break;
        peak.is_coloured = is_coloured(maze, peak.at);
        maze->peaks[maze->peak_count++] = peak;
    }
    free(warm.items);
    return ok;
}

/* A hall can be so large that the network sees no maze in its middle. Creates the holes, with a rim
 * of half of `reach`, and fills them. */
static bool fill_holes(struct grid *set, struct grid *holes, int reach, struct error *error)
{
    struct grid rest = {0};
    struct flood_fill fill = {.set = &rest};
    struct component beyond;
    bool ok = set_cut(&rest, set, box_grown(grid_area(set), 1), error);
    if (ok)
        set_invert(&rest);
    ok = ok && flood_fill_take(&fill, (struct point){0, 0}, &beyond, error) &&
         set_cut(holes, &rest, (struct rectangle){1, 1, set->width, set->height}, error);
    if (ok)
        set_add(set, holes);
    flood_fill_destroy(&fill);
    grid_destroy(&rest);
    return ok && set_drop_small(holes, HALL_ROOMS * 4.0 * reach * reach, error) &&
           set_grow(holes, reach / 2, error);
}

bool maze_view_create(struct maze_view *maze, const struct page_survey *survey, int index,
                      struct error *error)
{
    struct component component = survey->mazes[index];
    struct grid near = {0}, holes = {0};
    *maze = (struct maze_view){&survey->view, .pitch = page_survey_pitch(survey, &component)};
    int reach = (int)(maze->pitch / 2);
    maze->box = box_overlap(box_grown(component.box, reach), image_area(&maze->view->image));
    bool ok = component_copy(&maze->inside, &survey->inside, component.seed, &component, error) &&
              fill_holes(&maze->inside, &holes, reach, error) &&
              set_grown(&near, &maze->inside, reach, error) &&
              find_floor(maze, &near, &holes, error) && find_peaks(maze, &near, error);
    grid_destroy(&near);
    grid_destroy(&holes);
    return ok;
}

void maze_view_destroy(struct maze_view *maze)
{
    grid_destroy(&maze->inside);
    grid_destroy(&maze->blank);
    grid_destroy(&maze->inked);
    grid_destroy(&maze->solid);
    free(maze->floor);
}

bool maze_view_select(const struct maze_view *maze, int least, struct grid *set,
                      struct error *error)
{
    const struct image *image = &maze->view->image;
    struct plane plane = plane_of_bytes(maze->floor, image->width, image->height);
    return plane_select_range(&plane, least, CERTAIN, set, error);
}

void maze_view_limit(struct maze_view *maze, const struct grid *set, int least, int most)
{
    for (struct point at = {0, maze->box.y}; at.y < box_bottom(maze->box); at.y++)
        for (at.x = maze->box.x; (at.x = grid_scan(set, at.x, at.y, true)) < box_right(maze->box);
             at.x++)
            maze->floor[view_index(maze->view, at)] =
                (uint8_t)clamp_int(floor_chance(maze, at), least, most);
}

double maze_view_haze(const struct maze_view *maze)
{
    int64_t hazy = 0;
    for (struct point at = {0, maze->box.y}; at.y < box_bottom(maze->box); at.y++)
        for (at.x = maze->box.x; at.x < box_right(maze->box); at.x++)
            hazy +=
                abs(floor_chance(maze, at) - LIKELY) < HAZY && grid_open(&maze->inside, at.x, at.y);
    return (double)hazy / (double)set_count(&maze->inside, maze->box);
}
