"""A drawing with the truth about it, and the ends and other things that lie on a maze's floor."""

import math
import random
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from random import uniform
from typing import TypeVar

import cv2
import numpy as np

import assets
from chance import chance, log_uniform, weighted
from paint import (
    Colour,
    any_colour,
    dark,
    hsv,
    icon,
    lay,
    light,
    mix,
    pixel,
    shape,
    stamp,
    unlike,
    vivid,
)

START, GOAL, EITHER = 1.0, 0.0, 0.5
Node = TypeVar("Node", bound=Hashable)

MARKS_INSIDE = {
    "cell": 14.0,
    "disc": 22,
    "ring": 4,
    "square": 10,
    "box": 2,
    "cross": 2,
    "star": 3,
    "triangle": 2,
    "letter": 9,
    "icon": 18,
    "dot": 4,
    "word": 5,
    "chequer": 2,
    "arrow": 2,
    "badge": 6,
}
MARKS_AT_DOORS = {
    "none": 27.0,
    "arrow": 30,
    "word": 20,
    "icon": 13,
    "inside": 11,
    "disc": 3,
    "letter": 3,
    "triangle": 3,
}
SIZES_AT_DOORS = {"icon": (1.2, 4), "word": (0.45, 1.3), "arrow": (0.7, 2.6)}  # In pitches.


@dataclass
class Style:
    """What is asked of a drawing. Sizes are in pixels, but for the rooms."""

    columns: int
    rows: int
    unit: int  # The pitch of the passages.
    margin: int
    least: int  # Thinner walls count as this thick, so that they stay closed in a reduced picture.
    by_hand: bool
    camera: bool


@dataclass
class Page:
    image: np.ndarray
    area: np.ndarray  # A mask of the maze, walls and floor.
    floor: np.ndarray
    wall_colour: Colour
    floor_colour: Colour
    paper: Colour
    frameless: bool = False  # It has no outer wall.
    ends: list[tuple[float, float, float]] = field(default_factory=list)  # x, y and role.


@dataclass
class End:
    at: np.ndarray
    size: float  # The room that there is for a mark.
    outward: np.ndarray | None = None  # For a door.
    cell: np.ndarray | None = None
    bare: bool = False


@dataclass
class Mark:
    kind: str
    role: str
    colour: Colour
    in_ink: bool  # It has the colour of the walls.
    beside: bool  # It stands outside a door.
    at: np.ndarray
    size: float


def paper_for(wall: Colour, floor: Colour, like_floor: float) -> Colour:
    if chance(like_floor):
        return floor
    return wall if chance(0.3) else random.choice([light, light, dark, any_colour])()


def end_colours(page: Page) -> tuple[list[Colour], bool]:
    """Also says whether they are green and red, and so name the start."""
    taken = [page.floor_colour, page.wall_colour]
    if chance(0.42):
        pair = [
            hsv(uniform(0.28, 0.45), uniform(0.6, 1), uniform(0.5, 1)),
            hsv(uniform(-0.02, 0.02), uniform(0.7, 1), uniform(0.75, 1)),
        ]
        if all(math.dist(a, b) > 70 for a in pair for b in taken):
            return pair, True
    first = unlike(
        [*taken, (255, 0, 0)] if chance(0.6) else taken, vivid if chance(0.9) else any_colour
    )
    if chance(0.2):
        return [first, first], False
    return [first, unlike([*taken, first], vivid if chance(0.9) else any_colour)], False


def draw_word(page: Page, end: End, mark: Mark, unit: float) -> None:
    art, at, size = assets.word(mark.role), mark.at, mark.size
    if mark.beside and end.outward is not None and abs(end.outward[0]) > 0.7:
        if chance(0.3):
            art, size = np.rot90(art), size * art.shape[1] / art.shape[0]
        at = end.at + end.outward * (size * art.shape[1] / art.shape[0] / 2 + 0.4 * unit)
    stamp(
        page.image,
        art,
        at,
        size,
        mark.colour,
        widest=1e9 if mark.beside else end.size * uniform(0.9, 1.5),
    )


