/* Routes and ends are always shapes. So are the walls of a text maze; whatever else lies under
 * them is a PNG within the file. Nothing that the user typed goes in. */
#include "base/capture.h"
#include "image/encode.h"
#include "output/drawing.h"
#include "output/overlays.h"
#include "output/picture.h"

static void write_base64(FILE *out, const uint8_t *data, size_t size)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++)
            bits = bits << 8 | (at + i < size ? data[at + i] : 0U);
        for (size_t i = 0; i < 4; i++)
            putc_unlocked(at + i <= size ? DIGITS[bits >> (18 - 6 * i) & 63] : '=', out);
    }
}

static bool write_pixels(FILE *out, const struct drawing *drawing, struct error *error)
{
    struct canvas canvas = {0};
    struct capture png = {0};
    bool ok = drawing_begin(drawing, &canvas, 1, error) && capture_open(&png, error) &&
              encode_png(png.stream, &canvas.image, error) && capture_close(&png, error);
    if (ok) {
        fprintf(out,
                "<image width=\"%d\" height=\"%d\" style=\"image-rendering:pixelated\" "
                "xlink:href=\"data:image/png;base64,",
                canvas.image.width, canvas.image.height);
        write_base64(out, (const uint8_t *)png.text, png.size);
        fputs("\"/>\n", out);
    }
    capture_destroy(&png);
    image_destroy(&canvas.image);
    return ok;
}

static int next_change(const int *cells, int pixel, int pixels)
{
    int end = pixel + 1;
    while (end < pixels && cells[end] == cells[pixel])
        end++;
    return end;
}

static void write_walls(FILE *out, const struct viewport *viewport)
{
    fprintf(out,
            "<rect width=\"100%%\" height=\"100%%\" fill=\"#%06x\"/>\n"
            "<path fill=\"#%06x\" shape-rendering=\"crispEdges\" d=\"",
            PAPER, INK);
    for (int y = 0, bottom; y < viewport->height; y = bottom) {
        bottom = next_change(viewport->y.source, y, viewport->height);
        for (int x = 0, right; x < viewport->width; x = right + 1) {
            for (right = x; right < viewport->width && !viewport_is_floor(viewport, right, y);)
                right++;
            if (right > x)
                fprintf(out, "M%d %dH%dV%dH%dz", x, y, right, bottom, x);
        }
        fputc('\n', out);
    }
    fputs("\"/>\n", out);
}

static void write_course(FILE *out, const struct drawing *drawing, const struct course *course)
{
    double width = drawing->viewport.line_width;
    fprintf(out,
            "<polyline fill=\"none\" stroke=\"#%06x\" stroke-width=\"%.2f\" "
            "stroke-linecap=\"round\" stroke-linejoin=\"round\" points=\"",
            drawing->route_colour, width > 0 ? width : 1);
    for (size_t i = 0; i < course->count; i++)
        fprintf(out, "%.1f,%.1f%c", course->points[i].x, course->points[i].y,
                i % 8 == 7 ? '\n' : ' ');
    fputs("\"/>\n", out);
}

static void write_ends(FILE *out, const struct drawing *drawing, const struct ends *ends,
                       uint32_t colour)
{
    for (size_t i = 0; i < ends->count; i++) {
        struct vector at = viewport_position(&drawing->viewport, ends->items[i].at);
        fprintf(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.2f\" fill=\"#%06x\"/>\n", at.x, at.y,
                drawing->end_width > 0 ? drawing->end_width / 2 : 0.5, colour);
    }
}

static bool write_drawing(FILE *out, const struct drawing *drawing, struct error *error)
{
    const struct viewport *viewport = &drawing->viewport;
    const struct scene *scene = viewport->scene;
    int height = viewport->height + washes_key_height(viewport);
    fprintf(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
        "width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\">\n",
        viewport->width, height, viewport->width, height);
    if (!scene->picture && scene->maze == scene->source && !scene->source->grid.terrain &&
        !washes_needed(scene))
        write_walls(out, viewport);
    else if (!write_pixels(out, drawing, error))
        return false;
    for (size_t i = 0; i < drawing->course_count; i++)
        if (drawing->courses[i].count > 0)
            write_course(out, drawing, &drawing->courses[i]);
    write_ends(out, drawing, &scene->maze->starts, START_COLOUR);
    write_ends(out, drawing, &scene->maze->goals, GOAL_COLOUR);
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
