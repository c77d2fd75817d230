/* Seeded random maps with rules of movement, and the plain way to search them. The rules are kept
 * by node as well as in a topology, so that the reference uses none of the product's code for them.
 */
#ifndef CLEW_TESTS_RULED_MAPS_H
#define CLEW_TESTS_RULED_MAPS_H

#include "search/search.h"
#include "support/random_maps.h"

enum { RULED_SIDE = 10, RULED_NODES = 512, RULED_KEYS = 2, RULED_WAYPOINTS = 3 };

/* Each is a set of bits. */
struct node_rules {
    unsigned waypoints, teleports, keys, opened_by, closed_exits;
    unsigned tunnels[4]; /* By direction: the lengths, in moves. */
};

/* Must stay where it is. */
struct ruled_map {
    struct grid grid;
    struct topology topology;
    struct rules rules;
    struct node_rules nodes[RULED_NODES];
    unsigned waypoint_count;
};

void ruled_map_create(struct ruled_map *map, struct random *random);
void ruled_map_destroy(struct ruled_map *map);

/* The cost of the cheapest route; INFINITY if there is none within range. */
double ruled_map_cheapest(const struct ruled_map *map, struct nodes starts, struct nodes goals);

/* Fails the test unless a found route can be walked, with its jumps, at its cost. */
void assert_route_obeys(const struct ruled_map *map, const struct route *route);

#endif
