#ifdef WITH_GIF
#include <gif_lib.h>
#endif
#include <string.h>

#include "base/memory.h"
#include "image/colour.h"
#include "image/encode.h"
#include "image/palette.h"

enum { UNCHANGED = PALETTE_SIZE - 1 }; /* The transparent index. */

#ifdef WITH_GIF
/* In hundredths of a second. Browsers slow down anything under 2. */
enum { FRAME_DELAY = 6, LAST_DELAY = 200, MAX_GIF_SIDE = 65535 };

static int on_gif_write(GifFileType *gif, const GifByteType *data, int size)
{
    fwrite(data, 1, (size_t)size, gif->UserData);
    return size;
}

static bool put_loop(GifFileType *gif)
{
    static const uint8_t FOR_EVER[] = {1, 0, 0};
    return EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif, (int)strlen("NETSCAPE2.0"), "NETSCAPE2.0") &&
           EGifPutExtensionBlock(gif, sizeof FOR_EVER, FOR_EVER) && EGifPutExtensionTrailer(gif);
}

static bool put_frame(GifFileType *gif, const struct image *frame, const struct image *last,
                      int delay, GifPixelType *row)
{
    GraphicsControlBlock control = {DISPOSE_DO_NOT, false, delay,
                                    last ? UNCHANGED : NO_TRANSPARENT_COLOR};
    GifByteType extension[4];
    GifColorType colours[PALETTE_SIZE] = {{0}};
    ColorMapObject map = {.ColorCount = PALETTE_SIZE, .BitsPerPixel = 8, .Colors = colours};
    for (int i = 0; i < frame->colours; i++)
        colour_store(&colours[i].Red, frame->palette[i]);
    /* giflib copies each frame's map, and before 5.2 forgets to free the one before. */
    GifFreeMapObject(gif->Image.ColorMap);
    gif->Image.ColorMap = NULL;
    bool ok = EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE,
                               (int)EGifGCBToExtension(&control, extension), extension) &&
              EGifPutImageDesc(gif, 0, 0, frame->width, frame->height, false, &map);
    for (int y = 0; ok && y < frame->height; y++) {
        for (int x = 0; x < frame->width; x++)
            row[x] = last && image_colour(last, x, y) == image_colour(frame, x, y)
                         ? UNCHANGED
                         : image_row(frame, y)[x];
        ok = EGifPutLine(gif, row, frame->width);
    }
    return ok;
}

bool encode_gif(FILE *out, const struct image *frames, size_t count, struct error *error)
{
    if (frames->width > MAX_GIF_SIDE || frames->height > MAX_GIF_SIDE)
        return fail(error, "no side of a GIF can be over %d pixels; lower --scale", MAX_GIF_SIDE);
    int cause;
    GifPixelType *row = allocate((size_t)frames->width, sizeof *row, error);
    GifFileType *gif = row ? EGifOpen(out, on_gif_write, &cause) : NULL;
    if (gif)
        EGifSetGifVersion(gif, true);
    bool ok =
        gif && EGifPutScreenDesc(gif, frames->width, frames->height, 8, 0, NULL) && put_loop(gif);
    for (size_t i = 0; ok && i < count; i++)
        ok = put_frame(gif, frames + i, i ? frames + i - 1 : NULL,
                       i + 1 < count ? FRAME_DELAY : LAST_DELAY, row);
    if (gif)
        EGifCloseFile(gif, &cause);
    free(row);
    return ok || out_of_memory(error);
}
#else
bool encode_gif(FILE *out, const struct image *frames, size_t count, struct error *error)
{
    (void)out, (void)frames, (void)count;
    return fail(error, "this clew cannot write GIF files; install libgif-dev and build it again");
}
#endif