def draw_shape(page: Page, end: End, mark: Mark, unit: float) -> None:
    angle, size = 0.0, mark.size
    if mark.kind in ("arrow", "triangle"):
        angle = uniform(0, 7)
        if end.outward is not None:
            angle = math.atan2(*(end.outward[::-1] * (-1 if mark.role == "start" else 1)))
            angle += random.choice([-0.8, 0.8]) * chance(0.12)
    art = shape("disc" if mark.kind == "dot" else mark.kind, angle)
    if mark.kind == "dot":
        size = max(2, unit * uniform(0.14, 0.3))
    elif chance(0.13) and not mark.in_ink:  # It covers the walls beside it.
        size *= uniform(1, 1.9)
    if chance(0.2) and not mark.in_ink:
        stamp(page.image, art, mark.at, size * 1.2, dark() if chance(0.7) else light())
    stamp(page.image, art, mark.at, size, mark.colour)


def draw_mark(page: Page, end: End, mark: Mark, unit: float) -> None:
    if mark.kind == "cell":
        cell = cv2.fillPoly(np.zeros_like(page.area), [end.cell], 255)
        lay(page.image, cell & page.floor, mark.colour)
    elif mark.kind == "icon":
        art = icon("actor" if mark.role == "start" else "prize", not mark.in_ink)
        stamp(
            page.image,
            art,
            mark.at,
            mark.size if mark.beside else end.size * uniform(0.7, 1.35),
            mark.colour,
        )
    elif mark.kind == "word":
        draw_word(page, end, mark, unit)
    elif mark.kind == "letter":
        stamp(page.image, assets.letter(mark.role), mark.at, mark.size * 0.8, mark.colour)
    elif mark.kind == "badge":
        stamp(
            page.image,
            shape(random.choice(["disc", "square"])),
            mark.at,
            end.size * uniform(0.8, 1),
            mark.colour,
        )
        art = (
            assets.letter(mark.role)
            if chance(0.6)
            else shape(random.choice(["disc", "ring", "star", "cross"]))
        )
        stamp(page.image, art, mark.at, mark.size * 0.8, unlike([mark.colour]))
    elif mark.kind != "none":
        draw_shape(page, end, mark, unit)


def move_outside(
    page: Page, mark: Mark, door: np.ndarray, outward: np.ndarray, unit: float
) -> None:
    """Puts a mark beside its door, perhaps with a word."""
    mark.size = unit * log_uniform(*SIZES_AT_DOORS.get(mark.kind, (0.5, 1.2)))
    nearest = 0.2 if mark.kind in ("arrow", "disc", "triangle") else 0.55
    mark.at = door + outward * (mark.size * uniform(nearest, 0.8) + 0.2 * unit)
    mark.at += np.random.randn(2) * mark.size * 0.3 * chance(0.3)
    if mark.kind in ("arrow", "icon") and chance(0.3):
        stamp(
            page.image,
            assets.word(mark.role),
            mark.at + outward * mark.size * 0.9,
            unit * uniform(0.4, 0.9),
            unlike([page.paper], dark),
        )


def tells_role(end: End, mark: Mark, are_green_and_red: bool) -> bool:
    if mark.kind in ("word", "letter", "icon"):
        return True
    if mark.kind in ("arrow", "triangle") and end.outward is not None:
        return True
    return are_green_and_red and not mark.in_ink and mark.kind != "none"


def mark_ends(
    page: Page, ends: list[End], unit: float, odds: dict[str, float] = MARKS_INSIDE
) -> None:
    """Draws a start and a goal, and adds them to the truth."""
    inside, at_door, ink, fill = (
        weighted(odds),
        weighted(MARKS_AT_DOORS),
        chance(0.3),
        uniform(0.4, 0.95),
    )
    colours, are_green_and_red = end_colours(page)
    is_told = False
    for end, role, colour in zip(ends, ("start", "goal"), colours):
        inside = weighted(odds) if chance(0.25) else inside
        beside = end.outward is not None and at_door != "inside"
        kind = "none" if end.bare else at_door if beside else inside
        in_ink = ink and kind not in ("cell", "square", "dot", "badge")
        in_ink |= beside and kind != "disc" and chance(0.55)
        if in_ink:
            backdrop = page.paper if beside else page.floor_colour
            colour = (
                page.wall_colour
                if math.dist(page.wall_colour, backdrop) > 60
                else unlike([backdrop])
            )
        at = end.at + np.random.uniform(-0.07, 0.07, 2) * unit * chance(0.4)
        mark = Mark(kind, role, colour, in_ink, beside, at, end.size * fill)
        if beside:
            move_outside(page, mark, end.at, end.outward, unit)
        draw_mark(page, end, mark, unit)
        is_told |= tells_role(end, mark, are_green_and_red)
    for end, value in zip(ends, (START, GOAL)):
        page.ends.append((end.at[0], end.at[1], value if is_told else EITHER))


