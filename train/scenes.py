"""Puts a drawing on a page, on a screen or under a camera, and cuts a training sample from it."""

import dataclasses
import random
from collections.abc import Callable
from dataclasses import dataclass
from random import uniform

import cv2
import numpy as np

import assets
from chance import chance, log_uniform, weighted
from line_mazes import line_maze
from others import desk, fill_margins, no_maze
from page import Page, Style
from paint import WHITE, Colour, any_colour, flat, lay, noise, pixel, spot, stamp, wall_and_floor
from plans import plan
from tile_mazes import tile_maze
from weaves import weave

SIDE = 320
Kind = Callable[[Style, tuple[Colour, Colour] | None], Page]

# The planes of a scene's truth, each from 0 to 255.
FLOOR, MAZE, SHOWN = range(3)


@dataclass
class Scene:
    image: np.ndarray
    truth: np.ndarray
    ends: np.ndarray  # A row of x, y and role for each.
    pitch: float


def several(style: Style, colours: tuple[Colour, Colour] | None = None) -> Page:
    """A page of a puzzle book."""
    across, down = random.choice([(2, 1), (1, 2), (2, 2), (2, 2), (3, 1), (3, 2), (3, 3)])
    side = max(3, round(max(style.columns, style.rows) / max(across, down)))
    small = dataclasses.replace(
        style, columns=side, rows=side, margin=max(2, round(style.unit * log_uniform(0.3, 2)))
    )
    wall, paper = colours or wall_and_floor()
    kinds: dict[Kind, float] = {line_maze: 8, tile_maze: 2, weave: 1}
    kind = weighted(kinds)
    pages = [kind(small, (wall, paper)) for _ in range(across * down)]
    step = np.max([page.area.shape for page in pages], 0)
    size = step * (down, across) + 2 * style.margin
    area = np.zeros(size, np.uint8)
    whole = Page(flat(size[0], size[1], paper), area, area.copy(), wall, paper, paper)
    for place, page in zip(np.ndindex(down, across), pages):
        top, left = step * place + style.margin
        part = np.s_[top : top + page.area.shape[0], left : left + page.area.shape[1]]
        whole.image[part], whole.area[part], whole.floor[part] = page.image, page.area, page.floor
        whole.ends += [(x + left, y + top, role) for x, y, role in page.ends]
    return whole


# How often each kind is drawn, on a screen and under a camera.
ON_SCREEN: dict[Kind, float] = {
    line_maze: 41,
    tile_maze: 35,
    weave: 5,
    plan: 3,
    several: 6,
    no_maze: 10,
}
UNDER_CAMERA: dict[Kind, float] = {
    line_maze: 73,
    tile_maze: 13,
    weave: 2,
    plan: 1,
    several: 3,
    no_maze: 8,
}


def choose_pitch() -> float:
    """Mostly what the second look gives, but the first look may meet any."""
    return log_uniform(*weighted({(3.0, 8.0): 7, (8.0, 24.0): 68, (24.0, 85.0): 25}))


def choose_style(kind: Kind, pitch: float, camera: bool, is_bare: bool) -> Style:
    reach = min(
        SIDE * uniform(*weighted({(0.2, 0.5): 10, (0.5, 0.92): 72, (1, 1.4): 18})), pitch * 42
    )
    sides = [
        max(3, round(reach / pitch * share)) for share in (1, 1 if chance(0.5) else uniform(0.5, 1))
    ]
    columns, rows = random.sample(sides, 2)
    zoom = random.choice([1, uniform(0.6, 1), uniform(1, 2), uniform(1.4, 2)]) if pitch > 8 else 2
    unit = max(5, round(pitch * zoom))
    margin = unit * 0.7 + 2
    if not is_bare:
        spare = (SIDE * uniform(0.4, 1) - reach) / 2 * unit / pitch * chance(0.5)
        margin = max(unit * uniform(0.8, 2), uniform(0.05, 0.3) * unit * max(sides), spare)
    least = round(unit * max(0.2, min(0.33, 2.9 / pitch)))
    by_hand = kind is line_maze and chance(0.35 if camera else 0.06)
    return Style(columns, rows, unit, int(margin), least, by_hand, camera)


def crop_to_maze(scene: Scene, page: Page) -> None:
    x, y, w, h = cv2.boundingRect(page.floor if page.frameless else page.area)
    pad = 0 if page.frameless or chance(0.55) else random.randint(0, min(x, y))
    part = np.s_[y - pad : y + h + pad, x - pad : x + w + pad]
    scene.image, scene.truth = scene.image[part], scene.truth[part]
    scene.ends[:, :2] -= (x - pad, y - pad)


