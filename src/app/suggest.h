/* Whole commands for a picture that was refused, ready to paste into a shell. */
#ifndef CLEW_APP_SUGGEST_H
#define CLEW_APP_SUGGEST_H

#include "app/document.h"

/* Makes a command for each likely pair of ends, with the user's other options, and returns how
 * many. The caller frees them. Without memory there are fewer. */
size_t suggest_commands(char *commands[MAX_LIKELY_PAIRS], const struct settings *settings,
                        struct maze_name name, const struct end_clues *clues);

#endif
