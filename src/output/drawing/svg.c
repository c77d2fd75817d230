/* Routes and ends are always shapes. So are the walls of a text maze or a generated one; whatever
 * else lies under them is a PNG within the file. Nothing that the user typed goes in.
 *
 * libxml2, which librsvg uses, refuses an attribute of over 10 MB, and librsvg a file of too many
 * elements. So long shapes are cut into parts, and many small ones are joined. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/capture.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "grid/sets/boxes.h"
#include "image/encode/encode.h"
#include "output/drawing/drawing.h"
#include "output/drawing/overlays.h"
#include "output/drawing/picture.h"

enum {
    ITEMS_PER_ELEMENT = 2048,  /* Rectangles, points or discs. */
    BYTES_PER_IMAGE = 6 << 20, /* Even if they do not compress, these are 8 MB as base64. */
    PADDING = 8192,            /* Two of libxml2's blocks. */
};

/* libxml2 also refuses 10 MB of input that it has had no chance to discard, and it discards input
 * only when it nears the end of a block between two elements. Blanks that are longer than a block
 * make sure of that. */
static void write_padding(FILE *out)
{
    fprintf(out, "%*s\n", PADDING, "");
}

static void write_image(FILE *out, const struct image *image, int top, const struct capture *png)
{
    fprintf(out,
            "<image y=\"%d\" width=\"%d\" height=\"%d\" style=\"image-rendering:pixelated\" "
            "xlink:href=\"data:image/png;base64,",
            top, image->width, image->height);
    print_base64(out, png->text, png->size);
    fputs("\"/>\n", out);
}

/* Writes a copy of some rows, because encoding scrambles the pixels. */
static bool write_strip(FILE *out, const struct image *image, int top, int rows,
                        struct error *error)
{
    struct image strip;
    struct capture png = {0};
    if (!image_create(&strip, image->width, rows, image->depth, error))
        return false;
    strip.colours = image->colours;
    memcpy(strip.palette, image->palette, sizeof strip.palette);
    memcpy(strip.pixels, image_row(image, top), (size_t)rows * image->stride);
    bool ok = encode_png_to_memory(&png, &strip, error);
    if (ok)
        write_image(out, &strip, top, &png);
    capture_destroy(&png);
    image_destroy(&strip);
    return ok;
}

/* Strips overlap by a row, so that no seam shows when the picture is scaled. */
static bool write_pixels(FILE *out, const struct drawing *drawing, struct error *error)
{
    struct canvas canvas = {0};
    const struct image *image = &canvas.image;
    bool ok = drawing_begin(drawing, &canvas, true, error);
    int rows = ok ? max_int(1, (int)(BYTES_PER_IMAGE / image->stride)) : 0;
    for (int top = 0; ok && top < image->height; top += rows) {
        if (top > 0)
            write_padding(out);
        ok = write_strip(out, image, top, min_int(rows + 1, image->height - top), error);
    }
    image_destroy(&canvas.image);
    return ok;
}

/* A <path> that is closed and opened again whenever it is full. */
struct svg_path {
    FILE *out;
    char attributes[96];
    size_t count;
};

static void path_begin_item(struct svg_path *path)
{
    if (path->count++ % ITEMS_PER_ELEMENT != 0)
        return;
    if (path->count > 1) {
        fputs("\"/>\n", path->out);
        write_padding(path->out);
    }
    fprintf(path->out, "<path %s d=\"", path->attributes);
}

static void path_end(const struct svg_path *path)
{
    if (path->count > 0)
        fputs("\"/>\n", path->out);
}

static int next_change(const int *cells, int pixel, int pixels)
{
    int end = pixel + 1;
    while (end < pixels && cells[end] == cells[pixel])
        end++;
    return end;
}

/* A large maze has millions, for which printf is too slow. */
static void write_rectangle(FILE *out, struct rectangle box)
{
    static const char COMMANDS[] = "M HVH";
    const int numbers[] = {box.x, box.y, box_right(box), box_bottom(box), box.x};
    char text[COUNT_OF(numbers) * NUMBER_SIZE], *end = text;
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        *end++ = COMMANDS[i];
        end += format_number(end, numbers[i], 0);
    }
    *end++ = 'z';
    fwrite(text, 1, (size_t)(end - text), out);
}

