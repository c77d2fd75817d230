#include "formats/levels/tiled_data.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

#include "base/bytes.h"

enum {
    ID_SIZE = 4,
    MAX_IDS_PER_CHARACTER = 200, /* Deflate packs 1032 bytes into one, which is 4/3 characters. */
};

static bool fail_count(size_t count, struct error *error)
{
    return fail(error, "the data is damaged, or does not have %zu tiles", count);
}

bool tiled_gid(const struct element *element, uint32_t *gid, struct error *error)
{
    double number = element_number(element, "gid", 0);
    if (!(number >= 0 && number <= UINT32_MAX) || number != floor(number))
        return fail(error, "'%.20s' is not the number of a tile", element_text(element, "gid", ""));
    *gid = (uint32_t)number;
    return true;
}

static bool read_elements(const struct element *holder, uint32_t *ids, size_t count,
                          struct error *error)
{
    size_t found = 0;
    FOR_CHILDREN (tile, holder) {
        if (found == count)
            return fail_count(count, error);
        if (!tiled_gid(tile, &ids[found++], error))
            return false;
    }
    return found == count || fail_count(count, error);
}

static const char *skip_separators(const char *text)
{
    while (*text == ',' || *text == ' ' || *text == '\n' || *text == '\r' || *text == '\t')
        text++;
    return text;
}

static bool read_csv(const char *text, uint32_t *ids, size_t count, struct error *error)
{
    for (size_t i = 0; i < count; i++) {
        const char *first = text = skip_separators(text);
        uint64_t id = 0;
        for (; *text >= '0' && *text <= '9' && id <= UINT32_MAX; text++)
            id = id * 10 + (uint64_t)(*text - '0');
        if (text == first || id > UINT32_MAX)
            return fail_count(count, error);
        ids[i] = (uint32_t)id;
    }
    return !*skip_separators(text) || fail_count(count, error);
}

static bool decode_base64(const char *text, uint8_t *bytes, size_t *size)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t values[256] = {0}; /* From 1. */
    uint32_t bits = 0;
    int bit_count = 0;
    for (uint8_t i = 0; DIGITS[i]; i++)
        values[(uint8_t)DIGITS[i]] = i + 1;
    for (*size = 0; *text && *text != '='; text++) {
        unsigned value = values[(uint8_t)*text];
        if (value == 0 && !isspace((uint8_t)*text))
            return false;
        if (value == 0)
            continue;
        bits = bits << 6 | (value - 1);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[(*size)++] = (uint8_t)(bits >> bit_count);
        }
    }
    return true;
}

static bool unpack(struct bytes packed, bool is_gzip, uint32_t *ids, size_t count,
                   struct error *error)
{
    enum { GZIP_HEADER = 16 };
    z_stream stream = {.next_in = packed.data,
                       .avail_in = (uInt)packed.size,
                       .next_out = (Bytef *)ids,
                       .avail_out = (uInt)(count * ID_SIZE)};
    if (inflateInit2(&stream, MAX_WBITS + (is_gzip ? GZIP_HEADER : 0)) != Z_OK)
        return out_of_memory(error);
    bool is_whole = inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    return (is_whole && stream.total_out == count * ID_SIZE) || fail_count(count, error);
}

static bool copy_or_unpack(struct bytes bytes, const char *compression, uint32_t *ids, size_t count,
                           struct error *error)
{
    bool is_gzip = strcmp(compression, "gzip") == 0;
    if (is_gzip || strcmp(compression, "zlib") == 0)
        return unpack(bytes, is_gzip, ids, count, error);
    if (*compression)
        return fail(error,
                    "cannot unpack %.20s; in Tiled's map properties, set the tile layer format to "
                    "CSV or zlib",
                    compression);
    if (bytes.size != count * ID_SIZE)
        return fail_count(count, error);
    memcpy(ids, bytes.data, bytes.size);
    return true;
}

static bool read_base64(const char *text, const char *compression, uint32_t *ids, size_t count,
                        struct error *error)
{
    size_t size;
    uint8_t *bytes = allocate_raw(strlen(text), 1, error);
    bool ok = bytes && (decode_base64(text, bytes, &size) || fail_count(count, error)) &&
              copy_or_unpack((struct bytes){bytes, size}, compression, ids, count, error);
    free(bytes);
    for (size_t i = 0; ok && i < count; i++) {
        const uint8_t *id = (const uint8_t *)&ids[i];
        ids[i] = id[0] | (uint32_t)id[1] << 8 | (uint32_t)id[2] << 16 | (uint32_t)id[3] << 24;
    }
    return ok;
}

bool tiled_data_read(const struct element *data, const struct element *holder, uint32_t *ids,
                     size_t count, struct error *error)
{
    const char *encoding = element_text(data, "encoding", "");
    const char *text = holder->text ? holder->text : "";
    if (strcmp(encoding, "csv") == 0)
        return read_csv(text, ids, count, error);
    if (strcmp(encoding, "base64") == 0)
        return read_base64(text, element_text(data, "compression", ""), ids, count, error);
    if (*encoding)
        return fail(error, "cannot read the encoding '%.20s'", encoding);
    return read_elements(holder, ids, count, error);
}

bool tiled_data_check_size(const struct element *holder, size_t count, struct error *error)
{
    size_t room = holder->text ? strlen(holder->text) : 0;
    FOR_CHILDREN (tile, holder)
        room++;
    return count / MAX_IDS_PER_CHARACTER <= room || fail_count(count, error);
}
