#include "formats/ros_yaml.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/words.h"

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
    units->origin = (struct coordinates){numbers[0], numbers[1]};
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
