"""What is no maze: the things round one, and pictures that hold none."""

import random
from random import uniform

import cv2
import numpy as np

import assets
from chance import chance, log_uniform, weighted
from page import Page, Style
from paint import (
    BLACK,
    WHITE,
    Colour,
    any_colour,
    dark,
    flat,
    gradient,
    icon,
    ink_for,
    lay,
    light,
    mix,
    noise,
    photo,
    pixel,
    shape,
    spot,
    stamp,
    texture,
    thicken,
    unlike,
    vivid,
)

COLOUR_MAPS = [cv2.COLORMAP_VIRIDIS, cv2.COLORMAP_JET, cv2.COLORMAP_MAGMA, cv2.COLORMAP_BONE]


def lines_of_text(image: np.ndarray, unit: float, ink: Colour) -> None:
    (x, y), height = spot(image), unit * log_uniform(0.35, 1.5)
    for line in range(random.choice([1, 1, 1, 3, 8])):
        stamp(
            image,
            assets.word("prose"),
            (x, y + line * height * 1.4),
            height,
            ink if chance(0.8) else vivid(),
        )


def clip_art(image: np.ndarray, unit: float, ink: Colour) -> None:
    stamp(
        image,
        icon(random.choice(list(assets.ICONS)), chance(0.6)),
        spot(image),
        unit * log_uniform(0.8, 5),
        ink,
    )


def buttons(image: np.ndarray, unit: float, ink: Colour) -> None:
    corner, height, colour = np.array(spot(image)), unit * log_uniform(0.35, 1.5), any_colour()
    size = np.array([uniform(2, 6), 1.7]) * height
    step = size * random.choice([(1.15, 0), (0, 1.3)])
    for at in (corner + k * step for k in range(random.randint(1, 6))):
        cv2.rectangle(image, pixel(at), pixel(at + size), colour, random.choice([-1, -1, 1]))
        stamp(
            image,
            assets.word("prose"),
            at + size / 2,
            height,
            unlike([colour]),
            widest=size[0] * 0.9,
        )


def legend(image: np.ndarray, unit: float, ink: Colour) -> None:
    (x, y), height = spot(image), unit * log_uniform(0.35, 1.5)
    for k in range(random.randint(1, 5)):
        stamp(
            image,
            shape(random.choice(["square", "disc"])),
            (x, y + k * height * 1.6),
            height,
            vivid(),
        )
        stamp(
            image,
            assets.word("prose"),
            (x + height * 3, y + k * height * 1.6),
            height * 0.8,
            ink,
            widest=height * 4,
        )


def rule(image: np.ndarray, unit: float, ink: Colour) -> None:
    cv2.line(
        image,
        pixel(spot(image)),
        pixel(spot(image)),
        any_colour(),
        random.randint(1, max(1, int(unit / 3))),
        cv2.LINE_AA,
    )


def small_table(image: np.ndarray, unit: float, ink: Colour) -> None:
    corner, size = np.array(spot(image)), np.array([uniform(1, 4), uniform(0.7, 1.5)]) * unit
    for cell in np.ndindex(random.randint(1, 6), random.randint(2, 9)):
        cv2.rectangle(
            image, pixel(corner + size * cell), pixel(corner + size * cell + size), ink, 1
        )


def clutter(image: np.ndarray, count: int, unit: float, paper: Colour) -> None:
    ink = ink_for(paper)
    for _ in range(count):
        weighted(
            {lines_of_text: 35, clip_art: 20, buttons: 23, legend: 10, rule: 6, small_table: 6}
        )(image, unit, ink)


def desk(h: int, w: int, unit: float) -> np.ndarray:
    colour = any_colour()
    image = photo(h, w) if chance(0.4) else texture(h, w, colour, unit * 2)
    for _ in range(random.choice([0, 1, 3, 6])):
        box = cv2.boxPoints(
            (
                spot(image),
                (w * log_uniform(0.02, 0.6), h * log_uniform(0.05, 0.8)),
                random.choice([0, uniform(0, 180)]),
            )
        )
        cv2.fillConvexPoly(image, box.astype(np.int32), any_colour(), cv2.LINE_AA)
    clutter(image, random.choice([0, 0, 3]), unit, colour)
    return image


def title_bar(image: np.ndarray, unit: int, margin: int) -> None:
    colour, width = any_colour(), image.shape[1]
    cv2.rectangle(image, (0, 0), (width, int(margin * uniform(0.4, 1))), colour, -1)
    stamp(
        image,
        assets.word("prose"),
        (width * uniform(0.1, 0.5), margin * 0.3),
        min(margin * 0.35, unit),
        unlike([colour]),
    )
    for k, button in enumerate(
        [(255, 95, 86), (255, 189, 46), (39, 201, 63)] if chance(0.6) else []
    ):
        stamp(
            image,
            shape("disc"),
            (margin * (0.4 + 0.45 * k), margin * 0.3),
            min(margin * 0.3, unit),
            button,
        )


