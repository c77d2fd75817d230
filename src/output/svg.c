/* Routes and ends are always shapes. So are the walls of a text maze or a generated one; whatever
 * else lies under them is a PNG within the file. Nothing that the user typed goes in.
 *
 * libxml2, which librsvg uses, refuses an attribute of over 10 MB, and librsvg a file of too many
 * elements. So long shapes are cut into parts, and many small ones are joined. */
#include <math.h>
#include <string.h>

#include "base/capture.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "grid/boxes.h"
#include "image/encode.h"
#include "output/drawing.h"
#include "output/overlays.h"
#include "output/picture.h"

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
    fputs("<image ", out);
    if (top > 0)
        fprintf(out, "y=\"%d\" ", top);
    fprintf(out,
            "width=\"%d\" height=\"%d\" style=\"image-rendering:pixelated\" "
            "xlink:href=\"data:image/png;base64,",
            image->width, image->height);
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

static bool write_drawing(FILE *out, const struct drawing *drawing, struct error *error)
{
    const struct viewport *viewport = &drawing->viewport;
    const struct scene *scene = viewport->scene;
    int height = viewport->height + overlays_key_height(viewport);
    fprintf(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
        "width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\">\n",
        viewport->width, height, viewport->width, height);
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

bool picture_write_svg(FILE *out, const struct scene *scene, struct error *error)
{
    struct drawing drawing;
    bool ok = drawing_create(&drawing, scene, (struct point){0, 0}, error) &&
              write_drawing(out, &drawing, error);
    drawing_destroy(&drawing);
    return ok;
}
