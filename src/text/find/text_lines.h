/* Text as a list of lines. */
#ifndef CLEW_TEXT_FIND_TEXT_LINES_H
#define CLEW_TEXT_FIND_TEXT_LINES_H

#include "base/bytes.h"

struct line {
    const uint8_t *data;
    int size;
    int number;       /* From 1, for messages. */
    bool after_empty; /* Empty lines are left out; this one followed some. */
};

struct lines {
    struct line *items;
    size_t count, capacity;
    bool plain; /* Nothing but printable ASCII. */
    /* The rows of further quoted lists, which follow the `count` lines. Each list begins with a
     * line that is `after_empty`. */
    size_t other_count;
};

/* Some consecutive lines. */
struct block {
    const struct line *first, *end;
};

static inline struct block all_lines(const struct lines *lines)
{
    return (struct block){lines->items, lines->items + lines->count};
}

static inline ptrdiff_t block_height(struct block block)
{
    return block.end - block.first;
}

/* Whether it has any of these ASCII characters. */
bool block_has_any(struct block block, const char *characters);

static inline bool line_has_any(const struct line *line, const char *characters)
{
    return block_has_any((struct block){line, line + 1}, characters);
}

/* Starts zeroed. The owner frees the items. */
struct blocks {
    struct block *items;
    size_t count, capacity;
};

bool blocks_add(struct blocks *blocks, struct block block, struct error *error);

/* Checks that the text is UTF-8, and splits it at any kind of line end. The caller frees the items,
 * also after a failure. */
bool lines_split(struct bytes text, struct lines *lines, struct error *error);

/* If the text has a list of quoted rows, as in a program, makes those its lines. */
bool lines_unquote(struct lines *lines, struct error *error);

enum { NO_CHARACTER = 0xfeff }; /* It has no width. */

/* The code point at `*at`, which moves past it and past any terminal colour codes before it. Gives
 * NO_CHARACTER if nothing but those is left. */
uint32_t line_next(const struct line *line, int *at);

/* What a terminal shows as one character: a code point, and those that modify it. */
struct character {
    uint32_t code; /* The first code point. */
    const uint8_t *data;
    int size;  /* In bytes, without the accents and invisible codes at its end. */
    int width; /* In columns. */
    bool is_underlined;
};

/* Like line_next(), but joins the parts of an emoji. Always moves `*at` on. */
struct character line_next_character(const struct line *line, int *at);

#endif
