#include "base/pieces.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/parallel.h"

enum {
    BYTES_PER_THREAD = 1 << 19, /* In a round. They stay in the cache until they are written. */
    LEAST_PER_THREAD = 4,       /* Pieces, so that uneven ones keep no thread waiting for long. */
    CACHE_LINE = 64,
};

struct piece_round {
    const struct pieces *pieces;
    size_t first, scratch_stride;
    uint8_t *bytes, *scratch;
    size_t *sizes;
};

static void make_piece(void *context, size_t slot, int worker)
{
    const struct piece_round *round = context;
    const struct pieces *pieces = round->pieces;
    round->sizes[slot] = pieces->make(pieces->context, round->first + slot,
                                      round->scratch + (size_t)worker * round->scratch_stride,
                                      round->bytes + slot * pieces->most_bytes);
}

static bool write_rounds(FILE *out, struct piece_round *round, size_t slots, int threads,
                         struct error *error)
{
    const struct pieces *pieces = round->pieces;
    for (; round->first < pieces->count && !ferror(out); round->first += slots) {
        if (slots > pieces->count - round->first)
            slots = pieces->count - round->first;
        parallel_for(threads, slots, make_piece, round);
        for (size_t slot = 0; slot < slots; slot++) {
            if (round->sizes[slot] == PIECE_FAILED)
                return out_of_memory(error);
            fwrite(round->bytes + slot * pieces->most_bytes, 1, round->sizes[slot], out);
        }
    }
    return true;
}

bool pieces_write(FILE *out, const struct pieces *pieces, int threads, struct error *error)
{
    size_t each = BYTES_PER_THREAD / pieces->most_bytes;
    if (each < LEAST_PER_THREAD)
        each = LEAST_PER_THREAD;
    /* Little work is done sooner than a thread starts. */
    if (threads < 1 || (size_t)threads > pieces->count / each)
        threads = max_int(1, min_int(threads, (int)(pieces->count / each)));
    size_t slots = each * (size_t)threads < pieces->count ? each * (size_t)threads : pieces->count;
    struct piece_round round = {
        .pieces = pieces, .scratch_stride = (pieces->scratch_bytes / CACHE_LINE + 1) * CACHE_LINE};
    bool ok = (round.bytes = allocate_raw(slots, pieces->most_bytes, error)) &&
              (round.sizes = allocate_raw(slots, sizeof *round.sizes, error)) &&
              (round.scratch = allocate((size_t)threads, round.scratch_stride, error)) &&
              write_rounds(out, &round, slots, threads, error);
    for (int i = 0; round.scratch && pieces->clean && i < threads; i++)
        pieces->clean(round.scratch + (size_t)i * round.scratch_stride);
    free(round.bytes);
    free(round.sizes);
    free(round.scratch);
    return ok;
}
