/* SVG, drawn to a PNG by rsvg-convert.
 *
 * The SVG goes to the program's standard input. It then has no address, so the program reads no
 * file that the SVG names. Linked pictures are put into the SVG first. */
#include <stdio.h>
#include <stdlib.h>

#include "base/numbers.h"
#include "base/utf8.h"
#include "image/colour.h"
#include "image/decode/converters.h"
#include "image/decode/decoders.h"
#include "image/decode/svg_links.h"
#include "image/decode/xml.h"

enum {
    MAX_PROLOG = 1 << 16, /* Comments and declarations before the first element. */

    /* An SVG whose unit is a room has walls much thinner than a pixel, and must be enlarged. */
    MAX_ZOOM = 32,          /* A wall of a twentieth of a room is then over a pixel wide. */
    MAX_ZOOMED_SIDE = 4096, /* Keeps the second drawing to about a second. */
    TINY_SIDE = 128,        /* Up to here, a second drawing costs too little to avoid. */
    VISIBLE_LUMA = 2,       /* Such a wall, shared by two pixels, darkens each by 6. */
    BUSY_PERCENT = 30,      /* A passage of four pixels or more has fewer edges than this. */
    LOST_PERCENT = 25,      /* Smoothed edges and round marks alone change less than this. */
};

bool is_svg(struct bytes file)
{
    skip_prefix(&file, UTF8_BOM);
    xml_skip_blanks(&file);
    if (!has_prefix(file, "<"))
        return false;
    if (file.size > MAX_PROLOG)
        file.size = MAX_PROLOG;
    bool has_prolog = has_prefix(file, "<?") || has_prefix(file, "<!");
    for (struct bytes name; xml_next_element(&file, &name);) {
        if (xml_name_is(name, "svg"))
            return true;
        if (!has_prolog)
            break;
    }
    return false;
}

static bool decode_drawing(struct bytes png, struct image_builder *builder)
{
    enum { WIDTH_AT = 16, HEIGHT_AT = 20 };
    if (number_at(png, WIDTH_AT, 4, true) <= MAX_DRAWN_SIDE &&
        number_at(png, HEIGHT_AT, 4, true) <= MAX_DRAWN_SIDE)
        return decode_png(png, builder);
    return fail(builder->error,
                "the SVG is over the limit of %d pixels a side; "
                "convert it with `rsvg-convert --width 4000 FILE -o maze.png`",
                MAX_DRAWN_SIDE);
}

static bool render(struct bytes svg, int zoom, struct image_builder *builder)
{
    /* With a zoom other than exactly 1, the width and height are only upper bounds. */
    char zoom_option[32], width[32], height[32];
    snprintf(zoom_option, sizeof zoom_option, "--zoom=%d.99999999", zoom - 1);
    snprintf(width, sizeof width, "--width=%d", MAX_DRAWN_SIDE + 1);
    snprintf(height, sizeof height, "--height=%d", MAX_DRAWN_SIDE + 1);
    /* --unlimited allows a path or picture of over 10 MB, but also entities that expand without
     * end. */
    struct bytes rest = svg;
    const char *unlimited = skip_past(&rest, "<!ENTITY") ? NULL : "--unlimited";
    struct conversion conversion = {
        &CONVERTERS[RSVG_CONVERT], {zoom_option, width, height, unlimited}, .input = svg};
    return decode_converted(&conversion, decode_drawing, builder);
}

/* The percentage of the pixels of `large` that differ visibly from the pixel of `small` that they
 * fall in, when `large` is `zoom` times as large and is moved left by `shift`. */
static int percent_different(const struct image *small, const struct image *large, int zoom,
                             int shift)
{
    int width = min_int(small->width * zoom, large->width - shift);
    int height = min_int(small->height * zoom, large->height);
    int64_t different = 0, total = 1;
    for (int y = 0; y < height; y += 1 + height / TINY_SIDE / 2 * 2) {
        for (int x = 0; x < width; x++, total++) {
            int before = colour_luma(image_colour(small, x / zoom, y / zoom));
            different +=
                abs(colour_luma(image_colour(large, x + shift, y)) - before) > VISIBLE_LUMA;
        }
    }
    return (int)(100 * different / total);
}

/* The zoom that is worth trying, or 1. */
static int trial_zoom(const struct image *image, uint64_t max_cells)
{
    int side = max_int(image->width, image->height);
    if (side > TINY_SIDE && percent_different(image, image, 1, 1) < BUSY_PERCENT)
        return 1;
    int zoom = clamp_int(MAX_ZOOMED_SIDE / side, 1, MAX_ZOOM);
    uint64_t pixels = (uint64_t)image->width * (uint64_t)image->height;
    while (zoom > 1 && pixels * (uint64_t)(zoom * zoom) > max_cells)
        zoom--;
    return zoom;
}

static bool is_blank(const struct image *image)
{
    return image->depth != DEPTH_RGB && image->colours == 1;
}

/* The SVG keeps its own size, so that points are in its units, unless that size loses detail. */
static bool render_readably(struct bytes svg, struct image_builder *builder)
{
    struct image_builder zoomed = *builder;
    if (!render(svg, 1, builder))
        return false;
    const struct image *image = &builder->image;
    int zoom = trial_zoom(image, builder->decoding->max_cells);
    if (zoom == 1)
        return true;
    bool ok = render(svg, zoom, &zoomed);
    if (ok &&
        (is_blank(image) || percent_different(image, &zoomed.image, zoom, 0) >= LOST_PERCENT)) {
        builder_destroy(builder);
        *builder = zoomed;
        return true;
    }
    builder_destroy(&zoomed);
    return ok;
}

bool decode_svg(struct bytes file, struct image_builder *builder)
{
    struct capture svg;
    bool ok = svg_embed_links(file, builder->decoding, &svg, builder->error) &&
              render_readably((struct bytes){(const uint8_t *)svg.text, svg.size}, builder);
    capture_destroy(&svg);
    return ok;
}
