/* Finding the last bit of a deflate block (RFC 1951) without decoding it. */
#ifndef CLEW_IMAGE_ENCODE_BLOCK_END_H
#define CLEW_IMAGE_ENCODE_BLOCK_END_H

#include "base/bytes.h"

enum { UNKNOWN_PADDING = -1 };

/* How many bits of the last byte are not used. `block` is one whole block that a compressor has
 * made, padded with zeros. The answer is known only for a block with its own codes. */
int deflate_block_padding(struct bytes block);

#endif
