#include "image/exif.h"

#include <string.h>

#include "base/memory.h"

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

static void copy_pixel(struct image *to, const struct image *from, int x, int y,
                       struct orientation turn)
{
    int from_x = turn.swap ? y : x, from_y = turn.swap ? x : y;
    if (turn.flip_x)
        from_x = from->width - 1 - from_x;
    if (turn.flip_y)
        from_y = from->height - 1 - from_y;
    if (to->depth == DEPTH_RGB)
        memcpy(image_row(to, y) + PIXEL_BYTES * x, image_row(from, from_y) + PIXEL_BYTES * from_x,
               PIXEL_BYTES);
    else
        image_set_index(to, x, y, image_index(from, from_x, from_y));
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
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++)
            copy_pixel(&upright, image, x, y, turn);
    }
    image_destroy(image);
    *image = upright;
    return true;
}
