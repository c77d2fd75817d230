/* Grey levels become free or not as in the map_server of ROS 2 Jazzy, under the default costmap:
 * only full occupancy and unknown space block the way. */
#include "formats/ros_map.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/path.h"
#include "base/words.h"
#include "grid/input/crop.h"
#include "grid/input/hints.h"
#include "image/colour.h"
#include "image/decode/codec.h"
#include "recognise/recognise.h"

/* The YAML file that describes a ROS map, as map_server reads it. */

enum key { IMAGE, RESOLUTION, ORIGIN, NEGATE, OCCUPIED, FREE, MODE, KEY_COUNT };
static const char *const KEYS[] = {"image",           "resolution",  "origin", "negate",
                                   "occupied_thresh", "free_thresh", "mode",   NULL};

enum {
    LOOK_AHEAD = 4096, /* Bytes in which the keys are looked for. A map's file has about 130. */
    MIN_ROS_KEYS = 3,  /* Fewer may be the heading of a text maze. */
    MAX_YAML_BYTES = 1 << 16, /* The parser is slow on deep nesting. */
    MAX_ITEMS = 3,
};

/* A bit for each key of a ROS map that stands at the start of a line or of an item in braces. */
static unsigned find_ros_keys(struct bytes file)
{
    unsigned found = 0;
    if (file.size > LOOK_AHEAD)
        file.size = LOOK_AHEAD;
    while (file.size > 0) {
        skip_any(&file, "\r\n{, \t\"'");
        for (enum key key = IMAGE; key < MODE; key++) {
            struct bytes rest = file;
            if (!skip_prefix(&rest, KEYS[key]))
                continue;
            skip_any(&rest, "\"' \t");
            found |= (unsigned)has_prefix(rest, ":") << key;
        }
        while (file.size > 0 && !is_in("\r\n,", *file.data))
            skip_bytes(&file, 1);
    }
    return found;
}

bool ros_yaml_recognises(struct bytes file)
{
    skip_prefix(&file, "\xef\xbb\xbf");
    unsigned keys = find_ros_keys(file), telling = 1U << IMAGE | 1U << OCCUPIED | 1U << FREE;
    return count_bits(keys) >= MIN_ROS_KEYS && (keys & telling);
}

#ifdef WITH_YAML
#include <stdio.h>
#include <yaml.h>

/* What map_saver writes. */
static const double USUAL_OCCUPIED = 0.65, USUAL_FREE = 0.196;
/* Metres. These keep every point of the largest map within what can be printed. */
static const double MIN_RESOLUTION = 1e-5, MAX_RESOLUTION = 1e3, MAX_ORIGIN = 1e9;

struct yaml_value {
    int line;  /* Of its key, from 1; or 0 if the file lacks the key. */
    int count; /* 1 for a scalar, a list's length, or 0 for anything else. */
    const char *items[MAX_ITEMS];
};

static const char *scalar_of(const yaml_node_t *node)
{
    return node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : "";
}

static bool find_values(yaml_document_t *document, struct yaml_value *values, struct error *error)
{
    const yaml_node_t *root = yaml_document_get_root_node(document);
    if (!root || root->type != YAML_MAPPING_NODE)
        return true;
    for (const yaml_node_pair_t *pair = root->data.mapping.pairs.start;
         pair < root->data.mapping.pairs.top; pair++) {
        const yaml_node_t *key = yaml_document_get_node(document, pair->key),
                          *node = yaml_document_get_node(document, pair->value);
        int index = word_index(KEYS, scalar_of(key)), line = (int)key->start_mark.line + 1;
        if (index < 0)
            continue;
        struct yaml_value *value = &values[index];
        if (value->line)
            return fail(error, "lines %d and %d both give '%s'", value->line, line, KEYS[index]);
        *value = (struct yaml_value){line, node->type == YAML_SCALAR_NODE, {scalar_of(node)}};
        if (node->type == YAML_SEQUENCE_NODE)
            value->count = (int)(node->data.sequence.items.top - node->data.sequence.items.start);
        for (int i = 0; node->type == YAML_SEQUENCE_NODE && i < min_int(value->count, MAX_ITEMS);
             i++)
            value->items[i] =
                scalar_of(yaml_document_get_node(document, node->data.sequence.items.start[i]));
    }
    return true;
}

static bool to_number(const char *text, double min, double max, double *number)
{
    char *end;
    *number = strtod(text, &end);
    return end > text && !*end && *number >= min && *number <= max;
}

