#include "base/memory.h"

#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum {
    HUGE_PAGE = 2 << 20,
    LARGE_BLOCK = 4 * HUGE_PAGE, /* Below this, finding huge pages takes longer than they save. */
    SMALL_BLOCK = 1 << 18,
    PAGE = 1 << 12,
    FIRST_CAPACITY = 16,
    MAX_SIDE = 1 << 28, /* Leaves an int room for doubled and padded coordinates. */
};

static const char NO_MEMORY[] = "out of memory; free some, or give a smaller map";

void keep_freed_memory(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK);
    mallopt(M_TRIM_THRESHOLD, 8 * LARGE_BLOCK);
#endif
}

bool out_of_memory(struct error *error)
{
    return fail(error, "%s", NO_MEMORY);
}

bool is_out_of_memory(const struct error *error)
{
    return strcmp(error->message, NO_MEMORY) == 0;
}

/* Page faults cost more than the search itself on a large field, and a huge page saves 511. */
static void prefer_huge_pages(char *block, size_t bytes)
{
#ifdef MADV_HUGEPAGE
    size_t skip = -(uintptr_t)block % HUGE_PAGE;
    if (bytes >= LARGE_BLOCK)
        madvise(block + skip, (bytes - skip) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#else
    (void)block;
    (void)bytes;
#endif
}

static void *check_block(void *block, size_t bytes, struct error *error)
{
    if (block)
        prefer_huge_pages(block, bytes);
    else
        out_of_memory(error);
    return block;
}

static bool fits(size_t count, size_t size)
{
    return size == 0 || count <= PTRDIFF_MAX / size;
}

void *allocate(size_t count, size_t size, struct error *error)
{
    size_t bytes = count * size;
    char *block =
        check_block(fits(count, size) ? calloc(bytes ? bytes : 1, 1) : NULL, bytes, error);
#ifdef MADV_POPULATE_WRITE
    /* Asking for all the pages at once is cheaper than a fault for each. */
    if (block && bytes >= SMALL_BLOCK && bytes < LARGE_BLOCK)
        madvise(block - (uintptr_t)block % PAGE, bytes, MADV_POPULATE_WRITE);
#endif
    return block;
}

void *allocate_raw(size_t count, size_t size, struct error *error)
{
    size_t bytes = count * size;
    return check_block(fits(count, size) ? malloc(bytes ? bytes : 1) : NULL, bytes, error);
}

bool reserve(void *items_address, size_t *capacity, size_t needed, size_t size, struct error *error)
{
    if (needed <= *capacity)
        return true;
    size_t new_capacity = *capacity ? 2 * *capacity : FIRST_CAPACITY;
    if (new_capacity < needed)
        new_capacity = needed;

    void *items;
    memcpy(&items, items_address, sizeof items);
    items = fits(new_capacity, size) ? realloc(items, new_capacity * size) : NULL;
    if (!items)
        return out_of_memory(error);
    memcpy(items_address, &items, sizeof items);
    *capacity = new_capacity;
    return true;
}

bool check_map_size(uint64_t width, uint64_t height, uint64_t max_cells, struct error *error)
{
    if (width == 0 || height == 0)
        return fail(error, "the map is empty: it is %" PRIu64 "x%" PRIu64, width, height);
    if (width > max_cells / height)
        return fail(error,
                    "the map is %" PRIu64 "x%" PRIu64 ", over the limit of %" PRIu64
                    " cells; --max-cells moves the limit",
                    width, height, max_cells);
    if (width > MAX_SIDE || height > MAX_SIDE)
        return fail(error, "the map is %" PRIu64 "x%" PRIu64 ", and no side may be over %d", width,
                    height, MAX_SIDE);
    return true;
}

bool check_sparse_size(uint64_t width, uint64_t height, uint64_t items, struct error *error)
{
    enum { FREE_SIDE = 4096, CELLS_PER_ITEM = 256 };
    return width * height <= (uint64_t)FREE_SIDE * FREE_SIDE + CELLS_PER_ITEM * items ||
           fail(error,
                "the file says that the map is %llux%llu, but lists almost nothing on it; such a "
                "map may have %dx%d cells",
                (unsigned long long)width, (unsigned long long)height, FREE_SIDE, FREE_SIDE);
}
