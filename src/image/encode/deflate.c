/* libdeflate makes only whole streams, so one call can use only one thread. But a short piece
 * becomes a single block, and such blocks can be joined: the bit that marks the last block is
 * cleared, and an empty stored block brings the stream to a whole byte again. */
#include "image/encode/deflate.h"

#include <string.h>

#ifdef WITH_DEFLATE
#include <libdeflate.h>
#else
#include <zlib.h>
#endif

#include "base/memory.h"
#include "base/pieces.h"
#include "image/encode/block_end.h"

enum {
    FASTEST = 1, /* Higher levels take three times as long to save a tenth. */
    MAX_CHUNK_SIZE = 1 << 30,
    CHUNK_HEAD = 8, /* Its length and its type. */
    CHUNK_TAIL = 4, /* Its checksum. */
};

#ifdef WITH_DEFLATE
static uint32_t add_to_crc(uint32_t crc, const uint8_t *data, size_t size)
{
    return libdeflate_crc32(crc, data, size);
}

static uint8_t *compress_whole(struct bytes rows, size_t *size, struct error *error)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(FASTEST);
    size_t room = libdeflate_zlib_compress_bound(compressor, rows.size);
    uint8_t *packed = compressor ? allocate_raw(room, 1, error) : NULL;
    if (packed)
        *size = libdeflate_zlib_compress(compressor, rows.data, rows.size, packed, room);
    else
        out_of_memory(error);
    libdeflate_free_compressor(compressor);
    return packed;
}
#else
static uint32_t add_to_crc(uint32_t crc, const uint8_t *data, size_t size)
{
    return (uint32_t)crc32(crc, data, (uInt)size);
}

static uint8_t *compress_whole(struct bytes rows, size_t *size, struct error *error)
{
    uLongf room = compressBound(rows.size);
    uint8_t *packed = allocate_raw(room, 1, error);
    if (packed && compress2(packed, &room, rows.data, rows.size, FASTEST) == Z_OK) {
        *size = room;
        return packed;
    }
    free(packed);
    out_of_memory(error);
    return NULL;
}
#endif

void png_write_chunk(FILE *out, const char *type, const uint8_t *data, size_t size)
{
    uint8_t head[CHUNK_HEAD], tail[CHUNK_TAIL];
    png_store_number(head, (uint32_t)size);
    memcpy(head + 4, type, 4);
    png_store_number(tail, add_to_crc(add_to_crc(0, head + 4, 4), data, size));
    fwrite(head, 1, sizeof head, out);
    fwrite(data, 1, size, out);
    fwrite(tail, 1, sizeof tail, out);
}

#ifdef WITH_DEFLATE
enum {
    PIECE = 1 << 15,     /* libdeflate begins no second block within so many bytes. */
    FEWEST_PIECES = 32,  /* For fewer, threads save less than the joins cost. */
    JOIN_BYTES = 16,     /* Room for what follows a block. */
    LAST_BLOCK = 1,      /* The first bit of a block. */
    BLOCK_HEAD_BITS = 3, /* All clear in a stored block, so padding serves as them. */
    STORED_HEAD = 5,
};
static const uint8_t EMPTY_LENGTH[] = {0x00, 0x00, 0xff, 0xff}, EMPTY_LAST_BLOCK[] = {0x03, 0x00};

static size_t store_block(uint8_t *block, struct bytes piece)
{
    uint8_t low = (uint8_t)piece.size, high = (uint8_t)(piece.size >> 8);
    memcpy(block, (uint8_t[STORED_HEAD]){0, low, high, (uint8_t)~low, (uint8_t)~high}, STORED_HEAD);
    memcpy(block + STORED_HEAD, piece.data, piece.size);
    return STORED_HEAD + piece.size;
}

static size_t compress_block(struct libdeflate_compressor *compressor, uint8_t *block,
                             struct bytes piece)
{
    size_t size = libdeflate_deflate_compress(compressor, piece.data, piece.size, block, PIECE);
    bool is_one_block = size > 0 && block[0] & LAST_BLOCK;
    int padding =
        is_one_block ? deflate_block_padding((struct bytes){block, size}) : UNKNOWN_PADDING;
    if (padding == UNKNOWN_PADDING)
        return store_block(block, piece);
    block[0] ^= LAST_BLOCK;
    if (padding < BLOCK_HEAD_BITS)
        block[size++] = 0;
    memcpy(block + size, EMPTY_LENGTH, sizeof EMPTY_LENGTH);
    return size + sizeof EMPTY_LENGTH;
}

static size_t make_chunk(const void *context, size_t index, void *scratch, uint8_t *chunk)
{
    struct bytes piece = *(const struct bytes *)context;
    struct libdeflate_compressor **compressor = scratch;
    if (!*compressor && !(*compressor = libdeflate_alloc_compressor(FASTEST)))
        return PIECE_FAILED;
    skip_bytes(&piece, index * PIECE);
    if (piece.size > PIECE)
        piece.size = PIECE;
    size_t size = compress_block(*compressor, chunk + CHUNK_HEAD, piece);
    png_store_number(chunk, (uint32_t)size);
    memcpy(chunk + 4, (uint8_t[]){'I', 'D', 'A', 'T'}, 4);
    png_store_number(chunk + CHUNK_HEAD + size, add_to_crc(0, chunk + 4, 4 + size));
    return CHUNK_HEAD + size + CHUNK_TAIL;
}

static void free_compressor(void *scratch)
{
    libdeflate_free_compressor(*(struct libdeflate_compressor **)scratch);
}

static bool write_in_pieces(FILE *out, struct bytes rows, int threads, struct error *error)
{
    static const uint8_t ZLIB_HEAD[] = {0x78, 0x01};
    struct pieces pieces = {.count = (rows.size + PIECE - 1) / PIECE,
                            .most_bytes = CHUNK_HEAD + PIECE + JOIN_BYTES + CHUNK_TAIL,
                            .scratch_bytes = sizeof(void *),
                            .make = make_chunk,
                            .clean = free_compressor,
                            .context = &rows};
    uint8_t tail[sizeof EMPTY_LAST_BLOCK + 4];
    memcpy(tail, EMPTY_LAST_BLOCK, sizeof EMPTY_LAST_BLOCK);
    png_store_number(tail + sizeof EMPTY_LAST_BLOCK, libdeflate_adler32(1, rows.data, rows.size));
    png_write_chunk(out, "IDAT", ZLIB_HEAD, sizeof ZLIB_HEAD);
    if (!pieces_write(out, &pieces, threads, error))
        return false;
    png_write_chunk(out, "IDAT", tail, sizeof tail);
    return true;
}
#endif

bool png_write_pixel_chunks(FILE *out, struct bytes rows, int threads, struct error *error)
{
#ifdef WITH_DEFLATE
    if (rows.size / PIECE >= FEWEST_PIECES)
        return write_in_pieces(out, rows, threads, error);
#endif
    size_t size = 0;
    uint8_t *packed = compress_whole(rows, &size, error);
    (void)threads;
    for (size_t at = 0; packed && at < size; at += MAX_CHUNK_SIZE)
        png_write_chunk(out, "IDAT", packed + at,
                        size - at < MAX_CHUNK_SIZE ? size - at : MAX_CHUNK_SIZE);
    free(packed);
    return packed != NULL;
}