static bool read_number(const struct yaml_value *values, enum key key, double min, double max,
                        double *number, struct error *error)
{
    const struct yaml_value *value = &values[key];
    if (value->count == 1 && to_number(value->items[0], min, max, number))
        return true;
    return fail(error, "line %d: '%s' must be a number from %g to %g", value->line, KEYS[key], min,
                max);
}

static bool read_origin(const struct yaml_value *value, struct units *units, struct error *error)
{
    double numbers[MAX_ITEMS] = {0};
    bool ok = value->count == 2 || value->count == 3;
    for (int i = 0; ok && i < value->count; i++)
        ok = to_number(value->items[i], -MAX_ORIGIN, MAX_ORIGIN, &numbers[i]);
    if (!ok)
        return fail(error, "line %d: 'origin' must be three numbers: [x, y, yaw]", value->line);
    units->origin = (struct coordinates){.x = numbers[0], numbers[1]};
    units->yaw = numbers[2];
    return true;
}

static bool read_threshold(const struct yaml_value *values, enum key key, double *threshold,
                           struct notes *notes, struct error *error)
{
    if (values[key].line)
        return read_number(values, key, 0, 1, threshold, error);
    *threshold = key == FREE ? USUAL_FREE : USUAL_OCCUPIED;
    notes_add(notes, NOTE_WARNING, "", "the file has no '%s'; took %g", KEYS[key], *threshold);
    return true;
}

/* A missing key is the first of the words. */
static bool read_word(const struct yaml_value *values, enum key key, const char *const *words,
                      const char *choices, int *index, struct error *error)
{
    const struct yaml_value *value = &values[key];
    *index = value->line ? -1 : 0;
    if (value->count == 1)
        *index = word_index(words, value->items[0]);
    return *index >= 0 || fail(error, "line %d: '%s' must be %s", value->line, KEYS[key], choices);
}

static bool read_values(struct yaml_value *values, struct ros_yaml *map, struct notes *notes,
                        struct error *error)
{
    static const char *const MODES[] = {"trinary", "scale", "raw", NULL};
    static const char *const TRUTHS[] = {"0",   "1",   "false", "true", "no",
                                         "yes", "0.0", "1.0",   NULL};
    for (enum key key = IMAGE; key <= ORIGIN; key++)
        if (!values[key].line)
            return fail(error, "this YAML is not a ROS map: it has no '%s'", KEYS[key]);
    if (values[IMAGE].count != 1 || !*values[IMAGE].items[0])
        return fail(error, "line %d: 'image' must name a file", values[IMAGE].line);

    int mode, truth;
    if (!read_word(values, MODE, MODES, "trinary, scale or raw", &mode, error) ||
        !read_word(values, NEGATE, TRUTHS, "0 or 1", &truth, error))
        return false;
    map->mode = (enum ros_mode)mode;
    map->negate = truth % 2;
    return read_number(values, RESOLUTION, MIN_RESOLUTION, MAX_RESOLUTION, &map->units.resolution,
                       error) &&
           read_origin(&values[ORIGIN], &map->units, error) &&
           read_threshold(values, OCCUPIED, &map->occupied, notes, error) &&
           read_threshold(values, FREE, &map->free, notes, error);
}

bool ros_yaml_read(struct bytes file, struct ros_yaml *map, struct notes *notes,
                   struct error *error)
{
    struct yaml_value values[KEY_COUNT] = {0};
    yaml_parser_t parser;
    yaml_document_t document;
    *map = (struct ros_yaml){0};
    if (file.size > MAX_YAML_BYTES)
        return fail(error, "the YAML of a ROS map may have %d bytes", MAX_YAML_BYTES);
    if (!yaml_parser_initialize(&parser))
        return out_of_memory(error);
    yaml_parser_set_input_string(&parser, file.data, file.size);
    bool ok = yaml_parser_load(&parser, &document);
    if (ok) {
        ok = find_values(&document, values, error);
        snprintf(map->image, sizeof map->image, "%s",
                 values[IMAGE].line ? values[IMAGE].items[0] : "");
        ok = ok && read_values(values, map, notes, error);
        yaml_document_delete(&document);
    } else if (parser.problem) {
        error_set(error, "line %zu: this is not valid YAML: %s", parser.problem_mark.line + 1,
                  parser.problem);
    } else {
        out_of_memory(error);
    }
    yaml_parser_delete(&parser);
    return ok;
}

#else

bool ros_yaml_read(struct bytes file, struct ros_yaml *map, struct notes *notes,
                   struct error *error)
{
    (void)file, (void)notes;
    *map = (struct ros_yaml){0};
    return fail(error,
                "this clew cannot read YAML files; install libyaml-dev and build clew again");
}

#endif

