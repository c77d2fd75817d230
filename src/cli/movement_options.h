/* The values of the rules of movement that name cells. The settings borrow the texts. */
#ifndef CLEW_CLI_MOVEMENT_OPTIONS_H
#define CLEW_CLI_MOVEMENT_OPTIONS_H

#include "app/settings.h"

bool movement_add_via(struct settings *settings, const char *text, struct error *error);
bool movement_add_teleport(struct settings *settings, const char *text, struct error *error);
bool movement_add_key(struct settings *settings, const char *text, struct error *error);
bool movement_add_arrows(struct settings *settings, struct error *error);

/* --collect and --stairs. */
bool movement_add_cells(struct settings *settings, enum cell_rule rule, const char *text,
                        struct error *error);

#endif
