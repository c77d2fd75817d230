#include "formats/ros_yaml.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "formats/yaml_keys.h"

enum key { IMAGE, RESOLUTION, ORIGIN, NEGATE, OCCUPIED, FREE, MODE, KEY_COUNT };
static const char *const KEYS[] = {"image",           "resolution",  "origin", "negate",
                                   "occupied_thresh", "free_thresh", "mode",   NULL};

enum {
    LOOK_AHEAD = 4096,    /* Bytes in which the keys are looked for. A map's file has about 130. */
    MIN_ROS_KEYS = 3,     /* Fewer may be the heading of a text maze. */
    MIN_WORD_LETTERS = 4, /* Different small letters in a line. A row of a maze has fewer. */
};

/* What map_saver writes. */
static const double USUAL_OCCUPIED = 0.65, USUAL_FREE = 0.196;
/* Metres. These keep every point of the largest map within what can be printed. */
static const double MIN_RESOLUTION = 1e-5, MAX_RESOLUTION = 1e3, MAX_ORIGIN = 1e9;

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

/* A key with a digit may label a row of a maze, and a value in brackets may be its rows. */
static bool is_key_line(struct bytes line)
{
    size_t length = 0;
    while (length < line.size && (isalpha(line.data[length]) || is_in("_-./", line.data[length])))
        length++;
    bool is_word = length >= 2 && isalpha(*line.data);
    skip_bytes(&line, length);
    if (!is_word || !skip_prefix(&line, ":"))
        return false;
    return line.size == 0 || (isspace(*line.data) && !has_prefix(line, " [["));
}

static bool has_words(struct bytes line)
{
    uint64_t letters = 0;
    for (size_t i = 0; i < line.size; i++)
        if (line.data[i] >= 'a' && line.data[i] <= 'z')
            letters |= 1U << (line.data[i] - 'a');
    return count_bits(letters) >= MIN_WORD_LETTERS;
}

static bool is_plainly_yaml(struct bytes file)
{
    size_t keys = 0;
    for (skip_any(&file, " \t\r\n"); file.size > 0; skip_any(&file, " \t\r\n")) {
        const uint8_t *end = memchr(file.data, '\n', file.size);
        struct bytes line = {file.data, end ? (size_t)(end - file.data) : file.size};
        skip_bytes(&file, line.size);
        bool is_marker = has_prefix(line, "---") && line.size <= strlen("---\r");
        bool is_item_or_comment = skip_prefix(&line, "- ") || has_prefix(line, "# ");
        if (is_key_line(line))
            keys++;
        else if (!is_marker && !(is_item_or_comment && has_words(line)))
            return false;
    }
    return keys >= 2;
}

bool ros_yaml_recognises(struct bytes file)
{
    skip_prefix(&file, "\xef\xbb\xbf");
    unsigned keys = find_ros_keys(file), telling = 1U << IMAGE | 1U << OCCUPIED | 1U << FREE;
    return (count_bits(keys) >= MIN_ROS_KEYS && (keys & telling)) || is_plainly_yaml(file);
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
    double numbers[YAML_MAX_ITEMS] = {0};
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
    map->image = values[IMAGE].items[0];
    values[IMAGE].items[0] = NULL;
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
    *map = (struct ros_yaml){0};
    bool ok = yaml_keys_read(file, KEYS, values, error) && read_values(values, map, notes, error);
    for (enum key key = IMAGE; key < KEY_COUNT; key++)
        yaml_value_destroy(&values[key]);
    return ok;
}
