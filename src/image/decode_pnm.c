/* PBM, PGM and PPM, as text (P1 to P3) or binary (P4 to P6). */
#include <string.h>

#include "image/colour.h"
#include "image/decoders.h"

enum pnm_kind { BITMAP, GREYMAP, PIXMAP };

struct pnm {
    enum pnm_kind kind;
    bool binary;
    uint64_t width, height, brightest;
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

/* Skips comments too, and tells whether a line ended. */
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
    if (file.size < 3 || file.data[1] < '1' || file.data[1] > '6' || !is_blank(file.data[2]))
        return false;
    *pnm = (struct pnm){.kind = (enum pnm_kind)((file.data[1] - '1') % 3),
                        .binary = file.data[1] >= '4',
                        .brightest = 1,
                        .at = file.data + 2,
                        .end = file.data + file.size};
    return read_decimal(pnm, &pnm->width) && read_decimal(pnm, &pnm->height) &&
           (pnm->kind == BITMAP || read_decimal(pnm, &pnm->brightest));
}

static uint64_t least_row_size(const struct pnm *pnm)
{
    if (pnm->binary && pnm->kind == BITMAP)
        return (pnm->width + 7) / 8;
    return pnm->width * (pnm->kind == PIXMAP ? 3 : 1) *
           (pnm->binary && pnm->brightest > 255 ? 2 : 1);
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
    if (pnm.binary)
        return pnm.at == pnm.end || *pnm.at == '\n' || *pnm.at == '\r' ||
               (uint64_t)(pnm.end - pnm.at - 1) == least_row_size(&pnm) * pnm.height;
    const uint8_t *last_digit = pnm.at;
    bool line_ended = skip_blanks(&pnm);
    if (pnm.at == pnm.end)
        return !memchr(last_digit, '#', (size_t)(pnm.end - last_digit));
    return at_digit(&pnm) &&
           (line_ended ||
            count_numbers(&pnm) == pnm.width * pnm.height * (pnm.kind == PIXMAP ? 3 : 1));
}

/* From 0 to 255. */
static bool read_sample(struct pnm *pnm, struct intake *intake, uint8_t *sample)
{
    uint64_t value = 0;
    if (pnm->binary) {
        value = *pnm->at++;
        if (pnm->brightest > 255)
            value = value << 8 | *pnm->at++;
    } else {
        skip_blanks(pnm);
        if (pnm->at == pnm->end)
            return intake_cut_short(intake);
        if (!at_digit(pnm))
            return intake_damaged(intake, "a pixel is not a number");
        if (pnm->kind == BITMAP)
            value = (uint64_t)(*pnm->at++ - '0') ^ 1; /* Bits need no blanks, and 1 is black. */
        else
            read_decimal(pnm, &value);
    }
    if (value > pnm->brightest)
        return intake_damaged(intake, "a pixel is above the stated maximum");
    *sample = (uint8_t)(((uint32_t)value * 255 + (uint32_t)pnm->brightest / 2) /
                        (uint32_t)pnm->brightest);
    return true;
}

static bool read_sample_rows(struct pnm *pnm, struct intake *intake)
{
    bool ok = intake_begin_rows(intake, (int)pnm->width, (int)pnm->height);
    for (uint64_t y = 0; ok && y < pnm->height; y++) {
        uint8_t *samples = intake->samples;
        for (size_t i = 0; ok && i < pnm->width * RGB_BYTES; i++) {
            if (pnm->kind == PIXMAP || i % RGB_BYTES == 0)
                ok = read_sample(pnm, intake, &samples[i]);
            else
                samples[i] = samples[i - 1];
        }
        ok = ok && intake_add_row(intake, samples, RGB_BYTES);
    }
    return ok;
}

/* Binary bitmaps, and greymaps of a byte a pixel, are stored as the image has them. */
static bool copy_packed_rows(const struct pnm *pnm, struct intake *intake)
{
    static const uint32_t PAPER_AND_INK[] = {WHITE, BLACK};
    struct image *image = &intake->image;
    int depth = pnm->kind == BITMAP ? 1 : 8;
    if (!image_create(image, (int)pnm->width, (int)pnm->height, depth, intake->error))
        return false;
    size_t size = row_size(image->width, depth);
    for (int y = 0; y < image->height; y++)
        memcpy(image_row(image, y), pnm->at + (size_t)y * size, size);
    return pnm->kind == BITMAP ? intake_set_palette(intake, PAPER_AND_INK, NULL, 2)
                               : intake_set_greys(intake, NULL, (int)pnm->brightest + 1);
}

bool decode_pnm(struct bytes file, struct intake *intake)
{
    struct pnm pnm;
    if (!read_pnm_header(file, &pnm) || pnm.at == pnm.end)
        return intake_cut_short(intake);
    if (pnm.brightest == 0 || pnm.brightest > UINT16_MAX)
        return intake_damaged(intake, "its maximum is not from 1 to 65535");

    /* One blank ends the header, but a writer on Windows may have made it two. */
    uint64_t size = least_row_size(&pnm);
    if ((uint64_t)(pnm.end - pnm.at) == size * pnm.height + 2 && memcmp(pnm.at, "\r\n", 2) == 0)
        pnm.at++;
    pnm.at++;
    uint64_t whole_rows = size ? (uint64_t)(pnm.end - pnm.at) / size : 0;
    if (!intake_admit(intake, pnm.width, pnm.height, whole_rows * pnm.width))
        return false;
    bool packed = pnm.binary && pnm.kind != PIXMAP && pnm.brightest <= 255;
    return packed ? copy_packed_rows(&pnm, intake) : read_sample_rows(&pnm, intake);
}
