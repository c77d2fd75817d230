/* A first look at the whole page finds the mazes and their pitch. The next shows only them, with
 * their passages as far apart as the network likes them. */
#include "recognise/page_survey.h"

#include <math.h>
#include <stdlib.h>

#include "grid/boxes.h"
#include "grid/sets.h"
#include "recognise/plane.h"

enum {
    BEST_PITCH = 14,
    LARGEST_PITCH = 40,
    SMALLEST_SIDE = 250,   /* A maze of few rooms is enlarged to this, up to that pitch. */
    MOST_PIXELS = 5000000, /* Of a view: about half a second, and 300 MB. */
    MOST_LOOKS = 4,
    SMALLEST_MAZE = 600,   /* Pixels of a view. */
    LESSER_MAZE_RATIO = 7, /* A component so many times smaller than the largest is clip art. */
    PITCH_STEP = ONE / 32,
    MARGIN_PITCHES = 3, /* Round the mazes, for the arrows and words at their doors. */
};

static const double MARGIN_SHARE = 0.08; /* Of their side, since the first look is rough. */

/* Of the pitch that was wanted. Within these, another look would gain little. */
static const double LEAST_PITCH_SHARE = 0.7, MOST_PITCH_SHARE = 1.5;

/* A very fine maze is a grey blur at first, so a page that shows none is enlarged by this. */
static const double CLOSER = 2.5, LARGEST_BLIND_SCALE = 4;

static const struct component *largest_maze(const struct page_survey *survey)
{
    const struct component *largest = survey->mazes;
    for (int i = 1; i < survey->count; i++)
        if (survey->mazes[i].size > largest->size)
            largest = &survey->mazes[i];
    return largest;
}

/* Mazes whose rows overlap by half are in one row. */
static bool comes_before(struct rectangle a, struct rectangle b)
{
    int shared = min_int(box_bottom(a), box_bottom(b)) - max_int(a.y, b.y);
    return 2 * shared > min_int(a.height, b.height) ? a.x < b.x : a.y < b.y;
}

static void sort_mazes(struct page_survey *survey)
{
    int64_t least = largest_maze(survey)->size / LESSER_MAZE_RATIO;
    int count = 0;
    for (int i = 0; i < survey->count; i++) {
        struct component maze = survey->mazes[i];
        if (maze.size < least)
            continue;
        int place = count++;
        for (; place > 0 && comes_before(maze.box, survey->mazes[place - 1].box); place--)
            survey->mazes[place] = survey->mazes[place - 1];
        survey->mazes[place] = maze;
    }
    survey->count = count;
}

static bool list_mazes(struct page_survey *survey, struct error *error)
{
    const struct view *view = &survey->view;
    struct grid rest = {0};
    struct flood_fill fill = {.set = &rest};
    if (!grid_create(&survey->inside, view->image.width, view->image.height, error))
        return false;
    for (struct point at = {0, 0}; at.y < view->image.height; at.y++)
        for (at.x = 0; at.x < view->image.width; at.x++)
            grid_set(&survey->inside, at.x, at.y, view_output(view, OUTPUT_MAZE, at) > 0);
    bool ok = grid_copy(&rest, &survey->inside, error);
    for (struct point seed;
         ok && survey->count < MAX_MAZES && flood_fill_next_seed(&fill, &seed);) {
        ok = flood_fill_take(&fill, seed, &survey->mazes[survey->count], error);
        survey->count += ok && survey->mazes[survey->count].size >= SMALLEST_MAZE;
    }
    sort_mazes(survey);
    flood_fill_destroy(&fill);
    grid_destroy(&rest);
    return ok;
}

double page_survey_pitch(const struct page_survey *survey, const struct component *maze)
{
    int counts[LEVELS] = {0};
    for (struct point at = {0, maze->box.y}; at.y < box_bottom(maze->box); at.y += 2) {
        for (at.x = maze->box.x; at.x < box_right(maze->box); at.x += 2) {
            int level = view_output(&survey->view, OUTPUT_PITCH, at) / PITCH_STEP + LEVELS / 2;
            counts[clamp_int(level, 0, LIGHTEST)] += grid_open(&survey->inside, at.x, at.y);
        }
    }
    double pitch = UNIT_PITCH * fixed_exp((median_level(counts) - LEVELS / 2) * PITCH_STEP);
    return fmax(pitch, 2);
}

struct look {
    struct rectangle area;
    double scale;
    double pitch; /* That is expected; or 0. */
};

static struct look limited(struct look look)
{
    double most = fmin(sqrt(MOST_PIXELS / (double)box_area(look.area)),
                       (double)MOST_PIXELS / NETWORK_SIDE / box_long_side(look.area));
    if (look.scale <= most)
        return look;
    return (struct look){look.area, most, look.pitch * most / look.scale};
}

static struct look look_at_mazes(const struct page_survey *survey, const struct page *page,
                                 struct points given, double pitch)
{
    const struct view *view = &survey->view;
    struct rectangle box = {0};
    for (int i = 0; i < survey->count; i++)
        box = box_union(box, survey->mazes[i].box);
    int side = box_long_side(box), margin = (int)(MARGIN_PITCHES * pitch + MARGIN_SHARE * side);
    double wanted = fmin(fmax(SMALLEST_SIDE * pitch / side, BEST_PITCH), LARGEST_PITCH);
    struct rectangle area = view_area_to_picture(view, box);
    for (size_t i = 0; i < given.count; i++)
        area = box_union(area, box_around(box_nearest(page->area, given.items[i]), 0));
    area = box_overlap(box_grown(area, (int)(margin / view_scale(view)) + 1), page->area);
    return limited((struct look){area, view_scale(view) * wanted / pitch, wanted});
}

static bool take_looks(struct page_survey *survey, const struct page *page, struct points given,
                       struct error *error)
{
    struct look look =
        limited((struct look){page->area, NETWORK_SIDE / sqrt((double)box_area(page->area)), 0});
    for (int count = 1; count <= MOST_LOOKS; count++) {
        page_survey_destroy(survey);
        if (!view_create(&survey->view, page->picture, look.area, look.scale, given,
                         page->hints->threads, error) ||
            !list_mazes(survey, error))
            return false;
        if (survey->count == 0) {
            if (count > 1 || look.scale > LARGEST_BLIND_SCALE)
                return true;
            look = limited((struct look){look.area, look.scale * CLOSER, 0});
            continue;
        }
        double pitch = page_survey_pitch(survey, largest_maze(survey));
        if (pitch > LEAST_PITCH_SHARE * look.pitch && pitch < MOST_PITCH_SHARE * look.pitch)
            return true;
        struct look next = look_at_mazes(survey, page, given, pitch);
        if (count > 1 && next.scale < MOST_PITCH_SHARE * look.scale &&
            next.scale > LEAST_PITCH_SHARE * look.scale)
            return true;
        look = next;
    }
    return true;
}

bool page_survey_make(struct page_survey *survey, const struct page *page, bool is_told,
                      struct error *error)
{
    struct points given = {0};
    bool ok = true;
    *survey = (struct page_survey){0};
    for (enum end_role role = START; is_told && role <= GOAL; role++) {
        const struct places *places = &page->named.places[role];
        if (places->count > 0 && places->items->kind != PLACE_SPOT)
            ok = ok && points_add(&given, places->items->point, error);
    }
    ok = ok && take_looks(survey, page, given, error);
    free(given.items);
    return ok;
}

void page_survey_destroy(struct page_survey *survey)
{
    view_destroy(&survey->view);
    grid_destroy(&survey->inside);
    *survey = (struct page_survey){0};
}
