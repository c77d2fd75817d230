#include "output/picture.h"

#include "image/encode.h"
#include "output/drawing.h"

enum { PROMPT_LINES = 3 }; /* The summary, and a prompt of up to two lines. */

bool picture_write_png(FILE *out, const struct scene *scene, struct error *error)
{
    struct drawing drawing;
    struct canvas canvas = {0};
    bool ok = drawing_create(&drawing, scene, (struct point){0, 0}, error) &&
              drawing_begin(&drawing, &canvas, 1, error);
    if (ok)
        drawing_finish(&drawing, &canvas, 1);
    drawing_destroy(&drawing);
    ok = ok && encode_png(out, &canvas.image, error);
    image_destroy(&canvas.image);
    return ok;
}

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

struct point picture_terminal_room(int columns, int lines)
{
    return (struct point){columns, lines > 2 * PROMPT_LINES ? 2 * (lines - PROMPT_LINES) : lines};
}

bool picture_write_terminal(FILE *out, const struct scene *scene, int columns, int lines,
                            struct error *error)
{
    struct drawing drawing;
    struct canvas canvas = {0};
    struct point room = picture_terminal_room(columns, lines);
    bool ok =
        drawing_create(&drawing, scene, room, error) && drawing_begin(&drawing, &canvas, 1, error);
    if (ok) {
        drawing_finish(&drawing, &canvas, 1);
        write_blocks(out, &canvas.image);
    }
    drawing_destroy(&drawing);
    image_destroy(&canvas.image);
    return ok;
}
