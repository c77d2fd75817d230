#include "image/decode/decoding.h"

#include "base/memory.h"

/* The pages of a PDF or a TIFF. They are listed once, so that each costs only its own decoding. */

bool pages_add(struct pages *pages, struct page_entry page, struct error *error)
{
    if (pages->count == MAX_PAGES)
        return fail(error, "the file is over the limit of %d pages; split it", MAX_PAGES);
    if (!reserve(&pages->items, &pages->capacity, pages->count + 1, sizeof page, error))
        return false;
    pages->items[pages->count++] = page;
    return true;
}

void pages_destroy(struct pages *pages)
{
    if (pages->copy)
        fclose(pages->copy);
    free(pages->items);
    *pages = (struct pages){0};
}
