/* The network in integers, against the same in floating point, and against itself. */
#include "support/testing.h"

#include <stdio.h>
#include <string.h>

#include "network/network.h"

/* As train/reference.py has them. The coarsest level is 11 wide, so that its tiles overlap. */
enum { WIDTH = 352, HEIGHT = 96, PITCH = 14, STEP = 13 };

static void draw_pixel(int16_t *values, int x, int y)
{
    bool has_left_wall = (x / PITCH * 7 + y / PITCH * 3) % 5 < 2;
    bool is_wall = (has_left_wall ? x : y) % PITCH < 3;
    int given = abs(x - 50) + abs(y - 35) < 4 ? 2 * ONE : 0;
    const int wall[] = {-250, -200, -90, ONE, given, 0},
              floor[] = {230, 230 - x / 4, 100 + y, ONE, given, 0};
    for (int i = 0; i < NETWORK_INPUTS; i++)
        values[i] = (int16_t)(is_wall ? wall : floor)[i];
}

static struct tensor run(int threads, enum vectors vectors)
{
    struct tensor input, output;
    assert_ok(tensor_create(&input, WIDTH, HEIGHT, NETWORK_INPUTS, &error));
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            draw_pixel(tensor_at(&input, x, y), x, y);
    assert_ok(network_run(&input, &output, threads, vectors, &error));
    return output;
}

TEST(the_outputs_are_those_of_the_trainer)
{
    struct tensor output = run(1, cpu_vectors());
    FILE *expected = fopen("tests/unit/network_outputs.txt", "r");
    char line[200];
    int errors = 0, count = 0;
    assert_non_null(expected);
    for (int y = 0; y < output.height; y += STEP) {
        for (int x = 0; x < output.width; x += STEP) {
            char *next = fgets(line, sizeof line, expected);
            assert_non_null(next);
            for (int i = 0; i < NETWORK_OUTPUTS; i++, count++) {
                int error = abs(tensor_at(&output, x, y)[i] - (int)strtol(next, &next, 10));
                assert_in_range(error, 0, ONE / 4);
                errors += error;
            }
        }
    }
    assert_in_range(errors, 0, count * ONE / 32);
    fclose(expected);
    tensor_destroy(&output);
}

TEST(all_vectors_and_threads_give_the_same_bits)
{
    struct tensor plain = run(1, VECTORS_NONE);
    enum vectors best = cpu_vectors();
    for (enum vectors vectors = best == VECTORS_AVX512 ? VECTORS_AVX2 : best; vectors <= best;
         vectors++) {
        struct tensor other = run(3, vectors);
        for (int y = 0; y < plain.height; y++)
            assert_memory_equal(tensor_at(&plain, 0, y), tensor_at(&other, 0, y),
                                (size_t)plain.width * NETWORK_OUTPUTS * sizeof(int16_t));
        tensor_destroy(&other);
    }
    tensor_destroy(&plain);
}

TEST(our_exp_is_that_of_the_c_library)
{
    for (int value = -20 * ONE; value <= 20 * ONE; value += 7)
        assert_near(fixed_exp(value) / exp((double)value / ONE), 1, 1e-8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_outputs_are_those_of_the_trainer),
        cmocka_unit_test(all_vectors_and_threads_give_the_same_bits),
        cmocka_unit_test(our_exp_is_that_of_the_c_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
