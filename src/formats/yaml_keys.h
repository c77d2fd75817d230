/* The values of some top-level keys of a YAML file. This is the only file that knows libyaml. */
#ifndef CLEW_FORMATS_YAML_KEYS_H
#define CLEW_FORMATS_YAML_KEYS_H

#include "base/bytes.h"

enum { YAML_MAX_ITEMS = 3, YAML_MAX_DEPTH = 32 };

struct yaml_value {
    int line;                    /* Of its key, from 1; or 0 if the file lacks the key. */
    int count;                   /* 1 for a scalar, a list's length, or -1 for anything else. */
    char *items[YAML_MAX_ITEMS]; /* The first of them. */
};

/* Fills in a value, which starts zeroed, for each of `keys`. That list ends with NULL. An error
 * gives the line. The caller destroys each value, also after a failure. */
bool yaml_keys_read(struct bytes file, const char *const *keys, struct yaml_value *values,
                    struct error *error);
void yaml_value_destroy(struct yaml_value *value);

#endif
