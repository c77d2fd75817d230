/* PBM, PGM and PPM, as text (P1 to P3) or binary (P4 to P6). */
#include <string.h>

#include "base/memory.h"
#include "image/colour.h"
#include "image/decode/decoders.h"

enum pnm_kind { BITMAP, GREYMAP, PIXMAP };

struct pnm {
    enum pnm_kind kind;
    double *next_level; /* Where the samples are kept as they are stored; or NULL. */
    bool binary;
    uint64_t width, height, max_value;
    const uint8_t *at, *end;
};

static bool is_blank(uint8_t byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static bool at_digit(const struct pnm *pnm)
{
    return pnm->at < pnm->end && *pnm->at >= '0' && *pnm->at <= '9';
}

/* Skips comments too, and returns whether a line ended. */
static bool skip_blanks(struct pnm *pnm)
{
    bool in_comment = false, line_ended = false;
    for (; pnm->at < pnm->end; pnm->at++) {
        bool ends_line = *pnm->at == '\n' || *pnm->at == '\r';
        line_ended |= ends_line;
        in_comment = (in_comment || *pnm->at == '#') && !ends_line;
        if (!in_comment && !is_blank(*pnm->at))
            break;
    }
    return line_ended;
}

static bool read_decimal(struct pnm *pnm, uint64_t *number)
{
    skip_blanks(pnm);
    if (!at_digit(pnm))
        return false;
    for (*number = 0; at_digit(pnm); pnm->at++) {
        if (*number <= UINT32_MAX) /* Beyond every limit, and far from overflow. */
            *number = *number * 10 + (uint64_t)(*pnm->at - '0');
    }
    return true;
}

/* Stops right after the header's last digit. */
static bool read_pnm_header(struct bytes file, struct pnm *pnm)
{
    if (file.size < 3 || file.data[1] < '1' || file.data[1] > '6')
        return false;
    if (!is_blank(file.data[2]) && file.data[2] != '#')
        return false;
    *pnm = (struct pnm){.kind = (enum pnm_kind)((file.data[1] - '1') % 3),
                        .binary = file.data[1] >= '4',
                        .max_value = 1,
                        .at = file.data + 2,
                        .end = file.data + file.size};
    return read_decimal(pnm, &pnm->width) && read_decimal(pnm, &pnm->height) &&
           (pnm->kind == BITMAP || read_decimal(pnm, &pnm->max_value));
}

static uint64_t min_row_size(const struct pnm *pnm)
{
    if (pnm->binary && pnm->kind == BITMAP)
        return (pnm->width + 7) / 8;
    uint64_t samples = pnm->width * (pnm->kind == PIXMAP ? 3 : 1);
    bool has_wide_samples = pnm->binary && pnm->max_value > 255;
    return has_wide_samples ? 2 * samples : samples;
}

static bool has_exact_raster(const struct pnm *pnm)
{
    return (uint64_t)(pnm->end - pnm->at) == min_row_size(pnm) * pnm->height;
}

static void skip_line(struct pnm *pnm)
{
    const uint8_t *line_end = memchr(pnm->at, '\n', (size_t)(pnm->end - pnm->at));
    pnm->at = line_end ? line_end + 1 : pnm->end;
}

/* Moves from the last digit of a binary header to the pixels. One blank should lie between, or a
 * comment with its line end. Writers also leave CR LF, or comment lines; since pixels could look
 * the same, these are skipped only if exactly the pixels remain. */
static void skip_to_raster(struct pnm *pnm)
{
    struct pnm later = *pnm;
    while (later.at < later.end && *later.at != '\n' && is_blank(*later.at))
        later.at++;
    while (later.at < later.end && (*later.at == '#' || *later.at == '\n')) {
        skip_line(&later);
        if (has_exact_raster(&later)) {
            *pnm = later;
            return;
        }
        if (later.at < later.end && *later.at != '#')
            break;
    }
    if (*pnm->at == '#')
        skip_line(pnm);
    else
        pnm->at++;
}

static uint64_t count_numbers(struct pnm *pnm)
{
    uint64_t count = 0;
    for (bool in_number = false; pnm->at < pnm->end; pnm->at++) {
        count += at_digit(pnm) && !in_number;
        in_number = at_digit(pnm);
    }
    return count;
}

/* A matrix may start with the token P1, and a maze may have "P1" and its size above it. So a
 * header must end its line, unless just the right amount follows, and text must go on with a
 * number. */
bool is_pnm(struct bytes file)
{
    struct pnm pnm;
    if (!read_pnm_header(file, &pnm))
        return false;
    if (pnm.binary) {
        if (pnm.at == pnm.end || *pnm.at == '\n' || *pnm.at == '\r' || *pnm.at == '#')
            return true;
        skip_to_raster(&pnm);
        return has_exact_raster(&pnm);
    }
    const uint8_t *last_digit = pnm.at;
    bool line_ended = skip_blanks(&pnm);
    if (pnm.at == pnm.end)
        return !memchr(last_digit, '#', (size_t)(pnm.end - last_digit));
    if (!at_digit(&pnm))
        return false;
    uint64_t samples = pnm.width * pnm.height * (pnm.kind == PIXMAP ? 3 : 1);
    return line_ended || count_numbers(&pnm) == samples;
}

/* From 0 to 255. */
static bool read_sample(struct pnm *pnm, struct image_builder *builder, uint8_t *sample)
{
    uint64_t value = 0;
    if (pnm->binary) {
        value = *pnm->at++;
        if (pnm->max_value > 255)
            value = value << 8 | *pnm->at++;
    } else {
        skip_blanks(pnm);
        if (pnm->at == pnm->end)
            return builder_fail_truncated(builder);
        if (!at_digit(pnm))
            return builder_fail_damaged(builder, "a pixel is not a number");
        if (pnm->kind == BITMAP)
            value = (uint64_t)(*pnm->at++ - '0') ^ 1; /* Bits need no blanks, and 1 is black. */
        else
            read_decimal(pnm, &value);
    }
    if (value > pnm->max_value)
        return builder_fail_damaged(builder, "a pixel is above the stated maximum");
    if (pnm->next_level)
        *pnm->next_level++ = (double)value;
    *sample = (uint8_t)(((uint32_t)value * 255 + (uint32_t)pnm->max_value / 2) /
                        (uint32_t)pnm->max_value);
    return true;
}

static bool read_row(struct pnm *pnm, struct image_builder *builder)
{
    uint8_t *samples = builder->samples;
    size_t count = (size_t)pnm->width * RGB_BYTES;
    if (pnm->binary && pnm->kind == PIXMAP && pnm->max_value == 255) {
        memcpy(samples, pnm->at, count);
        pnm->at += count;
        return true;
    }
    for (size_t i = 0; i < count; i++) {
        if (pnm->kind != PIXMAP && i % RGB_BYTES != 0)
            samples[i] = samples[i - 1];
        else if (!read_sample(pnm, builder, &samples[i]))
            return false;
    }
    return true;
}

static bool read_sample_rows(struct pnm *pnm, struct image_builder *builder)
{
    bool ok = builder_begin_rows(builder, (int)pnm->width, (int)pnm->height);
    for (uint64_t y = 0; ok && y < pnm->height; y++)
        ok = read_row(pnm, builder) && builder_add_row(builder, builder->samples, RGB_BYTES);
    return ok;
}

/* Binary bitmaps, and greymaps of a byte a pixel, are stored as the image has them. */
static bool copy_packed_rows(const struct pnm *pnm, struct image_builder *builder)
{
    static const uint32_t PAPER_AND_INK[] = {WHITE, BLACK};
    struct image *image = &builder->image;
    int depth = pnm->kind == BITMAP ? 1 : 8;
    if (!image_create(image, (int)pnm->width, (int)pnm->height, depth, builder->error))
        return false;
    size_t size = row_size(image->width, depth);
    for (int y = 0; y < image->height; y++)
        memcpy(image_row(image, y), pnm->at + (size_t)y * size, size);
    return pnm->kind == BITMAP ? builder_set_palette(builder, PAPER_AND_INK, NULL, 2)
                               : builder_set_greys(builder, NULL, (int)pnm->max_value + 1);
}

bool decode_pnm(struct bytes file, struct image_builder *builder)
{
    struct pnm pnm;
    if (!read_pnm_header(file, &pnm) || pnm.at == pnm.end)
        return builder_fail_truncated(builder);
    if (pnm.max_value == 0 || pnm.max_value > UINT16_MAX)
        return builder_fail_damaged(builder, "its maximum is not from 1 to 65535");

    if (pnm.binary)
        skip_to_raster(&pnm);
    uint64_t size = min_row_size(&pnm);
    uint64_t whole_rows = size ? (uint64_t)(pnm.end - pnm.at) / size : 0;
    if (!builder_check_size(builder, pnm.width, pnm.height, whole_rows * pnm.width))
        return false;
    if (builder->decoding->levels && pnm.kind == GREYMAP && pnm.max_value != 255) {
        pnm.next_level = *builder->decoding->levels =
            allocate((size_t)(pnm.width * pnm.height), sizeof *pnm.next_level, builder->error);
        return pnm.next_level && read_sample_rows(&pnm, builder);
    }
    bool packed = pnm.binary && pnm.kind != PIXMAP && pnm.max_value <= 255;
    return packed ? copy_packed_rows(&pnm, builder) : read_sample_rows(&pnm, builder);
}
