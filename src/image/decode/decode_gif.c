/* GIF, through giflib. The picture is the first frame, on a transparent screen. Later frames are
 * skipped without being unpacked, to see that none is cut short. The trailer may be missing. */
#include "image/decode/decoders.h"

#ifdef WITH_GIF

#include <gif_lib.h>

#include "base/memory.h"
#include "image/colour.h"

enum { MAX_PIXELS_PER_BYTE = 4096 }; /* No code stands for more, and long codes fill a byte. */

struct gif_decoder {
    GifFileType *gif;
    struct bytes rest;
    bool hit_end, added_terminator;
    struct image_builder *builder;
    int transparent; /* An index, or NO_TRANSPARENT_COLOR. */
    uint8_t *frame;  /* The first frame's indexes. */
};

static int on_gif_read(GifFileType *gif, GifByteType *data, int size)
{
    struct gif_decoder *decoder = gif->UserData;
    if (take_bytes(&decoder->rest, data, (size_t)size))
        return size;
    /* The empty block that ends a frame may be missing too. giflib fails if pixels are. */
    if (size == 1 && !decoder->added_terminator) {
        decoder->added_terminator = true;
        *data = 0;
        return 1;
    }
    decoder->hit_end = true;
    return 0;
}

static bool fail_with_code(struct gif_decoder *decoder, int code)
{
    if (decoder->hit_end || decoder->added_terminator)
        return builder_fail_truncated(decoder->builder);
    if (code == D_GIF_ERR_NOT_ENOUGH_MEM)
        return out_of_memory(decoder->builder->error);
    const char *detail = GifErrorString(code);
    return builder_fail_damaged(decoder->builder, detail ? detail : "a frame cannot be read");
}

static bool check_result(struct gif_decoder *decoder, int result)
{
    if (result == GIF_OK && !decoder->hit_end)
        return true;
    return fail_with_code(decoder, decoder->gif->Error);
}

static bool read_extension(struct gif_decoder *decoder)
{
    int code = 0;
    GifByteType *block = NULL;
    GraphicsControlBlock control;
    bool ok = check_result(decoder, DGifGetExtension(decoder->gif, &code, &block));
    if (ok && block && code == GRAPHICS_EXT_FUNC_CODE &&
        DGifExtensionToGCB(block[0], block + 1, &control) == GIF_OK)
        decoder->transparent = control.TransparentColor;
    while (ok && block)
        ok = check_result(decoder, DGifGetExtensionNext(decoder->gif, &block));
    return ok;
}

static bool skip_frame(struct gif_decoder *decoder)
{
    int code_size = 0;
    GifByteType *block = NULL;
    bool ok = check_result(decoder, DGifGetCode(decoder->gif, &code_size, &block));
    while (ok && block)
        ok = check_result(decoder, DGifGetCodeNext(decoder->gif, &block));
    return ok;
}

static bool decompress_frame(struct gif_decoder *decoder)
{
    static const struct {
        int first, step;
    } PASSES[] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}, {0, 1}};
    const GifImageDesc *frame = &decoder->gif->Image;
    size_t plain = COUNT_OF(PASSES) - 1;
    for (size_t pass = frame->Interlace ? 0 : plain; pass < plain + !frame->Interlace; pass++) {
        for (int y = PASSES[pass].first; y < frame->Height; y += PASSES[pass].step) {
            uint8_t *row = decoder->frame + (size_t)y * (size_t)frame->Width;
            if (!check_result(decoder, DGifGetLine(decoder->gif, row, frame->Width)))
                return false;
        }
    }
    return true;
}