def frame(
    image: np.ndarray, box: tuple[int, int, int, int], gap: int, unit: int, ink: Colour
) -> None:
    """A border, or the axes of a plot."""
    x, y, w, h = box
    thick = max(1, int(min(unit * log_uniform(0.04, 0.5), gap * 0.6)))
    cv2.rectangle(
        image,
        (x - gap, y - gap),
        (x + w + gap, y + h + gap),
        ink if chance(0.7) else any_colour(),
        thick,
    )
    for k in range(6 if chance(0.3) else 0):
        stamp(
            image, assets.word("digits"), (x + w * k / 5, y + h + gap + unit * 0.6), unit * 0.5, ink
        )
        stamp(image, assets.word("digits"), (x - gap - unit * 0.7, y + h * k / 5), unit * 0.5, ink)


def fill_margins(page: Page, unit: int, margin: int) -> None:
    """Spares a strip beside the maze and its ends."""
    (h, w), ink, extra = page.area.shape, ink_for(page.paper), page.image.copy()
    if chance(0.2):
        extra = random.choice(
            [
                photo(h, w),
                texture(h, w, any_colour(), unit * 2, 2),
                gradient(h, w, any_colour(), any_colour()),
            ]
        )
    clutter(extra, random.choice([0, 2, 5, 12, 25]), unit, page.paper)
    for y in (margin * uniform(0.2, 0.7), h - margin * uniform(0.2, 0.7)):
        if chance(0.5):
            stamp(
                extra,
                assets.word("prose"),
                (w * uniform(0.3, 0.7), y),
                min(margin * 0.6, unit * uniform(0.4, 1.5)),
                ink,
                widest=w * 0.9,
            )
    if chance(0.25):
        title_bar(extra, unit, margin)
    spared = thicken(
        page.area, 2 * int(unit * random.choice([0, uniform(0.1, 1), uniform(0.5, 2)])) + 1
    )
    for x, y, _ in page.ends:
        cv2.circle(spared, (int(x), int(y)), int(unit * 2.5) * chance(0.8), 255, -1)
    lay(page.image, ~spared, extra)
    left, top, w, h = box = cv2.boundingRect(page.area)
    if chance(0.1):  # Marks at the corners, for a camera to find.
        gap, size = uniform(0.4, 0.9) * margin, min(margin * 0.7, unit * uniform(0.5, 2))
        art, colour = shape(random.choice(["disc", "square", "box", "chequer"])), any_colour()
        for across, down in np.ndindex(2, 2):
            stamp(
                page.image,
                art,
                (left - gap + across * (w + 2 * gap), top - gap + down * (h + 2 * gap)),
                size,
                colour,
            )
    if chance(0.33):
        frame(page.image, box, int(uniform(0.25, 1) * margin) + 1, unit, ink)


def prose(board: np.ndarray, unit: int, ink: Colour) -> None:
    height = unit * uniform(0.4, 1.3)
    for y in np.arange(height, board.shape[0], height * uniform(1.1, 1.8)):
        x = 0.0
        while x < board.shape[1]:
            art = assets.word("prose")
            width = art.shape[1] * height / art.shape[0]
            stamp(board, art, (x + width / 2, y), height, ink)
            x += width + height / 2


