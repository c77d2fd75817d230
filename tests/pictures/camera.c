#include "pictures/camera.h"

#include "base/numbers.h"
#include "image/decode/builder.h"
#include "image/decode/codec.h"
#include "pictures/chance.h"
#include "pictures/must.h"
#include "pictures/paint.h"

#ifdef WITH_JPEG
#include <jpeglib.h>
#endif

static const struct decoding DECODING = {.max_cells = UINT32_MAX};

struct vector camera_to_page(const struct camera *camera, struct vector in_picture)
{
    struct vector offset = vector_between(camera->picture_centre, in_picture);
    double distance = 1 / (1 - vector_dot(camera->depth, offset));
    struct vector at = vector_moved(camera->page_centre, camera->turn, offset.x * distance);
    return vector_moved(at, vector_across(camera->turn), offset.y * distance);
}

/* The map is near to a rotation, so undoing that rotation on the error converges. */
struct vector camera_to_picture(const struct camera *camera, struct vector on_page)
{
    struct vector at = camera->picture_centre;
    for (int i = 0; i < 60; i++) {
        struct vector miss = vector_between(camera_to_page(camera, at), on_page);
        struct vector step = {vector_dot(miss, camera->turn),
                              vector_dot(miss, vector_across(camera->turn))};
        at = vector_moved(at, step, 0.5 / vector_dot(camera->turn, camera->turn));
    }
    return at;
}

/* Gives a view that holds the whole page. */
static void aim(struct camera *camera, const struct traits *traits, const struct image *page,
                struct random *random)
{
    const struct camera_traits *shot = &traits->camera;
    double zoom = shot->zoom > 0 ? shot->zoom : 1, border = shot->on_desk ? roll(random, 8, 40) : 0;
    struct vector centre = {page->width / 2.0, page->height / 2.0}, origin = {0, 0}, half = origin;
    double slope = shot->tilt / (2 * zoom * vector_distance(origin, centre));
    *camera = (struct camera){.page_centre = centre,
                              .turn = vector_on_circle(origin, 1 / zoom, shot->angle)};
    camera->depth = vector_on_circle(origin, slope, uniform(random, 0, FULL_TURN));
    for (int i = 0; i < 4; i++) {
        struct vector corner =
            camera_to_picture(camera, vector_of(i % 2 * page->width, i < 2 ? 0 : page->height));
        half = vector_of(fmax(half.x, fabs(corner.x)), fmax(half.y, fabs(corner.y)));
    }
    camera->picture_centre =
        vector_of(round(2 * half.x) / 2 + border, round(2 * half.y) / 2 + border);
}

static uint32_t colour_at(const struct image *page, int x, int y, uint32_t beyond)
{
    bool is_on_page = x >= 0 && y >= 0 && x < page->width && y < page->height;
    return is_on_page ? image_colour(page, x, y) : beyond;
}

static uint32_t interpolate(const struct image *page, struct vector at, uint32_t beyond)
{
    int x = (int)floor(at.x - 0.5), y = (int)floor(at.y - 0.5);
    int across = (int)((at.x - 0.5 - x) * OPAQUE), down = (int)((at.y - 0.5 - y) * OPAQUE);
    return colour_mix(
        colour_mix(colour_at(page, x, y, beyond), colour_at(page, x + 1, y, beyond), across),
        colour_mix(colour_at(page, x, y + 1, beyond), colour_at(page, x + 1, y + 1, beyond),
                   across),
        down);
}

static void project(const struct camera *camera, const struct traits *traits, struct image *image,
                    struct random *random)
{
    struct image page = *image;
    uint32_t desk = ONE_OF(random, 0x8a5a30, 0x303034, 0xc8a878, 0x405878, 0xa0a0a0);
    MUST(image_create(image, (int)(2 * camera->picture_centre.x),
                      (int)(2 * camera->picture_centre.y), DEPTH_RGB, &error));
    for (int y = 0; y < image->height; y++) {
        uint32_t grain = colour_mix(desk, BLACK, roll(random, 0, 36));
        for (int x = 0; x < image->width; x++)
            paint_pixel(image, x, y,
                        interpolate(&page, camera_to_page(camera, vector_of(x + 0.5, y + 0.5)),
                                    traits->camera.on_desk ? grain : traits->page));
    }
    image_destroy(&page);
}

