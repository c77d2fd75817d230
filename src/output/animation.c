/* Both kinds of animation: a search unfolding, and a script being played. */
#include "output/animation.h"

#include "base/memory.h"
#include "image/encode.h"
#include "image/quantise.h"
#include "output/drawing.h"
#include "output/picture.h"

enum {
    MAX_FRAMES = 128,
    FLOOD_FRAMES = 30,
    WALK_FRAMES = 30,
    FRAME_SIDE = 800, /* Unless --scale asks for more. All frames are kept until the end. */
};

struct animation {
    struct image frames[MAX_FRAMES];
    size_t count;
    size_t moments, stride; /* Every `stride`th moment is kept. */
    bool ending;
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

static bool add_frame(struct animation *animation, const struct drawing *drawing, double flooded,
                      double walked, struct error *error)
{
    struct canvas canvas = {0};
    bool ok = drawing_begin(drawing, &canvas, flooded, error);
    if (ok)
        drawing_finish(drawing, &canvas, walked);
    ok = ok && image_quantise(&animation->frames[animation->count], &canvas.image, PALETTE_SIZE - 1,
                              error);
    animation->count += ok;
    image_destroy(&canvas.image);
    return ok;
}

struct point picture_gif_room(int scale)
{
    int side = scale > 0 ? 0 : FRAME_SIDE;
    return (struct point){side, side};
}

static bool prepare(struct drawing *drawing, const struct scene *scene, struct error *error)
{
    return drawing_create(drawing, scene, picture_gif_room(scene->scale), error);
}

bool animation_add(struct animation *animation, const struct scene *scene, struct error *error)
{
    struct drawing drawing;
    bool ok = prepare(&drawing, scene, error) && add_frame(animation, &drawing, 1, 1, error);
    drawing_destroy(&drawing);
    return ok;
}

bool animation_write_gif(FILE *out, const struct animation *animation, struct error *error)
{
    return encode_gif(out, animation->frames, animation->count, error);
}

bool picture_write_gif(FILE *out, const struct scene *scene, struct error *error)
{
    struct drawing drawing = {0};
    struct animation *animation = animation_create(error);
    int floods = scene->field && scene->view != VIEW_REGIONS ? FLOOD_FRAMES : 1;
    bool ok = animation && prepare(&drawing, scene, error);
    int walks = ok && drawing.tracing->polyline_count > 0 ? WALK_FRAMES : 0;
    for (int frame = 1; ok && frame <= floods; frame++)
        ok = add_frame(animation, &drawing, (double)frame / floods, 0, error);
    for (int frame = 1; ok && frame <= walks; frame++)
        ok = add_frame(animation, &drawing, 1, (double)frame / walks, error);
    ok = ok && animation_write_gif(out, animation, error);
    drawing_destroy(&drawing);
    animation_destroy(animation);
    return ok;
}