def table(board: np.ndarray, unit: int, ink: Colour) -> None:
    """Or a calendar, a sudoku or graph paper."""
    dx, dy, thick = (
        int(unit * random.choice([1, uniform(1, 5)])),
        unit,
        max(1, int(unit * log_uniform(0.02, 0.15))),
    )
    filled, kind = random.choice([0, 0.4, 1, 1]), random.choice(["digits", "digits", "prose"])
    for column, row in np.ndindex(board.shape[1] // dx, board.shape[0] // dy):
        cv2.rectangle(board, (column * dx, row * dy), (column * dx + dx, row * dy + dy), ink, thick)
        if chance(filled):
            stamp(
                board,
                assets.word(kind),
                ((column + 0.5) * dx, (row + 0.5) * dy),
                dy * 0.5,
                ink,
                widest=dx * 0.8,
            )


def curves(board: np.ndarray, unit: int, ink: Colour) -> None:
    """A chart of lines, points or bars."""
    (h, w), kind = board.shape[:2], random.choice(["lines", "points", "bars"])
    if chance(0.5):
        board[:: unit * 2] = board[:, :: unit * 2] = mix(light(), ink, 0.3)
    for _ in range(random.randint(1, 5)):
        count, colour = random.randint(5, 25 if kind == "bars" else 120), random.choice(
            [ink, vivid()]
        )
        walk = np.cumsum(np.random.randn(count)) if chance(0.6) else np.random.rand(count)
        points = np.int32(
            np.stack([np.linspace(0, w, count), (walk - walk.min()) / np.ptp(walk) * h], 1)
        )
        if kind == "lines":
            cv2.polylines(board, [points], False, colour, random.randint(1, 3), cv2.LINE_AA)
        for x, y in points.tolist():
            if kind == "points":
                cv2.circle(board, (random.randrange(w), y), max(1, unit // 5), colour, -1)
            elif kind == "bars":
                cv2.rectangle(board, (x, y), (x + int(w / count * 0.6), h), colour, -1)


def pie(board: np.ndarray, unit: int, ink: Colour) -> None:
    radius, turns = min(board.shape[:2]) // 2, np.sort(np.random.rand(random.randint(2, 9)) * 360)
    for first, last in zip([0, *turns], [*turns, 360]):
        cv2.ellipse(board, (radius, radius), (radius, radius), 0, first, last, vivid(), -1)


def heat_map(board: np.ndarray, unit: int, ink: Colour) -> None:
    h, w = board.shape[:2]
    if chance(0.5):
        cells = np.random.rand(h // unit + 2, w // unit + 2)
        levels = cv2.resize(cells, (w, h), interpolation=cv2.INTER_NEAREST)
    else:
        levels = noise(h, w, unit * uniform(1, 8)) / 5 + 0.5
    board[:] = cv2.applyColorMap(np.uint8(levels.clip(0, 1) * 255), random.choice(COLOUR_MAPS))[
        ..., ::-1
    ]


def contours(board: np.ndarray, unit: int, ink: Colour) -> None:
    h, w = board.shape[:2]
    bands = np.uint8(noise(h, w, unit * uniform(3, 12)).clip(-3, 3) * uniform(1, 4) + 12)
    lines = cv2.compare(thicken(bands, random.randint(2, 3)), bands, cv2.CMP_NE)
    lay(
        board,
        lines,
        ink if chance(0.4) else cv2.applyColorMap(bands * 10, random.choice(COLOUR_MAPS)),
    )


def code(board: np.ndarray, unit: int, ink: Colour) -> None:
    """A QR code, a bar code or a chessboard."""
    count, kind = random.choice([21, 25, 29, 37]), weighted({"qr": 3, "bars": 1, "chess": 1})
    cells = np.random.rand(1 if kind == "bars" else count, count) < 0.5
    if kind == "chess":
        cells = np.indices((8, 8)).sum(0) % 2
    if kind == "qr":
        eye = np.pad(np.pad(np.pad(np.ones((3, 3)), 1), 1, constant_values=1), (0, 1))
        cells[:8, :8], cells[:8, -8:], cells[-8:, :8] = eye, eye[:, ::-1], eye[::-1]
    lay(
        board,
        cv2.resize(np.uint8(cells) * 255, board.shape[1::-1], interpolation=cv2.INTER_NEAREST),
        ink,
    )


def snapshot(board: np.ndarray, unit: int, ink: Colour) -> None:
    h, w = board.shape[:2]
    board[:] = random.choice(
        [
            photo(h, w),
            photo(h, w),
            desk(h, w, unit),
            texture(h, w, any_colour(), unit * uniform(1, 6), 2),
        ]
    )
    if chance(0.15):  # As a copier leaves it.
        board[:] = np.where(board[..., 1:2] > board.mean(), WHITE, BLACK)


def large_icon(board: np.ndarray, unit: int, ink: Colour) -> None:
    h, w = board.shape[:2]
    stamp(
        board, icon(random.choice(list(assets.ICONS)), chance(0.4)), (w / 2, h / 2), min(h, w), ink
    )


def window(board: np.ndarray, unit: int, ink: Colour) -> None:
    clutter(board, random.randint(3, 40), unit, WHITE if sum(ink) < 300 else BLACK)


def no_maze(style: Style, colours: tuple[Colour, Colour] | None = None) -> Page:
    unit, margin = style.unit, style.margin
    size = style.rows * unit + 2 * margin, style.columns * unit + 2 * margin
    paper = light() if chance(0.8) else dark()
    ink, empty = ink_for(paper), np.zeros(size, np.uint8)
    draw = weighted(
        {
            prose: 9,
            table: 12,
            curves: 12,
            pie: 2,
            heat_map: 9,
            contours: 8,
            code: 8,
            snapshot: 24,
            large_icon: 6,
            window: 10,
        }
    )
    page = Page(flat(*size, paper), empty, empty, ink, paper, paper)
    fills_page = draw in (snapshot, window, prose) and chance(0.7)
    draw(page.image if fills_page else page.image[margin:-margin, margin:-margin], unit, ink)
    if not fills_page and chance(0.6):
        frame(page.image, (margin, margin, style.columns * unit, style.rows * unit), 1, unit, ink)
    return page
