/* What a message or a record is about. */
#ifndef CLEW_OUTPUT_MAZE_NAME_H
#define CLEW_OUTPUT_MAZE_NAME_H

#include "base/print.h"

enum { LEVEL_NAME_SIZE = 80 };

struct maze_name {
    const char *file; /* NULL if it is about no file. */
    int maze;         /* From 1; or 0 for the whole file. */
    int page;         /* From 1; or 0 if the format has no pages. */
    bool is_only_page;
    char level[LEVEL_NAME_SIZE]; /* The name of that page; or empty. */
};

static inline struct maze_name whole_file(const char *file)
{
    return (struct maze_name){.file = file};
}

/* Like "book.pdf, page 3, maze 2" or "world.ldtk, page 2 (Cave)". */
static inline void print_maze_name(FILE *out, struct maze_name name)
{
    print_plain(out, name.file);
    if (name.page > 0 && !name.is_only_page)
        fprintf(out, ", page %d", name.page);
    if (*name.level && !name.is_only_page) {
        fputs(" (", out);
        print_plain(out, name.level);
        fputc(')', out);
    }
    if (name.maze > 0)
        fprintf(out, ", maze %d", name.maze);
}

#endif
