#include "image/colour.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"

static const struct {
    const char *name;
    uint32_t colour;
} NAMES[] = {
    {"black", 0x000000},  {"white", 0xffffff}, {"grey", 0x808080},    {"gray", 0x808080},
    {"red", 0xff0000},    {"green", 0x00ff00}, {"blue", 0x0000ff},    {"yellow", 0xffff00},
    {"orange", 0xff8000}, {"cyan", 0x00ffff},  {"magenta", 0xff00ff}, {"purple", 0x800080},
    {"pink", 0xff80c0},   {"brown", 0x804000},
};

static bool parse_hex(const char *digits, size_t length, uint32_t *colour)
{
    char six[7] = "";
    for (size_t i = 0; i < 6; i++) {
        six[i] = digits[i * length / 6];
        if (!isxdigit((unsigned char)six[i]))
            return false;
    }
    *colour = (uint32_t)strtoul(six, NULL, 16);
    return true;
}

bool colour_parse(const char *text, size_t length, uint32_t *colour)
{
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (strlen(NAMES[i].name) == length && strncasecmp(text, NAMES[i].name, length) == 0) {
            *colour = NAMES[i].colour;
            return true;
        }
    }
    if ((length == 4 || length == 7) && text[0] == '#')
        return parse_hex(text + 1, length - 1, colour);
    return length == 6 && parse_hex(text, length, colour);
}

uint32_t colour_on_scale(const uint32_t *colours, int count, double share)
{
    double along = share * (count - 1);
    int below = along < count - 1 ? (int)along : count - 2;
    return colour_mix(colours[below], colours[below + 1], (int)((along - below) * OPAQUE));
}
