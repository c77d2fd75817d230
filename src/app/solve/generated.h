/* What --generate gives in place of a file: a text, or a picture whose walls are known. */
#ifndef CLEW_APP_SOLVE_GENERATED_H
#define CLEW_APP_SOLVE_GENERATED_H

#include "app/settings.h"
#include "formats/reader.h"
#include "generate/shapes.h"

/* Blocks are always text, and squares are unless the output is a picture. */
bool generated_is_text(const struct settings *settings);

/* It is then read like any text, so that every option means what it would in a pipe. */
bool generate_text(const struct settings *settings, struct input *input, struct error *error);

struct generated_picture {
    struct shaped_maze maze;
    struct image image;
};

/* The caller destroys the picture, also after a failure. */
bool generate_picture(const struct settings *settings, struct generated_picture *picture,
                      struct error *error);
void generated_picture_destroy(struct generated_picture *picture);

/* Nothing is guessed. The caller destroys the reading, also after a failure. */
bool generated_picture_read(const struct generated_picture *picture, const struct hints *hints,
                            struct reading *reading, struct error *error);

#endif
