/* Colours, as 0xRRGGBB. */
#ifndef CLEW_IMAGE_COLOUR_H
#define CLEW_IMAGE_COLOUR_H

#include "base/numbers.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

static inline int colour_red(uint32_t colour)
{
    return (int)(colour >> 16 & 0xff);
}

static inline int colour_green(uint32_t colour)
{
    return (int)(colour >> 8 & 0xff);
}

static inline int colour_blue(uint32_t colour)
{
    return (int)(colour & 0xff);
}

static inline uint32_t colour_of(int red, int green, int blue)
{
    return (uint32_t)red << 16 | (uint32_t)green << 8 | (uint32_t)blue;
}

/* From and to three bytes: red, green, blue. */
static inline uint32_t colour_load(const uint8_t *bytes)
{
    return colour_of(bytes[0], bytes[1], bytes[2]);
}

static inline void colour_store(uint8_t *bytes, uint32_t colour)
{
    bytes[0] = (uint8_t)colour_red(colour);
    bytes[1] = (uint8_t)colour_green(colour);
    bytes[2] = (uint8_t)colour_blue(colour);
}

enum { BLACK = 0x000000, WHITE = 0xffffff, OPAQUE = 255 };

/* `over` laid on `under`, with an `alpha` from 0 to OPAQUE. */
static inline uint32_t colour_mix(uint32_t under, uint32_t over, int alpha)
{
    int rest = OPAQUE - alpha;
    return colour_of((colour_red(under) * rest + colour_red(over) * alpha + 127) / OPAQUE,
                     (colour_green(under) * rest + colour_green(over) * alpha + 127) / OPAQUE,
                     (colour_blue(under) * rest + colour_blue(over) * alpha + 127) / OPAQUE);
}

/* Rec. 601 luma from 0 to 255, with no gamma. */
static inline int colour_luma(uint32_t colour)
{
    return (19595 * colour_red(colour) + 38470 * colour_green(colour) + 7471 * colour_blue(colour) +
            32768) >>
           16;
}

/* The square of the distance between two colours. */
static inline int colour_difference(uint32_t a, uint32_t b)
{
    int red = colour_red(a) - colour_red(b), green = colour_green(a) - colour_green(b);
    int blue = colour_blue(a) - colour_blue(b);
    return red * red + green * green + blue * blue;
}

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

/* The colour at a share, from 0 to 1, of the way along evenly spaced colours. */
uint32_t colour_on_scale(const uint32_t *colours, int count, double share);

/* Reads `length` bytes as #rgb, #rrggbb, rrggbb or a common name, in either case. */
bool colour_parse(const char *text, size_t length, uint32_t *colour);

#endif
