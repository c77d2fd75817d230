#include "output/drawing/drawing.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "grid/sets/sets.h"
#include "image/encode/encode.h"
#include "image/scale.h"
#include "output/drawing/overlays.h"
#include "output/drawing/picture.h"
#include "output/drawing/viewport.h"

/* What lies under everything else: the picture itself, or the map drawn plain. */

enum {
    FEW_COLOURS = 8,         /* With more, their blends with a route would overflow a palette. */
    MARK_COLOURS = 2,        /* Single pixels need one for the route and one for its ends. */
    LARGE_PICTURE = 1 << 22, /* Pixels. Here, half the bytes are worth coarser blends. */
    COST_SHADES = 64,        /* The steps cannot be seen, and fit a palette. */
    OUTSIDE_COLOUR = 0xcfe0f3,
    LOST_COLOUR = 0xa9aebb, /* Floor that the tiles or the clearance closed. */

};

/* Pale, so that a route shows on them. */
static const uint32_t FEATURE_COLOURS[] = {
    [FEATURE_WAYPOINT] = 0x9be3de, [FEATURE_TELEPORT] = 0xc5a3f5, [FEATURE_KEY] = 0xffdb4d,
    [FEATURE_DOOR] = 0xb5804d,     [FEATURE_EXITS] = 0xbcd4f0,    [FEATURE_TARGET] = 0xffc29e,
    [FEATURE_STAIRS] = 0xb9d98c};

static int depth_for(const struct viewport *viewport, int colours, bool full_colour)
{
    bool is_large = (int64_t)viewport->width * viewport->height > LARGE_PICTURE;
    bool has_blends = viewport->line_width > 0 || (viewport->halo_width > 0 && !is_large);
    if (full_colour || (has_blends && colours > FEW_COLOURS))
        return DEPTH_RGB;
    if (!has_blends)
        return image_depth_for(colours + MARK_COLOURS);
    return is_large && colours <= FEW_COLOURS / 2 ? 4 : 8;
}

static void copy_picture(struct canvas *canvas, const struct image *picture)
{
    struct widener widener;
    widener_init(&widener, picture, canvas->image.depth);
    for (int y = 0; y < picture->height; y++)
        widen_row(&widener, image_row(picture, y), image_row(&canvas->image, y));
}

/* From cheap to costly, in even steps of lightness, so that it also holds in grey. It ends lighter
 * than a wall, and has no red, which is the route's. */
static const uint32_t COST_COLOURS[] = {0xffffff, 0xd4ecc6, 0x9ad6b9, 0x5fbbbd, 0x3d9bbd, 0x3f78b3};

struct shades {
    uint32_t colours[COST_SHADES];
    uint8_t of_kind[TERRAIN_KINDS];
    uint32_t least, most; /* Of the floor's weights. */
};

/* Half by its cost and half by its rank, so that one extreme cost does not make the others alike.
 */
static void shade_kinds(struct shades *shades, const struct terrain *terrain, const bool *is_used)
{
    double lowest = INFINITY, highest = 0;
    for (int kind = 0; kind < terrain->kinds; kind++) {
        lowest = is_used[kind] ? fmin(lowest, terrain->cost[kind]) : lowest;
        highest = is_used[kind] ? fmax(highest, terrain->cost[kind]) : highest;
    }
    for (int kind = 0; kind < terrain->kinds && highest > lowest; kind++) {
        int cheaper = 0, dearer = 0;
        for (int other = 0; other < terrain->kinds; other++) {
            cheaper += is_used[other] && terrain->cost[other] < terrain->cost[kind];
            dearer += is_used[other] && terrain->cost[other] > terrain->cost[kind];
        }
        double share = (terrain->cost[kind] - lowest) / (highest - lowest) +
                       (double)cheaper / (cheaper + dearer);
        if (is_used[kind])
            shades->of_kind[kind] = (uint8_t)lround(share / 2 * (COST_SHADES - 1));
    }
}

/* The scale spans the costs that the floor really has. */
static void shade_terrain(struct shades *shades, const struct grid *grid)
{
    bool is_used[TERRAIN_KINDS] = {0};
    *shades = (struct shades){.least = UINT32_MAX};
    for (int i = 0; i < COST_SHADES; i++)
        shades->colours[i] =
            colour_on_scale(COST_COLOURS, COUNT_OF(COST_COLOURS), (double)i / (COST_SHADES - 1));
    for (struct point cell = {0}; grid->terrain && cell.y < grid->height; cell.y++) {
        for (cell.x = 0; cell.x < grid->width; cell.x++) {
            if (!grid_open(grid, cell.x, cell.y))
                continue;
            uint32_t kind = grid_kind(grid, cell);
            shades->least = kind < shades->least ? kind : shades->least;
            shades->most = kind > shades->most ? kind : shades->most;
            is_used[kind % TERRAIN_KINDS] = true;
        }
    }
    if (grid->terrain && !grid->terrain->weights)
        shade_kinds(shades, grid->terrain, is_used);
}

