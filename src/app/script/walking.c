#include "app/script/walking.h"

#include <math.h>

static bool find_step(const struct game *game, const struct agent *agent, struct step *step)
{
    if (agent->partial.route)
        return partial_route_step(game->level, agent, step);
    return trace_step(game_field(game), agent->walker, step);
}

static void take_step(struct agent *agent, const struct step *step)
{
    agent->walker = step->to;
    agent->steps++;
    if (agent->partial.route)
        agent->partial = route_advance(agent->partial, 1);
}

double agent_cost(const struct game *game, struct agent agent)
{
    if (!agent.partial.route)
        return trace_cost(game_field(game), agent.walker);
    double cost = 0;
    for (struct step step; find_step(game, &agent, &step); take_step(&agent, &step))
        cost += step.cost;
    return cost;
}

bool agent_has_way(const struct game *game, struct agent agent)
{
    return agent.partial.route || !isinf(agent_cost(game, agent));
}

struct point agent_next(const struct game *game, struct agent agent)
{
    struct step step;
    return find_step(game, &agent, &step) ? step.to.node : agent.walker.node;
}

bool agent_route(const struct game *game, struct agent agent, struct route *route,
                 struct error *error)
{
    if (!agent.partial.route)
        return trace_walker(game_field(game), agent.walker, route, error);
    const struct route *whole = agent.partial.route;
    size_t done = agent.partial.index;
    struct route rest = *whole;
    rest.from = agent.walker.node;
    rest.cost = agent_cost(game, agent);
    rest.steps -= done;
    rest.count -= done;
    rest.nodes += done;
    if (rest.jumps)
        rest.jumps += done;
    if (!route_unfold(&rest, route, error))
        return false;
    if (route->jumps)
        route->jumps[0] = JUMP_NONE;
    return true;
}

static void move(struct game *game, struct agent *agent, const struct step *step,
                 struct step_listener listener)
{
    struct point from = agent->walker.node;
    take_step(agent, step);
    game->occupied_is_stale = true;
    if (listener.stepped)
        listener.stepped(listener.context, agent, from);
}

bool game_tick(struct game *game, struct step_listener listener)
{
    bool moved = false;
    for (size_t i = 0; i < game->agents.count; i++) {
        struct step step;
        if (!find_step(game, &game->agents.items[i], &step))
            continue;
        move(game, &game->agents.items[i], &step, listener);
        moved = true;
    }
    return moved;
}

/* The whole part is taken apart, since a double cannot hold all the digits of the product. */
static uint64_t to_saved(double cost)
{
    double whole = floor(cost);
    return (uint64_t)whole * SAVED_PER_COST + (uint64_t)llround((cost - whole) * SAVED_PER_COST);
}

static void spend(struct game *game, struct agent *agent, struct step_listener listener)
{
    for (struct step step; find_step(game, agent, &step); move(game, agent, &step, listener)) {
        uint64_t price = to_saved(step.cost);
        if (price > agent->saved)
            return;
        agent->saved -= price;
    }
    agent->saved = 0;
}

void game_advance(struct game *game, double cost, struct step_listener listener)
{
    for (size_t i = 0; i < game->agents.count; i++) {
        game->agents.items[i].saved += to_saved(cost);
        spend(game, &game->agents.items[i], listener);
    }
}