static void write_walls(FILE *out, const struct viewport *viewport)
{
    struct svg_path path = {.out = out};
    snprintf(path.attributes, sizeof path.attributes,
             "fill=\"#%06x\" shape-rendering=\"crispEdges\"", INK);
    fprintf(out, "<rect width=\"100%%\" height=\"100%%\" fill=\"#%06x\"/>\n", PAPER);
    for (int y = 0, bottom; y < viewport->height; y = bottom) {
        bottom = next_change(viewport->y.source, y, viewport->height);
        for (int x = 0, right; x < viewport->width; x = right + 1) {
            for (right = x; right < viewport->width && !viewport_is_floor(viewport, right, y);)
                right++;
            if (right == x)
                continue;
            path_begin_item(&path);
            write_rectangle(out, box_between(x, y, right, bottom));
        }
        fputc('\n', out);
    }
    path_end(&path);
}

static struct svg_path stroked_path(FILE *out, uint32_t colour, double width)
{
    struct svg_path path = {.out = out};
    snprintf(path.attributes, sizeof path.attributes,
             "fill=\"none\" stroke=\"#%06x\" stroke-width=\"%.2f\" stroke-linecap=\"round\"",
             colour, width > 0 ? width : 1);
    return path;
}

static void write_wall_lines(FILE *out, const struct wall_lines *walls, double scale)
{
    struct svg_path path = stroked_path(out, BLACK, walls->width);
    fprintf(out, "<rect width=\"100%%\" height=\"100%%\" fill=\"#%06x\"/>\n", PAPER);
    fprintf(out, "<g transform=\"scale(%g)\">\n", scale);
    for (size_t i = 0; i < walls->count; i++) {
        struct segment wall = walls->items[i];
        path_begin_item(&path);
        fprintf(out, "M%.1f %.1fL%.1f %.1f%s", wall.from.x, wall.from.y, wall.to.x, wall.to.y,
                i % 4 == 3 ? "\n" : "");
    }
    path_end(&path);
    fputs("</g>\n", out);
}

static void write_polyline(FILE *out, const struct drawing *drawing, const struct vector *points,
                           size_t count, double width)
{
    struct svg_path style = stroked_path(out, drawing->route_colour, width);
    fprintf(out, "<polyline %s stroke-linejoin=\"round\" points=\"", style.attributes);
    for (size_t i = 0; i < count; i++)
        fprintf(out, "%.1f,%.1f%c", points[i].x, points[i].y, i % 8 == 7 ? '\n' : ' ');
    fputs("\"/>\n", out);
}

static void write_route_line(FILE *out, const struct drawing *drawing,
                             const struct polyline *polyline)
{
    for (size_t first = 0; first < polyline->count;) {
        size_t end = polyline->count;
        if (end - first > ITEMS_PER_ELEMENT)
            end = first + ITEMS_PER_ELEMENT;
        size_t count = polyline_stroke_length(polyline, first, end);
        bool is_cut = first + count == end && end < polyline->count;
        write_polyline(out, drawing, polyline->points + first, count, polyline->width);
        if (is_cut)
            write_padding(out);
        first += is_cut ? count - 1 : count + 1;
    }
}

static void write_halos(FILE *out, const struct drawing *drawing)
{
    if (!drawing->halo.bits)
        return;
    fprintf(out, "<g opacity=\"%.2f\">\n", (double)HALO_ALPHA / OPAQUE);
    for (size_t i = 0; i < drawing->tracing->polyline_count; i++) {
        struct polyline halo = drawing->tracing->polylines[i];
        halo.width = halo.halo_width;
        if (halo.width > 0)
            write_route_line(out, drawing, &halo);
    }
    fputs("</g>\n", out);
}

static void write_routes(FILE *out, const struct drawing *drawing)
{
    struct svg_path path = stroked_path(out, drawing->route_colour, drawing->viewport.line_width);
    for (size_t i = 0; i < drawing->tracing->polyline_count; i++) {
        const struct polyline *polyline = &drawing->tracing->polylines[i];
        if (drawing->tracing->polyline_count <= ITEMS_PER_ELEMENT) {
            write_route_line(out, drawing, polyline);
            continue;
        }
        for (size_t end = 1; end < polyline->count; end++) {
            struct vector a = polyline->points[end - 1], b = polyline->points[end];
            if (isnan(a.x) || isnan(b.x))
                continue;
            path_begin_item(&path);
            fprintf(out, "M%.1f %.1fL%.1f %.1f", a.x, a.y, b.x, b.y);
        }
    }
    path_end(&path);
}