def wobble(scene: Scene, unit: int, by_hand: bool) -> None:
    """Bent paper, an unsteady hand, or passages that curve on purpose."""
    h, w = scene.image.shape[:2]
    reach = unit * uniform(3, 9)
    shift = noise(h, w, reach, 2) * (
        reach * uniform(0.06, 0.13) if chance(0.15) else unit * uniform(0.03, 0.25)
    )
    if by_hand:
        shift += noise(h, w, unit * uniform(0.8, 1.6), 2) * unit * uniform(0.01, 0.07)
    source = np.float32(shift + np.indices((h, w), np.float32)[::-1].transpose(1, 2, 0))
    scene.image, scene.truth = (
        cv2.remap(planes, source, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        for planes in (scene.image, scene.truth)
    )
    for end in scene.ends:
        y, x = np.unravel_index(np.abs(source - end[:2]).sum(2).argmin(), (h, w))
        end[:2] = x, y


def resize(scene: Scene, scale: float) -> None:
    (h, w), aspect = scene.image.shape[:2], log_uniform(0.7, 1.45) if chance(0.12) else 1
    size = max(8, round(w * scale * aspect)), max(8, round(h * scale / aspect))
    way = cv2.INTER_AREA if scale < 1 or chance(0.5) else cv2.INTER_LINEAR
    scene.ends[:, :2] = (scene.ends[:, :2] + 0.5) * (size[0] / w, size[1] / h) - 0.5
    scene.image = cv2.resize(scene.image, size, interpolation=way)
    scene.truth = cv2.resize(scene.truth, size, interpolation=cv2.INTER_AREA)


def compressed(image: np.ndarray, least: int) -> np.ndarray:
    return cv2.imdecode(
        cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, random.randint(least, 95)])[1], 1
    )


def blurred(image: np.ndarray, pitch: float) -> np.ndarray:
    return cv2.GaussianBlur(image, (0, 0), uniform(0.2, max(0.5, min(1.6, pitch * 0.07))))


def lay_on_desk(scene: Scene, paper: Colour) -> None:
    size = np.array(scene.image.shape[1::-1])
    corners = np.float32([(0, 0), (1, 0), (1, 1), (0, 1)] * size)
    turn = np.radians(uniform(-180, 180) if chance(0.15) else random.gauss(0, 5))
    moved = corners - size / 2 + np.random.randn(4, 2) * size * uniform(0, 0.05)
    moved = moved @ [[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]]
    moved[:, 0] *= 1 + moved[:, 1] / size[1] * uniform(0, 0.8) * chance(0.4)
    frame = pixel(
        np.minimum(
            np.ptp(moved, axis=0) * np.random.uniform(0.8, random.choice([1.2, 1.8]), 2) + 8, 440
        )
    )
    warp = cv2.getPerspectiveTransform(corners, np.float32(moved + np.array(frame) / 2))
    scene.image = cv2.warpPerspective(scene.image, warp, frame, borderValue=paper)
    scene.truth = cv2.warpPerspective(scene.truth, warp, frame)
    if chance(0.7):
        lay(scene.image, ~scene.truth[..., SHOWN], desk(frame[1], frame[0], scene.pitch))
    scene.truth[..., SHOWN] = 255
    if len(scene.ends):
        scene.ends[:, :2] = cv2.perspectiveTransform(scene.ends[None, :, :2].copy(), warp)[0]


