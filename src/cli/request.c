#include "cli/request.h"

#include <stdlib.h>

void request_destroy(struct request *request)
{
    struct settings *settings = &request->settings;
    free(settings->hints.from.items);
    free(settings->hints.to.items);
    free(settings->hints.costs);
    free(settings->hints.names.items);
    free(settings->movement.via.items);
    free(settings->movement.jumps.items);
    free(settings->edits.items);
    free(settings->typed.items);
    free(settings->reports.items);
}
