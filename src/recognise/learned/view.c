#include "recognise/learned/view.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/parallel.h"
#include "grid/sets/boxes.h"
#include "image/colour.h"
#include "image/scale.h"

enum {
    SHORTEST_SIDE = 8,
    WHOLE_WEIGHT = 256, /* Of two rows that are blended. */
    FEWEST_ROWS = 256,  /* Of the input. Fewer than it was trained on do no harm, down to this. */
    END_REACH = 8,      /* Pixels. The heat of an end has faded by then. */
    SURE_LOGIT = 2 * ONE,
    EDGE_STEP = 40, /* Levels from one pixel to the next. Noise and shade give less. */
    /* Of one end's chance of being the start; less is noise. Any sprite that is a little green or
     * red moves it, and so colours must say more. */
    LEAST_LEAD = CERTAIN / 25,
    LEAST_COLOUR_LEAD = CERTAIN * 43 / 100,

    BELL_SIGMA = 3, /* As train/train.py has it. */
};

static int padded_side(int side, int least)
{
    int multiples = (side + 2 * VIEW_PAD + NETWORK_MULTIPLE - 1) / NETWORK_MULTIPLE;
    return max_int(multiples * NETWORK_MULTIPLE, least);
}

static void add_bell(struct tensor *input, struct point middle)
{
    struct rectangle box =
        rectangle_clipped(box_around(middle, 4 * BELL_SIGMA), input->width, input->height);
    for (int y = box.y; y < box_bottom(box); y++) {
        for (int x = box.x; x < box_right(box); x++) {
            int square = (x - middle.x) * (x - middle.x) + (y - middle.y) * (y - middle.y);
            int height = (int)(2 * ONE * fixed_exp(-square * ONE / (2 * BELL_SIGMA * BELL_SIGMA)));
            int16_t *value = tensor_at(input, x, y) + INPUT_GIVEN;
            *value = (int16_t)max_int(*value, height);
        }
    }
}

static bool make_input(struct tensor *input, const struct view *view, struct points given,
                       struct error *error)
{
    const struct image *image = &view->image;
    if (!tensor_create(input, padded_side(image->width, NETWORK_SIDE),
                       padded_side(image->height, FEWEST_ROWS), NETWORK_INPUTS, error))
        return false;
    for (int y = 0; y < input->height; y++)
        memset(tensor_at(input, 0, y), 0, (size_t)input->width * NETWORK_INPUTS * sizeof(int16_t));
    for (int y = 0; y < image->height; y++) {
        const uint8_t *in = image_row(image, y);
        int16_t *out = tensor_at(input, VIEW_PAD, VIEW_PAD + y);
        for (int x = 0; x < image->width; x++, out += NETWORK_INPUTS) {
            for (int i = INPUT_RED; i <= INPUT_BLUE; i++)
                out[i] = (int16_t)(2 * *in++ - UINT8_MAX);
            out[INPUT_SHOWN] = ONE;
        }
    }
    for (size_t i = 0; i < given.count; i++) {
        struct point at = view_from_picture(view, box_nearest(view->area, given.items[i]));
        add_bell(input, (struct point){at.x + VIEW_PAD, at.y + VIEW_PAD});
    }
    return true;
}

bool view_create(struct view *view, const struct image *picture, struct rectangle area,
                 double scale, struct points given, int threads, struct error *error)
{
    struct tensor input;
    *view = (struct view){picture, .area = area};
    threads = max_int(threads, 1);
    for (int i = -LOGIT_STEPS; i <= LOGIT_STEPS; i++)
        view->chances[i + LOGIT_STEPS] =
            (uint8_t)((CERTAIN + 1) / (1 + fixed_exp(-i * LOGIT_STEP)));
    return image_create(&view->image, max_int((int)lround(area.width * scale), SHORTEST_SIDE),
                        max_int((int)lround(area.height * scale), SHORTEST_SIDE), DEPTH_RGB,
                        error) &&
           image_scale(&view->image, picture, area, threads, error) &&
           make_input(&input, view, given, error) &&
           network_run(&input, &view->outputs, threads, cpu_vectors(), error);
}

