/* What the network sees in an area of a picture, at one scale. */
#ifndef CLEW_RECOGNISE_LEARNED_VIEW_H
#define CLEW_RECOGNISE_LEARNED_VIEW_H

#include "grid/grid.h"
#include "image/image.h"
#include "network/network.h"

enum {
    CERTAIN = 255,        /* A chance of 1. */
    VIEW_PAD = 16,        /* The network must see where the picture ends. */
    LOGIT_STEP = ONE / 32 /* Finer steps would not change a chance. */
};

enum { LOGIT_STEPS = 6 * ONE / LOGIT_STEP }; /* Each way. Beyond, a chance is 0 or CERTAIN. */

struct view {
    const struct image *picture;
    struct rectangle area; /* Of the picture. */
    struct image image;    /* That area at the view's scale, in RGB. */
    struct tensor outputs;
    uint8_t chances[2 * LOGIT_STEPS + 1];
};

/* `given` are the ends that the network is told of, in the picture's units. The caller destroys the
 * view, also after a failure. */
bool view_create(struct view *view, const struct image *picture, struct rectangle area,
                 double scale, struct points given, int threads, struct error *error);
void view_destroy(struct view *view);

/* The place of a pixel in an array that has the view's size. */
static inline size_t view_index(const struct view *view, struct point at)
{
    return (size_t)at.y * (size_t)view->image.width + (size_t)at.x;
}

/* In the fixed point of the network. */
static inline int view_output(const struct view *view, enum network_output output, struct point at)
{
    int corner = output == OUTPUT_FLOOR ? (at.y & 1) * 2 + (at.x & 1) : 0;
    return tensor_at(&view->outputs, (at.x + VIEW_PAD) >> 1,
                     (at.y + VIEW_PAD) >> 1)[(int)output + corner];
}

static inline int view_logit_to_chance(const struct view *view, int logit)
{
    return view->chances[clamp_int(logit / LOGIT_STEP, -LOGIT_STEPS, LOGIT_STEPS) + LOGIT_STEPS];
}

/* From 0 to CERTAIN. */
static inline int view_chance(const struct view *view, enum network_output output, struct point at)
{
    return view_logit_to_chance(view, view_output(view, output, at));
}

/* 1 if the network takes the first of two ends for the start, -1 if the second, and 0 if it cannot
 * tell. */
int view_start_lead(const struct view *view, struct point first, struct point second,
                    bool is_coloured);

/* Pixels of the view to one of the picture. */
double view_scale(const struct view *view);

/* The pixel under the middle of the given one. It may lie beyond the view or the picture. */
struct point view_to_picture(const struct view *view, struct point at);
struct point view_from_picture(const struct view *view, struct point at);

/* The part of the picture that an area of the view shows. */
struct rectangle view_area_to_picture(const struct view *view, struct rectangle area);

/* Adds to a set of the picture's size where the levels, one for each pixel of the view, are at
 * least `least`. They are interpolated, so slanted edges stay straight. */
bool view_enlarge(const struct view *view, const uint8_t *levels, struct rectangle box, int least,
                  struct grid *set, struct error *error);

/* Creates a set of the picture's size from one of the view's. */
bool view_enlarge_set(const struct view *view, const struct grid *set, struct grid *large,
                      struct error *error);

/* Creates a set of the view's size from one of the picture's. No thin line is lost. */
bool view_reduce(const struct view *view, const struct grid *set, struct grid *reduced,
                 struct error *error);

#endif
