/* The one table of options. It feeds getopt_long(), --help and the shell completions. */
#ifndef CLEW_CLI_OPTIONS_H
#define CLEW_CLI_OPTIONS_H

#include "cli/request.h"

struct option_value {
    const char *text; /* NULL if the option has none. */
    int choice;       /* Its index, if the option has choices. */
};

struct option_entry {
    const char *heading; /* Of the group in --help that begins here; or NULL. */
    const char *name;
    char letter;       /* Or 0. */
    const char *value; /* Like "FILE"; or NULL. */
    const char *help;
    bool (*apply)(struct request *request, struct option_value value, struct error *error);
    const char *const *choices; /* The only values, ending with NULL; or NULL. */
    const char *implied_value;  /* Makes the value optional: what it is when left out. */
};

enum { MAX_OPTIONS = 80 };

extern const struct option_entry OPTIONS[];
extern const int OPTION_COUNT;

/* Whether the option of this long name was used. */
bool option_given(const struct request *request, const char *name);

#endif
