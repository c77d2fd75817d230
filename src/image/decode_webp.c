/* WebP, through dwebp, with what that leaves out: the size limit, the EXIF orientation and the
 * first frame of an animation. */
#include <stdlib.h>
#include <string.h>

#include "image/converters.h"
#include "image/decoders.h"
#include "image/exif.h"

enum {
    RIFF_HEADER = 12,
    CHUNK_HEADER = 8,
    FRAME_HEADER = 16,
    SIDE_BITS = 14, /* Of a width or a height in a bitstream. */
    SIDE_MASK = (1 << SIDE_BITS) - 1,
    PAM_HEADER = 128, /* More than dwebp writes. */
};

/* The payload of the first chunk of that name; empty if there is no whole one. */
static struct bytes find_chunk(struct bytes file, const char *name)
{
    for (size_t at = RIFF_HEADER; at + CHUNK_HEADER <= file.size;) {
        size_t size = number_at(file, at + 4, 4, false);
        if (size > file.size - at - CHUNK_HEADER)
            break;
        if (memcmp(file.data + at, name, 4) == 0)
            return (struct bytes){file.data + at + CHUNK_HEADER, size};
        at += CHUNK_HEADER + size + size % 2;
    }
    return (struct bytes){0};
}

static bool check_size(struct bytes file, struct image_builder *builder)
{
    struct bytes canvas = find_chunk(file, "VP8X"), lossless = find_chunk(file, "VP8L"),
                 lossy = find_chunk(file, "VP8 ");
    uint32_t width, height;
    if (canvas.size > 0) {
        width = number_at(canvas, 4, 3, false) + 1;
        height = number_at(canvas, 7, 3, false) + 1;
    } else if (lossless.size > 0) {
        uint32_t bits = number_at(lossless, 1, 4, false);
        width = (bits & SIDE_MASK) + 1;
        height = (bits >> SIDE_BITS & SIDE_MASK) + 1;
    } else if (lossy.size > 0) {
        width = number_at(lossy, 6, 2, false) & SIDE_MASK;
        height = number_at(lossy, 8, 2, false) & SIDE_MASK;
    } else {
        return builder_fail_damaged(builder, "it holds no picture");
    }
    return builder_check_size(builder, width, height, UINT64_MAX);
}

/* dwebp refuses an animation, but takes the chunks of one frame. */
static bool find_still_picture(struct bytes file, struct bytes *still,
                               struct image_builder *builder)
{
    enum { CANVAS_SIZE_AT = 4, FRAME_SIZE_AT = 6, SIZE_BYTES = 6 };
    struct bytes canvas = find_chunk(file, "VP8X"), frame = find_chunk(file, "ANMF");
    *still = file;
    if (frame.size < FRAME_HEADER || canvas.size < CANVAS_SIZE_AT + SIZE_BYTES)
        return true;
    if (memcmp(frame.data + FRAME_SIZE_AT, canvas.data + CANVAS_SIZE_AT, SIZE_BYTES) != 0)
        return fail(builder->error,
                    "the first frame of the WebP animation does not fill it; " CONVERT_ADVICE);
    *still = frame;
    skip_bytes(still, FRAME_HEADER);
    return true;
}

static uint64_t header_number(const char *header, const char *key)
{
    const char *at = strstr(header, key);
    return at ? strtoul(at + strlen(key), NULL, 10) : 0;
}

/* The one form of PAM that dwebp writes. A PNG would take it ten times as long. */
static bool decode_rgba_pam(struct bytes pam, struct image_builder *builder)
{
    char header[PAM_HEADER] = "";
    memcpy(header, pam.data, pam.size < PAM_HEADER ? pam.size : PAM_HEADER - 1);
    uint64_t width = header_number(header, "WIDTH"), height = header_number(header, "HEIGHT");
    skip_past(&pam, "ENDHDR\n");
    bool ok = builder_check_size(builder, width, height, pam.size / RGBA_BYTES) &&
              builder_begin_rows(builder, (int)width, (int)height);
    while (ok && builder->rows < (int)height) {
        take_bytes(&pam, builder->samples, (size_t)width * RGBA_BYTES);
        ok = builder_add_row(builder, builder->samples, RGBA_BYTES);
    }
    return ok;
}

bool decode_webp(struct bytes file, struct image_builder *builder)
{
    if (number_at(file, 4, 4, false) > file.size - CHUNK_HEADER)
        return builder_fail_truncated(builder);
    struct conversion conversion = {&CONVERTERS[DWEBP],
                                    .arguments = {"-quiet", "-pam", "-o", "-", "--", "-"}};
    return check_size(file, builder) && find_still_picture(file, &conversion.input, builder) &&
           decode_converted(&conversion, decode_rgba_pam, builder) &&
           exif_turn_upright(&builder->image, exif_orientation(find_chunk(file, "EXIF")),
                             builder->error);
}