void view_destroy(struct view *view)
{
    image_destroy(&view->image);
    tensor_destroy(&view->outputs);
}

/* The network was taught the role only at the end itself, which is where the heat is. */
static int start_chance(const struct view *view, struct point end)
{
    struct rectangle near = box_overlap(box_around(end, END_REACH), image_area(&view->image));
    int sum = 0, weights = 1;
    for (struct point at = {0, near.y}; at.y < box_bottom(near); at.y++) {
        for (at.x = near.x; at.x < box_right(near); at.x++) {
            sum += view_chance(view, OUTPUT_END, at) *
                   (view_chance(view, OUTPUT_START, at) - CERTAIN / 2);
            weights += view_chance(view, OUTPUT_END, at);
        }
    }
    return CERTAIN / 2 + sum / weights;
}

/* Whether an arrow, a word or a mark stands near an end: something that is no wall, and does not
 * have the colour of the floor. */
static bool has_drawing(const struct view *view, struct point end)
{
    end = box_nearest(image_area(&view->image), end);
    int pitch = (int)(UNIT_PITCH * fixed_exp(view_output(view, OUTPUT_PITCH, end))), count = 0;
    struct rectangle near = box_overlap(box_around(end, 3 * pitch / 2), image_area(&view->image));
    for (struct point at = {0, near.y}; at.y < box_bottom(near); at.y++) {
        for (at.x = near.x + 1; at.x < box_right(near); at.x++) {
            bool is_wall = view_output(view, OUTPUT_MAZE, at) > -SURE_LOGIT &&
                           view_output(view, OUTPUT_FLOOR, at) < SURE_LOGIT;
            uint32_t colour = image_colour(&view->image, at.x, at.y),
                     before = image_colour(&view->image, at.x - 1, at.y);
            count += !is_wall && colour_distance(colour, before) > EDGE_STEP;
        }
    }
    return 2 * count > pitch;
}

int view_start_lead(const struct view *view, struct point first, struct point second,
                    bool is_coloured)
{
    int lead = start_chance(view, first) - start_chance(view, second);
    if (!has_drawing(view, first) && !has_drawing(view, second))
        return 0;
    if (abs(lead) <= (is_coloured ? LEAST_COLOUR_LEAD : LEAST_LEAD))
        return 0;
    return lead > 0 ? 1 : -1;
}

double view_scale(const struct view *view)
{
    return (double)(view->image.width + view->image.height) /
           (view->area.width + view->area.height);
}

struct point view_to_picture(const struct view *view, struct point at)
{
    return (struct point){
        view->area.x + (int)floor((at.x + 0.5) * view->area.width / view->image.width),
        view->area.y + (int)floor((at.y + 0.5) * view->area.height / view->image.height)};
}

struct point view_from_picture(const struct view *view, struct point at)
{
    return (struct point){
        (int)floor((at.x - view->area.x + 0.5) * view->image.width / view->area.width),
        (int)floor((at.y - view->area.y + 0.5) * view->image.height / view->area.height)};
}

/* The edge between pixels that is nearest to one at another scale. */
static int scaled_edge(int edge, int from, int to)
{
    return (int)(((int64_t)edge * to + from / 2) / from);
}

struct rectangle view_area_to_picture(const struct view *view, struct rectangle area)
{
    struct rectangle all = view->area;
    int width = view->image.width, height = view->image.height;
    return box_between(all.x + scaled_edge(area.x, width, all.width),
                       all.y + scaled_edge(area.y, height, all.height),
                       all.x + scaled_edge(box_right(area), width, all.width),
                       all.y + scaled_edge(box_bottom(area), height, all.height));
}

