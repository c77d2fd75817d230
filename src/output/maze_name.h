/* What a message or a record is about. */
#ifndef CLEW_OUTPUT_MAZE_NAME_H
#define CLEW_OUTPUT_MAZE_NAME_H

#include "base/print.h"

struct maze_name {
    const char *file; /* NULL if it is about no file. */
    int maze;         /* From 1; or 0 for the whole file. */
    int page;         /* From 1; or 0 if the format has no pages. */
    bool is_only_page;
};

static inline struct maze_name whole_file(const char *file)
{
    return (struct maze_name){.file = file};
}

/* Like "book.pdf, page 3, maze 2". */
static inline void print_maze_name(FILE *out, struct maze_name name)
{
    print_plain(out, name.file);
    if (name.page > 0 && !name.is_only_page)
        fprintf(out, ", page %d", name.page);
    if (name.maze > 0)
        fprintf(out, ", maze %d", name.maze);
}

#endif
