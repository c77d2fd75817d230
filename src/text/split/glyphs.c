/* For wcwidth(). */
#define _XOPEN_SOURCE 700 /* NOLINT */
#include "text/split/glyphs.h"

#include <locale.h>
#include <pthread.h>
#include <wchar.h>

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

bool glyph_is_arrow(uint32_t code)
{
    return WITHIN(code, {0x2190, 0x21ff});
}

/* Made at the first character that is not ASCII, so that other maps do not wait for it. */
static locale_t utf8_locale;

static void create_utf8_locale(void)
{
    utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

static int library_width(uint32_t code)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_utf8_locale);
    locale_t previous = uselocale(utf8_locale);
    int width = wcwidth((wchar_t)code);
    uselocale(previous);
    return width < 0 ? 1 : width;
}

int glyph_width(uint32_t code)
{
    /* A maze repeats a few characters, so this saves switching the locale for each cell. */
    enum { CACHE_SIZE = 251 };
    static _Thread_local struct {
        uint32_t code;
        int width;
    } cache[CACHE_SIZE];
    if (code < 0x80)
        return 1;
    size_t index = code % CACHE_SIZE;
    if (cache[index].code != code) {
        cache[index].code = code;
        cache[index].width = library_width(code);
    }
    return cache[index].width;
}
