/* WebP, through dwebp, with what that leaves out: the size limit, the EXIF orientation and the
 * first frame of an animation. */
#include <stdlib.h>
#include <string.h>

#include "image/decode/converters.h"
#include "image/decode/decoders.h"
#include "image/decode/exif.h"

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

static bool begin_canvas(struct bytes file, struct image_builder *builder)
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
    return builder_check_size(builder, width, height, UINT64_MAX) &&
           builder_begin_rows(builder, (int)width, (int)height);
}

static uint64_t header_number(const char *header, const char *key)
{
    const char *at = strstr(header, key);
    return at ? strtoul(at + strlen(key), NULL, 10) : 0;
}

/* Reads the one form of PAM that dwebp writes, since a PNG would take it much longer. Round a frame
 * that is smaller than the canvas, all is transparent. */
static bool fill_canvas(struct bytes pam, uint64_t left, uint64_t top,
                        struct image_builder *builder)
{
    const struct image *canvas = &builder->image;
    char header[PAM_HEADER] = "";
    memcpy(header, pam.data, pam.size < PAM_HEADER ? pam.size : PAM_HEADER - 1);
    uint64_t width = header_number(header, "WIDTH"), height = header_number(header, "HEIGHT");
    if (left + width > (uint64_t)canvas->width || top + height > (uint64_t)canvas->height)
        return builder_fail_damaged(builder, "a frame is larger than the picture");
    skip_past(&pam, "ENDHDR\n");
    for (uint64_t y = 0; y < (uint64_t)canvas->height; y++) {
        bool is_in_frame = y >= top && y < top + height;
        memset(builder->samples, 0, (size_t)canvas->width * RGBA_BYTES);
        if (is_in_frame &&
            !take_bytes(&pam, builder->samples + left * RGBA_BYTES, (size_t)width * RGBA_BYTES))
            return builder_fail_truncated(builder);
        if (!builder_add_row(builder, builder->samples, RGBA_BYTES))
            return false;
    }
    return true;
}

bool decode_webp(struct bytes file, struct image_builder *builder)
{
    if (number_at(file, 4, 4, false) > file.size - CHUNK_HEADER)
        return builder_fail_truncated(builder);
    struct conversion conversion = {
        &CONVERTERS[DWEBP], {"-quiet", "-pam", "-o", "-", "--", "-"}, .input = file};
    /* dwebp refuses an animation, but takes the chunks of one frame. Its place counts pairs of
     * pixels. */
    struct bytes frame = find_chunk(file, "ANMF");
    uint32_t left = 2 * number_at(frame, 0, 3, false), top = 2 * number_at(frame, 3, 3, false);
    if (frame.size > FRAME_HEADER)
        conversion.input = (struct bytes){frame.data + FRAME_HEADER, frame.size - FRAME_HEADER};
    struct input pam = {0};
    bool ok = begin_canvas(file, builder) && converter_run(&conversion, &pam, builder->error) &&
              fill_canvas(pam.bytes, left, top, builder);
    input_destroy(&pam);
    return ok && exif_turn_upright(&builder->image, exif_orientation(find_chunk(file, "EXIF")),
                                   builder->error);
}
