/* Hue and chroma of colours. */
#ifndef CLEW_RECOGNISE_HUE_H
#define CLEW_RECOGNISE_HUE_H

#include <stdlib.h>

#include "base/numbers.h"
#include "image/colour.h"

enum {
    HUES = 12,
    STRONG_CHROMA = 72, /* Paper under lamplight, and JPEG's fringes, stay below this. */
    WEAK_CHROMA = 36,   /* A mark's own soft edge is above this. */
};

static inline int colour_max_channel(uint32_t colour)
{
    return max_int(colour_red(colour), max_int(colour_green(colour), colour_blue(colour)));
}

static inline int colour_min_channel(uint32_t colour)
{
    return min_int(colour_red(colour), min_int(colour_green(colour), colour_blue(colour)));
}

static inline int colour_chroma(uint32_t colour)
{
    return colour_max_channel(colour) - colour_min_channel(colour);
}

/* The largest difference in any channel. */
static inline int colour_distance(uint32_t a, uint32_t b)
{
    int red = abs(colour_red(a) - colour_red(b)), green = abs(colour_green(a) - colour_green(b));
    return max_int(max_int(red, green), abs(colour_blue(a) - colour_blue(b)));
}

/* The same, from the blend of two colours that has the same luma. */
static inline int distance_from_blend(uint32_t colour, uint32_t a, uint32_t b)
{
    int span = colour_luma(b) - colour_luma(a);
    int share = span == 0 ? 0 : OPAQUE * (colour_luma(colour) - colour_luma(a)) / span;
    return colour_distance(colour, colour_mix(a, b, clamp_int(share, 0, OPAQUE)));
}

/* In degrees; 0 for a grey. */
static inline int colour_hue(uint32_t colour)
{
    int red = colour_red(colour), green = colour_green(colour), blue = colour_blue(colour);
    int chroma = max_int(colour_chroma(colour), 1);
    if (red == colour_max_channel(colour))
        return (360 + 60 * (green - blue) / chroma) % 360;
    if (green >= blue)
        return 120 + 60 * (blue - red) / chroma;
    return 240 + 60 * (red - green) / chroma;
}

static inline bool colours_share_a_hue(uint32_t a, uint32_t b)
{
    if (colour_chroma(a) < WEAK_CHROMA || colour_chroma(b) < WEAK_CHROMA)
        return false;
    int apart = abs(colour_hue(a) - colour_hue(b));
    return min_int(apart, 360 - apart) < 360 / HUES;
}

/* Whether a colour is so pure that someone chose it, and no compression or camera made it. */
static inline bool colour_is_vivid(uint32_t colour)
{
    return colour_chroma(colour) >= 2 * STRONG_CHROMA;
}

#endif
