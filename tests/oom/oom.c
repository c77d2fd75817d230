/* Runs each command again and again, with its first allocation failing, then its second, and so
 * on. Each run has to end as the normal one does, or with status 2, and to free all that it took.
 * The linker's --wrap sends the program's own calls here. */
#include <fcntl.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "base/memory.h"
#include "cli/program.h"
#include "formats/readers.h"
#include "network/network.h"
#include "support/testing.h"

enum { MAX_BLOCKS = 4096, MAX_WORDS = 24, MAX_PASSES = 64 };

static long countdown;
static void *blocks[MAX_BLOCKS];
static int block_count;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
void *__real_malloc(size_t size), *__real_calloc(size_t count, size_t size),
    *__real_realloc(void *block, size_t size);
void *__wrap_malloc(size_t size), *__wrap_calloc(size_t count, size_t size),
    *__wrap_realloc(void *block, size_t size);
void __real_free(void *block), __wrap_free(void *block);
typedef bool network_function(struct tensor *, struct tensor *, int, enum vectors, struct error *);
network_function __real_network_run, __wrap_network_run;

static void *remember(void *block)
{
    if (block_count == MAX_BLOCKS)
        abort();
    return blocks[block_count++] = block;
}

/* What the C library allocated is not listed. */
static void forget(const void *block)
{
    for (int i = block_count - 1; i >= 0; i--)
        if (blocks[i] == block)
            blocks[i] = blocks[--block_count];
}