def far_pair(first: np.ndarray, second: np.ndarray) -> tuple[int, int]:
    """An index into each list of points, often far apart or in opposite corners."""
    if chance(0.35):
        way = np.array(
            random.choice([(1, 1), (1, 1), (1, -1), (-1, 1), (-1, -1)])
        ) + np.random.uniform(-0.1, 0.1, 2)
        return int((first @ way).argmin()), int((second @ way).argmax())
    pairs = [(random.randrange(len(first)), random.randrange(len(second))) for _ in range(4)]
    return max(pairs, key=lambda pair: math.dist(first[pair[0]], second[pair[1]]))


def flood(
    around: Callable[[Node], Iterable[Node]], start: Node, goal: Node
) -> tuple[list[Node], list[Node]]:
    """The route, and the places that a flood fill visits before it arrives."""
    came, queue = {start: start}, [start]
    for count, here in enumerate(queue):
        if here == goal:
            break
        for other in around(here):
            if other not in came:
                came[other] = here
                queue.append(other)
    route = [goal] if goal in came else []
    while route and route[-1] != start:
        route.append(came[route[-1]])
    return route, queue[:count]


def draw_progress(
    page: Page, route: list[np.ndarray], visited: list[np.ndarray], line: np.ndarray, unit: float
) -> None:
    """What a solver has already drawn: cells that it visited, and its route."""
    wash = page.image.copy()
    if chance(0.45):
        tone = unlike(
            [page.wall_colour], lambda: mix(page.floor_colour, vivid(), uniform(0.2, 0.9)), 100
        )
        for cell in visited:
            cv2.fillConvexPoly(wash, cell, tone)
    colour, kind = unlike([page.wall_colour, page.floor_colour], vivid), random.random()
    if kind < 0.45:
        inset = uniform(0.05, 0.3) * chance(0.35)
        for cell in route:
            cv2.fillConvexPoly(wash, np.int32(cell + (cell.mean(0) - cell) * inset), colour)
    elif kind < 0.78:
        cv2.polylines(
            wash, [line.astype(np.int32)], False, colour, max(1, int(unit * uniform(0.05, 0.6)))
        )
    elif kind < 0.92:
        for point in line:
            cv2.circle(wash, pixel(point), max(1, int(unit * 0.16)), colour, -1)
    lay(page.image, page.floor, wash)


def scatter_items(page: Page, spots: np.ndarray, size: float) -> None:
    """Pellets, coins or numbers, which are many and alike, and so are no ends."""
    kind, colour = random.random(), unlike([page.floor_colour])
    if kind < 0.3:
        radius = max(1, int(size * uniform(0.05, 0.16)))
        for at in spots:
            cv2.circle(page.image, pixel(at), radius, colour, -1)
    elif kind < 0.5 and len(spots) < 350:
        height = size * uniform(0.25, 0.5)
        for at in spots:
            stamp(page.image, assets.word("digits"), at, height, colour, widest=size * 0.8)
    elif len(spots) > 20:
        art = (
            icon(random.choice(["prize", "other"]), True)
            if chance(0.6)
            else shape(random.choice(["disc", "star", "ring"]))
        )
        height = size * uniform(0.3, 0.8)
        for k in random.sample(range(len(spots)), random.randint(3, min(25, len(spots) // 4))):
            stamp(page.image, art, spots[k], height, colour)
