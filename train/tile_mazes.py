"""Grids of tiles, from plain blocks to a game's level."""

import random
from collections.abc import Iterator
from random import uniform

import cv2
import numpy as np

import layouts
from chance import chance, log_uniform, weighted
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
    WHITE,
    Colour,
    any_colour,
    dark,
    flat,
    icon,
    lay,
    light,
    mix,
    shape,
    stamp,
    texture,
    unlike,
    wall_and_floor,
)

TILE_SHARE = 0.62  # Of the pitch. Scattered walls are further apart than one tile, a maze's by two.
WAYS = [(1, 0), (-1, 0), (0, 1), (0, -1)]
Tile = tuple[int, int]


def block_maze(w: int, h: int) -> np.ndarray:
    w, h = max(2, w // 2), max(2, h // 2)
    rooms = layouts.joined(
        [[(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)] for y in range(h) for x in range(w)]
    )
    layouts.carve(rooms)
    floor = np.zeros((2 * h + 1, 2 * w + 1), np.uint8)
    floor[1::2, 1::2] = 1
    for a, b, _ in (rooms.edges[n] for n in rooms.opened):
        floor[a // w + b // w + 1, a % w + b % w + 1] = 1
    for _ in range(random.choice([0, 0, 0, 1, 4])):
        x, y = random.randrange(w) * 2 + 1, random.randrange(h) * 2 + 1
        floor[y : min(y + 3, 2 * h), x : min(x + random.choice([3, 5]), 2 * w)] = 1
    return floor


def can_dig(floor: np.ndarray, x: int, y: int, odds_of_loop: float) -> bool:
    h, w = floor.shape
    if not (0 < x < w - 1 and 0 < y < h - 1):
        return False
    return bool(sum(floor[y + dy, x + dx] for dx, dy in WAYS) <= 1 + chance(odds_of_loop))


def grown(w: int, h: int) -> np.ndarray:
    """Passages one tile wide on no lattice, as people type them."""
    floor, stack, newest = (
        np.zeros((h, w), np.uint8),
        [(w // 2, h // 2)],
        random.choice([1, 1, 0.7]),
    )
    while stack:
        x, y = stack.pop(-1 if chance(newest) else random.randrange(len(stack)))
        if can_dig(floor, x, y, 0.04) and not floor[y, x]:
            floor[y, x] = 1
            stack += [(x + dx, y + dy) for dx, dy in random.sample(WAYS, 4)]
    return floor


def scattered(w: int, h: int) -> np.ndarray:
    return (np.random.rand(h, w) > uniform(0.1, 0.38)).astype(np.uint8)


def strokes(w: int, h: int) -> np.ndarray:
    floor = np.ones((h, w), np.uint8)
    for _ in range(max(2, int(w * h * uniform(0.004, 0.05)))):
        x, y = random.randrange(w), random.randrange(h)
        for _ in range(random.randint(1, 3)):
            dx, dy = random.choice([*WAYS * 4, (1, 1), (1, -0.5)])
            length = random.randint(1, max(3, min(w, h) // 2))
            cv2.line(
                floor,
                (x, y),
                (x := x + int(dx * length), y := y + int(dy * length)),
                0,
                1,
                cv2.LINE_4,
            )
    return floor


def worms(w: int, h: int) -> np.ndarray:
    """Thin paths in a mass of wall."""
    floor, trail = np.zeros((h, w), np.uint8), [(w // 2, h // 2)]
    for _ in range(int(w * h * uniform(0.04, 0.16)) + 4):
        (x, y), (dx, dy) = trail[-1] if chance(0.85) else random.choice(trail), random.choice(WAYS)
        for _ in range(random.randint(1, 5)):
            x, y = x + dx, y + dy
            if not can_dig(floor, x, y, 0.1):
                break
            floor[y, x] = 1
            trail.append((x, y))
    return floor


def dungeon(w: int, h: int) -> np.ndarray:
    floor = np.zeros((h, w), np.uint8)
    halls = [
        (random.randrange(1, w - 2), random.randrange(1, h - 2)) for _ in range(max(3, w * h // 70))
    ]
    for last, (x, y) in zip(halls[:1] + halls, halls):
        floor[y : y + random.randint(2, 6), x : x + random.randint(2, 7)] = 1
        cv2.polylines(floor, [np.array([last, (x, last[1]), (x, y)])], False, 1)
    return floor


def tile_floor(w: int, h: int) -> tuple[np.ndarray, bool]:
    """A grid that is 1 on the floor, and whether its outermost tiles are a wall."""
    make = weighted({block_maze: 40, grown: 15, scattered: 12, strokes: 19, worms: 7, dungeon: 7})
    floor = make(max(w, 6), max(h, 6))
    if make in (scattered, strokes) and chance(0.55):
        return floor, False
    floor[[0, -1]] = floor[:, [0, -1]] = 0
    if make in (block_maze, grown) and chance(0.2):
        return floor[1:-1, 1:-1], False
    if make is worms and chance(0.4):  # The paths run off the edge.
        return floor[2:-2, 2:-2], False
    return (np.pad(floor, ((0, 1), (0, 1))) if chance(0.04) else floor), True


def tile_art(size: int, colour: Colour, under: Colour, is_wall: bool) -> np.ndarray:
    tile, kind = flat(size, size, colour), random.random()
    if kind < 0.6 or not is_wall:
        tile = (
            texture(size, size, colour, size * 1.3, 1.2 if is_wall else 0.6)
            if chance(0.75)
            else tile
        )
    elif kind < 0.85:
        tile = flat(size, size, under if chance(0.7) else colour)
        art = (
            icon(random.choice(["scenery", "scenery", "other"]), True)
            if chance(0.6)
            else shape(random.choice(["disc", "cross", "box", "box", "hash", "hash"]))
        )
        stamp(tile, art, (size / 2, size / 2), size * uniform(0.85, 1.1), colour)
        return tile
    if chance(0.5 if is_wall else 0.2):  # A bevel.
        edge, depth = max(1, int(size * uniform(0.04, 0.18))), uniform(
            0.2, 0.6
        ) if is_wall else uniform(0.05, 0.25)
        tile[:edge] = tile[:, :edge] = mix(colour, WHITE if chance(0.6) else BLACK, depth)
        tile[-edge:] = tile[:, -edge:] = mix(colour, BLACK, depth)
    return tile


class TileMaze:
    def __init__(self, style: Style) -> None:
        self.style, self.size = style, max(2, round(style.unit * TILE_SHARE))
        self.grid, self.walled = tile_floor(
            round(style.columns / TILE_SHARE), round(style.rows / TILE_SHARE)
        )
        self.rows, self.columns = self.grid.shape
        self.spots = np.argwhere(self.grid)[:, ::-1]
        self.is_lesson = chance(0.16)  # Light cells and dark ones on black, as courses draw them.
        self.is_rich = chance(0.48) and self.size > 4 and not self.is_lesson  # With textures.
        self.end_tiles: list[Tile] = []

    def cell(self, x: int, y: int) -> np.ndarray:
        corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.int32)
        return (corners + (x, y)) * self.size + self.style.margin - corners

    def middles(self, tiles: np.ndarray) -> np.ndarray:
        return (tiles + 0.5) * self.size + self.style.margin

    def enlarged(self, values: np.ndarray) -> np.ndarray:
        return cv2.resize(
            values.astype(np.uint8),
            None,
            fx=self.size,
            fy=self.size,
            interpolation=cv2.INTER_NEAREST,
        )

    def around(self, tile: Tile) -> Iterator[Tile]:
        for x, y in ((tile[0] + dx, tile[1] + dy) for dx, dy in WAYS):
            if 0 <= x < self.columns and 0 <= y < self.rows and self.grid[y, x]:
                yield x, y

    def make_ends(self) -> list[End]:
        doors = [
            (x + dx, y + dy, dx, dy)
            for x, y in self.spots.tolist()
            for dx, dy in WAYS
            if self.walled and not (0 < x + dx < self.columns - 1 and 0 < y + dy < self.rows - 1)
        ]
        kind = weighted({"doors": 35, "marks": 55, "mixed": 7} if len(doors) > 1 else {"marks": 1})
        rim = np.array(doors).reshape(-1, 4)[:, :2]
        lists = {
            "doors": (rim, rim),
            "mixed": (rim, self.spots),
            "marks": (self.spots, self.spots),
        }[kind]
        ends = []
        for tiles, k in zip(lists, far_pair(*lists)):
            x, y = tiles[k].tolist()
            self.grid[y, x] = 1
            self.end_tiles.append((x, y))
            outward = np.array(doors[k][2:], float) if tiles is rim and chance(0.75) else None
            ends.append(End(self.middles(tiles[k]), self.size, outward, self.cell(x, y)))
        return [] if kind == "marks" and chance(0.05) else ends

    def surface(self, colour: Colour, under: Colour, is_wall: bool) -> np.ndarray:
        h, w = self.rows * self.size, self.columns * self.size
        if not self.is_rich:
            return flat(h, w, colour)
        if chance(0.22):
            return texture(h, w, colour, self.style.unit, 1 if is_wall else 0.6)
        return np.tile(tile_art(self.size, colour, under, is_wall), (self.rows, self.columns, 1))


def draw_floor(maze: TileMaze, page: Page, board: np.ndarray) -> None:
    board[:] = maze.surface(page.floor_colour, page.floor_colour, False)
    if maze.is_rich and chance(0.25):  # No two tiles are quite alike.
        lay(
            board,
            maze.enlarged(np.random.randint(0, 256, maze.grid.shape)),
            unlike([page.wall_colour]),
            uniform(0.1, 0.4),
        )
    if chance(0.05):
        lay(
            board,
            maze.enlarged(np.indices(maze.grid.shape).sum(0) % 2 * 255),
            page.wall_colour,
            uniform(0.04, 0.16),
        )
    if chance(0.45 if maze.is_lesson else 0.2):
        route, visited = flood(maze.around, *maze.end_tiles)
        draw_progress(
            page,
            [maze.cell(*tile) for tile in route],
            [maze.cell(*tile) for tile in visited],
            maze.middles(np.array(route).reshape(-1, 2)),
            maze.size,
        )
    if chance(0.45 if maze.is_rich else 0.08):
        scatter_items(page, maze.middles(maze.spots), maze.size)


def draw_walls(maze: TileMaze, page: Page, board: np.ndarray) -> None:
    mask, size = ~maze.enlarged(maze.grid * 255), maze.size
    if chance(0.07) and size > 6:  # Rounded or slimmer walls, or only their outline.
        mask = cv2.compare(
            cv2.GaussianBlur(mask, (0, 0), size * uniform(0.12, 0.22)),
            uniform(128, 200),
            cv2.CMP_GT,
        )
        if chance(0.5):
            mask &= ~cv2.erode(mask, np.ones((3 + size // 12 * 2,) * 2, np.uint8))
    elif maze.is_rich and chance(0.3):
        lay(board, np.roll(mask, max(1, size // 6), (0, 1)), BLACK, uniform(0.15, 0.5))
    lay(board, mask, maze.surface(page.wall_colour, page.floor_colour, True))


def draw_seams(maze: TileMaze, page: Page, board: np.ndarray) -> None:
    if maze.size <= 4 or not (maze.is_lesson or chance(0.2 if maze.is_rich else 0.35)):
        return
    wall, floor = page.wall_colour, page.floor_colour
    colour = random.choice([wall, floor, mix(floor, wall, uniform(0.1, 0.6)), dark(), any_colour()])
    colour = BLACK if maze.is_lesson else colour
    for k in range(max(1, int(maze.size * log_uniform(0.03, 0.2)))):
        board[k :: maze.size] = board[:, k :: maze.size] = colour


def tile_maze(style: Style, colours: tuple[Colour, Colour] | None = None) -> Page:
    maze, margin = TileMaze(style), style.margin
    ends = maze.make_ends()
    wall, floor = colours or (
        (mix(dark(), WHITE, uniform(0, 0.2)), light()) if maze.is_lesson else wall_and_floor()
    )
    paper, inner = floor if colours else paper_for(wall, floor, 0.45), maze.enlarged(
        maze.grid * 255
    )
    area = np.pad(np.full_like(inner, 255), margin)
    page = Page(
        flat(area.shape[0], area.shape[1], paper), area, np.pad(inner, margin), wall, floor, paper
    )
    board = page.image[margin:-margin, margin:-margin]
    draw_floor(maze, page, board)
    draw_walls(maze, page, board)
    seams_come_first = chance(0.4)
    if seams_come_first:
        draw_seams(maze, page, board)
    mark_ends(
        page,
        ends,
        maze.size,
        {
            **MARKS_INSIDE,
            "cell": 300 if maze.is_lesson else 45,
            "icon": 150 if maze.is_rich else 18,
        },
    )
    if not seams_come_first:
        draw_seams(maze, page, board)
    return page
