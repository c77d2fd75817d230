#include "image/decode/svg_links.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

#include "base/memory.h"
#include "base/path.h"
#include "image/decode/decoders.h"
#include "image/decode/xml.h"

enum {
    MAX_EMBEDDED_BYTES = 1 << 28, /* A picture counts again for each link to it. */
    SHOWN_LINK_LENGTH = 200,
};

struct embedder {
    const struct decoding *decoding;
    FILE *out;               /* NULL if the links are only recorded. */
    const uint8_t *copied;   /* The SVG has been written up to here. */
    char *folder;            /* The real path of the SVG's folder, found at the first link. */
    struct file_set checked; /* Pictures that are known to be whole. */
    uint64_t embedded_bytes;
    struct error *error;
};

static void write_base64(FILE *out, struct bytes data)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < data.size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | number_at(data, at + i, 1, true);
        char digits[4] = {'=', '=', '=', '='};
        for (size_t i = 0; i < 4 && at + i <= data.size; i++)
            digits[i] = DIGITS[group >> (18 - 6 * i) & 63];
        fwrite(digits, 1, sizeof digits, out);
    }
}

/* Takes one character of a file name from a URL in an XML attribute. */
static char take_name_character(struct bytes *link)
{
    if (skip_prefix(link, "&amp;"))
        return '&';
    if (skip_prefix(link, "&apos;"))
        return '\'';
    char hex[3] = {(char)number_at(*link, 1, 1, true), (char)number_at(*link, 2, 1, true)};
    bool is_hex = isxdigit((unsigned char)hex[0]) && isxdigit((unsigned char)hex[1]);
    if (is_hex && link->data[0] == '%') {
        skip_bytes(link, 3);
        return (char)strtol(hex, NULL, 16);
    }
    char character = (char)link->data[0];
    skip_bytes(link, 1);
    return character;
}

static bool find_folder(struct embedder *embedder)
{
    if (embedder->folder)
        return true;
    const char *path = embedder->decoding->path;
    char real[PATH_MAX];
    if (!path || strcmp(path, "-") == 0 || !realpath(path, real))
        return fail(embedder->error, "a pipe has no folder to look in; give the SVG's name");
    embedder->folder = real_folder_of(real, embedder->error);
    return embedder->folder != NULL;
}

/* The test is on the real path, so that neither `..` nor a symbolic link leads out. */
static bool resolve_link(struct embedder *embedder, struct bytes link, char real[PATH_MAX],
                         struct stat *file)
{
    if (!find_folder(embedder))
        return false;
    const char *folder = embedder->folder;
    char name[PATH_MAX];
    skip_prefix(&link, "file://");
    size_t length = (size_t)snprintf(name, sizeof name, "%s", has_prefix(link, "/") ? "" : folder);
    while (link.size > 0 && length + 1 < sizeof name)
        name[length++] = take_name_character(&link);
    bool found = link.size == 0 && length < sizeof name;
    if (found) {
        name[length] = '\0';
        found = realpath(name, real) && strncmp(real, folder, strlen(folder)) == 0;
    }
    if (!found || stat(real, file) != 0 || !S_ISREG(file->st_mode))
        return fail(embedder->error, "it is not a file in the SVG's own folder; "
                                     "copy it there and correct the link, or embed it");
    return true;
}

/* The converter would leave out a damaged picture without a word, so it is decoded here first. */
static bool check_picture(const struct embedder *embedder, struct bytes file)
{
    struct image_builder builder = {.decoding = embedder->decoding, .error = embedder->error};
    bool ok = false;
    if (has_prefix(file, PNG_MAGIC)) {
        builder.format = "PNG";
        ok = decode_png(file, &builder);
#ifdef WITH_JPEG
    } else if (has_prefix(file, JPEG_MAGIC)) {
        builder.format = "JPEG";
        ok = decode_jpeg(file, &builder);
#endif
    } else {
        error_set(embedder->error,
                  "clew cannot draw that kind of file; link to a PNG, or embed it");
    }
    builder_destroy(&builder);
    return ok;
}

