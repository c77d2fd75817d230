/* What is written reads back the same, through libpng and giflib; and what is cut short does not.
 */
#include <png.h>
#include <string.h>

#include "base/capture.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/random.h"
#include "image/colour.h"
#include "image/decode/codec.h"
#include "image/encode/encode.h"
#include "image/encode/quantise.h"
#include "support/testing.h"

#ifdef WITH_GIF
#include <gif_lib.h>
#endif

static const struct decoding DECODING = {.max_cells = 1 << 22};

/* Odd seeds give noise, and even seeds long runs. */
static struct image random_image(uint64_t seed, int depth, int longest)
{
    struct random random = {seed};
    struct image image;
    int width = 1 + random_below(&random, longest), run = seed % 2 ? 1 : 40;
    assert_ok(image_create(&image, width, 1 + random_below(&random, longest), depth, &error));
    for (; depth != DEPTH_RGB && image.colours < 1 << depth; image.colours++)
        image.palette[image.colours] = (uint32_t)random_next(&random) & WHITE;
    for (int i = 0, value = 0; i < image.width * image.height; i++) {
        value = i % run ? value : random_below(&random, 1 << depth) >> random_below(&random, 2);
        if (depth == DEPTH_RGB)
            colour_store(image_row(&image, i / width) + 3 * (i % width), (uint32_t)value);
        else
            image_set_index(&image, i % width, i / width, (unsigned)value);
    }
    return image;
}

static void assert_decodes_to(struct bytes file, const struct image *want)
{
    struct image got;
    assert_ok(image_decode(file, &DECODING, &got, &error));
    assert_true(got.width == want->width && got.height == want->height);
    for (int y = 0; y < got.height; y++)
        for (int x = 0; x < got.width; x++)
            assert_int_equal(image_colour(&got, x, y), image_colour(want, x, y));
    image_destroy(&got);
}

static void assert_refused_when_cut(struct bytes file, size_t spare)
{
    struct image image;
    struct error cause;
    for (size_t size = 0; size + spare < file.size; size += 1 + size / 8)
        assert_false(image_decode((struct bytes){file.data, size}, &DECODING, &image, &cause));
}

static struct bytes bytes_of(const struct capture *file)
{
    return (struct bytes){(const uint8_t *)file->text, file->size};
}

TEST(png_files_of_every_depth_read_back)
{
    static const int DEPTHS[] = {1, 2, 4, 8, DEPTH_RGB};
    for (uint64_t seed = 0; seed < 80; seed++) {
        int depth = DEPTHS[seed % COUNT_OF(DEPTHS)], longest = depth <= 2 ? 500 : 60;
        struct image want = random_image(seed, depth, longest),
                     spent = random_image(seed, depth, longest);
        struct capture file;
        assert_ok(capture_open(&file, &error) && encode_png(file.stream, &spent, 1, &error) &&
                  capture_close(&file, &error));
        assert_decodes_to(bytes_of(&file), &want);
        assert_refused_when_cut(bytes_of(&file), 0);
        capture_destroy(&file);
        image_destroy(&want);
        image_destroy(&spent);
    }
}

static void write_filtered_png(FILE *out, const struct image *image, int filter)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_color palette[PALETTE_SIZE];
    for (int i = 0; i < image->colours; i++)
        colour_store(&palette[i].red, image->palette[i]);
    png_init_io(png, out);
    png_set_IHDR(png, info, (uint32_t)image->width, (uint32_t)image->height, image->depth,
                 PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE, 0, 0);
    png_set_PLTE(png, info, palette, image->colours);
    png_set_filter(png, 0, filter);
    png_set_compression_buffer_size(png, 100); /* Many IDAT chunks. */
    png_write_info(png, info);
    for (int y = 0; y < image->height; y++)
        png_write_row(png, image_row(image, y));
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
}