static double radius_of(const struct disc *disc)
{
    return disc->width > 0 ? disc->width / 2 : 0.5;
}

static void write_ends(FILE *out, const struct discs *ends, uint32_t colour)
{
    if (ends->count == 0)
        return;
    struct svg_path path = stroked_path(out, colour, 2 * radius_of(ends->items));
    for (size_t i = 0; i < ends->count; i++) {
        struct vector at = ends->items[i].at;
        if (ends->count <= ITEMS_PER_ELEMENT && ends->items[i].is_square) {
            double side = ends->items[i].width;
            fprintf(out, "<rect x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" fill=\"#%06x\"/>\n",
                    at.x - side / 2, at.y - side / 2, side, side, colour);
        } else if (ends->count <= ITEMS_PER_ELEMENT) {
            double rim = ends->items[i].rim;
            fprintf(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.2f\" fill=\"#%06x\"", at.x, at.y,
                    radius_of(&ends->items[i]) - rim / 2, colour);
            if (rim > 0)
                fprintf(out, " stroke=\"#%06x\" stroke-width=\"%.2f\"", PAPER, rim);
            fputs("/>\n", out);
        } else {
            path_begin_item(&path);
            fprintf(out, "M%.1f %.1fh0", at.x, at.y);
        }
    }
    path_end(&path);
}

static bool is_plain_text_maze(const struct scene *scene)
{
    if (scene->picture || scene->maze != scene->source || scene_has_features(scene))
        return false;
    return !scene->source->grid.terrain && !overlays_needed(scene);
}

static struct point size_of(const struct drawing *drawing)
{
    const struct viewport *viewport = &drawing->viewport;
    return (struct point){viewport->width, viewport->height + overlays_key_height(viewport)};
}

/* All but the opening tag. */
static bool write_drawing(FILE *out, const struct drawing *drawing, struct error *error)
{
    const struct viewport *viewport = &drawing->viewport;
    const struct scene *scene = viewport->scene;
    if (scene->walls && !overlays_needed(scene))
        write_wall_lines(out, scene->walls, viewport->scale);
    else if (is_plain_text_maze(scene))
        write_walls(out, viewport);
    else if (!write_pixels(out, drawing, error))
        return false;
    write_halos(out, drawing);
    write_routes(out, drawing);
    write_ends(out, &drawing->tracing->starts, START_COLOUR);
    write_ends(out, &drawing->tracing->goals, GOAL_COLOUR);
    labels_write_svg(out, &drawing->tracing->labels);
    fputs("</svg>\n", out);
    return true;
}

static const char SVG_TAG[] =
    "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\"";

bool picture_write_svg(FILE *out, const struct scene *scene, struct error *error)
{
    struct drawing drawing;
    bool ok = drawing_create(&drawing, scene, (struct point){0, 0}, error);
    if (ok) {
        struct point size = size_of(&drawing);
        fprintf(out, "%s width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\">\n", SVG_TAG, size.x,
                size.y, size.x, size.y);
    }
    ok = ok && write_drawing(out, &drawing, error);
    drawing_destroy(&drawing);
    return ok;
}

/* A page is measured in points. */
enum {
    POINTS_PER_INCH = 72,
    PAGE_MARGIN = 48, /* Any printer reaches this far, and the arrows and the caption fit in it. */
    SHORTEST_ARROW = 12,
    LONGEST_ARROW = 32,
    DOTS_PER_INCH = 150, /* Printers have a multiple of it, and clew reads a PDF at it. */
    SMALLEST_WHOLE = 5,  /* Dots. To round a smaller cell would shrink the map too much. */
    ARROW_GAP = 8,       /* It keeps an arrow from being taken for a wall. */
    CAPTION_SIZE = 8,
};

/* Where the drawing lies on the page. */
struct placement {
    struct vector corner, scale;
};