static uint32_t shade_of(const struct shades *shades, const struct grid *grid, struct point cell)
{
    uint32_t kind = grid_kind(grid, cell);
    if (!grid->terrain || !grid->terrain->weights)
        return shades->colours[shades->of_kind[kind]];
    return shades->colours[(uint64_t)(kind - shades->least) * COST_SHADES /
                           ((uint64_t)shades->most - shades->least + 1)];
}

static uint32_t plain_colour(const struct viewport *viewport, const struct shades *shades, int x,
                             int y)
{
    const struct scene *scene = viewport->scene;
    const struct maze *source = scene->source;
    struct point cell = {viewport->x.source[x], viewport->y.source[y]};
    if (source->units.floors.count > 0 &&
        cell.x % source->units.floors.pitch >= source->units.floors.width)
        return OUTSIDE_COLOUR;
    if (source->outside.bits && grid_open(&source->outside, cell.x, cell.y))
        return OUTSIDE_COLOUR;
    if (!grid_open(&source->grid, cell.x, cell.y))
        return INK;
    bool is_tiled = scene->maze != source && scene->maze->grid.step == source->grid.step;
    if (scene->view == VIEW_GRID && is_tiled &&
        !grid_open(&scene->maze->grid, viewport->x.cell[x], viewport->y.cell[y]))
        return LOST_COLOUR;
    struct point searched = {viewport->x.cell[x], viewport->y.cell[y]};
    struct point node = {viewport->x.node[x], viewport->y.node[y]};
    bool may_have_feature = scene_has_features(scene) && point_equal(searched, node);
    for (size_t kind = 0; may_have_feature && kind < COUNT_OF(FEATURE_COLOURS); kind++)
        if (topology_feature(scene->topology, node, (enum feature_kind)kind, NULL))
            return FEATURE_COLOURS[kind];
    return shade_of(shades, &source->grid, cell);
}

static bool has_only_walls_and_floor(const struct scene *scene)
{
    bool shows_lost_floor = scene->view == VIEW_GRID && scene->maze != scene->source;
    return !scene->source->outside.bits && !scene->source->grid.terrain && !shows_lost_floor &&
           !scene_has_features(scene);
}

/* A row is made at one bit a pixel, and then widened. */
static bool paint_two_colours(struct canvas *canvas, const struct viewport *viewport,
                              struct error *error)
{
    const struct grid floor = viewport->scene->source->grid;
    const int *cells = viewport->x.source;
    struct image line;
    struct widener widener;
    if (!image_create(&line, viewport->width, 1, 1, error))
        return false;
    canvas_reserve(canvas, line.palette[0] = INK);
    canvas_reserve(canvas, line.palette[1] = PAPER);
    widener_init(&widener, &line, canvas->image.depth);
    for (int y = 0, width = viewport->width; y < viewport->height; y++) {
        int row = viewport->y.source[y];
        bool is_new = y == 0 || row != viewport->y.source[y - 1];
        unsigned byte = 0;
        for (int x = 0; is_new && x < width; x++) {
            byte = byte << 1 | grid_open(&floor, cells[x], row);
            line.pixels[x / 8] = (uint8_t)(byte << (7 - x % 8));
        }
        widen_row(&widener, line.pixels, image_row(&canvas->image, y));
    }
    image_destroy(&line);
    return true;
}

static void paint_pixels(struct canvas *canvas, const struct viewport *viewport, bool from_picture)
{
    struct image *image = &canvas->image;
    struct shades shades = {0};
    if (!from_picture)
        shade_terrain(&shades, &viewport->scene->source->grid);
    for (int y = 0; y < viewport->height; y++) {
        if (y > 0 && viewport->y.source[y] == viewport->y.source[y - 1]) {
            memcpy(image_row(image, y), image_row(image, y - 1), image->stride);
            continue;
        }
        for (int x = 0; x < viewport->width; x++)
            canvas_blend(canvas, x, y,
                         from_picture ? image_colour(viewport->scene->picture,
                                                     viewport->x.source[x], viewport->y.source[y])
                                      : plain_colour(viewport, &shades, x, y),
                         OPAQUE);
    }
}