void *__wrap_malloc(size_t size)
{
    return --countdown == 0 ? NULL : remember(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size)
{
    return --countdown == 0 ? NULL : remember(__real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size)
{
    if (--countdown == 0)
        return NULL;
    forget(block);
    return remember(__real_realloc(block, size));
}

void __wrap_free(void *block)
{
    forget(block);
    __real_free(block);
}

static size_t tensor_bytes(const struct tensor *tensor)
{
    return (size_t)((tensor->width + 2) * (tensor->height + 2) * tensor->channels) *
           sizeof *tensor->values;
}

/* The same input would go through the network hundreds of times, so its output is kept. The
 * network's own allocations have a test of their own. */
bool __wrap_network_run(struct tensor *input, struct tensor *output, int threads,
                        enum vectors vectors, struct error *error)
{
    static struct {
        unsigned long checksum;
        struct tensor output;
    } passes[MAX_PASSES];
    unsigned long checksum = crc32_z(0, (const Bytef *)input->values, tensor_bytes(input));
    int i = 0;
    while (passes[i].output.values && passes[i].checksum != checksum)
        assert_true(++i < MAX_PASSES);
    struct tensor *kept = &passes[i].output;
    if (!kept->values) {
        long left = countdown;
        countdown = 0;
        assert_true(__real_network_run(input, kept, threads, vectors, error));
        countdown = left;
        passes[i].checksum = checksum;
        forget(kept->values);
    }
    tensor_destroy(input);
    if (!tensor_create(output, kept->width, kept->height, kept->channels, error))
        return false;
    memcpy(output->values, kept->values, tensor_bytes(kept));
    return true;
}
// NOLINTEND(bugprone-reserved-identifier)

static int run_silently(const char *command)
{
    char line[512], *words[MAX_WORDS] = {0};
    int count = 0, nowhere = open("/dev/null", O_WRONLY), out = dup(STDOUT_FILENO),
        messages = dup(STDERR_FILENO);
    snprintf(line, sizeof line, "clew -j1 %s", command);
    for (char *word = strtok(line, " "); word; word = strtok(NULL, " "))
        words[count++] = word;
    fflush(stdout);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    optind = 0;
    int status = program_run(count, words);
    dup2(out, STDOUT_FILENO);
    dup2(messages, STDERR_FILENO);
    close(nowhere);
    close(out);
    close(messages);
    return status;
}

static void fail_each_allocation(const char *command, int expected)
{
    for (long failing = 1;; failing++) {
        countdown = failing;
        int status = run_silently(command);
        bool did_fail = countdown <= 0;
        countdown = 0;
        if (block_count > 0 || (status != expected && !(did_fail && status == 2)))
            fail_msg("%s: with allocation %ld failing, status %d and %d leaks", command, failing,
                     status, block_count);
        if (!did_fail)
            return;
    }
}

TEST(text_mazes)
{
    fail_each_allocation("samples/maze.txt --json --smooth -m8", 0);
    fail_each_allocation("samples/level.txt -c ~=3 --block 7,3 --nearest --print path", 1);
    fail_each_allocation("samples/level.txt --block 7,3 --nearest=line --range 30", 1);
    fail_each_allocation("samples/level.txt --block 7,3 --print chokes --tile 1", 1);
    fail_each_allocation("samples/level.txt --print explored -a astar --format svg", 0);
    fail_each_allocation("samples/level.txt --print order --format npy", 0);
    fail_each_allocation("samples/dungeon.txt --key a=A --key b=B --teleport T --format svg", 0);
    fail_each_allocation("samples/dungeon.txt --key b=A --teleport 1,1:1,7 --via a --json", 1);
    fail_each_allocation("samples/level.txt -f 1,1 -t 4,3 --clearance 1 --keep-away 3", 0);
    fail_each_allocation(
        "-g 30x20 --seed 1 --style wilson --queries tests/oom/queries.txt --print cost", 0);
    fail_each_allocation("tests/fuzz/inputs/text/boxes tests/fuzz/inputs/text/brackets "
                         "tests/fuzz/inputs/text/labels",
                         0);
    fail_each_allocation(
        "tests/fuzz/inputs/text/quoted tests/fuzz/inputs/text/half-blocks --print regions", 0);
}

TEST(pictures)
{
    fail_each_allocation("samples/pixels.png samples/lines.png -O " SCRATCH "/oom --tile 32", 0);
    fail_each_allocation("samples/circle.png --format svg", 0);
    fail_each_allocation("samples/circle.png samples/maze.txt -p stats --report " SCRATCH
                         "/oom.html --report " SCRATCH "/oom.csv",
                         0);
    fail_each_allocation("samples/maze.txt --block 13,7 --format png", 1);
    fail_each_allocation("-g 5x5 --seed 1 --shape weave -p route --format svg", 0);
    fail_each_allocation("-g 5x5 --seed 1 --shape hex --style wilson -p stats", 0);
    fail_each_allocation("tests/fuzz/inputs/picture/marked.ppm --print flow --format png", 0);
    fail_each_allocation(
        "samples/scene.png --mask samples/scene-mask.png --layer samples/scene-zones.txt -f "
        "left -t right",
        0);
}

TEST(network)
{
    bool has_run = false;
    for (long failing = 1; !has_run; failing++) {
        struct tensor input, output;
        struct error error = {0};
        assert_true(
            tensor_create(&input, NETWORK_MULTIPLE, NETWORK_MULTIPLE, NETWORK_INPUTS, &error));
        memset(input.values, 0, tensor_bytes(&input));
        countdown = failing;
        has_run = __real_network_run(&input, &output, 1, cpu_vectors(), &error);
        assert_int_equal(has_run, countdown > 0);
        countdown = 0;
        tensor_destroy(&output);
        assert_int_equal(block_count, 0);
    }
}

TEST(puzzles)
{
    static const char FLOORS[] = "S.#o\n.##.\nH.oH\n\n..#E\n.##.\nH..H\n";
    FILE *map = fopen(SCRATCH "/oom-floors.txt", "w");
    assert_true(map && fputs(FLOORS, map) >= 0 && fclose(map) == 0);
    fail_each_allocation(SCRATCH "/oom-floors.txt --floors --stairs H --collect o --format svg", 0);
    fail_each_allocation(
        "samples/dungeon.txt --key a=A --key b=B --teleport T --collect a --collect b", 0);
    fail_each_allocation("samples/level.txt --print count", 0);
    fail_each_allocation("samples/level.txt --print ties --format png", 0);
}

/* The last link names a file that is not there, so that no converter is needed. */
TEST(linked_pictures)
{
    fail_each_allocation("tests/oom/links.svg", 2);
}

/* An expected status of 2 holds with or without the converters: a page has no maze, or is too
 * large. */
TEST(pages)
{
    fail_each_allocation("tests/oom/pages.tif -O " SCRATCH "/pages --max-cells 150", 2);
    fail_each_allocation("tests/oom/pages.pdf -o " SCRATCH "/pages.png --dpi 20", 2);
}

TEST(rooms_and_rival_walls)
{
    fail_each_allocation("tests/oom/rooms.txt", 0);
    fail_each_allocation("tests/oom/rival.txt", 0);
}

TEST(several_mazes)
{
    fail_each_allocation("tests/oom/matrices.json --maze all -o " SCRATCH "/oom.txt", 0);
    fail_each_allocation("tests/oom/page.png --block 40,40 --format svg", 2);
    fail_each_allocation("tests/oom/page.png --print grid --format png", 0);
    fail_each_allocation("tests/oom/page.png --maze 1 --crop 0,0,90%,100% -f 22,18 -t 110,114", 0);
}

TEST(game_levels)
{
#ifdef WITH_EXPAT
    fail_each_allocation("samples/keep.tmx --cost mud=5 --to Chest", 0);
#endif
#ifdef WITH_JSON
    fail_each_allocation("tests/fuzz/inputs/tiled/chunks.tmj -f 0,0 -t 1,1", 0);
    fail_each_allocation("samples/caves.ldtk --walls stone", 0);
#endif
}

TEST(many_costs)
{
    fail_each_allocation("samples/hills.npy -f 0,0 -t 31,23 --tile 2 --format png", 0);
    fail_each_allocation("samples/hills.npy -f 0,0 -t 31,23 --moves 8 --print cost", 0);
    fail_each_allocation("tests/oom/costs.csv -f 0,0 -t 10,10 --cost 5.05=2", 0);
    fail_each_allocation("tests/oom/levels.pgm --as costs -f 0,0 -t 2,0 --print cost", 0);
}

/* Without the library, each is refused. */
TEST(json_mazes)
{
    int status = strstr(reader_features(), "json") ? 0 : 2;
    fail_each_allocation("tests/fuzz/inputs/json/levels --maze all", status);
    fail_each_allocation("tests/fuzz/inputs/json/rooms tests/fuzz/inputs/json/matrices "
                         "tests/fuzz/inputs/json/obstacles tests/fuzz/inputs/json/words",
                         status);
}

TEST(ros_maps)
{
    fail_each_allocation("samples/office.yaml -f -0.6,0.6 -t 0.4,0.6 --clearance 0.25 --json",
                         strstr(reader_features(), "yaml") ? 0 : 2);
}

TEST(scripts)
{
    static const char MAP[] = "k.S.D..#E\n....#..#.\n";
    static const char SCRIPT[] = "price 1,0 2.5\nadvance 6\nto 8,1 E\nroute\nbuild 3,1\n"
                                 "route 5,1\nremove 0,0\nundo\nfrom 1,1\nprint cost\n";
    FILE *map = fopen(SCRATCH "/oom-game.txt", "w"), *script = fopen(SCRATCH "/oom.script", "w");
    assert_true(map && script && fputs(MAP, map) >= 0 && fputs(SCRIPT, script) >= 0);
    assert_true(fclose(map) == 0 && fclose(script) == 0);
    fail_each_allocation(SCRATCH "/oom-game.txt --script " SCRATCH
                                 "/oom.script --key k=D --nearest --keep-away 2 --layer " SCRATCH
                                 "/oom-game.txt",
                         0);
    fail_each_allocation(
        "samples/level.txt --script samples/level.script --clearance 0.5 -o " SCRATCH "/oom.png",
        0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_mazes),
        cmocka_unit_test(pictures),
        cmocka_unit_test(network),
        cmocka_unit_test(puzzles),

        cmocka_unit_test(linked_pictures),
        cmocka_unit_test(several_mazes),
        cmocka_unit_test(many_costs),
        cmocka_unit_test(scripts),
        cmocka_unit_test(game_levels),
        cmocka_unit_test(pages),
        cmocka_unit_test(json_mazes),
        cmocka_unit_test(ros_maps),
        cmocka_unit_test(rooms_and_rival_walls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
