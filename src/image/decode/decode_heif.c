/* HEIC and AVIF, through heif-convert. Both are a list of boxes, each with its size and type. */
#include <string.h>

#include "image/decode/converters.h"
#include "image/decode/decoders.h"

enum {
    BOX_HEADER = 8,
    SIZE_TO_END = 0, /* Special values of a box's size. */
    SIZE_IS_LONG = 1,
    /* Above this it is a photograph, which takes seconds to write as a PNG and loses nothing as a
     * JPEG of the best quality. */
    MAX_PNG_PIXELS = 4000000,
};

/* Finds the box that describes the pictures. False if a box goes beyond the end of the file. */
static bool find_meta_box(struct bytes file, struct bytes *meta)
{
    while (file.size >= BOX_HEADER) {
        uint64_t size = number_at(file, 0, 4, true);
        if (size == SIZE_IS_LONG)
            size = (uint64_t)number_at(file, 8, 4, true) << 32 | number_at(file, 12, 4, true);
        else if (size == SIZE_TO_END)
            size = file.size;
        bool is_meta = memcmp(file.data + 4, "meta", 4) == 0;
        /* Phones append data of their own, which need not be a box. */
        if (size < BOX_HEADER || size > file.size)
            return !is_meta && memcmp(file.data + 4, "mdat", 4) != 0;
        if (is_meta)
            *meta = (struct bytes){file.data, (size_t)size};
        skip_bytes(&file, (size_t)size);
    }
    return true;
}

/* The picture, and each tile or thumbnail, has its size in an "ispe" box. */
static bool check_sizes(struct bytes meta, uint64_t *most_pixels, struct image_builder *builder)
{
    enum { SIZE_BOX = 20 };
    *most_pixels = 0;
    for (struct bytes rest = meta; skip_past(&rest, "ispe");) {
        size_t box = meta.size - rest.size - BOX_HEADER;
        if (number_at(meta, box, 4, true) != SIZE_BOX)
            continue;
        uint64_t width = number_at(rest, 4, 4, true), height = number_at(rest, 8, 4, true);
        if (!builder_check_size(builder, width, height, UINT64_MAX))
            return false;
        if (width * height > *most_pixels)
            *most_pixels = width * height;
    }
    return true;
}

#ifdef WITH_JPEG
static bool has_alpha(struct bytes meta)
{
    struct bytes avif = meta, heic = meta;
    return skip_past(&avif, "auxiliary:alpha") || skip_past(&heic, "hevc:2015:auxid:1");
}
#endif

bool decode_heif(struct bytes file, struct image_builder *builder)
{
    struct bytes meta = {0};
    uint64_t pixels;
    if (!find_meta_box(file, &meta) || meta.size == 0)
        return builder_fail_truncated(builder);
    if (!check_sizes(meta, &pixels, builder))
        return false;
    struct conversion conversion = {
        &CONVERTERS[HEIF_CONVERT], {"-q", "100", "/dev/stdin"}, .output_name = "picture.png"};
    bool (*decode)(struct bytes, struct image_builder *) = decode_png;
#ifdef WITH_JPEG
    if (pixels > MAX_PNG_PIXELS && !has_alpha(meta)) {
        conversion.output_name = "picture.jpg";
        decode = decode_jpeg;
    }
#endif
    if (!(conversion.seekable = converter_seekable_copy(file, builder->error)))
        return false;
    builder->is_upright = true; /* The program turns the picture, but may copy the EXIF data. */
    bool ok = decode_converted(&conversion, decode, builder);
    fclose(conversion.seekable);
    return ok;
}
