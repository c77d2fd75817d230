"""Mazes whose walls are lines between rooms: printed, drawn by hand or built."""

import math
import random
from random import uniform

import cv2
import numpy as np

import layouts
from chance import chance, log_uniform, weighted
from layouts import OUTSIDE, Point, Rooms
from page import (
    MARKS_INSIDE,
    End,
    Page,
    Style,
    draw_progress,
    far_pair,
    flood,
    mark_ends,
    paper_for,
    scatter_items,
)
from paint import (
    BLACK,
    Colour,
    any_colour,
    flat,
    gradient,
    hsv,
    lay,
    mix,
    noise,
    photo,
    pixel,
    texture,
    thicken,
    unlike,
    wall_and_floor,
)

SHAPES = {
    "round": layouts.round_rooms,
    "hex": layouts.hex_rooms,
    "triangle": layouts.triangle_rooms,
    "octagon": layouts.octagon_rooms,
}


class LineMaze:
    """A carved maze in pixels, while its ends are chosen and its walls drawn."""

    def __init__(self, style: Style) -> None:
        self.style, unit = style, style.unit
        shape = weighted(
            {
                "square": 60,
                "bent": 20 if style.by_hand else 5,
                "round": 15,
                "hex": 9,
                "triangle": 8,
                "octagon": 1.5,
            }
        )
        if shape in SHAPES:
            self.rooms: Rooms = SHAPES[shape](style.columns, style.rows)
        else:
            self.rooms = layouts.square_rooms(
                style.columns, style.rows, uniform(0.05, 0.25) * (shape == "bent")
            )
        self.around = layouts.carve(self.rooms)
        corners = np.array([corner for polygon in self.rooms.polygons for corner in polygon])
        self.stretch = np.array([unit, unit if chance(0.85) else round(unit * uniform(0.7, 1.4))])
        self.low = corners.min(0)
        self.width, self.height = (
            ((corners.max(0) - self.low) * self.stretch).astype(int) + 2 * style.margin + 1
        )
        self.cells = [self.place(polygon) for polygon in self.rooms.polygons]
        self.centres = self.place(self.rooms.centres).astype(float)
        self.is_whole = len(self.cells) == style.columns * style.rows
        is_thin = chance(0.78) or style.by_hand
        share = (
            log_uniform(0.025, 0.3) if is_thin else uniform(0.3, 0.6 if self.rooms.square else 0.45)
        )
        self.thick = max(1, round(unit * share))
        self.gap = (min(self.stretch) - self.thick) * (0.6 if shape == "triangle" else 1)
        self.rim = [n for n, edge in enumerate(self.rooms.edges) if edge[1] == OUTSIDE]
        self.rim_at = self.place([layouts.middle(self.rooms.edges[n][2]) for n in self.rim]).astype(
            float
        )
        self.is_square = self.rooms.square and not style.by_hand and chance(0.82)
        self.end_rooms: list[int] = []

    def place(self, points: list[Point] | np.ndarray) -> np.ndarray:
        return ((np.asarray(points) - self.low) * self.stretch + self.style.margin + 0.5).astype(
            np.int32
        )

    def walls(self, outer: bool) -> list[np.ndarray]:
        return [
            self.place(line)
            for n, (_, beyond, line) in enumerate(self.rooms.edges)
            if n not in self.rooms.opened and (beyond == OUTSIDE) == outer
        ]

    def strokes(self, lines: list[np.ndarray], thick: int, is_square: bool) -> np.ndarray:
        mask = np.zeros((self.height, self.width), np.uint8)
        if is_square:
            return thicken(cv2.polylines(mask, lines, False, 255), thick)
        return cv2.polylines(mask, lines, False, 255, max(1, thick - 1), cv2.LINE_AA)

    def true_strokes(self, lines: list[np.ndarray]) -> np.ndarray:
        return self.strokes(
            lines, max(self.thick, self.style.least) + (not self.is_square), self.is_square
        )

    def join(self, is_near: np.ndarray) -> None:
        """Makes one hall of some rooms."""
        near = set(np.flatnonzero(is_near).tolist())
        self.rooms.opened |= {n for a in near for b, n in self.around[a] if b in near}

    def door(self, k: int) -> End:
        room, at = self.rooms.edges[self.rim[k]][0], self.rim_at[k]
        self.rooms.opened.add(self.rim[k])
        self.end_rooms.append(room)
        if chance(0.15):  # A door of two walls.
            self.rooms.opened.add(self.rim[np.hypot(*(self.rim_at - at).T).argsort()[1]])
        outward = (at - self.centres[room]) / (math.dist(at, self.centres[room]) + 1e-6)
        return End(at - outward * self.style.unit * 0.2, self.gap, outward, self.cells[room])

    def room_end(self, room: int, odds_of_hall: float = 0.1) -> End:
        size, at = self.gap, self.centres[room]
        self.end_rooms.append(room)
        if min(self.style.columns, self.style.rows) > 6 and chance(odds_of_hall):
            reach = random.choice([1, 1, 2, 3])
            is_near = (np.abs(self.centres - at) <= self.stretch * reach + 1).all(1)
            self.join(is_near)
            size = self.gap + self.style.unit * reach * uniform(0.7, 1.2)
            at = self.centres[is_near].mean(0)
        return End(at, size, None, self.cells[room])

    def two_doors(self) -> list[End]:
        if not self.is_whole and self.rooms.square and chance(0.6):  # In the notches.
            corners = (self.rim_at.min(0), self.rim_at.max(0))
            aims = [corner + np.random.randn(2) * self.style.unit for corner in corners]
            return [self.door(int(np.hypot(*(self.rim_at - aim).T).argmin())) for aim in aims]
        return [self.door(k) for k in far_pair(self.rim_at, self.rim_at)]

    def door_and_room(self) -> list[End]:
        rooms, (k, room) = self.rooms, far_pair(self.rim_at, self.centres)
        if rooms.hub is None and min(self.style.columns, self.style.rows) > 6 and chance(0.4):
            rooms.hub = int(np.hypot(*(self.centres - self.centres.mean(0)).T).argmin())
            self.join(
                np.hypot(*(self.centres - self.centres[rooms.hub]).T)
                < self.style.unit * uniform(1.45, 2.3)
            )
        ends = [self.door(k), self.room_end(room if rooms.hub is None else rooms.hub)]
        ends[1].bare = rooms.hub is not None and chance(0.65)
        return ends[:: random.choice([1, 1, -1])]

    def make_ends(self, kind: str) -> list[End]:
        if kind == "doors":
            return self.two_doors()
        if kind == "mixed":
            return self.door_and_room()
        if kind == "both":  # The marks count, and the doors do not.
            self.two_doors()
        if kind == "none":
            return []
        odds_of_hall = 0.85 if chance(0.25) else 0.05
        return [self.room_end(room, odds_of_hall) for room in far_pair(self.centres, self.centres)]


