/* A first look at the whole page finds the mazes and their pitch. The next shows only them, with
 * their passages as far apart as the network likes them. */
#include "recognise/learned/page_survey.h"

#include <math.h>

#include "base/memory.h"
#include "grid/sets/boxes.h"
#include "recognise/plane.h"

enum {
    /* Pixels of a view from one passage to the next. The network reads best at the first. A large
     * maze is shown smaller for speed, and one of few rooms larger, to fill SMALLEST_SIDE. */
    BEST_PITCH = 14,
    SMALLEST_PITCH = 10,
    LARGEST_PITCH = 40,
    LARGE_PITCH = 25,  /* From here up, a second opinion is taken from further away. */
    WIDEST_PITCH = 50, /* It was trained on few that are wider. */
    MANY_ROOMS = 1000,
    SMALLEST_SIDE = 250,
    MOST_PIXELS = 5000000, /* Of a view: about half a second, and 300 MB. */
    MOST_LOOKS = 4,
    SMALLEST_MAZE = 600,   /* Pixels of a view. */
    LESSER_MAZE_RATIO = 7, /* A component so many times smaller than the largest is clip art. */
    SAMPLE_STEP = 4,       /* Pixels. The maze and its pitch change slowly. */
    SURE_MAZE = 3 * ONE,   /* A logit: a chance of 95%. */
    PITCH_STEP = ONE / 32,
    MARGIN_PITCHES = 3, /* Round the mazes, for the arrows and words at their doors. */
};

static const double MARGIN_SHARE = 0.08; /* Of their side, since the first look is rough. */

/* Of the last scale. Within this, another look would gain little. */
static const double MOST_SCALE_SHARE = 1.5;

/* For a second opinion: far enough from the first scale to make other errors. */
static const double SECOND_CLOSER = 1.5, SECOND_FURTHER = 0.7;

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

bool comes_before(struct rectangle a, struct rectangle b)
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

