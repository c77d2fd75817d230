#include "text/glyphs.h"

#include "base/memory.h"

struct code_range {
    uint32_t first, last;
};

static bool within(const struct code_range *ranges, size_t count, uint32_t code)
{
    for (size_t i = 0; i < count && code >= ranges[i].first; i++)
        if (code <= ranges[i].last)
            return true;
    return false;
}
/* The ranges must be in order. */
#define WITHIN(code, ...)                                                                          \
    within((const struct code_range[]){__VA_ARGS__},                                               \
           COUNT_OF(((const struct code_range[]){__VA_ARGS__})), code)

int glyph_arms(uint32_t code)
{
    /* A hexadecimal digit for each of U+2500 to U+257F. */
    static const char ARMS[] = "aa55aa55aa55cccc666699993333dddddddd77777777eeeeeeeebbbbbbbbffff"
                               "ffffffffffffaa55a5ccc666999333ddd777eeebbbfffc63900021842184a5a5";
    if (code < 0x2500 || code > 0x257f)
        return 0;
    char digit = ARMS[code - 0x2500];
    return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

bool glyph_is_letter(uint32_t code)
{
    return WITHIN(code, {'A', 'Z'}, {'a', 'z'}, {0xc0, 0xd6}, {0xd8, 0xf6}, {0xf8, 0x1fff},
                  {0x3040, 0xd7ff});
}

bool glyph_is_solid(uint32_t code)
{
    return WITHIN(code, {0x2500, 0x2590}, {0x2592, 0x25a0}, {0x25a3, 0x25aa}, {0x25fc, 0x25fc},
                  {0x25fe, 0x25fe}, {0x2b1b, 0x2b1b}, {0xff03, 0xff03}, {0x1f9f1, 0x1f9f1});
}

bool glyph_is_space(uint32_t code)
{
    return WITHIN(code, {0xa0, 0xa0}, {0x2000, 0x200a}, {0x202f, 0x202f}, {0x2800, 0x2800},
                  {0x3000, 0x3000});
}

int glyph_width(uint32_t code)
{
    if (WITHIN(code, {0x300, 0x36f}, {0x200b, 0x200f}, {0x202a, 0x202e}, {0x2060, 0x2069},
               {0xfe00, 0xfe0f}, {0xfeff, 0xfeff}))
        return 0;
    return 1 + WITHIN(code, {0x25fd, 0x25fe}, {0x26aa, 0x26ab}, {0x2705, 0x2705}, {0x274c, 0x274c},
                      {0x2b1b, 0x2b1c}, {0x2b50, 0x2b55}, {0x2e80, 0xd7a3}, {0xff01, 0xff60},
                      {0x1f300, 0x1faff});
}