TEST(png_files_from_libpng_read_back_with_every_filter)
{
    static const int FILTERS[] = {PNG_FILTER_NONE, PNG_FILTER_SUB, PNG_FILTER_UP, PNG_FILTER_AVG,
                                  PNG_FILTER_PAETH};
    for (uint64_t seed = 0; seed < 120; seed++) {
        struct image want = random_image(seed, 1 << seed / 2 % 4, 90), got;
        struct capture file;
        struct error cause;
        assert_ok(capture_open(&file, &error));
        write_filtered_png(file.stream, &want, FILTERS[seed % COUNT_OF(FILTERS)]);
        assert_ok(capture_close(&file, &error));
        assert_decodes_to(bytes_of(&file), &want);
        file.text[file.size - 13] ^= 1; /* The checksum of the last IDAT. */
        assert_false(image_decode(bytes_of(&file), &DECODING, &got, &cause));
        capture_destroy(&file);
        image_destroy(&want);
    }
}

static void copy_image(const void *context, size_t index, struct image *frame)
{
    const struct image *image = context;
    (void)index;
    frame->colours = image->colours;
    memcpy(frame->palette, image->palette, sizeof frame->palette);
    for (int y = 0; y < frame->height; y++)
        memcpy(image_row(frame, y), image_row(image, y), (size_t)frame->width);
}

/* Rows of noise, of a pattern and of one colour give every kind of block, ending at any bit. */
TEST(a_large_png_is_the_same_with_any_threads_and_reads_back)
{
    enum { SIDE = 1200, BAND = 40 };
    struct image want, spoilt;
    struct capture files[2];
    struct random random = {1};
    assert_ok(image_create(&want, SIDE, SIDE, DEPTH_RGB, &error));
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < 3 * SIDE; x++)
            image_row(&want, y)[x] = (uint8_t)random_below(&random, 1 << y / BAND % 9);
    for (int i = 0; i < 2; i++) {
        assert_ok(image_create(&spoilt, SIDE, SIDE, DEPTH_RGB, &error) &&
                  capture_open(&files[i], &error));
        memcpy(spoilt.pixels, want.pixels, want.stride * SIDE);
        assert_ok(encode_png(files[i].stream, &spoilt, 1 + 2 * i, &error) &&
                  capture_close(&files[i], &error));
        image_destroy(&spoilt);
    }
    assert_int_equal(files[0].size, files[1].size);
    assert_memory_equal(files[0].text, files[1].text, files[0].size);
    assert_decodes_to(bytes_of(files), &want);
    capture_destroy(&files[0]);
    capture_destroy(&files[1]);
    image_destroy(&want);
}

#ifdef WITH_GIF
/* Each frame has a palette of its own, and changes one more rectangle. */
static void paint_rectangles(const void *context, size_t index, struct image *frame)
{
    (void)context;
    frame->colours = 4;
    for (int i = 0; i < frame->colours; i++)
        frame->palette[((size_t)i + index) % 4] = colour_of(80 * i, 0, 9);
    for (int y = 0; y < frame->height; y++)
        memset(image_row(frame, y), (int)index % 4, (size_t)frame->width);
    for (size_t step = 0; step < index; step++) {
        struct random random = {step / 2};
        int left = random_below(&random, frame->width), top = random_below(&random, frame->height);
        for (int y = top; y < min_int(top + 5, frame->height); y++)
            memset(image_row(frame, y) + left, (int)(step / 2 + index) % 4,
                   (size_t)min_int(7, frame->width - left));
    }
}

static int read_stream(GifFileType *gif, GifByteType *bytes, int size)
{
    return (int)fread(bytes, 1, (size_t)size, gif->UserData);
}

TEST(the_frames_of_a_gif_add_up_to_the_pictures_that_were_given)
{
    enum { WIDTH = 37, HEIGHT = 23, FRAMES = 700 };
    struct frames frames = {WIDTH, HEIGHT, FRAMES, paint_rectangles, NULL};
    uint32_t shown[HEIGHT][WIDTH] = {{0}};
    struct image want;
    FILE *file = tmpfile();
    assert_ok(encode_gif(file, &frames, 3, &error) &&
              image_create(&want, WIDTH, HEIGHT, 8, &error));
    rewind(file);
    GifFileType *gif = DGifOpen(file, read_stream, NULL);
    assert_int_equal(DGifSlurp(gif), GIF_OK);
    assert_int_equal(gif->ImageCount, FRAMES);
    for (size_t i = 0; i < FRAMES; i++) {
        const GifImageDesc *box = &gif->SavedImages[i].ImageDesc;
        for (int at = 0; at < box->Width * box->Height; at++) {
            int index = gif->SavedImages[i].RasterBits[at];
            GifColorType colour = box->ColorMap->Colors[index];
            if (index != MAX_GIF_COLOURS)
                shown[box->Top + at / box->Width][box->Left + at % box->Width] =
                    colour_of(colour.Red, colour.Green, colour.Blue);
        }
        paint_rectangles(NULL, i, &want);
        for (int at = 0; at < WIDTH * HEIGHT; at++)
            assert_int_equal(shown[at / WIDTH][at % WIDTH],
                             image_colour(&want, at % WIDTH, at / WIDTH));
    }
    DGifCloseFile(gif, NULL);
    fclose(file);
    image_destroy(&want);
}
#endif