/* The cells of a text are whole dots, so that they all come out equal and with sharp edges. */
static struct placement place_on(struct vector page, struct point size,
                                 const struct viewport *viewport)
{
    if (!viewport->scene->paper.has_margin)
        return (struct placement){{0, 0}, {page.x / size.x, page.y / size.y}};
    double scale = fmin((page.x - 2 * PAGE_MARGIN) / size.x, (page.y - 2 * PAGE_MARGIN) / size.y);
    double dot = (double)POINTS_PER_INCH / DOTS_PER_INCH,
           cell = floor(scale * viewport->scale / dot);
    if (!viewport->scene->picture && cell >= SMALLEST_WHOLE)
        scale = cell * dot / viewport->scale;
    struct vector corner = {(page.x - scale * size.x) / 2, (page.y - scale * size.y) / 2};
    corner = vector_of(round(corner.x / dot) * dot, round(corner.y / dot) * dot);
    return (struct placement){corner, {scale, scale}};
}

/* `door` is the way in, in pixels. At the goal the arrow points out. */
static void write_arrow(FILE *out, struct placement place, struct segment door, double length,
                        bool is_goal)
{
    struct vector way = vector_towards(door.from, door.to);
    struct vector at = {place.corner.x + door.to.x * place.scale.x,
                        place.corner.y + door.to.y * place.scale.y};
    at = vector_moved(at, way, -ARROW_GAP - (is_goal ? length : 0));
    fprintf(out,
            "<path transform=\"translate(%.2f %.2f) rotate(%.1f) scale(%.2f)\" d=\"M0 0l-.45 "
            "-.3v.22H-1v.16h.55v.22z\"/>\n",
            at.x, at.y, atan2(way.y, way.x) * 360 / FULL_TURN + (is_goal ? 180 : 0), length);
}

/* A maze of blocks has its doors at the top and at the bottom. */
static void write_furniture(FILE *out, const struct viewport *viewport, struct vector page,
                            struct placement place)
{
    const struct scene *scene = viewport->scene;
    const struct ends *ends[] = {&scene->source->starts, &scene->source->goals};
    double length = fmin(fmax(viewport->corridor * place.scale.x, SHORTEST_ARROW), LONGEST_ARROW);
    for (int is_goal = 0; is_goal < 2; is_goal++) {
        if (ends[is_goal]->count == 0 || ends[is_goal]->items->given)
            continue;
        struct vector at = {viewport_position(viewport, ends[is_goal]->items->at).x,
                            is_goal * viewport->height};
        struct segment door = {{at.x, at.y + (is_goal ? 1 : -1)}, at};
        write_arrow(out, place, scene->walls ? scene->walls->doors[is_goal] : door, length,
                    is_goal);
    }
    fprintf(out,
            "<text x=\"%.1f\" y=\"%.1f\" font-family=\"sans-serif\" font-size=\"%d\" "
            "text-anchor=\"middle\">Maze %d, seed %" PRIu64 "</text>\n",
            page.x / 2, page.y - PAGE_MARGIN / 2.0, CAPTION_SIZE, scene->paper.number,
            scene->paper.seed);
}

bool picture_write_page(FILE *out, const struct scene *scene, struct error *error)
{
    struct vector page = {scene->paper.size.x * POINTS_PER_INCH,
                          scene->paper.size.y * POINTS_PER_INCH};
    static const struct tracing NO_MARKS;
    struct scene shown = *scene;
    struct drawing drawing;
    if (scene->paper.number > 0 &&
        scene->view == VIEW_GRID) /* Marks would look like walls in grey. */
        shown.tracing = &NO_MARKS;
    bool ok = drawing_create(&drawing, &shown, (struct point){0, 0}, error);
    if (ok) {
        struct point size = size_of(&drawing);
        struct placement place = place_on(page, size, &drawing.viewport);
        fprintf(out, "%s width=\"%.3fpt\" height=\"%.3fpt\" viewBox=\"0 0 %.3f %.3f\">\n", SVG_TAG,
                page.x, page.y, page.x, page.y);
        fprintf(out,
                "<svg x=\"%.3f\" y=\"%.3f\" width=\"%.3f\" height=\"%.3f\" viewBox=\"0 0 %d %d\" "
                "preserveAspectRatio=\"none\">\n",
                place.corner.x, place.corner.y, size.x * place.scale.x, size.y * place.scale.y,
                size.x, size.y);
        ok = write_drawing(out, &drawing, error);
        if (scene->paper.number > 0)
            write_furniture(out, &drawing.viewport, page, place);
        fputs("</svg>\n", out);
    }
    drawing_destroy(&drawing);
    return ok;
}
