"""Colours, textures, clip art and words on RGB bytes."""

import colorsys
import math
import random
from collections.abc import Callable
from random import uniform
from typing import TypeAlias

import cv2
import numpy as np

import assets
from chance import chance, log_uniform

Colour = tuple[int, int, int]
Place: TypeAlias = tuple[float, float] | np.ndarray
BLACK, WHITE = (0, 0, 0), (255, 255, 255)
PURE = [
    (255, 0, 0),
    (0, 255, 0),
    (0, 0, 255),
    (255, 255, 0),
    (255, 0, 255),
    (0, 255, 255),
    (255, 128, 0),
    (128, 0, 128),
    (0, 128, 0),
]


def hsv(h: float, s: float, v: float) -> Colour:
    r, g, b = colorsys.hsv_to_rgb(h % 1, s, v)
    return int(r * 255), int(g * 255), int(b * 255)


def light() -> Colour:
    return (
        WHITE
        if chance(0.55)
        else hsv(uniform(0, 1), uniform(0, 0.3) * uniform(0, 1), uniform(0.75, 1))
    )


def dark() -> Colour:
    return (
        BLACK
        if chance(0.5)
        else hsv(uniform(0, 1), uniform(0, 1) * uniform(0, 1), uniform(0.03, 0.35))
    )


def vivid() -> Colour:
    return (
        random.choice(PURE)
        if chance(0.4)
        else hsv(uniform(0, 1), uniform(0.45, 1), uniform(0.55, 1))
    )


def any_colour() -> Colour:
    muted, grey = hsv(uniform(0, 1), uniform(0, 0.8), uniform(0.2, 0.95)), hsv(
        0, 0, uniform(0.2, 0.85)
    )
    return random.choice([light(), dark(), vivid(), muted, grey])


def unlike(
    others: list[Colour], pick: Callable[[], Colour] = any_colour, gap: float = 90
) -> Colour:
    for _ in range(30):
        colour = pick()
        if all(math.dist(colour, other) > gap for other in others):
            break
    return colour


def mix(a: Colour, b: Colour, t: float) -> Colour:
    red, green, blue = (int(x + (y - x) * min(t, 1)) for x, y in zip(a, b))
    return red, green, blue


def ink_for(paper: Colour) -> Colour:
    return unlike([paper], dark if sum(paper) > 300 else light)


def pixel(at: Place) -> tuple[int, int]:
    return int(at[0]), int(at[1])


def spot(image: np.ndarray) -> tuple[float, float]:
    return uniform(0, image.shape[1]), uniform(0, image.shape[0])


def thicken(mask: np.ndarray, side: int) -> np.ndarray:
    return cv2.dilate(mask, np.ones((side, side), np.uint8))


def wall_and_floor() -> tuple[Colour, Colour]:
    kind = random.random()
    if kind < 0.01:  # As a plot shows 0 and 1.
        purple, yellow = (68, 1, 84), (253, 231, 37)
        return (purple, yellow) if chance(0.5) else (yellow, purple)
    if kind < 0.45:
        return dark(), light()
    floor = light() if kind < 0.57 else dark() if kind < 0.8 else any_colour()
    return (
        unlike([floor], light if 0.57 < kind < 0.66 else any_colour, random.choice([55, 90, 120])),
        floor,
    )


def noise(h: int, w: int, size: float, channels: int = 1, stretch: float = 1) -> np.ndarray:
    coarse = np.random.randn(int(h / size) + 2, int(w / size / stretch) + 2, channels).astype(
        np.float32
    )
    return cv2.resize(
        coarse, (w, h), interpolation=cv2.INTER_CUBIC if size > 6 else cv2.INTER_LINEAR
    )


def flat(h: int, w: int, colour: Colour) -> np.ndarray:
    return cv2.rectangle(np.empty((h, w, 3), np.uint8), (0, 0), (w, h), colour, -1)


def photo(h: int, w: int) -> np.ndarray:
    source = random.choice(assets.photos())
    n = random.randint(40, min(source.shape[:2]))
    y, x = random.randint(0, source.shape[0] - n), random.randint(0, source.shape[1] - n)
    part = np.rot90(source[y : y + n, x : x + n, random.sample(range(3), 3)], random.randrange(4))
    return cv2.resize(np.ascontiguousarray(part), (w, h))