enum {
    GREYS = 256,
    UNEXPLORED_GREY = 205, /* What the savers of ROS write for unknown space. */
    FULL_OCCUPANCY = 100,
};

struct ros_map {
    const struct source *source;
    struct ros_yaml yaml;
    struct image image;
    struct notes notes;
};

/* The saver of ROS 1 writes the path as it was typed, which is wrong once the files are moved. */
static bool open_image(struct ros_map *map, struct named_file *file, struct error *error)
{
    const char *name = map->yaml.image, *bare_name = name + folder_length(name);
    if (named_file_open(file, map->source, name, error))
        return true;
    if (bare_name == name || is_out_of_memory(error))
        return false;
    struct error ignored; /* The message is about the name in the file. */
    named_file_close(file);
    if (!named_file_open(file, map->source, bare_name, &ignored))
        return false;
    notes_add(&map->notes, NOTE_WARNING, "", "cannot read %s; took %s", name, file->path);
    return true;
}

static bool decode(struct ros_map *map, const struct named_file *file, struct error *error)
{
    bool has_transparency = false;
    struct decoding decoding = {.max_cells = map->source->hints->max_cells,
                                .always_over_white = true,
                                .path = file->path,
                                .input_files = map->source->input_files,
                                .has_transparency = &has_transparency};
    if (!image_has_known_format(file->input.bytes))
        return fail(error, "this is not a picture");
    if (!image_decode(file->input.bytes, &decoding, &map->image, error))
        return false;
    return !has_transparency ||
           fail(error, "versions of ROS differ on transparent pixels; save it without them");
}

static bool load_image(struct ros_map *map, struct contents *contents, struct error *error)
{
    struct named_file file;
    bool ok = open_image(map, &file, error);
    if (ok && !(ok = decode(map, &file, error)))
        error_add_context(error, file.path);
    contents->is_private = ok && !is_within_folder_of(file.path, map->source->path);
    named_file_close(&file);
    return ok;
}

static bool open_ros(void **state, const struct source *source, struct contents *contents,
                     struct error *error)
{
    struct ros_map *map = *state = allocate(1, sizeof *map, error);
    if (!map || !ros_yaml_read(source->bytes, &map->yaml, &map->notes, error))
        return false;
    if (source->hints->walls || source->hints->cost_count > 0)
        return fail(error, "the thresholds of a ROS map choose its walls; for --walls or --cost, "
                           "give its image in place of the YAML");
    map->source = source;
    contents->picture = &map->image;
    return load_image(map, contents, error);
}

static bool is_free(const struct ros_yaml *yaml, const struct hints *hints, int grey)
{
    if (hints->invert)
        grey = GREYS - 1 - grey;
    int lightness = yaml->negate ? GREYS - 1 - grey : grey;
    if (hints->threshold != NO_THRESHOLD)
        return lightness >= hints->threshold;
    if (yaml->mode == ROS_RAW)
        return grey < FULL_OCCUPANCY;
    /* In single precision, as in ROS, so that 204 is exactly at a threshold of 0.2. */
    float occupancy = (float)(GREYS - 1 - lightness) / (GREYS - 1);
    if (occupancy >= (float)yaml->occupied)
        return false;
    if (occupancy <= (float)yaml->free)
        return true;
    double share = (occupancy - yaml->free) / (yaml->occupied - yaml->free);
    return yaml->mode == ROS_SCALE && round(FULL_OCCUPANCY * share) < FULL_OCCUPANCY;
}

/* The grey level of a pixel. `greys` has those of the palette. */
static int grey_at(const struct image *image, const uint8_t *greys, int x, int y)
{
    if (image->depth == 8)
        return greys[image_row(image, y)[x]];
    if (image->depth == DEPTH_RGB)
        return colour_luma(image_colour(image, x, y));
    return greys[image_index(image, x, y)];
}

/* Returns whether any pixel has the grey of unexplored space. */
static bool fill_grid(struct grid *grid, const struct image *image, const bool *is_floor)
{
    uint8_t greys[PALETTE_SIZE];
    bool has_unexplored = false;
    for (int i = 0; i < PALETTE_SIZE; i++)
        greys[i] = (uint8_t)colour_luma(image->palette[i]);
    for (int y = 0; y < image->height; y++) {
        for (int left = 0; left < image->width; left += 64) {
            uint64_t word = 0;
            for (int x = min_int(left + 64, image->width) - 1; x >= left; x--) {
                int grey = grey_at(image, greys, x, y);
                has_unexplored |= grey == UNEXPLORED_GREY;
                word = word << 1 | is_floor[grey];
            }
            grid_row(grid, y)[left / 64] = word;
        }
    }
    return has_unexplored;
}

