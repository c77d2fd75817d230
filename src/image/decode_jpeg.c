/* JPEG, through libjpeg, with what that leaves out: CMYK, the EXIF orientation, and refusing a
 * file whose missing part it would fill with grey. */
#include "image/decoders.h"

#ifdef WITH_JPEG

#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

#include "base/memory.h"

enum {
    MAX_PIXELS_PER_BYTE = 8 * DCTSIZE2, /* Huffman coding spends at least a bit on a block. */
    ARITHMETIC_GAIN = 64,               /* Arithmetic coding can beat that on blank paper. */
    MAX_SCANS = 256,                    /* Encoders make about ten, and each costs a full pass. */
    EXIF_MARKER = JPEG_APP0 + 1,
    EXIF_ENTRY_SIZE = 12,
    ORIENTATION_TAG = 0x112,
};

/* How to find the stored pixel for an upright one, by EXIF orientation. */
static const struct turn {
    bool swap, flip_x, flip_y;
} TURNS[] = {
    [2] = {false, true, false}, [3] = {false, true, true}, [4] = {false, false, true},
    [5] = {true, false, false}, [6] = {true, false, true}, [7] = {true, true, true},
    [8] = {true, true, false},
};

struct jpeg_reading {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    struct intake *intake;
};

static void on_jpeg_error(j_common_ptr jpeg)
{
    struct jpeg_reading *reading = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY)
        out_of_memory(reading->intake->error);
    else if (jpeg->err->msg_code == JWRN_JPEG_EOF)
        intake_cut_short(reading->intake);
    else
        intake_damaged(reading->intake, message);
    longjmp(reading->escape, 1);
}

/* A warning means that pixels were made up, but for a few that cameras and editors often cause. */
static void on_jpeg_message(j_common_ptr jpeg, int level)
{
    int code = jpeg->err->msg_code;
    if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR &&
        code != JWRN_ADOBE_XFORM && code != JWRN_NOT_SEQUENTIAL)
        on_jpeg_error(jpeg);
}

static void on_jpeg_progress(j_common_ptr jpeg)
{
    struct jpeg_reading *reading = jpeg->client_data;
    if (reading->jpeg.input_scan_number > MAX_SCANS) {
        intake_damaged(reading->intake, "it has too many scans");
        longjmp(reading->escape, 1);
    }
}

/* EXIF data is a small TIFF file. */
static uint32_t orientation_in(struct bytes tiff)
{
    bool big_endian = number_at(tiff, 0, 1, true) == 'M';
    size_t table = number_at(tiff, 4, 4, big_endian);
    for (size_t i = 0; i < number_at(tiff, table, 2, big_endian); i++) {
        size_t entry = table + 2 + i * EXIF_ENTRY_SIZE;
        if (number_at(tiff, entry, 2, big_endian) == ORIENTATION_TAG)
            return number_at(tiff, entry + 8, 2, big_endian);
    }
    return 0;
}

static uint32_t find_orientation(const struct jpeg_decompress_struct *jpeg)
{
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next) {
        struct bytes rest = {marker->data, marker->data_length};
        char name[sizeof "Exif\0"];
        if (take_bytes(&rest, name, sizeof name) && memcmp(name, "Exif\0", sizeof name) == 0)
            return orientation_in(rest);
    }
    return 0;
}

static void copy_pixel(struct image *to, struct image *from, int x, int y, struct turn turn)
{
    int from_x = turn.swap ? y : x, from_y = turn.swap ? x : y;
    from_x = turn.flip_x ? from->width - 1 - from_x : from_x;
    from_y = turn.flip_y ? from->height - 1 - from_y : from_y;
    if (to->depth == DEPTH_RGB) {
        memcpy(image_row(to, y) + RGB_BYTES * x, image_row(from, from_y) + RGB_BYTES * from_x,
               RGB_BYTES);
    } else {
        int bit = x * to->depth;
        image_row(to, y)[bit / 8] |=
            (uint8_t)(image_index(from, from_x, from_y) << (8 - to->depth - bit % 8));
    }
}