static int count_colours(const struct viewport *viewport, bool from_picture)
{
    const struct scene *scene = viewport->scene;
    if (!from_picture && scene->source->grid.terrain)
        return FEW_COLOURS + (int)COUNT_OF(FEATURE_COLOURS) + COST_SHADES;
    if (!from_picture && scene_has_features(scene))
        return FEW_COLOURS + (int)COUNT_OF(FEATURE_COLOURS);
    if (!from_picture)
        return scene->view == VIEW_GRID ? FEW_COLOURS : 2;
    if (scene->picture->depth == DEPTH_RGB || viewport->scale < 1)
        return PALETTE_SIZE;
    return scene->picture->colours;
}

/* Creates the canvas, with `extra_rows` of paper below the map. It has as few bits to the pixel as
 * the routes need, unless `full_colour`. The caller destroys its image, also after a failure. */
static bool backdrop_paint(struct canvas *canvas, const struct viewport *viewport, int extra_rows,
                           bool full_colour, struct error *error)
{
    const struct scene *scene = viewport->scene;
    const struct image *picture = scene_backdrop(scene);
    int depth = depth_for(viewport, count_colours(viewport, picture), full_colour);
    *canvas = (struct canvas){.stencil_x = viewport->x.source, .stencil_y = viewport->y.source};
    if (!image_create(&canvas->image, viewport->width, viewport->height + extra_rows,
                      picture ? max_int(depth, picture->depth) : depth, error))
        return false;
    if (picture && viewport->scale == 1) {
        canvas->image.colours = picture->colours;
        memcpy(canvas->image.palette, picture->palette, sizeof picture->palette);
        copy_picture(canvas, picture);
    } else if (picture && viewport->scale < 1) {
        struct image part = canvas->image;
        part.height = viewport->height;
        if (!image_scale(&part, picture, image_area(picture), 1, error))
            return false;
    } else if (!picture && has_only_walls_and_floor(scene)) {
        if (!paint_two_colours(canvas, viewport, error))
            return false;
    } else {
        paint_pixels(canvas, viewport, picture);
    }
    canvas_fill(canvas, (struct rectangle){0, viewport->height, viewport->width, extra_rows},
                PAPER);
    /* Reduced, a route is thinner than a pixel, so the cell under a pixel says little. */
    canvas->stencil = viewport->scale >= 1 ? &scene->source->grid : NULL;
    return true;
}

enum {
    COLOUR_SAMPLES = 512,
    ALIKE = 110 * 110,   /* Colours closer than this are confused in a thin line. */
    TOLERATED_SHARE = 50 /* One pixel in so many may be alike: a mark, or a caption. */
};

/* In order of preference: crimson, magenta, amber, cyan, violet. */
static const uint32_t ROUTE_COLOURS[] = {0xe6194b, 0xff2ad4, 0xffc800, 0x00d9ff, 0x7a1fd6};

static uint32_t choose_colour(const struct image *picture)
{
    int clashes[COUNT_OF(ROUTE_COLOURS)] = {0};
    size_t best = 0;
    for (int i = 0; picture && i < COLOUR_SAMPLES; i++) {
        int x = sampled_line(i, 0, picture->width),
            y = (int)((int64_t)i * picture->height / COLOUR_SAMPLES);
        for (size_t k = 0; k < COUNT_OF(ROUTE_COLOURS); k++)
            clashes[k] += colour_difference(image_colour(picture, x, y), ROUTE_COLOURS[k]) < ALIKE;
    }
    for (size_t k = 1; k < COUNT_OF(ROUTE_COLOURS); k++) {
        bool is_good_enough = clashes[best] * TOLERATED_SHARE <= COLOUR_SAMPLES;
        if (!is_good_enough && clashes[k] < clashes[best])
            best = k;
    }
    return ROUTE_COLOURS[best];
}

static void paint_polyline(struct canvas *canvas, const struct polyline *polyline, uint32_t colour)
{
    const struct grid *stencil = canvas->stencil;
    size_t end = polyline->count;
    if (polyline->is_overhead)
        canvas->stencil = NULL;
    for (size_t first = 0, count; first < end; first += count + 1) {
        count = polyline_stroke_length(polyline, first, end);
        canvas_stroke(canvas, polyline->points + first, count, polyline->width, colour);
    }
    canvas->stencil = stencil;
}

/* Painted as one set, so that it is no darker where its strokes overlap. */
static bool find_halo(struct drawing *drawing, struct error *error)
{
    const struct tracing *tracing = drawing->tracing;
    struct grid *halo = &drawing->halo;
    for (size_t i = 0; i < tracing->polyline_count; i++) {
        const struct polyline *line = &tracing->polylines[i];
        if (line->halo_width == 0)
            continue;
        if (!halo->bits &&
            !grid_create(halo, drawing->viewport.width, drawing->viewport.height, error))
            return false;
        for (size_t first = 0, count; first < line->count; first += count + 1) {
            count = polyline_stroke_length(line, first, line->count);
            set_stroke(halo, line->points + first, count, line->halo_width);
        }
    }
    return true;
}

