#include "image/decode/exif.h"

#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"

enum { HEADER_SIZE = 6, ENTRY_SIZE = 12, ORIENTATION_TAG = 0x112, PIXEL_BYTES = DEPTH_RGB / 8 };

/* How to find the stored pixel for an upright one, by orientation. */
static const struct orientation {
    bool swap, flip_x, flip_y;
} ORIENTATIONS[] = {
    [2] = {false, true, false}, [3] = {false, true, true}, [4] = {false, false, true},
    [5] = {true, false, false}, [6] = {true, false, true}, [7] = {true, true, true},
    [8] = {true, true, false},
};

/* After its header, EXIF data is a small TIFF file. */
uint32_t exif_orientation(struct bytes exif)
{
    if (exif.size >= HEADER_SIZE && has_prefix(exif, "Exif"))
        skip_bytes(&exif, HEADER_SIZE);
    bool big_endian = has_prefix(exif, "M");
    size_t table = number_at(exif, 4, 4, big_endian);
    for (size_t i = 0; i < number_at(exif, table, 2, big_endian); i++) {
        size_t entry = table + 2 + i * ENTRY_SIZE;
        if (number_at(exif, entry, 2, big_endian) == ORIENTATION_TAG)
            return number_at(exif, entry + 8, 2, big_endian);
    }
    return 0;
}

/* Pixels. A square of this side reads only a few rows of a turned picture, which stay in the cache.
 */
enum { STRIP = 64 };

static void copy_run(struct image *to, const struct image *from, int x, int y,
                     struct orientation turn)
{
    int from_x = turn.swap ? y : x, from_y = turn.swap ? x : y, end = min_int(x + STRIP, to->width);
    int step_x = !turn.swap, step_y = turn.swap;
    if (turn.flip_x) {
        from_x = from->width - 1 - from_x;
        step_x = -step_x;
    }
    if (turn.flip_y) {
        from_y = from->height - 1 - from_y;
        step_y = -step_y;
    }
    if (to->depth != DEPTH_RGB) {
        for (; x < end; x++, from_x += step_x, from_y += step_y)
            image_set_index(to, x, y, image_index(from, from_x, from_y));
        return;
    }
    uint8_t *row = image_row(to, y);
    const uint8_t *first = image_row(from, from_y) + PIXEL_BYTES * (size_t)from_x;
    ptrdiff_t step = step_y * (ptrdiff_t)from->stride + step_x * (ptrdiff_t)PIXEL_BYTES;
    for (int i = 0; x + i < end; i++)
        memcpy(row + PIXEL_BYTES * (size_t)(x + i), first + i * step, PIXEL_BYTES);
}

bool exif_turn_upright(struct image *image, uint32_t orientation, struct error *error)
{
    if (orientation < 2 || orientation >= COUNT_OF(ORIENTATIONS))
        return true;
    struct orientation turn = ORIENTATIONS[orientation];
    int width = turn.swap ? image->height : image->width;
    int height = turn.swap ? image->width : image->height;
    struct image upright;
    if (!image_create(&upright, width, height, image->depth, error))
        return false;
    upright.colours = image->colours;
    memcpy(upright.palette, image->palette, sizeof upright.palette);
    for (int top = 0; top < height; top += STRIP)
        for (int x = 0; x < width; x += STRIP)
            for (int y = top; y < min_int(top + STRIP, height); y++)
                copy_run(&upright, image, x, y, turn);
    image_destroy(image);
    *image = upright;
    return true;
}
