/* Deflate with no search for repeats. A maze of a pixel to the cell has none worth finding, and
 * without the search it packs to nearly the same size in a quarter of the time. */
#ifndef CLEW_IMAGE_HUFFMAN_H
#define CLEW_IMAGE_HUFFMAN_H

#include "base/bytes.h"

/* Whether so few bytes repeat their neighbours that huffman_pack() does as well as any. */
bool huffman_suits(struct bytes data);

/* The room that huffman_pack() may need. */
size_t huffman_room(size_t size);

/* Writes a raw deflate stream of one block, and returns its size. */
size_t huffman_pack(struct bytes data, uint8_t *packed);

#endif
