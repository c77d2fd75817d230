/* Text with terminal colours, which change only where they must. */
#ifndef CLEW_OUTPUT_PEN_H
#define CLEW_OUTPUT_PEN_H

#include <stdbool.h>
#include <stdio.h>

/* Entries of the 256-colour table that show on light and dark terminals alike. */
enum { PEN_NONE = -1, PEN_WALL = 244, PEN_START = 34, PEN_GOAL = 196, PEN_MARK = 208 };

struct pen {
    FILE *out;
    bool enabled;
    int colour; /* Starts as PEN_NONE. */
};

/* Writes `padding` blanks and then the text. */
static inline void pen_write(struct pen *pen, int colour, int padding, const char *text)
{
    if (pen->enabled && colour != pen->colour) {
        pen->colour = colour;
        if (colour == PEN_NONE)
            fputs("\033[0m", pen->out);
        else
            fprintf(pen->out, "\033[38;5;%dm", colour);
    }
    while (padding-- > 0)
        putc_unlocked(' ', pen->out);
    while (*text)
        putc_unlocked(*text++, pen->out);
}

#endif
