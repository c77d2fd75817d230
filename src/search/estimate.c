#include "search/estimate.h"

struct estimate estimate_to(struct nodes nodes, const struct grid *grid,
                            const struct move_costs *move_costs)
{
    uint64_t aside =
        move_costs->diagonal ? move_costs->diagonal - move_costs->straight : move_costs->straight;
    struct estimate estimate = {.straight = (uint64_t)move_costs->straight * move_costs->least,
                                .aside = aside * move_costs->least,
                                .halve = grid->step - 1};
    size_t share = (nodes.count + MAX_ESTIMATE_BOXES - 1) / MAX_ESTIMATE_BOXES;
    for (size_t i = 0; i < nodes.count; i++) {
        struct point node = nodes.items[i];
        struct node_box *box = &estimate.boxes[i / share];
        if (i % share == 0)
            estimate.boxes[estimate.count++] = (struct node_box){node, node};
        box->least = (struct point){min_int(box->least.x, node.x), min_int(box->least.y, node.y)};
        box->most = (struct point){max_int(box->most.x, node.x), max_int(box->most.y, node.y)};
    }
    return estimate;
}
