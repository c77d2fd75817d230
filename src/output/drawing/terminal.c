#include "output/drawing/terminal.h"

#include "base/capture.h"
#include "image/encode/encode.h"
#include "image/scale.h"
#include "output/drawing/drawing.h"

enum {
    PROMPT_LINES = 3, /* The summary, and a prompt of up to two lines. */
    LETTER_WIDTH = 8,
    LETTER_HEIGHT = 16, /* Pixels, where the terminal does not say. */
    KITTY_CHUNK = 3072, /* Bytes. The protocol allows 4096 after base64. */
};

/* The nearest of the terminal's 256 colours, which every terminal of today has: a cube of six
 * levels from 16 on, and 24 greys from 232. */
static int terminal_colour(uint32_t colour)
{
    static const int LEVELS[] = {0, 95, 135, 175, 215, 255};
    int steps[3];
    for (int part = 0; part < 3; part++) {
        int level = (int)(colour >> (16 - 8 * part) & 0xff);
        steps[part] = 0;
        while (steps[part] < 5 && 2 * level >= LEVELS[steps[part]] + LEVELS[steps[part] + 1])
            steps[part]++;
    }
    int luma = colour_luma(colour), grey_step = luma > 233 ? 23 : (luma + 7) / 10 - (luma > 2);
    int grey = 8 + 10 * grey_step;
    uint32_t cube = colour_of(LEVELS[steps[0]], LEVELS[steps[1]], LEVELS[steps[2]]);
    if (colour_difference(colour_of(grey, grey, grey), colour) < colour_difference(cube, colour))
        return 232 + grey_step;
    return 16 + 36 * steps[0] + 6 * steps[1] + steps[2];
}

/* A half block shows two pixels, one above the other. */
static void write_blocks(FILE *out, const struct image *image)
{
    for (int y = 0; y < image->height; y += 2) {
        for (int x = 0, upper = -1, lower = -1; x < image->width; x++) {
            int above = terminal_colour(image_colour(image, x, y));
            int below = y + 1 < image->height ? terminal_colour(image_colour(image, x, y + 1)) : -1;
            if (above != upper)
                fprintf(out, "\033[38;5;%dm", upper = above);
            if (below != lower)
                fprintf(out, "\033[48;5;%dm", lower = below);
            fputs("▀", out);
        }
        fputs("\033[0m\n", out);
    }
}

static void write_kitty(FILE *out, const struct capture *png)
{
    for (size_t at = 0; at < png->size; at += KITTY_CHUNK) {
        bool has_more = png->size - at > KITTY_CHUNK;
        fprintf(out, "\033_G%sm=%d;", at == 0 ? "a=T,f=100,q=2," : "", has_more);
        print_base64(out, png->text + at, has_more ? KITTY_CHUNK : png->size - at);
        fputs("\033\\", out);
    }
    fputc('\n', out);
}

static void write_iterm(FILE *out, const struct capture *png)
{
    fprintf(out, "\033]1337;File=inline=1;size=%zu:", png->size);
    print_base64(out, png->text, png->size);
    fputs("\a\n", out);
}

static bool write_image(FILE *out, struct image *image, enum graphics graphics, struct error *error)
{
    if (graphics == GRAPHICS_BLOCKS) {
        write_blocks(out, image);
        return true;
    }
    struct capture png;
    bool ok = encode_png_to_memory(&png, image, error);
    if (ok)
        (graphics == GRAPHICS_KITTY ? write_kitty : write_iterm)(out, &png);
    capture_destroy(&png);
    return ok;
}

struct point terminal_room(struct terminal terminal)
{
    int lines = max_int(terminal.lines - PROMPT_LINES, (terminal.lines + 1) / 2);
    if (terminal.graphics == GRAPHICS_BLOCKS)
        return (struct point){terminal.columns, 2 * lines};
    if (terminal.width > 0 && terminal.height >= terminal.lines)
        return (struct point){terminal.width, terminal.height / terminal.lines * lines};
    return (struct point){terminal.columns * LETTER_WIDTH, lines * LETTER_HEIGHT};
}

bool terminal_show(FILE *out, const struct scene *scene, struct terminal terminal,
                   struct error *error)
{
    struct drawing drawing;
    struct canvas canvas = {0};
    bool ok = drawing_create(&drawing, scene, terminal_room(terminal), error) &&
              drawing_begin(&drawing, &canvas, true, error);
    if (ok && terminal.graphics == GRAPHICS_BLOCKS && drawing.viewport.scale < 1 &&
        canvas.image.depth == DEPTH_RGB)
        image_stretch_contrast(&canvas.image);
    if (ok)
        drawing_finish(&drawing, &canvas, true);
    ok = ok && write_image(out, &canvas.image, terminal.graphics, error);
    drawing_destroy(&drawing);
    image_destroy(&canvas.image);
    return ok;
}
