/* Colours, as 0xRRGGBB. */
#ifndef CLEW_IMAGE_COLOUR_H
#define CLEW_IMAGE_COLOUR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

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

/* Reads `length` bytes as #rgb, #rrggbb, rrggbb or a common name, in either case. */
bool colour_parse(const char *text, size_t length, uint32_t *colour);

#endif
