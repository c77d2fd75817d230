/* The animation of one search. Only three pictures are painted: the map, the map with the whole
 * flood, and that with the routes. Each pixel passes from one to the next in its own frame. */
#include <string.h>

#include "base/memory.h"
#include "image/encode/encode.h"
#include "image/encode/quantise.h"
#include "output/drawing/drawing.h"
#include "output/drawing/picture.h"

enum {
    FLOOD_FRAMES = 30,
    WALK_FRAMES = 30,
    SOFT_EDGES = 3, /* Pixels that a line covers beyond its width. */
};

enum stage { BARE, FLOODED, WALKED, STAGE_COUNT };

struct unfolding {
    struct image stages; /* One below another, so that they share a palette. */
    int width, height, floods, walks;
    uint8_t *flooded_in, *walked_in; /* By pixel, the frame. */
};

static void copy_stage(struct image *stages, enum stage stage, const struct image *image)
{
    struct widener widener;
    widener_init(&widener, image, DEPTH_RGB);
    for (int y = 0; y < image->height; y++)
        widen_row(&widener, image_row(image, y), image_row(stages, (int)stage * image->height + y));
}

static bool paint_stages(struct unfolding *unfolding, const struct drawing *drawing,
                         struct error *error)
{
    struct canvas bare = {0}, canvas = {0};
    struct image stages = {0};
    bool ok =
        drawing_begin(drawing, &bare, false, error) &&
        drawing_begin(drawing, &canvas, true, error) &&
        image_create(&stages, bare.image.width, STAGE_COUNT * bare.image.height, DEPTH_RGB, error);
    if (ok) {
        unfolding->width = bare.image.width;
        unfolding->height = bare.image.height;
        drawing_finish(drawing, &bare, false);
        copy_stage(&stages, BARE, &bare.image);
        drawing_finish(drawing, &canvas, false);
        copy_stage(&stages, FLOODED, &canvas.image);
        drawing_finish(drawing, &canvas, true);
        copy_stage(&stages, WALKED, &canvas.image);
    }
    ok = ok && image_quantise(&unfolding->stages, &stages, MAX_GIF_COLOURS, error);
    image_destroy(&bare.image);
    image_destroy(&canvas.image);
    image_destroy(&stages);
    return ok;
}

static void time_flood(struct unfolding *unfolding, const struct viewport *viewport)
{
    const struct field *field = viewport->scene->field;
    double frames_per_unit = unfolding->floods / ((double)field_highest(field) + 1);
    for (int y = 0; y < viewport->height; y++) {
        uint8_t *frames = unfolding->flooded_in + (size_t)y * (size_t)unfolding->width;
        for (int x = 0; x < viewport->width; x++) {
            uint64_t value =
                field_get(field, (struct point){viewport->x.node[x], viewport->y.node[y]});
            if (value != UNREACHED)
                frames[x] =
                    (uint8_t)min_int((int)((double)value * frames_per_unit), unfolding->floods - 1);
        }
    }
}

/* The part of a line that is walked in one frame. */
static void stroke_part(struct grid *set, const struct polyline *line, int walk)
{
    size_t first = line->count * (size_t)walk / WALK_FRAMES;
    size_t end = line->count * ((size_t)walk + 1) / WALK_FRAMES + 1;
    if (end > line->count)
        end = line->count;
    for (size_t count; first < end; first += count + 1) {
        count = polyline_stroke_length(line, first, end);
        set_stroke(set, line->points + first, count,
                   fmax(line->width, line->halo_width) + SOFT_EDGES);
    }
}

/* Backwards, so that a pixel keeps the first frame that reaches it. */
static bool time_walk(struct unfolding *unfolding, const struct tracing *tracing,
                      struct error *error)
{
    struct grid part;
    if (!grid_create(&part, unfolding->width, unfolding->height, error))
        return false;
    for (int walk = unfolding->walks - 1; walk >= 0; walk--) {
        grid_fill(&part, grid_area(&part), false);
        for (size_t i = 0; i < tracing->polyline_count; i++)
            stroke_part(&part, &tracing->polylines[i], walk);
        for (struct point at = {0}; at.y < part.height; at.y++)
            for (at.x = 0; (at.x = grid_scan(&part, at.x, at.y, true)) < part.width; at.x++)
                unfolding->walked_in[grid_cell_number(&part, at)] =
                    (uint8_t)(unfolding->floods + walk);
    }
    grid_destroy(&part);
    return true;
}

static bool time_pixels(struct unfolding *unfolding, const struct drawing *drawing,
                        struct error *error)
{
    const struct scene *scene = drawing->viewport.scene;
    size_t pixels = (size_t)unfolding->width * (size_t)unfolding->height;
    unfolding->floods = scene->field && scene->view != VIEW_REGIONS ? FLOOD_FRAMES : 1;
    unfolding->walks = drawing->tracing->polyline_count > 0 ? WALK_FRAMES : 0;
    if (!(unfolding->flooded_in = allocate_raw(pixels, 2, error)))
        return false;
    unfolding->walked_in = unfolding->flooded_in + pixels;
    memset(unfolding->flooded_in, unfolding->floods - 1, pixels);
    memset(unfolding->walked_in, unfolding->floods + unfolding->walks - 1, pixels);
    if (unfolding->floods > 1)
        time_flood(unfolding, &drawing->viewport);
    return time_walk(unfolding, drawing->tracing, error);
}

static void take_due(uint8_t *restrict row, const uint8_t *restrict later,
                     const uint8_t *restrict due, uint8_t frame, int width)
{
    for (int x = 0; x < width; x++) {
        uint8_t now = row[x], then = later[x];
        row[x] = due[x] <= frame ? then : now;
    }
}

static void paint_frame(const void *context, size_t index, struct image *frame)
{
    const struct unfolding *unfolding = context;
    const struct image *stages = &unfolding->stages;
    frame->colours = stages->colours;
    memcpy(frame->palette, stages->palette, sizeof frame->palette);
    for (int y = 0; y < frame->height; y++) {
        uint8_t *row = image_row(frame, y);
        size_t first = (size_t)y * (size_t)frame->width;
        memcpy(row, image_row(stages, y), (size_t)frame->width);
        take_due(row, image_row(stages, FLOODED * frame->height + y), unfolding->flooded_in + first,
                 (uint8_t)index, frame->width);
        take_due(row, image_row(stages, WALKED * frame->height + y), unfolding->walked_in + first,
                 (uint8_t)index, frame->width);
    }
}

bool picture_write_gif(FILE *out, const struct scene *scene, struct error *error)
{
    struct drawing drawing;
    struct unfolding unfolding = {0};
    bool ok = drawing_create(&drawing, scene, picture_gif_room(scene->scale), error) &&
              paint_stages(&unfolding, &drawing, error) && time_pixels(&unfolding, &drawing, error);
    struct frames frames = {unfolding.width, unfolding.height,
                            (size_t)(unfolding.floods + unfolding.walks), paint_frame, &unfolding};
    ok = ok && encode_gif(out, &frames, scene->threads, error);
    drawing_destroy(&drawing);
    image_destroy(&unfolding.stages);
    free(unfolding.flooded_in);
    return ok;
}
