/* Text with terminal colours, which change only where they must. */
#ifndef CLEW_OUTPUT_TEXT_COLOUR_WRITER_H
#define CLEW_OUTPUT_TEXT_COLOUR_WRITER_H

#include <stdbool.h>
#include <stdio.h>

/* Entries of the 256-colour table that show on light and dark terminals alike. */
enum {
    TERMINAL_DEFAULT = -1,
    TERMINAL_WALL = 244,
    TERMINAL_START = 34,
    TERMINAL_GOAL = 33,
    TERMINAL_RULE = 135,
    TERMINAL_MARK = 208
};

struct colour_writer {
    FILE *out;
    bool enabled;
    int colour; /* Starts as TERMINAL_DEFAULT. */
};

/* Writes `padding` blanks and then the text. */
static inline void write_coloured(struct colour_writer *writer, int colour, int padding,
                                  const char *text)
{
    if (writer->enabled && colour != writer->colour) {
        writer->colour = colour;
        if (colour == TERMINAL_DEFAULT)
            fputs("\033[0m", writer->out);
        else
            fprintf(writer->out, "\033[38;5;%dm", colour);
    }
    while (padding-- > 0)
        putc_unlocked(' ', writer->out);
    while (*text)
        putc_unlocked(*text++, writer->out);
}

#endif
