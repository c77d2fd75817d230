/* Measures recognition on drawn pictures. See README.md. */
#include <string.h>

#include "pictures/judge.h"
#include "pictures/must.h"
#include "pictures/seen.h"

enum { DEFAULT_COUNT = 100 };

static int usage(void)
{
    fputs("usage: accuracy [COUNT [FIRST_SEED]] [KIND]\n"
          "       accuracy --draw KIND SEED FILE.png\n"
          "       accuracy --seen FILE OUT.png\n"
          "kinds:",
          stderr);
    for (size_t i = 0; i < KIND_COUNT; i++)
        fprintf(stderr, " %s", KINDS[i].name);
    fputc('\n', stderr);
    return 2;
}

static bool parse_number(const char *text, int *number)
{
    size_t length = strlen(text);
    if (length == 0 || length > 6 || strspn(text, "0123456789") != length)
        return false;
    *number = (int)strtol(text, NULL, 10);
    return true;
}

static void print_row(const char *name, struct tally tally)
{
    printf("%-14s %6d %8d %8d %6d %7.1f%%\n", name, tally.right, tally.refused, tally.swapped,
           tally.wrong, 100.0 * tally.right / tally.count);
}

static int measure(const struct kind *kinds, size_t kind_count, int first_seed, int count)
{
    struct tally *tallies = must_allocate(kind_count, sizeof *tallies), all = {0};
    for (size_t i = 0; i < kind_count; i++) {
        tallies[i] = judge_kind(&kinds[i], first_seed, count);
        tally_print_failures(&tallies[i], &kinds[i], stdout);
        free(tallies[i].judgements);
    }
    printf("\n%-14s %6s %8s %8s %6s\n", "kind", "right", "refused", "swapped", "wrong");
    for (size_t i = 0; i < kind_count; i++) {
        print_row(kinds[i].name, tallies[i]);
        all.right += tallies[i].right;
        all.refused += tallies[i].refused;
        all.count += count;
        all.swapped += tallies[i].swapped;
        all.wrong += tallies[i].wrong;
    }
    print_row("all", all);
    free(tallies);
    return 0;
}

static void print_truth(const struct sample *sample)
{
    traits_print(&sample->traits, stdout);
    putchar('\n');
    for (const struct puzzle *puzzle = sample->puzzles; puzzle < sample->puzzles + sample->count;
         puzzle++) {
        struct point from = sample_to_pixel(sample, puzzle, puzzle_end_point(puzzle, 0));
        struct point to = sample_to_pixel(sample, puzzle, puzzle_end_point(puzzle, 1));
        printf("from %d,%d to %d,%d%s: ", from.x, from.y, to.x, to.y,
               sample_names_start(sample) ? "" : " or back");
        if (puzzle_steps(puzzle) == UNREACHED)
            puts("no route");
        else
            printf("%d steps\n", puzzle_steps(puzzle));
    }
    if (sample->traits.given)
        printf("--from %d,%d --to %d,%d\n", sample->given[0].x, sample->given[0].y,
               sample->given[1].x, sample->given[1].y);
}

static int draw(const struct kind *kind, const char *seed_text, const char *path)
{
    struct sample sample;
    int seed;
    if (!kind || !parse_number(seed_text, &seed))
        return usage();
    sample_create(&sample, kind, (uint64_t)seed);
    print_truth(&sample);
    MUST(save_png(&sample.picture, path, &error));
    sample_destroy(&sample);
    return 0;
}

int main(int argc, char **argv)
{
    int count = DEFAULT_COUNT, first_seed = 0, next = 1;
    if (argc == 5 && strcmp(argv[1], "--draw") == 0)
        return draw(kind_named(argv[2]), argv[3], argv[4]);
    if (argc == 4 && strcmp(argv[1], "--seen") == 0) {
        write_seen(argv[2], argv[3]);
        return 0;
    }
    if (next < argc && parse_number(argv[next], &count))
        next++;
    if (next < argc && parse_number(argv[next], &first_seed))
        next++;
    const struct kind *kind = next < argc ? kind_named(argv[next]) : KINDS;
    if (!kind || count == 0 || argc > next + 1)
        return usage();
    return measure(kind, next < argc ? 1 : KIND_COUNT, first_seed, count);
}
