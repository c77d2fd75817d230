#include "recognise/wall_colour.h"

#include "grid/sets.h"
#include "recognise/hue.h"
#include "recognise/plane.h"

enum { SAMPLES = 4096 }; /* Points of the box; enough for a median where walls are thin. */

/* A soft edge between the walls and a coloured floor changes their chroma by less. */
enum { OTHER_INK_CHROMA = 3 * STRONG_CHROMA / 2 };

struct wall_colour wall_colour(const struct wall_mask *walls, const struct image *image)
{
    struct rectangle box = walls->box;
    uint32_t colours[SAMPLES];
    int count = 0, others = 0;
    for (int i = 0; i < SAMPLES; i++) {
        int x = box.x + sampled_line(i, 0, box.width);
        int y = box.y + (int)((int64_t)i * box.height / SAMPLES);
        if (!grid_open(&walls->clear, x, y))
            colours[count++] = image_colour(image, x, y);
    }
    uint32_t usual = median_colour(colours, count);
    for (int i = 0; i < count; i++)
        others += abs(colour_chroma(colours[i]) - colour_chroma(usual)) >= OTHER_INK_CHROMA;
    return (struct wall_colour){usual, (double)others / max_int(count, 1)};
}
