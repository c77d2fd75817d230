"""Weave mazes, whose passages cross on bridges."""

import random
from random import uniform

import cv2
import numpy as np

from chance import chance
from page import End, Page, Style, far_pair, mark_ends
from paint import Colour, flat, lay, thicken, wall_and_floor

Room = tuple[int, int]
WAYS = [(1, 0), (-1, 0), (0, 1), (0, -1)]


def carve(columns: int, rows: int) -> tuple[dict[Room, set[Room]], list[tuple[Room, Room]]]:
    """The ways that lead out of each room, and each bridge with the way that goes under it."""
    ways: dict[Room, set[Room]] = {(0, 0): set()}
    stack, bridges = [(0, 0)], []
    while stack:
        x, y = stack[-1]
        moves = [(dx, dy, 1) for dx, dy in WAYS]
        moves += [
            (dx, dy, 2) for dx, dy in WAYS if ways.get((x + dx, y + dy)) == {(dy, dx), (-dy, -dx)}
        ]
        moves = [
            (dx, dy, n)
            for dx, dy, n in moves
            if (x + n * dx, y + n * dy) not in ways
            and 0 <= x + n * dx < columns
            and 0 <= y + n * dy < rows
        ]
        if not moves:
            stack.pop()
            continue
        dx, dy, n = random.choice(moves)
        stack.append((x + n * dx, y + n * dy))
        ways[x, y].add((dx, dy))
        ways[stack[-1]] = {(-dx, -dy)}
        if n == 2:
            bridges.append(((x + dx, y + dy), (dx, dy)))
    return ways, bridges


def weave(style: Style, colours: tuple[Colour, Colour] | None = None) -> Page:
    unit, margin = style.unit, style.margin
    ways, bridges = carve(style.columns, style.rows)
    size = style.rows * unit + 2 * margin, style.columns * unit + 2 * margin
    width, rail, is_round = (
        max(2, round(unit * uniform(0.4, 0.72))),
        max(1, round(unit * uniform(0.04, 0.13))),
        chance(0.3),
    )

    def middle(room: Room) -> np.ndarray:
        return np.array(room) * unit + unit // 2 + margin

    def tubes(links: list[tuple[Room, Room]], thick: int) -> np.ndarray:
        lines = [
            np.int32([middle(room), middle(room) + np.array(way) * (unit // 2 + 1)])
            for room, way in links
        ]
        if is_round:
            return cv2.polylines(np.zeros(size, np.uint8), lines, False, 255, thick)
        return thicken(cv2.polylines(np.zeros(size, np.uint8), lines, False, 255), thick)

    rim = [
        (room, way)
        for room in ways
        for way in WAYS
        if (room[0] + way[0], room[1] + way[1]) not in ways
    ]
    rim_at = np.array([middle(room) + np.array(way) * unit * 0.3 for room, way in rim])
    ends = []
    for k in far_pair(rim_at, rim_at):
        ways[rim[k][0]].add(rim[k][1])
        cell = np.int32([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (unit // 2) + np.int32(
            middle(rim[k][0])
        )
        ends.append(End(rim_at[k], width, np.array(rim[k][1], float), cell))
    links = [(room, way) for room in ways for way in ways[room]]
    under = [(room, (dx * sign, dy * sign)) for room, (dx, dy) in bridges for sign in (1, -1)]
    over = [(room, (dy, dx)) for room, (dx, dy) in under]
    area, crossings = np.zeros(size, np.uint8), np.zeros(size, np.uint8)
    area[margin:-margin, margin:-margin] = 255
    for room, _ in bridges:
        cv2.rectangle(crossings, middle(room) - unit // 2, middle(room) + unit // 2, 255, -1)
    passages = tubes(links + under, width) & area
    rails = tubes(over, width + 2 * rail) & ~tubes(links, width) & crossings
    ink = (
        area if chance(0.4) else tubes(links + under, width + 2 * rail) & area
    ) & ~passages | rails
    wall, floor = colours or wall_and_floor()
    page = Page(flat(*size, floor), area, passages & ~rails, wall, floor, floor)
    lay(page.image, ink, wall)
    mark_ends(page, ends, unit)
    page.floor &= ~thicken(ink, max(1, style.least - rail))
    return page
