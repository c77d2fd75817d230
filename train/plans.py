"""Floor plans. They have no ends. A door's swing is floor, but the thinnest partition is wall."""

import random
from random import uniform

import cv2
import numpy as np

import assets
from chance import chance, log_uniform
from page import Page, Style
from paint import WHITE, Colour, dark, flat, hsv, lay, light, mix, stamp, thicken

Box = tuple[int, int, int, int]  # Left, top, right and bottom.
DOOR_SHARE = 0.7  # Of the pitch.


def partition(box: Box, unit: int, walls: list[Box], rooms: list[Box]) -> None:
    left, top, right, bottom = box
    longest = max(right - left, bottom - top)
    if longest < unit * uniform(3.5, 7):
        rooms.append(box)
        return
    cut = round(longest * uniform(0.35, 0.65))
    if right - left == longest:
        walls.append((left + cut, top, left + cut, bottom))
        halves = (left, top, left + cut, bottom), (left + cut, top, right, bottom)
    else:
        walls.append((left, top + cut, right, top + cut))
        halves = (left, top, right, top + cut), (left, top + cut, right, bottom)
    for half in halves:
        partition(half, unit, walls, rooms)


def draw_wall(walls: np.ndarray, swings: np.ndarray, line: Box, thick: int, unit: int) -> None:
    """With a door or two in it."""
    start, end = np.array(line[:2]), np.array(line[2:])
    length, along, door = (
        int(np.abs(end - start).sum()),
        np.sign(end - start),
        int(unit * DOOR_SHARE),
    )
    mask = thicken(cv2.line(np.zeros_like(walls), start, end, 255), thick)
    for _ in range(random.choice([0, 1, 1, 1, 2])):
        hinge = start + along * int(uniform(unit * 0.4, max(unit * 0.5, length - unit * 1.1)))
        aside = along[::-1] * random.choice([1, -1])
        cv2.rectangle(mask, hinge - aside * thick, hinge + along * door + aside * thick, 0, -1)
        arc = [
            hinge + door * (along * np.cos(turn) + aside * np.sin(turn))
            for turn in np.linspace(0, np.pi / 2, 9)
        ]
        cv2.polylines(swings, [np.int32([*arc, hinge])], False, 255, 1, cv2.LINE_AA)
    walls |= mask


def furnish(page: Page, room: Box, unit: int, is_tinted: bool) -> None:
    left, top, right, bottom = room
    if is_tinted:
        page.image[top:bottom, left:right] = mix(
            page.floor_colour, hsv(uniform(0, 1), 0.6, 0.9), uniform(0, 0.3)
        )
    if chance(0.7):
        at, height = ((left + right) / 2, (top + bottom) / 2), unit * uniform(0.25, 0.55)
        stamp(
            page.image,
            assets.word("room"),
            at,
            height,
            page.wall_colour,
            widest=(right - left) * 0.8,
        )


def plan(style: Style, colours: tuple[Colour, Colour] | None = None) -> Page:
    unit, margin = style.unit, style.margin
    size = max(style.rows, 6) * unit + 2 * margin, max(style.columns, 6) * unit + 2 * margin
    left, top, right, bottom = outer = margin, margin, size[1] - margin, size[0] - margin
    lines: list[Box] = []
    rooms: list[Box] = []
    partition(outer, unit, lines, rooms)
    area = cv2.rectangle(np.zeros(size, np.uint8), (left, top), (right, bottom), 255, -1)
    heavy = max(1, round(unit * log_uniform(0.05, 0.3)))
    walls = thicken(cv2.rectangle(np.zeros_like(area), (left, top), (right, bottom), 255), heavy)
    swings = np.zeros_like(area)
    for line in lines:
        draw_wall(
            walls, swings, line, max(1, round(heavy * random.choice([1, 1, 0.5, 0.15]))), unit
        )
    wall, floor = colours or ((dark(), light()) if chance(0.85) else (WHITE, dark()))
    truth = thicken(walls, max(1, style.least - heavy // 2))
    page = Page(flat(*size, floor), area | truth, area & ~truth, wall, floor, floor)
    is_tinted = chance(0.35)
    for room in rooms:
        furnish(page, room, unit, is_tinted)
    lay(page.image, swings, wall, uniform(0.3, 1) * chance(0.7))
    lay(page.image, walls, wall)
    if heavy > 3 and chance(0.35):
        lay(
            page.image,
            cv2.erode(walls, np.ones((3, 3), np.uint8)),
            mix(floor, wall, uniform(0, 0.5)),
        )
    return page
