/* PDF, through poppler's programs: pdfinfo lists the pages, and pdftoppm draws one. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/capture.h"
#include "base/utf8.h"
#include "image/decode/converters.h"
#include "image/decode/decoders.h"
#include "image/decode/xml.h"

enum { POINTS_PER_INCH = 72, NUMBER_SIZE = 24 };

/* Some web servers put blank lines before the header. */
bool is_pdf(struct bytes file)
{
    skip_prefix(&file, UTF8_BOM);
    xml_skip_blanks(&file);
    return has_prefix(file, "%PDF-");
}

/* What follows the last `text`; or no data at all if there is none. */
static struct bytes after_last(struct bytes file, const char *text)
{
    for (size_t at = file.size; at-- > 0;) {
        struct bytes rest = {file.data + at, file.size - at};
        if (*rest.data == (uint8_t)*text && skip_prefix(&rest, text))
            return rest;
    }
    return (struct bytes){0};
}

/* poppler would repair a cut file, and draw what is left of a maze. A file that was edited has
 * several end markers, and any file may have padding after the last. */
static bool is_whole(struct bytes file)
{
    struct bytes tail = after_last(file, "%%EOF");
    return tail.data && !after_last(tail, " obj").data;
}

/* Reads the lines like "Page    1 size:  612 x 792 pts". */
static bool add_sizes(const char *report, struct pages *pages, struct error *error)
{
    static const char KEY[] = " size:";
    for (const char *line = report; (line = strstr(line + 1, "\nPage "));) {
        char *rest;
        if (strtol(line + strlen("\nPage "), &rest, 10) < 1 || strncmp(rest, KEY, strlen(KEY)) != 0)
            continue;
        double width = strtod(rest + strlen(KEY), &rest);
        double height = strtod(rest + strspn(rest, " x"), NULL);
        struct page_entry page = {.width = width / POINTS_PER_INCH,
                                  .height = height / POINTS_PER_INCH};
        if (!pages_add(pages, page, error))
            return false;
    }
    return true;
}

static bool read_report(struct bytes report, struct pages *pages, struct error *error)
{
    /* The title and the like come before this line, and may hold any text. */
    struct bytes facts = after_last(report, "\nPages:");
    if (facts.size == 0)
        return true;
    char *text = new_string(error, "%.*s", (int)facts.size, facts.data);
    bool ok = text && add_sizes(text, pages, error);
    free(text);
    return ok;
}

bool list_pdf_pages(struct bytes file, struct pages *pages, struct image_builder *builder)
{
    if (!is_whole(file))
        return builder_fail_truncated(builder);
    if (!(pages->copy = converter_seekable_copy(file, builder->error)))
        return false;
    char last[NUMBER_SIZE];
    snprintf(last, sizeof last, "%d", MAX_PAGES + 1);
    struct conversion conversion = {
        &CONVERTERS[PDFINFO], {"-f", "1", "-l", last, "/dev/stdin"}, .seekable = pages->copy};
    struct input report;
    if (!converter_run(&conversion, &report, builder->error)) {
        if (after_last(file, "/Encrypt").data)
            error_add_context(builder->error, "the PDF may need a password");
        return false;
    }
    bool ok = read_report(report.bytes, pages, builder->error);
    input_destroy(&report);
    return ok;
}

static bool check_page_size(struct page_entry page, int dpi, struct image_builder *builder)
{
    double inches = fmax(page.width, page.height);
    if (!(page.width > 0 && page.height > 0 && inches <= MAX_DRAWN_SIDE))
        return builder_fail_damaged(builder, "a page has an impossible size");
    if (inches * dpi > MAX_DRAWN_SIDE)
        return fail(builder->error,
                    "at %d dpi the page is over the limit of %d pixels a side; give --dpi %d", dpi,
                    MAX_DRAWN_SIDE, (int)(MAX_DRAWN_SIDE / inches));
    return builder_check_size(builder, (uint64_t)ceil(page.width * dpi),
                              (uint64_t)ceil(page.height * dpi), UINT64_MAX);
}

bool decode_pdf(struct bytes file, struct image_builder *builder)
{
    (void)file;
    const struct decoding *decoding = builder->decoding;
    int dpi = decoding->dpi ? decoding->dpi : DEFAULT_DPI;
    if (!check_page_size(decoding->pages->items[decoding->page], dpi, builder))
        return false;
    char page[NUMBER_SIZE], resolution[NUMBER_SIZE], side[NUMBER_SIZE];
    snprintf(page, sizeof page, "%zu", decoding->page + 1);
    snprintf(resolution, sizeof resolution, "%d", dpi);
    snprintf(side, sizeof side, "%d", MAX_DRAWN_SIDE + 1);
    struct conversion conversion = {&CONVERTERS[PDFTOPPM],
                                    {"-r", resolution, "-f", page, "-l", page, "-W", side, "-H",
                                     side, "-singlefile", "-cropbox", "/dev/stdin"},
                                    .seekable = decoding->pages->copy};
    return decode_converted(&conversion, decode_pnm, builder);
}