def break_into_dashes(mask: np.ndarray, style: Style) -> None:
    """As the characters of a terminal draw walls."""
    for lines in (mask, mask.T):
        count, gap = random.choice([1, 2, 2, 3, 4]), uniform(0.15, 0.5)
        phases = ((np.arange(len(lines)) - style.margin) * count / style.unit + 0.5) % 1
        lines[np.abs(phases - random.choice([0.5, 0.5, 0.99])) < gap / 2] = 0


def add_blots(mask: np.ndarray, maze: LineMaze) -> None:
    """Where ink has run or a copier has left dirt. They are no ends."""
    on_walls = np.argwhere(mask[::3, ::3])[:, ::-1] * 3
    for at in on_walls[np.random.randint(len(on_walls), size=random.randint(2, 10))]:
        radius = maze.thick / 2 + maze.gap * uniform(0.05, 0.2)
        cv2.circle(mask, pixel(at + np.random.randn(2) * radius / 3), int(radius), 255, -1)


def wall_masks(maze: LineMaze) -> tuple[np.ndarray, np.ndarray]:
    """The walls as they are drawn, and as they count."""
    style, outer = maze.style, maze.walls(True)
    walls = maze.walls(False) + outer
    truth = maze.true_strokes(walls)
    if style.by_hand:
        slip = style.unit * uniform(0.01, 0.05)
        walls = [
            (line + np.random.randn(*line.shape) * slip).round().astype(np.int32)
            for line in walls
            for _ in range(1 + chance(0.2))
        ]
    mask = maze.strokes(walls, maze.thick, maze.is_square)
    if chance(0.05):  # Some walls are much thinner than the rest.
        heavy_walls = [line for line in walls if chance(0.85)]
        mask = maze.strokes(walls, max(1, maze.thick // 4), maze.is_square)
        mask |= maze.strokes(heavy_walls, maze.thick, maze.is_square)
    if maze.is_square and maze.thick < style.unit * 0.15 and chance(0.09):
        break_into_dashes(mask, style)
    elif chance(0.12):
        add_blots(mask, maze)
    if chance(0.15):
        heavy = maze.strokes(
            outer, min(int(style.unit * 0.6), int(maze.thick * uniform(1.3, 3))) + 1, maze.is_square
        )
        return mask | heavy, truth | heavy
    return mask, truth


def smooth_outline(
    maze: LineMaze, area: np.ndarray, ends: list[End]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The area and the two masks of walls, for an outline like that of an animal."""
    area = cv2.compare(
        cv2.GaussianBlur(area, (0, 0), maze.style.unit * uniform(0.4, 0.7)), 150, cv2.CMP_GT
    )
    contours = [
        contour[:, 0]
        for contour in cv2.findContours(area, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    ]
    outline = maze.strokes(
        [np.vstack([line, line[:1]]) for line in contours],
        max(2, int(maze.thick * uniform(1, 2.2))),
        False,
    )
    border, inner = np.argwhere(outline)[:, ::-1], maze.walls(False)
    for end in (end for end in ends if end.outward is not None):
        end.at = border[np.hypot(*(border - end.at).T).argmin()].astype(float)
        cv2.circle(outline, pixel(end.at), int(maze.gap * uniform(0.45, 0.8)), 0, -1)
    mask = maze.strokes(inner, maze.thick, maze.is_square) & area | outline
    return (
        area,
        mask,
        maze.true_strokes(inner) & area | thicken(outline, max(1, maze.style.least - maze.thick)),
    )


def draw_ground(maze: LineMaze, wall: Colour, floor: Colour) -> np.ndarray:
    size, unit = (maze.height, maze.width), maze.style.unit
    ground = texture(*size, floor, unit, 0.6) if chance(0.14) else flat(*size, floor)
    if chance(0.04):
        share = uniform(0.15, 0.6)
        ground = cv2.addWeighted(ground, share, photo(*size), 1 - share, 0)
    if chance(0.35 if maze.style.by_hand else 0.02):  # Ruled paper.
        step = max(3, int(unit * random.choice([1, 0.5, uniform(0.4, 1.6)])))
        tone = mix(floor, mix(wall, hsv(0.6, 0.7, 0.9), uniform(0, 1)), uniform(0.1, 0.35))
        ground[random.randrange(step) :: step] = tone
        if chance(0.6):
            ground[:, random.randrange(step) :: step] = tone
    return ground


def draw_shadow(maze: LineMaze, page: Page, mask: np.ndarray) -> None:
    dx, dy = np.random.uniform(-0.18, 0.18, 2) * maze.gap
    shadow = cv2.warpAffine(mask, np.float32([[1, 0, dx], [0, 1, dy]]), mask.shape[::-1])
    lay(
        page.image,
        cv2.GaussianBlur(shadow, (0, 0), maze.style.unit * uniform(0.02, 0.15)),
        BLACK,
        uniform(0.15, 0.55),
    )


def raise_walls(maze: LineMaze, page: Page, base: np.ndarray) -> np.ndarray:
    """Draws the sides of walls that are seen from above, and returns the mask of their tops."""
    grow, lean = (
        uniform(0, 1.3) * maze.gap / max(base.shape),
        np.random.uniform(-0.2, 0.2, 2) * maze.gap,
    )
    sides = base.copy()
    for height in np.linspace(0, 1, min(max(2, int(maze.gap * 0.3)), 7) + 1)[1:]:
        dx, dy = (lean - grow * np.array(base.shape[::-1]) / 2) * height
        top = cv2.warpAffine(
            base,
            np.float32([[1 + grow * height, 0, dx], [0, 1 + grow * height, dy]]),
            base.shape[::-1],
        )
        sides |= top
    lay(
        page.image,
        sides,
        mix(page.wall_colour, random.choice([BLACK, BLACK, page.floor_colour]), uniform(0.1, 0.55)),
    )
    page.floor &= ~sides
    return top


def draw_walls(maze: LineMaze, page: Page, mask: np.ndarray, may_be_faint: bool) -> np.ndarray:
    """Returns the mask of what was painted."""
    style, thick, size = maze.style, maze.thick, (maze.height, maze.width)
    look = weighted(
        {
            "flat": 62,
            "gradient": 4,
            "texture": 6,
            "hollow": 7,
            "raised": 40 if style.camera else 5,
            "shadow": 4,
            "posts": 4,
        }
    )
    paint: Colour | np.ndarray = page.wall_colour
    if style.by_hand:
        pressure = noise(*size, style.unit * uniform(0.3, 2)) * uniform(0.05, 0.22) + uniform(
            0.75, 1
        )
        mask = cv2.multiply(mask, np.clip(pressure, 0.4, 1), dtype=cv2.CV_8U)
    elif look == "gradient":
        paint = gradient(*size, page.wall_colour, unlike([page.floor_colour], gap=150))
    elif look == "texture":
        paint = texture(*size, page.wall_colour, style.unit)
    elif look in ("raised", "shadow") and thick < style.unit * 0.5:
        draw_shadow(maze, page, mask)
        mask = raise_walls(maze, page, mask) if look == "raised" else mask
    is_faint = may_be_faint and look == "flat" and thick < style.unit * 0.1 and chance(0.3)
    lay(page.image, mask, paint, uniform(0.25, 0.7) if is_faint else 1)
    if look == "hollow" and thick > 4:
        side = 2 * max(1, int(thick * uniform(0.1, 0.3))) + 1
        lay(
            page.image,
            cv2.erode(mask, np.ones((side, side), np.uint8)),
            page.floor_colour if chance(0.4) else any_colour(),
        )
    if look == "posts" and maze.rooms.square:
        posts = [np.array([at, at]) for at in np.unique(np.concatenate(maze.cells), axis=0)]
        side = min(int(style.unit * 0.4), thick + random.randint(0, 4)) + 1
        lay(page.image, maze.strokes(posts, side, True), unlike([page.floor_colour]))
    return mask


def draw_on_floor(maze: LineMaze, page: Page) -> bool:
    """Returns whether there are faint grid lines."""
    rooms = maze.rooms
    if maze.end_rooms and chance(0.12):
        route, visited = flood(
            lambda a: (b for b, n in maze.around[a] if n in rooms.opened), *maze.end_rooms[-2:]
        )
        draw_progress(
            page,
            [maze.cells[k] for k in route],
            [maze.cells[k] for k in visited],
            maze.centres[route].reshape(-1, 2),
            maze.gap,
        )
    if chance(0.09):
        scatter_items(page, maze.centres, maze.gap)
    if not chance(0.1):
        return False
    lines = [maze.place(rooms.edges[n][2]) for n in rooms.opened]
    lay(
        page.image,
        maze.strokes(lines, max(1, int(maze.thick * uniform(0.2, 0.7))), maze.is_square),
        page.wall_colour,
        uniform(0.06, 0.3),
    )
    return True


def line_maze(style: Style, colours: tuple[Colour, Colour] | None = None) -> Page:
    """`colours` are those of the walls, and of the floor and the paper."""
    maze = LineMaze(style)
    rooms = maze.rooms
    kind = weighted(
        {"doors": 52, "marks": 26, "mixed": 13 if rooms.hub is None else 60, "none": 4, "both": 3}
    )
    ends = maze.make_ends(kind)
    frameless = rooms.square and kind == "marks" and maze.is_whole and chance(0.2)
    rooms.opened |= set(maze.rim if frameless else [])
    mask, truth = wall_masks(maze)
    area = np.zeros_like(mask)
    for cell in maze.cells:
        cv2.fillPoly(area, [cell], 255)
    is_shaped = len(maze.cells) < style.columns * style.rows * 0.85 and rooms.hub is None
    if is_shaped and kind != "both" and chance(0.5):
        area, mask, truth = smooth_outline(maze, area, ends)

    wall, floor = colours or wall_and_floor()
    paper = floor if colours else paper_for(wall, floor, 0.82)
    image = flat(maze.height, maze.width, paper)
    lay(
        image,
        np.full_like(area, 255) if paper == floor and not colours else area,
        draw_ground(maze, wall, floor),
    )
    page = Page(
        image, area if frameless else area | truth, area.copy(), wall, floor, paper, frameless
    )
    has_grid_lines = draw_on_floor(maze, page)
    page.floor &= ~draw_walls(maze, page, mask, not has_grid_lines)
    has_halls = any(end.size > maze.gap for end in ends)
    mark_ends(
        page,
        ends,
        style.unit,
        {**MARKS_INSIDE, "word": 70, "icon": 50} if has_halls else MARKS_INSIDE,
    )
    page.floor &= ~truth
    return page