static void light(struct image *image, const struct camera_traits *shot, struct random *random)
{
    struct vector origin = {0, 0}, centre = {image->width / 2.0, image->height / 2.0};
    double radius = vector_distance(origin, centre);
    struct vector fading = vector_on_circle(origin, 0.5 / radius, uniform(random, 0, FULL_TURN));
    struct vector shadow = vector_on_circle(centre, radius, uniform(random, 0, FULL_TURN));
    double reach = radius * uniform(random, 0.6, 1.1), softness = uniform(random, 6, 40);
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            struct vector at = {x, y};
            double depth = fmin(fmax((reach - vector_distance(at, shadow)) / softness, 0), 1);
            double lit =
                (1 - shot->shade * (0.5 + vector_dot(fading, vector_between(centre, at)))) *
                (1 - shot->shadow * depth);
            paint_pixel(image, x, y,
                        colour_mix(BLACK, image_colour(image, x, y), (int)(lit * OPAQUE)));
        }
    }
}

static void blur_line(uint8_t *first, size_t step, int count)
{
    int before = *first;
    for (int i = 0; i + 1 < count; i++, first += step) {
        int here = *first;
        *first = (uint8_t)((before + 2 * here + first[step] + 2) / 4);
        before = here;
    }
}

static void blur(struct image *image)
{
    for (int y = 0; y < image->height; y++)
        for (int channel = 0; channel < RGB_BYTES; channel++)
            blur_line(image_row(image, y) + channel, RGB_BYTES, image->width);
    for (int x = 0; x < RGB_BYTES * image->width; x++)
        blur_line(image->pixels + x, image->stride, image->height);
}

static void add_noise(struct image *image, int most, struct random *random)
{
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            uint8_t *pixel = image_row(image, y) + RGB_BYTES * x;
            int noise = roll(random, -most, most);
            for (int channel = 0; channel < RGB_BYTES; channel++)
                pixel[channel] = (uint8_t)clamp_int(pixel[channel] + noise, 0, OPAQUE);
        }
    }
}

#ifdef WITH_JPEG
static void pass_through_jpeg(const struct image *image, int quality, struct image *picture)
{
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    unsigned char *file = NULL;
    unsigned long size = 0;
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &file, &size);
    jpeg.image_width = (JDIMENSION)image->width;
    jpeg.image_height = (JDIMENSION)image->height;
    jpeg.input_components = RGB_BYTES;
    jpeg.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, quality, TRUE);
    jpeg_start_compress(&jpeg, TRUE);
    for (int y = 0; y < image->height; y++)
        jpeg_write_scanlines(&jpeg, (JSAMPROW[]){image_row(image, y)}, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    MUST(image_decode((struct bytes){file, size}, &DECODING, picture, &error));
    free(file);
}
#endif

static bool rebuild(const struct image *image, struct image *picture, struct error *error)
{
    struct image_builder builder = {.format = "drawn", .decoding = &DECODING, .error = error};
    bool ok = builder_begin_rows(&builder, image->width, image->height);
    for (int y = 0; ok && y < image->height; y++)
        ok = builder_add_row(&builder, image_row(image, y), RGB_BYTES);
    *picture = builder.image;
    builder.image = (struct image){0};
    builder_destroy(&builder);
    return ok;
}

static void save_and_load(const struct image *image, int jpeg_quality, struct image *picture)
{
#ifdef WITH_JPEG
    if (jpeg_quality > 0) {
        pass_through_jpeg(image, jpeg_quality, picture);
        return;
    }
#endif
    (void)jpeg_quality;
    MUST(rebuild(image, picture, &error));
}

void camera_shoot(struct camera *camera, const struct traits *traits, struct image *page,
                  struct image *picture, struct random *random)
{
    const struct camera_traits *shot = &traits->camera;
    aim(camera, traits, page, random);
    if (shot->angle != 0 || shot->tilt > 0 || shot->zoom > 0 || shot->on_desk)
        project(camera, traits, page, random);
    if (shot->shade > 0 || shot->shadow > 0)
        light(page, shot, random);
    for (int i = 0; i < shot->blur; i++)
        blur(page);
    if (shot->noise > 0)
        add_noise(page, shot->noise, random);
    save_and_load(page, shot->jpeg_quality, picture);
    image_destroy(page);
}
