#include "pictures/font.h"

#include <stdio.h>
#include <string.h>

enum { GLYPH_WIDTH = 4, GLYPH_HEIGHT = 6, ADVANCE = 6 };

static const char CHARACTERS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/* Polylines with spaces between them. Each point is two digits, x and y. */
static const char *const GLYPHS[] = {"062046 1434",
                                     "06003041423303 3344453606",
                                     "4130100105163645",
                                     "00304145360600",
                                     "40000646 0333",
                                     "400006 0333",
                                     "41301001051636454323",
                                     "0006 4046 0343",
                                     "1030 2026 1636",
                                     "4045361605",
                                     "0006 400346",
                                     "000646",
                                     "0600234046",
                                     "06004640",
                                     "100105163645413010",
                                     "06003041423303",
                                     "100105163645413010 2446",
                                     "06003041423303 2346",
                                     "413010010213334445361605",
                                     "0040 2026",
                                     "000516364540",
                                     "002640",
                                     "0016223640",
                                     "0046 4006",
                                     "002340 2326",
                                     "00400646",
                                     "100105163645413010",
                                     "112026 1636",
                                     "01103041420646",
                                     "01103041423323 334445361605",
                                     "36300444",
                                     "400003334445361605",
                                     "30100105163645443303",
                                     "004016",
                                     "13020110304142331304051636454433",
                                     "16364541301001021343"};

double text_width(const char *text, double height)
{
    return ((double)strlen(text) * ADVANCE - (ADVANCE - GLYPH_WIDTH)) * height / GLYPH_HEIGHT;
}

static struct vector glyph_point(const char *digits, struct vector corner, double unit)
{
    return vector_moved(corner, vector_of(digits[0] - '0', digits[1] - '0'), unit);
}

static void paint_glyph(struct pen pen, const char *glyph, struct vector corner, double unit)
{
    while (glyph[2] != '\0') {
        if (glyph[2] == ' ')
            glyph += 3;
        paint_line(pen, glyph_point(glyph, corner, unit), glyph_point(glyph + 2, corner, unit));
        glyph += 2;
    }
}

void paint_text(struct image *image, const char *text, struct vector centre, double height,
                uint32_t colour)
{
    double unit = height / GLYPH_HEIGHT;
    struct pen pen = {image, colour, fmax(0.85 * unit, 1)};
    struct vector corner = vector_moved(centre, vector_of(text_width(text, height), height), -0.5);
    for (; *text; text++) {
        const char *known = strchr(CHARACTERS, *text);
        if (known)
            paint_glyph(pen, GLYPHS[known - CHARACTERS], corner, unit);
        corner.x += ADVANCE * unit;
    }
}

void paint_number(struct image *image, int number, struct vector centre, double height,
                  uint32_t colour)
{
    char digits[16];
    snprintf(digits, sizeof digits, "%d", number);
    paint_text(image, digits, centre, height, colour);
}