static bool write_data_url(struct embedder *embedder, struct bytes link, struct bytes picture)
{
    embedder->embedded_bytes += picture.size;
    if (embedder->embedded_bytes > MAX_EMBEDDED_BYTES)
        return fail(embedder->error, "the linked pictures are over %d bytes; save the SVG as a PNG",
                    MAX_EMBEDDED_BYTES);
    fwrite(embedder->copied, 1, (size_t)(link.data - embedder->copied), embedder->out);
    fprintf(embedder->out, "data:image/%s;base64,",
            has_prefix(picture, PNG_MAGIC) ? "png" : "jpeg");
    write_base64(embedder->out, picture);
    embedder->copied = link.data + link.size;
    return true;
}

static bool embed_link(struct embedder *embedder, struct bytes link)
{
    struct error *error = embedder->error;
    struct file_set *inputs = embedder->decoding->input_files;
    char path[PATH_MAX];
    struct stat file;
    if (!resolve_link(embedder, link, path, &file))
        return false;
    if (inputs && !file_set_add(inputs, &file, error))
        return false;
    if (!embedder->out)
        return true;
    struct input picture;
    if (!input_read(&picture, path, MAX_EMBEDDED_BYTES, error))
        return false;
    bool ok = file_set_has(&embedder->checked, path) || check_picture(embedder, picture.bytes);
    ok = ok && file_set_add(&embedder->checked, &file, error) &&
         write_data_url(embedder, link, picture.bytes);
    input_destroy(&picture);
    return ok;
}

static bool draws_its_link(struct bytes element)
{
    static const char *const NAMES[] = {"image", "feImage", "use", "include"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (xml_name_is(element, NAMES[i]))
            return true;
    }
    return false;
}

static bool names_a_file(struct bytes link)
{
    xml_skip_blanks(&link);
    return link.size > 0 && !has_prefix(link, "#") && !has_prefix(link, "data:");
}

static bool fail_on_link(struct bytes link, struct error *error)
{
    if (is_out_of_memory(error))
        return false;
    struct error cause = *error;
    int length = link.size < SHOWN_LINK_LENGTH ? (int)link.size : SHOWN_LINK_LENGTH;
    return fail(error, "the SVG links to %.*s: %s", length, link.data, cause.message);
}

static bool embed_all(struct embedder *embedder, struct bytes rest)
{
    for (struct bytes element; xml_next_element(&rest, &element);) {
        for (struct bytes name, value; xml_next_attribute(&rest, &name, &value);) {
            bool is_link = xml_name_is(name, "href") && draws_its_link(element);
            if (!is_link || !names_a_file(value) || embed_link(embedder, value))
                continue;
            if (embedder->out || is_out_of_memory(embedder->error))
                return fail_on_link(value, embedder->error);
        }
    }
    return true;
}

bool svg_embed_links(struct bytes svg, const struct decoding *decoding, struct capture *embedded,
                     struct error *error)
{
    if (!capture_open(embedded, error))
        return false;
    struct embedder embedder = {.decoding = decoding,
                                .out = embedded->stream,
                                .copied = svg.data,
                                .checked = EMPTY_FILE_SET,
                                .error = error};
    bool ok = embed_all(&embedder, svg);
    free(embedder.folder);
    file_set_destroy(&embedder.checked);
    if (!ok)
        return false;
    fwrite(embedder.copied, 1, (size_t)(svg.data + svg.size - embedder.copied), embedder.out);
    return capture_close(embedded, error);
}

bool svg_protect_links(struct bytes svg, const struct decoding *decoding, struct error *error)
{
    struct embedder embedder = {.decoding = decoding, .error = error};
    bool ok = embed_all(&embedder, svg);
    free(embedder.folder);
    return ok;
}
