/* GIF, through giflib. The picture is the first frame, on a transparent screen. Later frames are
 * skipped without being unpacked, to see that the file is whole. */
#include "image/decoders.h"

#ifdef WITH_GIF

#include <gif_lib.h>

#include "base/memory.h"
#include "image/colour.h"

enum { MAX_PIXELS_PER_BYTE = 4096 }; /* No code stands for more, and long codes fill a byte. */

struct gif_reading {
    GifFileType *gif;
    struct bytes rest;
    bool ran_out;
    struct intake *intake;
    int transparent; /* An index, or NO_TRANSPARENT_COLOR. */
    uint8_t *frame;  /* The first frame's indexes. */
};

static int on_gif_read(GifFileType *gif, GifByteType *data, int size)
{
    struct gif_reading *reading = gif->UserData;
    reading->ran_out |= !take_bytes(&reading->rest, data, (size_t)size);
    return reading->ran_out ? 0 : size;
}

static bool explain(struct gif_reading *reading, int code)
{
    if (reading->ran_out)
        return intake_cut_short(reading->intake);
    if (code == D_GIF_ERR_NOT_ENOUGH_MEM)
        return out_of_memory(reading->intake->error);
    const char *detail = GifErrorString(code);
    return intake_damaged(reading->intake, detail ? detail : "a frame cannot be read");
}

static bool went_well(struct gif_reading *reading, int result)
{
    return (result == GIF_OK && !reading->ran_out) || explain(reading, reading->gif->Error);
}

static bool read_extension(struct gif_reading *reading)
{
    int code = 0;
    GifByteType *block = NULL;
    GraphicsControlBlock control;
    bool ok = went_well(reading, DGifGetExtension(reading->gif, &code, &block));
    if (ok && block && code == GRAPHICS_EXT_FUNC_CODE &&
        DGifExtensionToGCB(block[0], block + 1, &control) == GIF_OK)
        reading->transparent = control.TransparentColor;
    while (ok && block)
        ok = went_well(reading, DGifGetExtensionNext(reading->gif, &block));
    return ok;
}

static bool skip_frame(struct gif_reading *reading)
{
    int code_size = 0;
    GifByteType *block = NULL;
    bool ok = went_well(reading, DGifGetCode(reading->gif, &code_size, &block));
    while (ok && block)
        ok = went_well(reading, DGifGetCodeNext(reading->gif, &block));
    return ok;
}

static bool unpack_frame(struct gif_reading *reading)
{
    static const struct {
        int first, step;
    } PASSES[] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}, {0, 1}};
    const GifImageDesc *frame = &reading->gif->Image;
    size_t plain = COUNT_OF(PASSES) - 1;
    for (size_t pass = frame->Interlace ? 0 : plain; pass < plain + !frame->Interlace; pass++) {
        for (int y = PASSES[pass].first; y < frame->Height; y += PASSES[pass].step) {
            uint8_t *row = reading->frame + (size_t)y * (size_t)frame->Width;
            if (!went_well(reading, DGifGetLine(reading->gif, row, frame->Width)))
                return false;
        }
    }
    return true;
}

static bool show_row(struct gif_reading *reading, const ColorMapObject *map, int y)
{
    const GifImageDesc *frame = &reading->gif->Image;
    struct intake *intake = reading->intake;
    size_t row = (size_t)(y - frame->Top);
    for (int x = 0; x < intake->image.width; x++) {
        size_t column = (size_t)(x - frame->Left);
        int index = reading->transparent;
        if (row < (size_t)frame->Height && column < (size_t)frame->Width)
            index = reading->frame[row * (size_t)frame->Width + column];
        bool opaque = index != reading->transparent;
        if (opaque && index >= map->ColorCount)
            return intake_damaged(intake, "a pixel's colour is not in the palette");
        GifColorType colour = map->Colors[opaque ? index : 0];
        uint8_t *pixel = intake->samples + RGBA_BYTES * x;
        colour_store(pixel, colour_of(colour.Red, colour.Green, colour.Blue));
        pixel[RGB_BYTES] = opaque ? OPAQUE : 0;
    }
    return intake_add_row(intake, intake->samples, RGBA_BYTES);
}

static bool read_first_frame(struct gif_reading *reading)
{
    const GifFileType *gif = reading->gif;
    const GifImageDesc *frame = &gif->Image;
    struct intake *intake = reading->intake;
    const ColorMapObject *map = frame->ColorMap ? frame->ColorMap : gif->SColorMap;
    if (!map || frame->Width == 0 || frame->Height == 0)
        return intake_damaged(intake, "its first frame has no palette or no pixels");

    /* As in browsers, the screen grows to hold a first frame that sticks out. */
    int right = frame->Left + frame->Width, bottom = frame->Top + frame->Height;
    int width = right > gif->SWidth ? right : gif->SWidth;
    int height = bottom > gif->SHeight ? bottom : gif->SHeight;
    if (!intake_admit(intake, (uint64_t)width, (uint64_t)height,
                      (uint64_t)reading->rest.size * MAX_PIXELS_PER_BYTE))
        return false;
    reading->frame = allocate((size_t)frame->Width, (size_t)frame->Height, intake->error);
    bool ok = reading->frame && unpack_frame(reading) && intake_begin_rows(intake, width, height);
    for (int y = 0; ok && y < height; y++)
        ok = show_row(reading, map, y);
    return ok;
}

static bool read_frame(struct gif_reading *reading)
{
    return went_well(reading, DGifGetImageDesc(reading->gif)) &&
           (reading->frame ? skip_frame(reading) : read_first_frame(reading));
}

static bool read_records(struct gif_reading *reading)
{
    GifRecordType type = UNDEFINED_RECORD_TYPE;
    while (went_well(reading, DGifGetRecordType(reading->gif, &type))) {
        if (type == TERMINATE_RECORD_TYPE)
            return reading->frame || intake_damaged(reading->intake, "it has no frame");
        if (!(type == EXTENSION_RECORD_TYPE ? read_extension(reading) : read_frame(reading)))
            break;
    }
    return false;
}

bool decode_gif(struct bytes file, struct intake *intake)
{
    struct gif_reading reading = {
        .rest = file, .intake = intake, .transparent = NO_TRANSPARENT_COLOR};
    int code = 0;
    reading.gif = DGifOpen(&reading, on_gif_read, &code);
    if (!reading.gif)
        return explain(&reading, code);
    bool ok = read_records(&reading);
    DGifCloseFile(reading.gif, &code);
    free(reading.frame);
    return ok;
}

#endif