static void find_floor(const struct ros_map *map, struct reading *reading)
{
    const struct hints *hints = map->source->hints;
    bool is_floor[GREYS];
    for (int grey = 0; grey < GREYS; grey++)
        is_floor[grey] = is_free(&map->yaml, hints, grey);
    bool has_unexplored = fill_grid(&reading->source.grid, &map->image, is_floor);
    if (has_unexplored && is_floor[UNEXPLORED_GREY] && hints->threshold == NO_THRESHOLD)
        notes_add(&reading->notes, NOTE_WARNING, "",
                  "the file's thresholds make unexplored space (grey %d) free, as they do in ROS; "
                  "--threshold %d makes it wall",
                  UNEXPLORED_GREY, UNEXPLORED_GREY + 1);
}

/* Copies the places, with their points in pixels. The caller frees the items. */
static bool to_pixels(struct places *pixels, const struct places *typed, const struct maze *maze,
                      struct error *error)
{
    struct point size = {maze->width, maze->height};
    if (!(pixels->items = allocate(typed->count, sizeof *pixels->items, error)))
        return false;
    for (pixels->count = 0; pixels->count < typed->count; pixels->count++) {
        struct place *place = &pixels->items[pixels->count];
        *place = typed->items[pixels->count];
        if (place->kind == PLACE_POINT &&
            !units_point(&maze->units, place->exact, place->percents, size, &place->point, error))
            return false;
        place->percents = 0;
    }
    return true;
}

static bool fail_for_ends(const struct maze *maze, struct error *error)
{
    struct point_text corners[2];
    units_extent(&maze->units, (struct point){maze->width, maze->height}, corners);
    return fail(error,
                "a ROS map has no start or goal; give --from X,Y and --to X,Y in metres, between "
                "%s and %s",
                corners[0].text, corners[1].text);
}

static bool place_ends(const struct ros_map *map, struct reading *reading, struct error *error)
{
    const struct hints *typed = map->source->hints;
    struct maze *maze = &reading->source;
    for (enum end_role role = START; role <= GOAL; role++)
        if (end_is_needed(typed, role) && end_places(typed, role)->count == 0)
            return fail_for_ends(maze, error);
    struct hints hints = *typed;
    hints.from = hints.to = (struct places){0};
    bool ok = to_pixels(&hints.from, &typed->from, maze, error) &&
              to_pixels(&hints.to, &typed->to, maze, error) &&
              recognise_places(&map->image, &hints, reading->area, maze, error);
    free(hints.from.items);
    free(hints.to.items);
    return ok;
}

static bool apply_crop(struct typed_area crop, struct reading *reading, struct error *error)
{
    struct maze *maze = &reading->source;
    struct rectangle area;
    reading->area = grid_area(&maze->grid);
    if (crop.numbers.width == 0)
        return true;
    if (!units_area(&maze->units, crop, (struct point){maze->width, maze->height}, &area, error))
        return false;
    if (!maze_contains(maze, (struct point){area.x, area.y}))
        return fail(error, "--crop begins at %g,%g, which is off the map", crop.corner.x,
                    crop.corner.y);
    reading->area = rectangle_clipped(area, maze->width, maze->height);
    crop_close_beyond(&maze->grid, reading->area);
    return true;
}

static bool read_ros(void *state, size_t index, struct reading *reading, struct error *error)
{
    const struct ros_map *map = state;
    struct maze *maze = &reading->source;
    (void)index;
    if (!maze_create(maze, map->image.width, map->image.height, error))
        return false;
    maze->moves = 8;
    maze->units = map->yaml.units;
    maze->units.height = maze->height;
    notes_append(&reading->notes, &map->notes);
    find_floor(map, reading);
    return apply_crop(map->source->hints->crop, reading, error) && place_ends(map, reading, error);
}

static bool list_image(const struct source *source, struct error *error)
{
    struct ros_yaml yaml;
    if (!ros_yaml_read(source->bytes, &yaml, &(struct notes){0}, error) && is_out_of_memory(error))
        return false;
    return named_file_protect(source, yaml.image, error) &&
           named_file_protect(source, yaml.image + folder_length(yaml.image), error);
}

static void close_ros(void *state)
{
    struct ros_map *map = state;
    if (!map)
        return;

    image_destroy(&map->image);
    free(map);
}

const struct reader ROS_READER = {.recognises = ros_yaml_recognises,
                                  .list_files = list_image,
                                  .open = open_ros,
                                  .read = read_ros,
                                  .close = close_ros};
