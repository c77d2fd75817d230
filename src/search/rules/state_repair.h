/* The engine that repairs an inward field under a topology. */
#ifndef CLEW_SEARCH_RULES_STATE_REPAIR_H
#define CLEW_SEARCH_RULES_STATE_REPAIR_H

#include "search/rules.h"

/* Takes an inward field that state_field() made, after the cells within `changed` were edited.
 * Sets `is_stale` if the field must be made anew instead, as it must also after a failure. */
bool state_repair(struct field *field, const struct grid *goals, struct rectangle changed,
                  bool *is_stale, struct error *error);

#endif
