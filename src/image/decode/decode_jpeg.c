/* JPEG, through libjpeg, with what that leaves out: CMYK, the EXIF orientation, and refusing a
 * file whose missing part it would fill with grey. */
#include "image/decode/decoders.h"

#ifdef WITH_JPEG

#include <setjmp.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

#include "base/memory.h"
#include "image/decode/exif.h"

enum {
    MAX_PIXELS_PER_BYTE = 8 * DCTSIZE2, /* Huffman coding spends at least a bit on a block. */
    ARITHMETIC_GAIN = 64,               /* Arithmetic coding can beat that on blank paper. */
    MAX_SCANS = 256,                    /* Encoders make about ten, and each costs a full pass. */
    EXIF_MARKER = JPEG_APP0 + 1,
};

struct jpeg_decoder {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    struct image_builder *builder;
    struct bytes file;
    bool hit_end; /* The file ended without its end marker, and libjpeg supplied one. */
};

static void on_jpeg_error(j_common_ptr jpeg)
{
    struct jpeg_decoder *decoder = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY)
        out_of_memory(decoder->builder->error);
    else if (decoder->hit_end)
        builder_fail_truncated(decoder->builder);
    else
        builder_fail_damaged(decoder->builder, message);
    longjmp(decoder->escape, 1);
}

/* Cameras and editors often cause these, and the pixels are still right. */
static bool is_harmless(int warning)
{
    return warning == JWRN_EXTRANEOUS_DATA || warning == JWRN_JFIF_MAJOR ||
           warning == JWRN_ADOBE_XFORM || warning == JWRN_NOT_SEQUENTIAL;
}

/* A broken download may be filled up with zeros, which decode as valid pixels. `unread` bytes of
 * the file were left when the last pixel had been decoded. */
static bool decoded_padding(struct bytes file, size_t unread)
{
    static const uint8_t ZEROS[16]; /* Twice what libjpeg reads ahead. */
    if (unread + sizeof ZEROS > file.size)
        return true;
    return memcmp(file.data + file.size - unread - sizeof ZEROS, ZEROS, sizeof ZEROS) == 0;
}

/* Any other warning means that pixels were made up. A missing end marker alone does not: another
 * warning follows it if data is missing too. */
static void on_jpeg_message(j_common_ptr jpeg, int level)
{
    struct jpeg_decoder *decoder = jpeg->client_data;
    int code = jpeg->err->msg_code;
    if (level >= 0)
        return;
    if (code == JWRN_JPEG_EOF) {
        decoder->hit_end = true;
        return;
    }
    if (!is_harmless(code))
        on_jpeg_error(jpeg);
    bool has_trailer = decoder->hit_end && code == JWRN_EXTRANEOUS_DATA;
    if (has_trailer && decoded_padding(decoder->file, (size_t)jpeg->err->msg_parm.i[0]))
        on_jpeg_error(jpeg);
}

/* A file that ends between two scans causes no second warning. Nor does arithmetic coding, which
 * may end anywhere, so that only the end marker shows it to be whole. */
static bool has_all_scans(const struct jpeg_decompress_struct *jpeg)
{
    if (jpeg->arith_code)
        return false;
    for (int component = 0; component < jpeg->num_components; component++) {
        if (!jpeg->comp_info[component].quant_table)
            return false;
        for (int i = 0; jpeg->progressive_mode && i < DCTSIZE2; i++) {
            if (jpeg->coef_bits[component][i] != 0)
                return false;
        }
    }
    return true;
}

static void on_jpeg_progress(j_common_ptr jpeg)
{
    struct jpeg_decoder *decoder = jpeg->client_data;
    if (decoder->jpeg.input_scan_number > MAX_SCANS) {
        builder_fail_damaged(decoder->builder, "it has too many scans");
        longjmp(decoder->escape, 1);
    }
}

static uint32_t find_orientation(const struct jpeg_decompress_struct *jpeg)
{
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next) {
        struct bytes data = {marker->data, marker->data_length};
        if (has_prefix(data, "Exif"))
            return exif_orientation(data);
    }
    return 0;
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

static bool read_grey_scanlines(struct jpeg_decompress_struct *jpeg, struct image_builder *builder)
{
    struct image *image = &builder->image;
    if (!image_create(image, (int)jpeg->output_width, (int)jpeg->output_height, 8, builder->error))
        return false;
    for (int y = 0; y < image->height; y++) {
        JSAMPROW row = image_row(image, y);
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    return builder_set_greys(builder, NULL, PALETTE_SIZE);
}

static bool read_colour_scanlines(struct jpeg_decompress_struct *jpeg,
                                  struct image_builder *builder)
{
    bool ok = builder_begin_rows(builder, (int)jpeg->output_width, (int)jpeg->output_height);
    while (ok && jpeg->output_scanline < jpeg->output_height) {
        bool is_cmyk = jpeg->out_color_space == JCS_CMYK;
        JSAMPROW row = is_cmyk ? builder->samples : builder_next_row(builder);
        jpeg_read_scanlines(jpeg, &row, 1);
        if (is_cmyk)
            cmyk_to_rgb(row, jpeg->output_width, jpeg->saw_Adobe_marker);
        ok = builder_add_row(builder, row, RGB_BYTES);
    }
    return ok;
}

static bool read_jpeg(struct jpeg_decoder *decoder)
{
    struct bytes file = decoder->file;
    struct jpeg_decompress_struct *jpeg = &decoder->jpeg;
    struct image_builder *builder = decoder->builder;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &decoder->progress;
    jpeg_mem_src(jpeg, file.data, file.size);
    jpeg_save_markers(jpeg, EXIF_MARKER, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    uint32_t orientation = find_orientation(jpeg);

    uint64_t per_byte = MAX_PIXELS_PER_BYTE * (jpeg->arith_code ? ARITHMETIC_GAIN : 1);
    if (!builder_check_size(builder, jpeg->image_width, jpeg->image_height, file.size * per_byte))
        return false;
    bool grey = jpeg->out_color_space == JCS_GRAYSCALE;
    if (!grey && jpeg->out_color_space != JCS_CMYK)
        jpeg->out_color_space = JCS_RGB;
    jpeg_start_decompress(jpeg);
    if (!(grey ? read_grey_scanlines : read_colour_scanlines)(jpeg, builder))
        return false;
    bool is_complete = has_all_scans(jpeg);
    jpeg_finish_decompress(jpeg);
    if (decoder->hit_end && !is_complete)
        return builder_fail_truncated(builder);
    return builder->is_upright || exif_turn_upright(&builder->image, orientation, builder->error);
}

static bool catch_jpeg_errors(struct jpeg_decoder *decoder)
{
    if (setjmp(decoder->escape))
        return false;
    return read_jpeg(decoder);
}

bool decode_jpeg(struct bytes file, struct image_builder *builder)
{
    struct jpeg_decoder decoder = {
        .builder = builder, .file = file, .progress.progress_monitor = on_jpeg_progress};
    decoder.jpeg.client_data = &decoder;
    decoder.jpeg.err = jpeg_std_error(&decoder.errors);
    decoder.errors.error_exit = on_jpeg_error;
    decoder.errors.emit_message = on_jpeg_message;
    bool ok = catch_jpeg_errors(&decoder);
    jpeg_destroy_decompress(&decoder.jpeg);
    return ok;
}

#endif
