#include "formats/yaml_keys.h"

#include "base/capture.h"
#include "base/memory.h"
#include "base/words.h"

void yaml_value_destroy(struct yaml_value *value)
{
    for (int i = 0; i < YAML_MAX_ITEMS; i++)
        free(value->items[i]);
    *value = (struct yaml_value){0};
}

#ifdef WITH_YAML
#include <yaml.h>

struct key_reader {
    const char *const *keys;
    struct yaml_value *values;
    struct yaml_value *value; /* The one that is being read, if it is wanted. */
    int depth;
    bool is_mapping, is_in_value;
};

static bool begin_value(struct key_reader *reader, const yaml_event_t *key, struct error *error)
{
    int index = word_index(reader->keys, (const char *)key->data.scalar.value);
    int line = (int)key->start_mark.line + 1;
    if (index < 0)
        return true;
    reader->value = &reader->values[index];
    if (reader->value->line)
        return fail(error, "lines %d and %d both give '%s'", reader->value->line, line,
                    reader->keys[index]);
    reader->value->line = line;
    return true;
}

static bool add_scalar(struct key_reader *reader, const yaml_event_t *event, struct error *error)
{
    struct yaml_value *value = reader->value;
    if (reader->is_mapping && reader->depth == 1 && !reader->is_in_value)
        return begin_value(reader, event, error);
    if (!value || value->count < 0 || value->count++ >= YAML_MAX_ITEMS)
        return true;
    value->items[value->count - 1] = new_string(error, "%s", event->data.scalar.value);
    return value->items[value->count - 1] != NULL;
}

static bool descend(struct key_reader *reader, const yaml_event_t *event, struct error *error)
{
    bool is_mapping = event->type == YAML_MAPPING_START_EVENT;
    if (reader->depth == 0)
        reader->is_mapping = is_mapping;
    if (reader->value && (is_mapping || reader->depth > 1))
        reader->value->count = -1;
    return ++reader->depth <= YAML_MAX_DEPTH ||
           fail(error, "line %zu: the YAML is nested more than %d deep", event->start_mark.line + 1,
                YAML_MAX_DEPTH);
}

static bool take_event(struct key_reader *reader, const yaml_event_t *event, struct error *error)
{
    switch (event->type) {
    case YAML_MAPPING_START_EVENT:
    case YAML_SEQUENCE_START_EVENT:
        return descend(reader, event, error);
    case YAML_MAPPING_END_EVENT:
    case YAML_SEQUENCE_END_EVENT:
        reader->depth--;
        break;
    case YAML_SCALAR_EVENT:
        if (!add_scalar(reader, event, error))
            return false;
        break;
    case YAML_ALIAS_EVENT: /* It is not expanded, so a small file cannot grow. */
        if (reader->value)
            reader->value->count = -1;
        break;
    default:
        return true;
    }
    if (reader->depth == 1)
        reader->is_in_value = !reader->is_in_value;
    if (!reader->is_in_value)
        reader->value = NULL;
    return true;
}

static bool fail_to_parse(const yaml_parser_t *parser, struct error *error)
{
    if (parser->error == YAML_MEMORY_ERROR)
        return out_of_memory(error);
    return fail(error, "line %zu: this is not valid YAML: %s", parser->problem_mark.line + 1,
                parser->problem);
}

bool yaml_keys_read(struct bytes file, const char *const *keys, struct yaml_value *values,
                    struct error *error)
{
    struct key_reader reader = {.keys = keys, .values = values};
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        return out_of_memory(error);
    yaml_parser_set_input_string(&parser, file.data, file.size);
    bool ok = true;
    for (bool is_done = false; ok && !is_done;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) {
            ok = fail_to_parse(&parser, error);
            break;
        }
        is_done = event.type == YAML_DOCUMENT_END_EVENT || event.type == YAML_STREAM_END_EVENT;
        ok = take_event(&reader, &event, error);
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return ok;
}

#else

bool yaml_keys_read(struct bytes file, const char *const *keys, struct yaml_value *values,
                    struct error *error)
{
    (void)file, (void)keys, (void)values;
    return fail(error,
                "this clew cannot read YAML files; install libyaml-dev and build clew again");
}

#endif