TEST(a_gif_reads_back_as_its_first_frame_or_says_what_to_install)
{
    for (uint64_t seed = 0; seed < 10; seed++) {
        struct image want = random_image(seed, 4, 60), indexed;
        struct capture file;
        struct error cause;
        assert_ok(image_quantise(&indexed, &want, MAX_GIF_COLOURS, &error) &&
                  capture_open(&file, &error));
        struct frames frames = {want.width, want.height, 2, copy_image, &indexed};
        bool written = encode_gif(file.stream, &frames, 1, &cause);
        assert_ok(capture_close(&file, &error));
        assert_int_equal(written, strstr(image_features(), "gif") != NULL);
        if (written)
            assert_decodes_to(bytes_of(&file), &want);
        else
            assert_non_null(strstr(cause.message, "libgif-dev"));
        capture_destroy(&file);
        image_destroy(&want);
        image_destroy(&indexed);
    }
}

static void put_number(FILE *out, int number, int size)
{
    for (int i = 0; i < size; i++)
        fputc((int)((unsigned)number >> 8 * i & 0xff), out);
}

static void write_bmp(FILE *out, const struct image *image, bool top_down)
{
    const int fields[][2] = {{0, 4},
                             {0, 4},
                             {54, 4},
                             {40, 4},
                             {image->width, 4},
                             {top_down ? -image->height : image->height, 4},
                             {1, 2},
                             {24, 2},
                             {0, 4},
                             {0, 4},
                             {0, 4},
                             {0, 4},
                             {0, 4},
                             {0, 4}};
    fputs("BM", out);
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        put_number(out, fields[i][0], fields[i][1]);
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++)
            put_number(out, (int)image_colour(image, x, top_down ? y : image->height - 1 - y), 3);
        put_number(out, 0, image->width % 4);
    }
}

static void write_ppm(FILE *out, const struct image *image, bool plain)
{
    fprintf(out, "P%d\n# A comment\n%d %d\n255\n", plain ? 3 : 6, image->width, image->height);
    for (int i = 0; i < 3 * image->width * image->height; i++)
        fprintf(out, plain ? "%d\n" : "%c",
                (int)(image_colour(image, i / 3 % image->width, i / 3 / image->width) >>
                          (16 - i % 3 * 8) &
                      0xff));
}

TEST(bmp_and_pnm_files_read_back)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        struct image want = random_image(seed, seed % 3 ? 2 : DEPTH_RGB, 40);
        struct capture file;
        assert_ok(capture_open(&file, &error));
        (seed & 2 ? write_bmp : write_ppm)(file.stream, &want, seed & 4);
        assert_ok(capture_close(&file, &error));
        assert_decodes_to(bytes_of(&file), &want);
        assert_refused_when_cut(bytes_of(&file),
                                3); /* A last number's digits, or a row's padding. */
        capture_destroy(&file);
        image_destroy(&want);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(png_files_of_every_depth_read_back),
        cmocka_unit_test(png_files_from_libpng_read_back_with_every_filter),
        cmocka_unit_test(a_large_png_is_the_same_with_any_threads_and_reads_back),
#ifdef WITH_GIF
        cmocka_unit_test(the_frames_of_a_gif_add_up_to_the_pictures_that_were_given),
#endif
        cmocka_unit_test(a_gif_reads_back_as_its_first_frame_or_says_what_to_install),
        cmocka_unit_test(bmp_and_pnm_files_read_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