static bool add_screen_row(struct gif_decoder *decoder, const ColorMapObject *map, int y)
{
    const GifImageDesc *frame = &decoder->gif->Image;
    struct image_builder *builder = decoder->builder;
    size_t row = (size_t)(y - frame->Top);
    for (int x = 0; x < builder->image.width; x++) {
        size_t column = (size_t)(x - frame->Left);
        int index = decoder->transparent;
        if (row < (size_t)frame->Height && column < (size_t)frame->Width)
            index = decoder->frame[row * (size_t)frame->Width + column];
        bool opaque = index != decoder->transparent;
        if (opaque && index >= map->ColorCount)
            return builder_fail_damaged(builder, "a pixel's colour is not in the palette");
        GifColorType colour = map->Colors[opaque ? index : 0];
        uint8_t *pixel = builder->samples + RGBA_BYTES * x;
        colour_store(pixel, colour_of(colour.Red, colour.Green, colour.Blue));
        pixel[RGB_BYTES] = opaque ? OPAQUE : 0;
    }
    return builder_add_row(builder, builder->samples, RGBA_BYTES);
}

static bool read_first_frame(struct gif_decoder *decoder)
{
    const GifFileType *gif = decoder->gif;
    const GifImageDesc *frame = &gif->Image;
    struct image_builder *builder = decoder->builder;
    const ColorMapObject *map = frame->ColorMap ? frame->ColorMap : gif->SColorMap;
    if (!map || frame->Width == 0 || frame->Height == 0)
        return builder_fail_damaged(builder, "its first frame has no palette or no pixels");

    /* As in browsers, the screen grows to hold a first frame that sticks out. */
    int right = frame->Left + frame->Width, bottom = frame->Top + frame->Height;
    int width = right > gif->SWidth ? right : gif->SWidth;
    int height = bottom > gif->SHeight ? bottom : gif->SHeight;
    if (!builder_check_size(builder, (uint64_t)width, (uint64_t)height,
                            (uint64_t)decoder->rest.size * MAX_PIXELS_PER_BYTE))
        return false;
    decoder->frame = allocate((size_t)frame->Width, (size_t)frame->Height, builder->error);
    bool ok =
        decoder->frame && decompress_frame(decoder) && builder_begin_rows(builder, width, height);
    for (int y = 0; ok && y < height; y++)
        ok = add_screen_row(decoder, map, y);
    return ok;
}

static bool read_frame(struct gif_decoder *decoder)
{
    if (!check_result(decoder, DGifGetImageDesc(decoder->gif)))
        return false;
    return decoder->frame ? skip_frame(decoder) : read_first_frame(decoder);
}

/* Some writers put zeros between records, or leave out the trailer. Once the picture has been
 * read, anything that is not a record ends the file, as it does in browsers. */
static bool is_at_end(struct gif_decoder *decoder)
{
    struct bytes *rest = &decoder->rest;
    while (rest->size > 0 && rest->data[0] == 0)
        skip_bytes(rest, 1);
    return decoder->frame && !has_prefix(*rest, "!") && !has_prefix(*rest, ",");
}

static bool read_records(struct gif_decoder *decoder)
{
    while (!is_at_end(decoder)) {
        GifRecordType type = UNDEFINED_RECORD_TYPE;
        if (!check_result(decoder, DGifGetRecordType(decoder->gif, &type)))
            return false;
        if (type == TERMINATE_RECORD_TYPE)
            return builder_fail_damaged(decoder->builder, "it has no frame");
        bool ok = type == EXTENSION_RECORD_TYPE ? read_extension(decoder) : read_frame(decoder);
        if (!ok)
            return false;
    }
    return true;
}

bool decode_gif(struct bytes file, struct image_builder *builder)
{
    struct gif_decoder decoder = {
        .rest = file, .builder = builder, .transparent = NO_TRANSPARENT_COLOR};
    int code = 0;
    decoder.gif = DGifOpen(&decoder, on_gif_read, &code);
    if (!decoder.gif)
        return fail_with_code(&decoder, code);
    bool ok = read_records(&decoder);
    DGifCloseFile(decoder.gif, &code);
    free(decoder.frame);
    return ok;
}

#endif
