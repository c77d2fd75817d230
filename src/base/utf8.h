/* UTF-8, whatever the locale. */
#ifndef CLEW_BASE_UTF8_H
#define CLEW_BASE_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define UTF8_BOM "\xef\xbb\xbf"
#define UTF8_UNDERLINE "\xcc\xb2"          /* U+0332, which underlines the character before it. */
#define UTF8_EMOJI_SELECTOR "\xef\xb8\x8f" /* U+FE0F, which shows it as an emoji. */
enum { BOM_SIZE = 3 };

/* Decodes the character at the front of `size` bytes, at least one. Returns its length, or 0 if
 * the bytes are not UTF-8. */
size_t utf8_decode(const uint8_t *text, size_t size, uint32_t *code);

/* Whether a terminal would act on the character rather than show it. */
static inline bool is_control_code(uint32_t code)
{
    return code < 0x20 || (code >= 0x7f && code < 0xa0);
}

#endif