/* Floor is left out unless it is at least `least` a part of a maze. */
static bool list_mazes(struct page_survey *survey, int least, struct error *error)
{
    const struct view *view = &survey->view;
    struct grid rest = {0};
    struct flood_fill fill = {.set = &rest};
    if (!grid_create(&survey->inside, view->image.width, view->image.height, error))
        return false;
    for (struct point at = {0, 0}; at.y < view->image.height; at.y++)
        for (at.x = 0; at.x < view->image.width; at.x++)
            grid_set(&survey->inside, at.x, at.y,
                     view_output(view, OUTPUT_MAZE, at) >
                         (view_output(view, OUTPUT_FLOOR, at) > 0 ? least : 0));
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

/* The paper between two mazes that stand close can pass for a passage, but for a less sure one. */
static bool part_mazes(struct page_survey *survey, struct error *error)
{
    struct page_survey strict = {.view = survey->view};
    bool ok = list_mazes(&strict, SURE_MAZE, error), are_apart = strict.count > survey->count;
    for (int i = 0; i < strict.count; i++)
        for (int k = 0; k < i; k++)
            are_apart &= box_area(box_overlap(strict.mazes[i].box, strict.mazes[k].box)) == 0;
    grid_destroy(ok && are_apart ? &survey->inside : &strict.inside);
    if (ok && are_apart)
        *survey = strict;
    return ok;
}

double page_survey_pitch(const struct page_survey *survey, const struct component *maze)
{
    int counts[LEVELS] = {0}, total = 0, median = 0;
    for (struct point at = {0, maze->box.y}; at.y < box_bottom(maze->box); at.y += SAMPLE_STEP) {
        for (at.x = maze->box.x; at.x < box_right(maze->box); at.x += SAMPLE_STEP) {
            int level = view_output(&survey->view, OUTPUT_PITCH, at) / PITCH_STEP + LEVELS / 2;
            counts[clamp_int(level, 0, LIGHTEST)] += grid_open(&survey->inside, at.x, at.y);
            total += grid_open(&survey->inside, at.x, at.y);
        }
    }
    for (int seen = counts[0]; 2 * seen < total;)
        seen += counts[++median];
    return fmax(UNIT_PITCH * fixed_exp((median - LEVELS / 2) * PITCH_STEP), 2);
}

struct look {
    struct rectangle area;
    double scale;
    double pitch; /* That is expected; or 0. */
    int margin;   /* Round the mazes, in the picture. */
};

static struct look limited(struct look look)
{
    double most = fmin(sqrt(MOST_PIXELS / (double)box_area(look.area)),
                       (double)MOST_PIXELS / NETWORK_SIDE / box_long_side(look.area));
    look.pitch *= fmin(most / look.scale, 1);
    look.scale = fmin(look.scale, most);
    return look;
}

static struct look look_at_mazes(const struct page_survey *survey, const struct page *page,
                                 struct points given)
{
    const struct view *view = &survey->view;
    double pitch = page_survey_pitch(survey, largest_maze(survey));
    struct rectangle box = {0};

    for (int i = 0; i < survey->count; i++)
        box = box_union(box, survey->mazes[i].box);
    int side = box_long_side(box), margin = (int)(MARGIN_PITCHES * pitch + MARGIN_SHARE * side);
    double wanted = fmin(fmax(SMALLEST_SIDE * pitch / side, BEST_PITCH), LARGEST_PITCH);
    double rooms = (double)box_area(box) / (pitch * pitch);
    if (rooms > MANY_ROOMS)
        wanted = fmax(BEST_PITCH * sqrt(MANY_ROOMS / rooms), SMALLEST_PITCH);
    struct rectangle area = view_area_to_picture(view, box);
    for (size_t i = 0; i < given.count; i++)
        area = box_union(area, box_around(box_nearest(page->area, given.items[i]), 0));
    margin = (int)(margin / view_scale(view)) + 1;
    area = box_overlap(box_grown(area, margin), page->area);
    return limited((struct look){area, view_scale(view) * wanted / pitch, wanted, margin});
}

static bool take_look(struct page_survey *survey, const struct page *page, struct look look,
                      struct points given, struct error *error)
{
    *survey = (struct page_survey){0};
    return view_create(&survey->view, page->picture, look.area, look.scale, given,
                       page->hints->threads, error) &&
           list_mazes(survey, 0, error) && part_mazes(survey, error);
}

/* Passages that are wider than need be do no harm. */
static bool is_good_enough(struct look look, struct look next)
{
    double pitch = next.pitch * look.scale / next.scale;
    return next.scale < MOST_SCALE_SHARE * look.scale && pitch < WIDEST_PITCH;
}

/* The scale that suits a fine maze can be too large for a coarse one beside it. */
static void find_lost(struct page_survey *survey, const struct page_survey *before)
{
    survey->lost = before->lost;
    for (int i = 0; i < before->count; i++) {
        struct rectangle box = view_area_to_picture(&before->view, before->mazes[i].box);
        int64_t seen = 0;
        for (int k = 0; k < survey->count; k++)
            seen += box_area(
                box_overlap(box, view_area_to_picture(&survey->view, survey->mazes[k].box)));
        if (2 * seen < box_area(box) && box_area(box) > box_area(survey->lost))
            survey->lost = box;
    }
}

bool page_survey_make(struct page_survey *survey, const struct page *page, struct error *error)
{
    static const struct points NONE;
    struct look look = limited((struct look){
        page->area, (NETWORK_SIDE - 2 * VIEW_PAD) / sqrt((double)box_area(page->area)), 0, 0});
    struct page_survey before = {0};
    for (int count = 1; take_look(survey, page, look, NONE, error); count++) {
        find_lost(survey, &before);
        struct look next = limited((struct look){look.area, look.scale * CLOSER, 0, 0});
        bool is_last = count > 1 || look.scale > LARGEST_BLIND_SCALE;
        if (survey->count > 0) {
            next = look_at_mazes(survey, page, NONE);
            bool is_cut_off = !box_holds(box_grown(look.area, next.margin * 3 / 4), next.area);
            is_last = count == MOST_LOOKS || (!is_cut_off && is_good_enough(look, next));
            next.area = is_cut_off ? page->area : next.area;
        }
        if (is_last)
            return true;
        before = *survey; /* Only its boxes and its sizes are used. */
        page_survey_destroy(survey);
        look = limited(next);
    }
    return false;
}

bool page_survey_closer(struct page_survey *closer, const struct page_survey *survey,
                        const struct page *page, struct error *error)
{
    struct point points[2];
    struct points given = {points, 0, COUNT_OF(points)};
    for (enum end_role role = START; role <= GOAL; role++) {
        const struct places *places = &page->named.places[role];
        if (places->count > 0 && places->items->kind != PLACE_SPOT)
            points[given.count++] = places->items->point;
    }
    struct look look = look_at_mazes(survey, page, given);
    look.scale *= look.pitch < LARGE_PITCH ? SECOND_CLOSER : SECOND_FURTHER;
    bool ok = take_look(closer, page, limited(look), given, error);
    closer->is_second = true;
    return ok;
}

void page_survey_destroy(struct page_survey *survey)
{
    view_destroy(&survey->view);
    grid_destroy(&survey->inside);
    *survey = (struct page_survey){0};
}