def texture(h: int, w: int, colour: Colour, unit: float, strength: float = 1) -> np.ndarray:
    kind = random.randrange(6)
    if kind == 0:  # Bricks.
        image, step = flat(h, w, colour), max(3, int(unit * uniform(0.15, 0.5)))
        joint, thick = mix(
            colour, random.choice([(0, 0, 0), (230, 230, 230)]), uniform(0.2, 0.7) * strength
        ), max(1, step // 6)
        for row, y in enumerate(range(0, h, step)):
            image[y : y + thick] = joint
            for k in range(thick):
                image[y : y + step, row % 2 * step + k :: 2 * step] = joint
        return image
    if kind == 1:
        shade = cv2.cvtColor(photo(h, w), cv2.COLOR_RGB2GRAY).astype(np.float32)
        shade = (shade - shade.mean()) * uniform(0.1, 0.5) * strength
    elif kind == 2:  # Pixel art.
        step = max(1, int(unit * uniform(0.05, 0.25)))
        shade = (
            cv2.resize(
                np.random.randn(h // step + 1, w // step + 1).astype(np.float32),
                (w, h),
                interpolation=cv2.INTER_NEAREST,
            )
            * uniform(4, 24)
            * strength
        )
    else:
        shade = (
            noise(h, w, max(1.5, unit * log_uniform(0.06, 0.6)), 1, random.choice([1, 1, 12]))
            * uniform(4, 26)
            * strength
        )
    return cv2.add(flat(h, w, colour), cv2.merge([shade] * 3), dtype=cv2.CV_8U)


def gradient(h: int, w: int, a: Colour, b: Colour) -> np.ndarray:
    return cv2.resize(
        np.array([mix(a, b, random.random()) for _ in range(4)], np.uint8).reshape(2, 2, 3), (w, h)
    )


def lay(
    image: np.ndarray, mask: np.ndarray, paint: Colour | np.ndarray, opacity: float = 1
) -> None:
    """Paints through a mask of bytes."""
    top = paint if isinstance(paint, np.ndarray) else flat(image.shape[0], image.shape[1], paint)
    alpha = mask.astype(np.float32) * (opacity / 255)
    image[:] = cv2.blendLinear(
        np.ascontiguousarray(top), np.ascontiguousarray(image), alpha, 1 - alpha
    )


def stamp(
    image: np.ndarray,
    art: np.ndarray,
    at: Place,
    height: float,
    colour: Colour = BLACK,
    opacity: float = 1,
    widest: float = 1e9,
) -> None:
    """Draws RGBA art, or a mask in a colour, centred on a point."""
    scale = min(height / art.shape[0], widest / art.shape[1])
    w, h = max(1, round(art.shape[1] * scale)), max(1, round(art.shape[0] * scale))
    x, y = round(at[0] - w / 2), round(at[1] - h / 2)
    x0, y0, x1, y1 = max(x, 0), max(y, 0), min(x + w, image.shape[1]), min(y + h, image.shape[0])
    if x1 > x0 and y1 > y0:
        art = cv2.resize(np.ascontiguousarray(art), (w, h), interpolation=cv2.INTER_AREA)[
            y0 - y : y1 - y, x0 - x : x1 - x
        ]
        mask, paint = (art[..., 3], art[..., :3]) if art.ndim == 3 else (art, colour)
        lay(image[y0:y1, x0:x1], mask, paint, opacity)


def icon(kind: str, coloured: bool) -> np.ndarray:
    art = random.choice(assets.icons(kind, coloured))
    if not coloured:
        return thicken(art, 2) if chance(0.5) else art
    if chance(0.3):
        art = art[..., [*random.sample(range(3), 3), 3]]
    if chance(0.3):
        n = random.randint(8, 18)
        art = cv2.resize(
            cv2.resize(np.ascontiguousarray(art), (n, n), interpolation=cv2.INTER_AREA),
            (56, 56),
            interpolation=cv2.INTER_NEAREST,
        )
    return art[:, ::-1] if chance(0.5) else art


def shape(kind: str, angle: float = 0) -> np.ndarray:
    """A 64 by 64 mask. Arrows and triangles point along the angle."""
    mask, turn = np.zeros((64, 64), np.uint8), np.array(
        [[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]]
    )

    def points(*xy: Place) -> list[np.ndarray]:
        return [(np.array(xy, float) @ turn * 31 + 32).astype(np.int32)]

    if kind in ("disc", "ring"):
        thick = random.randint(5, 14)
        cv2.circle(
            mask, (32, 32), 31 - (kind == "ring") * thick // 2, 255, thick if kind == "ring" else -1
        )
    elif kind in ("square", "box"):
        cv2.rectangle(
            mask, (0, 0), (63, 63), 255, -1 if kind == "square" else random.randint(10, 24)
        )
    elif kind == "cross":
        cv2.polylines(
            mask,
            points((-0.8, -0.8), (0.8, 0.8), (0, 0), (0.8, -0.8), (-0.8, 0.8)),
            False,
            255,
            random.randint(5, 13),
        )
    elif kind == "hash":
        for k in (-0.3, 0.3):
            cv2.polylines(
                mask,
                points((k + 0.1, -0.8), (k - 0.1, 0.8)) + points((-0.8, k), (0.8, k)),
                False,
                255,
                7,
            )
    elif kind == "star":
        cv2.fillPoly(
            mask,
            points(
                *[
                    (
                        (1 - k % 2 * 0.55) * math.sin(k * math.pi / 5),
                        -(1 - k % 2 * 0.55) * math.cos(k * math.pi / 5),
                    )
                    for k in range(10)
                ]
            ),
            255,
        )
    elif kind == "triangle":
        cv2.fillPoly(mask, points((0.9, 0), (-0.6, 0.7), (-0.6, -0.7)), 255)
    elif kind == "chequer":
        n = random.randint(3, 6)
        cells = (
            np.indices((n, n)).sum(0) % 2
            if chance(0.5)
            else np.pad(np.random.rand(n, n) < 0.5, 1, constant_values=True)
        )
        mask = cv2.resize(cells.astype(np.uint8) * 255, (64, 64), interpolation=cv2.INTER_NEAREST)
    else:
        back, half = uniform(0, 0.5), uniform(0.25, 0.65)
        head = points((back, half), (0.95, 0), (back, -half))
        cv2.polylines(mask, points((-0.95, 0), (0.5, 0)), False, 255, random.randint(3, 16))
        if chance(0.7):
            cv2.fillPoly(mask, head, 255)
        else:
            cv2.polylines(mask, head + points((0, 0), (0.9, 0)), False, 255, random.randint(3, 7))
    return mask
