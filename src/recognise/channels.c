#include "recognise/channels.h"

#include "recognise/flatten.h"
#include "recognise/hue.h"
#include "recognise/tuning.h"

enum { FLAT_SPREAD = 6 }; /* Levels to each side that compression leaves a flat tone within. */
/* Of one side of the histogram. With less in its peak, the light is uneven. */
static const double FLAT_SHARE = 0.6;
/* Walls alone take less of a picture than walls and floor. */
static const double BOARD_SHARE = 0.2;

static int whiteness(uint32_t colour, const void *context)
{
    (void)context;
    return colour_min_channel(colour);
}

static int brightness(uint32_t colour, const void *context)
{
    (void)context;
    return colour_max_channel(colour);
}

static int redness(uint32_t colour, const void *context)
{
    (void)context;
    return clamp_int(LEVELS / 2 + colour_red(colour) - colour_green(colour), 0, LIGHTEST);
}

static bool is_uneven(const struct histogram *histogram, bool dark_side)
{
    int peak = dark_side ? histogram->ink : histogram->paper;
    double dark = histogram_share(histogram, 0, histogram->otsu - 1);
    double side = dark_side ? dark : 1 - dark;
    return histogram_share(histogram, peak - FLAT_SPREAD, peak + FLAT_SPREAD) < FLAT_SHARE * side;
}

static const char FLATTENED[] = "evened out the light",
                  BY_COLOUR[] = "found the walls by their colour";

static struct channel *add(struct channel **next, colour_measure *measure, bool is_negative)
{
    **next =
        (struct channel){.method = {.note = measure ? BY_COLOUR : NULL, .light_walls = is_negative},
                         .measure = measure,
                         .is_negative = is_negative};
    return (*next)++;
}

static void add_flattened(struct channel **next, colour_measure *measure, bool is_negative)
{
    struct method *method = &add(next, measure, is_negative)->method;
    method->note = FLATTENED;
    method->is_flattened = true;
}

static void add_on_board(struct channel **next, bool is_negative)
{
    struct channel *channel = add(next, NULL, is_negative);
    channel->on_board = true;
    channel->method.penalty = ON_BOARD_PENALTY;
}

int channels_list(struct channel channels[MAX_CHANNELS], const struct picture_info *info)
{
    const struct histogram *histogram = &info->histogram;
    bool is_colourful = info->colourful > COLOURFUL_SHARE,
         has_shadows = is_uneven(histogram, false);
    struct channel *next = channels;
    if (info->hints->invert) {
        add(&next, NULL, false)->method.light_walls = true;
        return 1;
    }
    if (is_colourful && !has_shadows)
        add(&next, whiteness, false);
    if (has_shadows)
        add_flattened(&next, NULL, false);
    add(&next, NULL, false);
    if (!has_shadows && !info->is_crisp)
        add_flattened(&next, NULL, false);
    if (is_colourful) {
        add(&next, brightness, false);
        add(&next, brightness, true);
    }
    add(&next, NULL, true);
    if (is_uneven(histogram, true))
        add_flattened(&next, NULL, true);
    double dark = histogram_share(histogram, 0, histogram->otsu - 1);
    if (dark > BOARD_SHARE)
        add_on_board(&next, false);
    if (1 - dark > BOARD_SHARE)
        add_on_board(&next, true);
    if (is_colourful) {
        add(&next, redness, false);
        add(&next, redness, true);
    }
    return (int)(next - channels);
}

bool channel_plane(struct plane *plane, const struct channel *channel,
                   const struct picture_info *info, struct error *error)
{
    struct plane measured = plane_view(&info->luma, false);
    *plane = (struct plane){0};
    if (channel->measure &&
        !plane_measure(&measured, &info->copy.image, channel->measure, &channel->colour, error))
        return false;
    struct plane view = plane_view(&measured, channel->is_negative);
    if (!channel->method.is_flattened) {
        *plane = view;
        plane->owns_pixels = measured.owns_pixels;
        return true;
    }
    bool ok = flatten_light(plane, &view, error);
    plane_destroy(&measured);
    return ok;
}
