#include "output/drawing/animation.h"

#include <string.h>

#include "base/memory.h"
#include "image/encode/encode.h"
#include "image/encode/quantise.h"
#include "output/drawing/drawing.h"
#include "output/drawing/picture.h"

enum {
    MAX_FRAMES = 128,

    FRAME_SIDE = 800, /* Unless --scale asks for more. All frames are kept until the end. */
};

struct animation {
    struct image frames[MAX_FRAMES];
    size_t count;
    size_t moments, stride; /* Every `stride`th moment is kept. */
    bool ending;
    int threads;
};

struct animation *animation_create(struct error *error)
{
    struct animation *animation = allocate(1, sizeof *animation, error);
    if (animation)
        animation->stride = 1;
    return animation;
}

void animation_destroy(struct animation *animation)
{
    while (animation && animation->count > 0)
        image_destroy(&animation->frames[--animation->count]);
    free(animation);
}

static void drop_every_other(struct animation *animation)
{
    for (size_t i = 0; i < animation->count; i++) {
        if (i % 2)
            image_destroy(&animation->frames[i]);
        else
            animation->frames[i / 2] = animation->frames[i];
    }
    animation->count /= 2;
    animation->stride *= 2;
}

bool animation_wants_moment(struct animation *animation)
{
    if (animation->count == MAX_FRAMES)
        drop_every_other(animation);
    return animation->moments++ % animation->stride == 0 || animation->ending;
}

void animation_await_last(struct animation *animation)
{
    animation->ending = true;
}

struct point picture_gif_room(int scale)
{
    int side = scale > 0 ? 0 : FRAME_SIDE;
    return (struct point){side, side};
}

bool animation_add(struct animation *animation, const struct scene *scene, struct error *error)
{
    struct image image = {0};
    bool ok = drawing_paint(&image, scene, picture_gif_room(scene->scale), error) &&
              image_quantise(&animation->frames[animation->count], &image, MAX_GIF_COLOURS, error);
    animation->count += ok;
    animation->threads = scene->threads;
    image_destroy(&image);
    return ok;
}

static void copy_frame(const void *context, size_t index, struct image *frame)
{
    const struct image *kept = &((const struct animation *)context)->frames[index];
    frame->colours = kept->colours;
    memcpy(frame->palette, kept->palette, sizeof frame->palette);
    for (int y = 0; y < frame->height; y++)
        memcpy(image_row(frame, y), image_row(kept, y), (size_t)frame->width);
}

bool animation_write_gif(FILE *out, const struct animation *animation, struct error *error)
{
    struct frames frames = {animation->frames->width, animation->frames->height, animation->count,
                            copy_frame, animation};
    return encode_gif(out, &frames, animation->threads, error);
}
