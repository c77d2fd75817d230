/* A block ends with the code of the symbol END_OF_BLOCK, which its header gives. The last set bit
 * of the block is the last set bit of that code. */
#include "image/encode/block_end.h"

#include "base/numbers.h"

enum {
    OWN_CODES = 2, /* The type of block. */
    END_OF_BLOCK = 256,
    LENGTH_SYMBOLS = 19, /* Those in which the header gives the lengths of the other codes. */
    REPEAT_LAST = 16,
    FEW_ZEROS = 17,
    LONGEST_CODE = 15,
    MAX_LENGTHS = 288 + 138, /* The literals and lengths, and one more run. */
};

struct bit_reader {
    struct bytes bytes;
    size_t at;
};

static unsigned take_bits(struct bit_reader *reader, int count)
{
    unsigned bits = 0;
    for (int i = 0; i < count && reader->at / 8 < reader->bytes.size; i++, reader->at++)
        bits |= ((unsigned)reader->bytes.data[reader->at / 8] >> reader->at % 8 & 1U) << i;
    return bits;
}

/* Codes are given out by length, and then by symbol. */
static unsigned code_of(const uint8_t *lengths, int count, int symbol)
{
    unsigned code = 0;
    for (int other = 0; other < count; other++) {
        bool is_earlier = lengths[other] < lengths[symbol] ||
                          (lengths[other] == lengths[symbol] && other < symbol);
        if (lengths[other] > 0 && is_earlier)
            code += 1U << (lengths[symbol] - lengths[other]);
    }
    return code;
}

static int take_symbol(struct bit_reader *reader, const uint8_t *lengths, const unsigned *codes)
{
    unsigned code = 0;
    for (int length = 1; length <= LONGEST_CODE; length++) {
        code = code << 1 | take_bits(reader, 1);
        for (int symbol = 0; symbol < LENGTH_SYMBOLS; symbol++)
            if (lengths[symbol] == length && codes[symbol] == code)
                return symbol;
    }
    return 0;
}

/* Returns how many literals and lengths there are. */
static int read_header(struct bit_reader *reader, uint8_t lengths[MAX_LENGTHS])
{
    static const uint8_t ORDER[LENGTH_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                  11, 4,  12, 3, 13, 2, 14, 1, 15};
    uint8_t own_lengths[LENGTH_SYMBOLS] = {0};
    unsigned codes[LENGTH_SYMBOLS];
    int count = END_OF_BLOCK + 1 + (int)take_bits(reader, 5);
    take_bits(reader, 5); /* The number of distances. */
    for (unsigned i = 0, given = 4 + take_bits(reader, 4); i < given; i++)
        own_lengths[ORDER[i]] = (uint8_t)take_bits(reader, 3);
    for (int symbol = 0; symbol < LENGTH_SYMBOLS; symbol++)
        codes[symbol] = code_of(own_lengths, LENGTH_SYMBOLS, symbol);
    for (int at = 0; at < count;) {
        int symbol = take_symbol(reader, own_lengths, codes);
        if (symbol < REPEAT_LAST) {
            lengths[at++] = (uint8_t)symbol;
        } else if (symbol == REPEAT_LAST) {
            for (unsigned run = 3 + take_bits(reader, 2); run > 0; run--, at++)
                lengths[at] = lengths[max_int(at - 1, 0)];
        } else {
            at += (int)(symbol == FEW_ZEROS ? 3 + take_bits(reader, 3) : 11 + take_bits(reader, 7));
        }
    }
    return count;
}

int deflate_block_padding(struct bytes block)
{
    struct bit_reader reader = {block, 1};
    uint8_t lengths[MAX_LENGTHS] = {0};
    if (take_bits(&reader, 2) != OWN_CODES)
        return UNKNOWN_PADDING;
    int count = read_header(&reader, lengths);
    unsigned code = code_of(lengths, count, END_OF_BLOCK);
    if (code == 0)
        return UNKNOWN_PADDING;
    size_t last = block.size - 1;
    while (block.data[last] == 0)
        last--;
    return 8 * (int)(block.size - last) - 1 - highest_bit(block.data[last]) - lowest_bit(code);
}