def photographed(image: np.ndarray, pitch: float) -> np.ndarray:
    """Uneven light, a shadow, glare, blur and noise."""
    h, w = image.shape[:2]
    glow = np.exp(noise(h // 4 + 1, w // 4 + 1, uniform(25, 90)) * uniform(0.03, 0.3)) * uniform(
        0.45, 1.05
    )
    if chance(0.35):
        box = cv2.boxPoints((spot(glow), (uniform(10, 70), uniform(30, 120)), uniform(0, 180)))
        shadow = cv2.fillConvexPoly(np.zeros_like(glow), box.astype(np.int32), 1)
        glow *= 1 - cv2.GaussianBlur(shadow, (0, 0), uniform(0.6, 7)) * uniform(0.15, 0.55)
    haze = np.full_like(glow, uniform(0, 45))
    if chance(0.2):
        glare = cv2.circle(np.zeros_like(glow), pixel(spot(glow)), random.randint(2, 16), 1, -1)
        haze += cv2.GaussianBlur(glare, (0, 0), uniform(1, 8)) * uniform(30, 130)
    out = image.astype(np.float32)
    out += (out.mean(2, keepdims=True) - out) * uniform(0, 0.5)
    out *= cv2.resize(glow, (w, h))[..., None] * np.exp(np.random.randn(3) * 0.06).astype(
        np.float32
    )
    out = blurred(out + cv2.resize(haze, (w, h))[..., None], pitch)
    return np.clip(out + noise(h, w, uniform(1, 2.5), 3) * log_uniform(0.5, 6), 0, 255).astype(
        np.uint8
    )


def cut_sample(scene: Scene) -> None:
    """Makes the scene SIDE by SIDE pixels. What lies beyond the picture is not SHOWN."""
    size = scene.image.shape[1::-1]
    offset = [
        random.randint(0, SIDE - n) if n < SIDE else random.randint(SIDE - n - 8, 8) for n in size
    ]
    if chance(0.06):  # Mostly what lies beside the maze.
        axis = random.randrange(2)
        offset[axis] = int(random.choice([-size[axis], SIDE]) * uniform(0.4, 0.8))
    move = np.float32([[1, 0, offset[0]], [0, 1, offset[1]]])
    scene.image, scene.truth = (
        cv2.warpAffine(planes, move, (SIDE, SIDE), flags=cv2.INTER_NEAREST)
        for planes in (scene.image, scene.truth)
    )
    scene.ends[:, :2] += offset


def draw_page(kind: Kind, style: Style, pitch: float, is_bare: bool) -> tuple[Scene, Colour]:
    page = kind(style, None)
    if chance(0.04):  # A watermark.
        stamp(
            page.image,
            assets.word("prose"),
            spot(page.image),
            style.unit * uniform(1, 4),
            random.choice([WHITE, (128, 128, 128)]),
            uniform(0.15, 0.45),
        )
    has_maze = kind is not no_maze
    if has_maze and not is_bare and chance(0.7):
        fill_margins(page, style.unit, style.margin)
    truth = cv2.merge([page.floor, page.area, np.full_like(page.area, 255)])
    scene = Scene(page.image, truth, np.float32(page.ends).reshape(-1, 3), pitch)
    if has_maze and is_bare:
        crop_to_maze(scene, page)
    return scene, page.paper


def draw_scene() -> Scene:
    pitch, camera = choose_pitch(), chance(0.33)
    kind, is_bare = weighted(UNDER_CAMERA if camera else ON_SCREEN), not camera and chance(0.4)
    style = choose_style(kind, pitch, camera, is_bare)
    scene, paper = draw_page(kind, style, pitch, is_bare)
    if style.by_hand or (camera and chance(0.3)):
        wobble(scene, style.unit, style.by_hand)
    if not camera and chance(0.25):
        scene.image = compressed(scene.image, 35)
    resize(scene, pitch / style.unit)
    if camera:
        lay_on_desk(scene, paper)
        scene.image = photographed(scene.image, pitch)
        scene.image = compressed(scene.image, 50) if chance(0.6) else scene.image
    elif chance(0.03):
        scene.image[np.random.rand(*scene.image.shape[:2]) < uniform(0.003, 0.04)] = any_colour()
    elif chance(0.15):
        scene.image = blurred(scene.image, pitch)
    cut_sample(scene)
    return scene


def sample() -> Scene:
    while True:
        try:
            return draw_scene()
        except (ValueError, IndexError, ZeroDivisionError):  # The layout has no room for its ends.
            continue


def contact_sheet(path: str, across: int = 4, down: int = 4) -> None:
    """Each sample beside its truth: floor white, other maze blue, goals red, starts yellow."""
    pairs = []
    for scene in (sample() for _ in range(across * down)):
        floor, maze = scene.truth[..., FLOOR], scene.truth[..., MAZE]
        truth = cv2.merge([floor, floor, floor | maze // 2])
        for end in scene.ends:
            cv2.circle(truth, pixel(end), 5, (255, int(end[2] * 200), 0), -1)
        pairs.append(np.hstack([scene.image, truth]))
    rows = [np.hstack(pairs[k : k + across]) for k in range(0, len(pairs), across)]
    cv2.imwrite(path, np.vstack(rows)[..., ::-1])