bool drawing_create(struct drawing *drawing, const struct scene *scene, struct point room,
                    struct error *error)
{
    *drawing = (struct drawing){.route_colour = scene->pen.has_colour
                                                    ? scene->pen.colour
                                                    : choose_colour(scene_backdrop(scene))};
    drawing->tracing = scene->tracing ? scene->tracing : &drawing->own_tracing;
    return viewport_create(&drawing->viewport, scene, room, error) &&
           (scene->tracing || tracing_add(&drawing->own_tracing, &drawing->viewport, error)) &&
           find_halo(drawing, error);
}

void drawing_destroy(struct drawing *drawing)
{
    tracing_destroy(&drawing->own_tracing);
    grid_destroy(&drawing->halo);
    viewport_destroy(&drawing->viewport);
    *drawing = (struct drawing){0};
}

bool drawing_begin(const struct drawing *drawing, struct canvas *canvas, bool with_nodes,
                   struct error *error)
{
    const struct viewport *viewport = &drawing->viewport;
    bool has_overlays = overlays_needed(viewport->scene);
    bool full_colour = has_overlays || drawing->tracing->labels.count > 0;
    if (!backdrop_paint(canvas, viewport, overlays_key_height(viewport), full_colour, error))
        return false;
    if (has_overlays)
        overlays_paint(canvas, viewport, with_nodes);
    return true;
}

static void paint_end(struct canvas *canvas, const struct disc *disc, uint32_t colour)
{
    if (disc->is_square) {
        int side = (int)disc->width;
        canvas_fill(canvas,
                    (struct rectangle){(int)(disc->at.x - side / 2.0),
                                       (int)(disc->at.y - side / 2.0), side, side},
                    colour);
        return;
    }
    if (disc->rim > 0)
        canvas_stroke(canvas, &disc->at, 1, disc->width, PAPER);
    canvas_stroke(canvas, &disc->at, 1, disc->width - 2 * disc->rim, colour);
}

static void paint_ends(struct canvas *canvas, const struct discs *ends, bool are_under,
                       uint32_t colour)
{
    const struct grid *stencil = canvas->stencil;
    for (size_t i = 0; i < ends->count; i++) {
        const struct disc *disc = &ends->items[i];
        /* A door's disc may spread into the outside. */
        canvas->stencil = disc->width > 0 && !disc->is_under ? NULL : stencil;
        if (disc->is_under == are_under)
            paint_end(canvas, disc, colour);
    }
    canvas->stencil = stencil;
}

void drawing_finish(const struct drawing *drawing, struct canvas *canvas, bool with_routes)
{
    const struct tracing *tracing = drawing->tracing;
    uint32_t colour = drawing->route_colour, pale = colour_mix(PAPER, colour, HALO_ALPHA);
    /* In a small palette, what is painted first gets a colour of its own. */
    canvas_reserve(canvas, colour);
    if (with_routes && drawing->halo.bits) {
        canvas_reserve(canvas, pale);
        canvas_tint(canvas, &drawing->halo, colour, HALO_ALPHA);
    }
    uint32_t start_colour = canvas_reserve(canvas, START_COLOUR) ? START_COLOUR : pale;
    uint32_t goal_colour = canvas_reserve(canvas, GOAL_COLOUR) ? GOAL_COLOUR : start_colour;
    paint_ends(canvas, &tracing->starts, true, start_colour);
    paint_ends(canvas, &tracing->goals, true, goal_colour);
    for (size_t i = 0; with_routes && i < tracing->polyline_count; i++)
        paint_polyline(canvas, &tracing->polylines[i], colour);
    paint_ends(canvas, &tracing->starts, false, start_colour);
    paint_ends(canvas, &tracing->goals, false, goal_colour);
    labels_paint(canvas, &tracing->labels);
}

bool drawing_paint(struct image *image, const struct scene *scene, struct point room,
                   struct error *error)
{
    struct drawing drawing;
    struct canvas canvas = {0};
    bool ok = drawing_create(&drawing, scene, room, error) &&
              drawing_begin(&drawing, &canvas, true, error);
    if (ok)
        drawing_finish(&drawing, &canvas, true);
    drawing_destroy(&drawing);
    *image = canvas.image;
    return ok;
}

bool picture_write_png(FILE *out, const struct scene *scene, struct error *error)
{
    struct image image = {0};
    bool ok = drawing_paint(&image, scene, (struct point){0, 0}, error) &&
              encode_png(out, &image, scene->threads, error);
    image_destroy(&image);
    return ok;
}
