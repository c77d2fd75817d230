#include "image/huffman.h"

#include <string.h>

#include "base/numbers.h"

enum {
    END_OF_BLOCK = 256,
    CODES,
    LONGEST_CODE = 14, /* Four of them and a part of a byte fit a word. */
    HEADER_ROOM = 256,
    SAMPLES = 4096,
    REPEAT = 4, /* Bytes. Shorter runs are chance. */
};

bool huffman_suits(struct bytes data)
{
    size_t repeats = 0, stride = data.size / SAMPLES | 1, samples = 0;
    for (size_t at = 0; at + REPEAT < data.size; at += stride, samples++) {
        repeats += memcmp(data.data + at, data.data + at + 1, REPEAT) == 0;
    }
    return samples >= SAMPLES / 2 && 4 * repeats < samples;
}

size_t huffman_room(size_t size)
{
    return HEADER_ROOM + size / 8 * LONGEST_CODE;
}

/* Every byte gets a code, so a sample will do. Shannon's lengths leave some of the code space over,
 * and that goes to the commonest bytes, since a decoder wants none left. */
static void choose_lengths(struct bytes data, uint8_t lengths[CODES])
{
    enum { SPACE = 1 << LONGEST_CODE };
    int counts[CODES] = {[END_OF_BLOCK] = 1}, spare = SPACE;
    uint64_t total = 1;
    for (size_t at = 0, stride = data.size / SAMPLES | 1; at < data.size; at += stride, total++)
        counts[data.data[at]]++;
    for (int i = 0; i < CODES; i++) {
        lengths[i] = (uint8_t)(LONGEST_CODE -
                               highest_bit(1 + (uint64_t)counts[i] * (SPACE - CODES) / total));
        spare -= SPACE >> lengths[i];
    }
    while (spare > 0) {
        int best = -1;
        for (int i = 0; i < CODES; i++)
            if (SPACE >> lengths[i] <= spare && lengths[i] > 1 &&
                (best < 0 || counts[i] << lengths[i] > counts[best] << lengths[best]))
                best = i;
        spare -= SPACE >> lengths[best]--;
    }
}

static uint32_t reversed(uint32_t code, int length)
{
    uint32_t result = 0;
    for (; length > 0; length--, code >>= 1)
        result = result << 1 | (code & 1);
    return result;
}

/* As RFC 1951 numbers them, and turned round, since they are sent from the high bit down. */
static void number_codes(const uint8_t lengths[CODES], uint16_t codes[CODES])
{
    uint32_t next = 0;
    for (int length = 1; length <= LONGEST_CODE; length++, next *= 2)
        for (int i = 0; i < CODES; i++)
            if (lengths[i] == length)
                codes[i] = (uint16_t)reversed(next++, length);
}

struct bits {
    uint8_t *out;
    uint64_t pending;
    unsigned count;
};

static inline void put(struct bits *bits, uint64_t value, unsigned count)
{
    bits->pending |= value << bits->count;
    bits->count += count;
}

static inline void flush(struct bits *bits)
{
    uint64_t word = bits->pending;
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    memcpy(bits->out, &word, sizeof word);
    bits->out += bits->count / 8;
    bits->pending >>= bits->count / 8 * 8;
    bits->count %= 8;
}

/* The last block, with its own codes: 257 for bytes and one for distances. Their lengths are sent
 * in a code of four bits each, in which the three symbols for runs, listed first, have no part. */
static void put_header(struct bits *bits, const uint8_t lengths[CODES])
{
    enum { LENGTH_SYMBOLS = 19, RUN_SYMBOLS = 3 };
    put(bits, 1 | 2 << 1 | (LENGTH_SYMBOLS - 4) << 13, 17);
    for (int i = 0; i < LENGTH_SYMBOLS; i++) {
        put(bits, i < RUN_SYMBOLS ? 0 : 4, 3);
        flush(bits);
    }
    for (int i = 0; i <= CODES; i++) {
        put(bits, reversed(i < CODES ? lengths[i] : 1, 4), 4);
        flush(bits);
    }
}

size_t huffman_pack(struct bytes data, uint8_t *packed)
{
    uint8_t lengths[CODES];
    uint16_t codes[CODES];
    struct bits bits = {.out = packed};
    choose_lengths(data, lengths);
    number_codes(lengths, codes);
    put_header(&bits, lengths);
    const uint8_t *at = data.data, *end = at + data.size;
    for (; end - at >= 4; at += 4) {
        for (int i = 0; i < 4; i++)
            put(&bits, codes[at[i]], lengths[at[i]]);
        flush(&bits);
    }
    for (; at < end; at++)
        put(&bits, codes[*at], lengths[*at]);
    put(&bits, codes[END_OF_BLOCK], lengths[END_OF_BLOCK]);
    flush(&bits);
    return (size_t)(bits.out - packed) + (bits.count > 0);
}
