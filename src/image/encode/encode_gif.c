/* Each frame holds only the box of what has changed. Frames are compressed by several threads, each
 * as a GIF of its own, of which only the frame is kept. */
#ifdef WITH_GIF
#include <gif_lib.h>
#endif
#include <string.h>

#include "base/numbers.h"
#include "base/pieces.h"
#include "image/colour.h"
#include "image/encode/encode.h"

#ifdef WITH_GIF
enum {
    UNCHANGED = PALETTE_SIZE - 1, /* The transparent index. */
    FRAME_DELAY = 6,              /* In hundredths of a second. Browsers slow down any under 2. */
    LAST_DELAY = 200,
    MAX_GIF_SIDE = 65535,
    HEADER_BYTES = 2048, /* More than all that comes before a frame's pixels. */
};

struct gif_sink {
    uint8_t *end;
    bool is_muted;
};

static int on_gif_write(GifFileType *gif, const GifByteType *data, int size)
{
    struct gif_sink *sink = gif->UserData;
    if (!sink->is_muted) {
        memcpy(sink->end, data, (size_t)size);
        sink->end += size;
    }
    return size;
}

static bool put_loop(GifFileType *gif)
{
    static const uint8_t FOR_EVER[] = {1, 0, 0};
    return EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif, (int)strlen("NETSCAPE2.0"), "NETSCAPE2.0") &&
           EGifPutExtensionBlock(gif, sizeof FOR_EVER, FOR_EVER) && EGifPutExtensionTrailer(gif);
}

struct changed_box {
    int left, top, right, bottom;
};

static void match_palettes(uint8_t same[PALETTE_SIZE], const struct image *last,
                           const struct image *frame)
{
    for (int i = 0; i < last->colours; i++) {
        same[i] = UNCHANGED;
        for (int k = 0; k < frame->colours; k++)
            if (frame->palette[k] == last->palette[i])
                same[i] = (uint8_t)k;
    }
}

static void blank_unchanged(uint8_t *restrict row, const uint8_t *restrict before, int width)
{
    for (int x = 0; x < width; x++)
        row[x] = row[x] == before[x] ? UNCHANGED : row[x];
}

/* Makes the pixels that are as in `last` transparent, and spoils `last`. A box has at least one. */
static struct changed_box keep_changes(struct image *frame, struct image *last)
{
    struct changed_box box = {frame->width - 1, frame->height - 1, 0, 0};
    uint8_t same[PALETTE_SIZE];
    bool has_new_palette = memcmp(frame->palette, last->palette, sizeof frame->palette) != 0;
    if (has_new_palette)
        match_palettes(same, last, frame);
    for (int y = 0; y < frame->height; y++) {
        uint8_t *row = image_row(frame, y), *before = image_row(last, y);
        for (int x = 0; has_new_palette && x < frame->width; x++)
            before[x] = same[before[x]];
        bool has_changed = memcmp(row, before, frame->stride) != 0;
        blank_unchanged(row, before, frame->width);
        if (!has_changed)
            continue;
        int left = 0, right = frame->width;
        while (left < box.left && row[left] == UNCHANGED)
            left++;
        while (right > box.right && row[right - 1] == UNCHANGED)
            right--;
        box = (struct changed_box){left, min_int(box.top, y), right, y + 1};
    }
    return box.bottom > 0 ? box : (struct changed_box){0, 0, 1, 1};
}

static bool put_frame(GifFileType *gif, const struct image *frame, struct changed_box box,
                      GraphicsControlBlock control)
{
    GifByteType extension[4];
    GifColorType colours[PALETTE_SIZE] = {{0}};
    ColorMapObject map = {.ColorCount = PALETTE_SIZE, .BitsPerPixel = 8, .Colors = colours};
    for (int i = 0; i < frame->colours; i++)
        colour_store(&colours[i].Red, frame->palette[i]);
    bool ok = EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE,
                               (int)EGifGCBToExtension(&control, extension), extension) &&
              EGifPutImageDesc(gif, box.left, box.top, box.right - box.left, box.bottom - box.top,
                               false, &map);
    for (int y = box.top; ok && y < box.bottom; y++)
        ok = EGifPutLine(gif, image_row(frame, y) + box.left, box.right - box.left);
    return ok;
}

static size_t make_frame(const void *context, size_t index, void *scratch, uint8_t *piece)
{
    const struct frames *frames = context;
    struct image frame = {frames->width, frames->height, 8, (size_t)frames->width, scratch, 0, {0}};
    struct image last = frame;
    struct changed_box box = {0, 0, frame.width, frame.height};
    struct gif_sink sink = {piece, index > 0};
    bool is_last = index + 1 == frames->count;
    GraphicsControlBlock control = {DISPOSE_DO_NOT, false, is_last ? LAST_DELAY : FRAME_DELAY,
                                    index > 0 ? UNCHANGED : NO_TRANSPARENT_COLOR};
    last.pixels = image_row(&frame, frame.height);
    frames->paint(frames->context, index, &frame);
    if (index > 0) {
        frames->paint(frames->context, index - 1, &last);
        box = keep_changes(&frame, &last);
    }
    int cause;
    GifFileType *gif = EGifOpen(&sink, on_gif_write, &cause);
    if (!gif)
        return PIECE_FAILED;
    EGifSetGifVersion(gif, true);
    bool ok = EGifPutScreenDesc(gif, frame.width, frame.height, 8, 0, NULL) && put_loop(gif);
    sink.is_muted = false;
    ok = ok && put_frame(gif, &frame, box, control);
    sink.is_muted = !is_last;
    EGifCloseFile(gif, &cause);
    return ok ? (size_t)(sink.end - piece) : PIECE_FAILED;
}

bool encode_gif(FILE *out, const struct frames *frames, int threads, struct error *error)
{
    if (frames->width > MAX_GIF_SIDE || frames->height > MAX_GIF_SIDE)
        return fail(error, "no side of a GIF can be over %d pixels; lower --scale", MAX_GIF_SIDE);
    size_t pixels = (size_t)frames->width * (size_t)frames->height;
    /* A pixel takes at most a code of 12 bits. */
    struct pieces pieces = {.count = frames->count,
                            .most_bytes = 2 * pixels + HEADER_BYTES,
                            .scratch_bytes = 2 * pixels,
                            .make = make_frame,
                            .context = frames};
    return pieces_write(out, &pieces, threads, error);
}
#else
bool encode_gif(FILE *out, const struct frames *frames, int threads, struct error *error)
{
    (void)out, (void)frames, (void)threads;
    return fail(error, "this clew cannot write GIF files; install libgif-dev and build it again");
}
#endif