static bool turn_upright(struct image *image, uint32_t orientation, struct error *error)
{
    if (orientation < 2 || orientation >= COUNT_OF(TURNS))
        return true;
    struct turn turn = TURNS[orientation];
    struct image upright;
    if (!image_create(&upright, turn.swap ? image->height : image->width,
                      turn.swap ? image->width : image->height, image->depth, error))
        return false;
    upright.colours = image->colours;
    memcpy(upright.palette, image->palette, sizeof upright.palette);
    for (int y = 0; y < upright.height; y++) {
        for (int x = 0; x < upright.width; x++)
            copy_pixel(&upright, image, x, y, turn);
    }
    image_destroy(image);
    *image = upright;
    return true;
}

/* In place. Files with Adobe's marker hold each ink inverted. */
static void cmyk_to_rgb(uint8_t *row, size_t width, bool inverted)
{
    int flip = inverted ? 0 : 255;
    for (size_t x = 0; x < width; x++) {
        int paper = row[4 * x + 3] ^ flip;
        for (size_t ink = 0; ink < RGB_BYTES; ink++)
            row[RGB_BYTES * x + ink] = (uint8_t)(((row[4 * x + ink] ^ flip) * paper + 127) / 255);
    }
}

static bool read_grey_scanlines(struct jpeg_decompress_struct *jpeg, struct intake *intake)
{
    struct image *image = &intake->image;
    if (!image_create(image, (int)jpeg->output_width, (int)jpeg->output_height, 8, intake->error))
        return false;
    for (int y = 0; y < image->height; y++) {
        JSAMPROW row = image_row(image, y);
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    return intake_set_greys(intake, NULL, PALETTE_SIZE);
}

static bool read_colour_scanlines(struct jpeg_decompress_struct *jpeg, struct intake *intake)
{
    bool ok = intake_begin_rows(intake, (int)jpeg->output_width, (int)jpeg->output_height);
    while (ok && jpeg->output_scanline < jpeg->output_height) {
        jpeg_read_scanlines(jpeg, &intake->samples, 1);
        if (jpeg->out_color_space == JCS_CMYK)
            cmyk_to_rgb(intake->samples, jpeg->output_width, jpeg->saw_Adobe_marker);
        ok = intake_add_row(intake, intake->samples, RGB_BYTES);
    }
    return ok;
}

static bool read_jpeg(struct jpeg_reading *reading, struct bytes file)
{
    struct jpeg_decompress_struct *jpeg = &reading->jpeg;
    struct intake *intake = reading->intake;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &reading->progress;
    jpeg_mem_src(jpeg, file.data, file.size);
    jpeg_save_markers(jpeg, EXIF_MARKER, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    uint32_t orientation = find_orientation(jpeg);

    uint64_t per_byte = MAX_PIXELS_PER_BYTE * (jpeg->arith_code ? ARITHMETIC_GAIN : 1);
    if (!intake_admit(intake, jpeg->image_width, jpeg->image_height, file.size * per_byte))
        return false;
    bool grey = jpeg->out_color_space == JCS_GRAYSCALE;
    if (!grey && jpeg->out_color_space != JCS_CMYK)
        jpeg->out_color_space = JCS_RGB;
    jpeg_start_decompress(jpeg);
    if (!(grey ? read_grey_scanlines : read_colour_scanlines)(jpeg, intake))
        return false;
    jpeg_finish_decompress(jpeg);
    return turn_upright(&intake->image, orientation, intake->error);
}

static bool catch_jpeg_errors(struct jpeg_reading *reading, struct bytes file)
{
    if (setjmp(reading->escape))
        return false;
    return read_jpeg(reading, file);
}

bool decode_jpeg(struct bytes file, struct intake *intake)
{
    struct jpeg_reading reading = {.intake = intake, .progress.progress_monitor = on_jpeg_progress};
    reading.jpeg.client_data = &reading;
    reading.jpeg.err = jpeg_std_error(&reading.errors);
    reading.errors.error_exit = on_jpeg_error;
    reading.errors.emit_message = on_jpeg_message;
    bool ok = catch_jpeg_errors(&reading, file);
    jpeg_destroy_decompress(&reading.jpeg);
    return ok;
}

#endif
