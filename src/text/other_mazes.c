#include "text/other_mazes.h"

bool list_other_matrices(struct blocks *others, struct block all,
                         const struct matrix_places *matrices, struct error *error)
{
    struct block block = {all.first, all.first};
    others->count = 0;
    for (size_t i = 1; i < matrices->count; i++) {
        int last = i + 1 < matrices->count ? matrices->items[i + 1].first_line : all.end[-1].number;
        while (block.first->number < matrices->items[i - 1].last_line)
            block.first++;
        while (block.end < all.end && block.end->number <= last)
            block.end++;
        if (!blocks_add(others, block, error))
            return false;
    }
    return true;
}

bool list_other_quoted(struct blocks *others, const struct lines *lines, struct error *error)
{
    const struct line *first = lines->items + lines->count, *end = first + lines->other_count;
    for (const struct line *next = first; first < end; first = next) {
        do
            next++;
        while (next < end && !next->after_empty);
        if (!blocks_add(others, (struct block){first, next}, error))
            return false;
    }
    return true;
}
