"""The shapes of mazes: rooms with a wall on each edge. One unit is the pitch of the passages."""

import math
import random
from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from chance import chance

Point = tuple[float, float]
Edge = tuple[int, int, list[Point]]  # Two rooms, or a room and OUTSIDE, and the wall between them.
OUTSIDE = -1


@dataclass
class Rooms:
    polygons: list[list[Point]]
    edges: list[Edge]
    square: bool = False
    hub: int | None = None  # An end that needs no mark, like the middle of a round maze.
    opened: set[int] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.centres = np.array([middle(polygon) for polygon in self.polygons])


def middle(points: list[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def joined(polygons: list[list[Point]], square: bool = False) -> Rooms:
    """Finds the walls that the rooms share."""
    sides = defaultdict(list)
    for room, polygon in enumerate(polygons):
        keys = [(round(x * 50 + 0.123), round(y * 50 + 0.123)) for x, y in polygon]
        for i in range(len(polygon)):
            sides[frozenset((keys[i - 1], keys[i]))].append((room, [polygon[i - 1], polygon[i]]))
    return Rooms(
        polygons,
        [(s[0][0], s[1][0] if len(s) > 1 else OUTSIDE, s[0][1]) for s in sides.values()],
        square,
    )


def silhouette(polygons: list[list[Point]], w: float, h: float, p: float) -> list[list[Point]]:
    """With the odds p, cuts the maze to a triangle, a box with notches, or a blot."""
    if min(w, h) < 7 or not chance(p):
        return polygons
    kind, phase, lobes, depth = (
        random.choice([0, 1, 1, 2, 2, 2]),
        random.random() * 7,
        random.randint(2, 6),
        random.uniform(0, 0.3),
    )
    notch, reach = random.choice([0, 0.8, 0.8, -0.8]), random.uniform(0.6, 0.85)

    def inside(polygon: list[Point]) -> bool:
        x, y = middle(polygon)
        x, y = 2 * x / w - 1, 2 * y / h - 1
        if kind == 0:
            return abs(x) < (y + 1.1) / 2
        if kind == 1:
            return not (abs(x + notch * (1 if y < 0 else -1)) < 1 - reach and abs(y) > reach)
        return math.hypot(x, y) < 1 - depth + depth * math.sin(lobes * math.atan2(y, x) + phase)

    return [polygon for polygon in polygons if inside(polygon)]


def square_rooms(w: int, h: int, jitter: float = 0) -> Rooms:
    at = [
        [
            (x + random.uniform(-jitter, jitter), y + random.uniform(-jitter, jitter))
            for x in range(w + 1)
        ]
        for y in range(h + 1)
    ]
    cells = [
        [at[y][x], at[y][x + 1], at[y + 1][x + 1], at[y + 1][x]] for y in range(h) for x in range(w)
    ]
    return joined(silhouette(cells, w, h, 0.4 if jitter else 0.27), square=not jitter)


def hex_rooms(w: int, h: int) -> Rooms:
    r = 1 / math.sqrt(3)
    corners = [(r * math.sin(k * math.pi / 3), r * math.cos(k * math.pi / 3)) for k in range(6)]
    cells = [
        [(x + y % 2 / 2 + 0.5 + dx, y * 1.5 * r + r + dy) for dx, dy in corners]
        for y in range(round(h * 1.1))
        for x in range(w)
    ]
    return joined(silhouette(cells, w, h, 0.4))


def triangle_rooms(w: int, h: int) -> Rooms:
    half = 0.66
    cells = [
        [
            (x * half, (y + (x + y) % 2) * 1.15),
            ((x + 2) * half, (y + (x + y) % 2) * 1.15),
            ((x + 1) * half, (y + 1 - (x + y) % 2) * 1.15),
        ]
        for y in range(max(2, round(h / 1.15)))
        for x in range(max(3, round(w / half) - 1))
    ]
    return joined(silhouette(cells, w, h, 0.4))


def octagon_rooms(w: int, h: int) -> Rooms:
    a, b, w, h = 0.29, 0.7, max(2, round(w / 1.4)), max(2, round(h / 1.4))
    eight = [(-a, -b), (a, -b), (b, -a), (b, a), (a, b), (-a, b), (-b, a), (-b, -a)]
    four = [(b, a), (2 * b - a, b), (b, 2 * b - a), (a, b)]
    return joined(
        [
            [(x * 2 * b + dx, y * 2 * b + dy) for dx, dy in shape]
            for y in range(h)
            for x in range(w)
            for shape in ([eight, four] if x < w - 1 and y < h - 1 else [eight])
        ]
    )


def round_rooms(w: int, h: int) -> Rooms:
    hub, length = random.choice([0.7, 1, 1, 1, 1.5, 2.5, 4, min(w, h) / 4]), random.choice(
        [1, 1, 1.3, 2.2]
    )
    rings = max(2, round(min(w, h) / 2 - hub))

    def arc(r: float, a: float, b: float) -> list[Point]:
        steps = max(2, int(abs(b - a) * 40) + 1)
        return [
            (
                r * math.cos(2 * math.pi * (a + (b - a) * k / steps)),
                r * math.sin(2 * math.pi * (a + (b - a) * k / steps)),
            )
            for k in range(steps + 1)
        ]

    edges: list[Edge] = []
    polygons, inner, count = [arc(hub, 0, 1)[:-1]], [0], max(4, int(6 * hub / length))
    for ring in range(rings):
        r = hub + ring
        count *= 2 if 2 * math.pi * r / count > 2 * length else 1
        ids = list(range(len(polygons), len(polygons) + count))
        for k, room in enumerate(ids):
            low, high = arc(r, k / count, (k + 1) / count), arc(r + 1, k / count, (k + 1) / count)
            polygons.append(low + high[::-1])
            edges += [
                (room, inner[k * len(inner) // count], low),
                (room, ids[k - 1], [low[0], high[0]]),
            ]
            if ring == rings - 1:
                edges.append((room, OUTSIDE, high))
        inner = ids
    return Rooms(polygons, edges, hub=0)


def carve(rooms: Rooms) -> list[list[tuple[int, int]]]:
    """Opens a spanning tree and perhaps more, and returns each room's (neighbour, edge) pairs."""
    around: list[list[tuple[int, int]]] = [[] for _ in rooms.polygons]
    for number, (a, b, _) in enumerate(rooms.edges):
        if b != OUTSIDE:
            around[a].append((b, number))
            around[b].append((a, number))
    newest, straight = random.choice([1, 1, 1, 0.9, 0.6, 0]), random.choice(
        [0, 0, 0, 0.5, 0.8, 0.95]
    )
    first = len(around) // 2
    seen, active, came = {first}, [first], {first: 0}
    while active:
        at = len(active) - 1 if chance(newest) else random.randrange(len(active))
        room = active[at]
        options = [pair for pair in around[room] if pair[0] not in seen]
        if not options:
            active.pop(at)
            continue
        ahead = [pair for pair in options if pair[0] - room == came[room]]
        other, edge = ahead[0] if ahead and chance(straight) else random.choice(options)
        seen.add(other)
        active.append(other)
        rooms.opened.add(edge)
        came[other] = other - room
    loops = random.choice([0] * 6 + [0.04, 0.1, 0.2, 0.4])
    rooms.opened |= {
        n for n, edge in enumerate(rooms.edges) if edge[1] != OUTSIDE and chance(loops)
    }
    return around
