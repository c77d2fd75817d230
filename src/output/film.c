/* Both kinds of animation: a search unfolding, and a script being played. */
#include "output/film.h"

#include "base/memory.h"
#include "image/encode.h"
#include "output/drawing.h"
#include "output/picture.h"

enum {
    MOST_FRAMES = 128,
    FLOOD_FRAMES = 30,
    WALK_FRAMES = 30,
    FILM_SIDE = 800, /* Unless --scale asks for more. All frames are kept until the end. */
};

struct film {
    struct image frames[MOST_FRAMES];
    size_t count;
    size_t moments, stride; /* Every `stride`th moment is kept. */
    bool ending;
};

struct film *film_create(struct error *error)
{
    struct film *film = allocate(1, sizeof *film, error);
    if (film)
        film->stride = 1;
    return film;
}

void film_destroy(struct film *film)
{
    while (film && film->count > 0)
        image_destroy(&film->frames[--film->count]);
    free(film);
}

static void drop_every_other(struct film *film)
{
    for (size_t i = 0; i < film->count; i++) {
        if (i % 2)
            image_destroy(&film->frames[i]);
        else
            film->frames[i / 2] = film->frames[i];
    }
    film->count /= 2;
    film->stride *= 2;
}

bool film_wants_moment(struct film *film)
{
    if (film->count == MOST_FRAMES)
        drop_every_other(film);
    return film->moments++ % film->stride == 0 || film->ending;
}

void film_await_last(struct film *film)
{
    film->ending = true;
}

static bool shoot(struct film *film, const struct drawing *drawing, double flooded, double walked,
                  struct error *error)
{
    struct canvas canvas = {0};
    bool ok = drawing_begin(drawing, &canvas, flooded, error);
    if (ok)
        drawing_finish(drawing, &canvas, walked);
    ok = ok && image_reduce_colours(&film->frames[film->count], &canvas.image, error);
    film->count += ok;
    image_destroy(&canvas.image);
    return ok;
}

static bool prepare(struct drawing *drawing, const struct scene *scene, struct error *error)
{
    int side = scene->scale > 0 ? 0 : FILM_SIDE;
    return drawing_create(drawing, scene, (struct point){side, side}, error);
}

bool film_add(struct film *film, const struct scene *scene, struct error *error)
{
    struct drawing drawing;
    bool ok = prepare(&drawing, scene, error) && shoot(film, &drawing, 1, 1, error);
    drawing_destroy(&drawing);
    return ok;
}

bool film_write_gif(FILE *out, const struct film *film, struct error *error)
{
    return encode_gif(out, film->frames, film->count, error);
}

bool picture_write_gif(FILE *out, const struct scene *scene, struct error *error)
{
    struct drawing drawing = {0};
    struct film *film = film_create(error);
    int floods = scene->field && scene->view != VIEW_REGIONS ? FLOOD_FRAMES : 1;
    int walks = scene->route_count > 0 ? WALK_FRAMES : 0;
    bool ok = film && prepare(&drawing, scene, error);
    for (int frame = 1; ok && frame <= floods; frame++)
        ok = shoot(film, &drawing, (double)frame / floods, 0, error);
    for (int frame = 1; ok && frame <= walks; frame++)
        ok = shoot(film, &drawing, 1, (double)frame / walks, error);
    ok = ok && film_write_gif(out, film, error);
    drawing_destroy(&drawing);
    film_destroy(film);
    return ok;
}