/* `excess` is how far each level of a row lies above the threshold, and is never 0. */
static void add_runs(const struct view *view, const int *excess, struct rectangle box,
                     struct rectangle band, struct grid *set)
{
    double step = (double)view->area.width / view->image.width;
    int start = band.x;
    for (int x = 1; x < box.width; x++) {
        if ((excess[x - 1] > 0) == (excess[x] > 0))
            continue;
        double crossing = box.x + x - 0.5 + (double)excess[x - 1] / (excess[x - 1] - excess[x]);
        int edge = view->area.x + (int)(crossing * step + 0.5);
        if (excess[x] < 0)
            grid_fill(set, box_between(start, band.y, edge, box_bottom(band)), true);
        start = edge;
    }
    if (excess[box.width - 1] > 0)
        grid_fill(set, box_between(start, band.y, box_right(band), box_bottom(band)), true);
}

bool view_enlarge(const struct view *view, const uint8_t *levels, struct rectangle box, int least,
                  struct grid *set, struct error *error)
{
    struct rectangle all = view_area_to_picture(view, box);
    int *excess = allocate((size_t)box.width, sizeof *excess, error);
    if (!excess)
        return false;
    /* Steps of half a pixel of the view are as exact as the network is. */
    int rows = max_int(view->area.height / view->image.height / 2, 1);
    for (int y = all.y; y < box_bottom(all); y += rows) {
        double row =
            fmax((y - view->area.y + rows / 2.0) * view->image.height / view->area.height - 0.5, 0);
        row = fmin(row, view->image.height - 1);
        int share = (int)((row - floor(row)) * WHOLE_WEIGHT),
            next = min_int((int)row + 1, view->image.height - 1);
        const uint8_t *above = levels + view_index(view, (struct point){box.x, (int)row});
        const uint8_t *below = levels + view_index(view, (struct point){box.x, next});
        for (int x = 0; x < box.width; x++)
            excess[x] =
                2 * (above[x] * (WHOLE_WEIGHT - share) + below[x] * share - least * WHOLE_WEIGHT) +
                1;
        add_runs(view, excess, box, box_overlap(all, (struct rectangle){all.x, y, all.width, rows}),
                 set);
    }
    free(excess);
    return true;
}

/* The pixels of the view for those of the picture from `first` up to `end`: at least one. */
static struct point reduce_span(int first, int end, int length, int count)
{
    int from = scaled_edge(first, length, count), to = scaled_edge(end, length, count);
    if (from < to)
        return (struct point){from, to};
    from = (int)((int64_t)first * count / length);
    return (struct point){from, from + 1};
}

bool view_reduce(const struct view *view, const struct grid *set, struct grid *reduced,
                 struct error *error)
{
    struct rectangle area = view->area;
    if (!grid_create(reduced, view->image.width, view->image.height, error))
        return false;
    for (int y = area.y; set->bits && y < box_bottom(area); y++) {
        struct point rows = reduce_span(y - area.y, y - area.y + 1, area.height, reduced->height);
        for (int x = area.x, end; (x = grid_scan(set, x, y, true)) < box_right(area); x = end) {
            end = min_int(grid_scan(set, x, y, false), box_right(area));
            struct point columns =
                reduce_span(x - area.x, end - area.x, area.width, reduced->width);
            for (int row = rows.x; row < rows.y; row++)
                grid_fill_run(reduced, columns.x, columns.y, row, true);
        }
    }
    return true;
}

bool view_enlarge_set(const struct view *view, const struct grid *set, struct grid *large,
                      struct error *error)
{
    if (!grid_create(large, view->picture->width, view->picture->height, error))
        return false;
    for (int y = 0; y < set->height; y++) {
        for (int x = 0, end; (x = grid_scan(set, x, y, true)) < set->width; x = end) {
            end = grid_scan(set, x, y, false);
            grid_fill(large, view_area_to_picture(view, box_between(x, y, end, y + 1)), true);
        }
    }
    return true;
}
