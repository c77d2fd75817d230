"""Checks tours, floors, counts and ties on seeded maps against a plain search over states.

usage: puzzles.py COUNT
"""

from __future__ import annotations

import heapq
import json
import random
import subprocess
import sys
from typing import Any, Iterator

Cell = tuple[int, int, int]
State = tuple[Cell, int, frozenset[Any]]  # With the facing or -1, and the keys and coins held.
STEPS = [(0, -1, 0), (1, 0, 0), (0, 1, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1)]
RULES = ["--collect C", "--key a=A", "--one-way", "--stairs H", "--wrap x", "--turn-cost 2",
         "--cost ~=3", "--teleport T"]
SYMBOLS = {"--collect": "CCC", "--key": "aAAA", "--one-way": "^>v<", "--cost": "~~~~",
           "--teleport": "TTT"}


class Level:
    def __init__(self, chance: random.Random) -> None:
        self.width, self.height = chance.randint(4, 7), chance.randint(4, 6)
        self.floors = chance.randint(1, 3)
        self.rules = " ".join(chance.sample(RULES, chance.randint(0, 4))).split()
        self.cells = {(x, y, z): chance.choice("....#" + "HH" * ("--stairs" in self.rules))
                      for z in range(self.floors) for y in range(self.height)
                      for x in range(self.width)}
        self.has_goal = "--collect" not in self.rules or chance.random() < 0.6
        marks = "S" + "E" * self.has_goal + "".join(SYMBOLS.get(x, "") for x in self.rules)
        self.cells.update(zip(chance.sample(list(self.cells), min(len(marks), 16)), marks))
        self.coins = {cell for cell in self.cells if self.cells[cell] == "C"}

    def text(self) -> str:
        return "\n".join("".join("".join(self.cells[x, y, z] for x in range(self.width)) + "\n"
                                 for y in range(self.height)) for z in range(self.floors))

    def ways(self, cell: Cell) -> Iterator[tuple[Cell, int]]:
        here = self.cells[cell]
        for way in ["^>v<".index(here)] if here in "^>v<" else range(len(STEPS)):
            x, y, z = (a + b for a, b in zip(cell, STEPS[way]))
            other = (x % self.width if "--wrap" in self.rules else x, y, z)
            if way < 4 or "--stairs" not in self.rules or here == self.cells.get(other) == "H":
                yield other, way
        yield from ((other, 4) for other in self.cells
                    if here == self.cells[other] == "T" and other != cell)

    def successors(self, state: State) -> set[tuple[State, int]]:
        cell, facing, held = state
        found = set()
        for other, way in self.ways(cell):
            symbol = self.cells.get(other, "#")
            if symbol == "#" or (symbol == "A" and "a" not in held):
                continue
            cost, turned = 3 if symbol == "~" else 1, facing
            if way < 4 and "--turn-cost" in self.rules:
                cost += 0 if facing < 0 else 2 * min((way - facing) % 4, (facing - way) % 4)
                turned = way
            taken = frozenset("a" if symbol == "a" else {other} & self.coins)
            found.add(((other, turned, held | taken), cost))
        return found

    def solve(self) -> tuple[int | None, int, set[Cell]]:
        """The least cost, the number of routes that have it, and their cells."""
        start: State = (next(c for c in self.cells if self.cells[c] == "S"), -1, frozenset())
        known = {start: (0, 1, {start[0]})}
        queue, done = [(0, 0, start)], set()
        ends: list[State] = []
        while queue:
            cost, _, state = heapq.heappop(queue)
            if state in done or (ends and cost > known[ends[0]][0]):
                continue
            done.add(state)
            if self.coins <= state[2] and (not self.has_goal or self.cells[state[0]] == "E"):
                ends.append(state)
            for other, price in self.successors(state):
                if other not in known or cost + price < known[other][0]:
                    known[other] = (cost + price, 0, {other[0]})
                    heapq.heappush(queue, (cost + price, id(other), other))
                least, count, cells = known[other]
                if least == cost + price:
                    known[other] = (least, count + known[state][1], cells | known[state][2])
        if not ends:
            return None, 0, set()
        cells = {cell for end in ends for cell in known[end][2]}
        return known[ends[0]][0], sum(known[end][1] for end in ends), cells

    def is_walked(self, path: list[list[int]], cost: int) -> bool:
        walkers: set[tuple[State, int]] = {(((path[0][0], path[0][1], path[0][2]), -1,
                                             frozenset()), 0)}
        for point in path[1:]:
            walkers = {(other, spent + price) for state, spent in walkers
                       for other, price in self.successors(state) if list(other[0]) == point}
        return any(self.coins <= state[2] and spent == cost for state, spent in walkers)


def check(level: Level) -> bool:
    def clew(*options: str) -> str:
        command = ["clew", "--floors", "--as", "map", "--walls", "#", *level.rules, *options]
        return subprocess.run(command, input=level.text(), capture_output=True, text=True).stdout

    cost, count, cells = level.solve()
    record, counted = json.loads(clew("--json")), clew("-p", "count")
    if record.get("cost") != cost or record["status"] == "error":
        return False
    if cost is not None and not level.is_walked(record["path"], cost):
        return False
    if not counted and {"--turn-cost", "--teleport"} <= set(level.rules):
        return True  # Refused, as the manual says.
    marks = clew("-p", "ties").replace("\n", "")
    shown = {cell for cell, mark in zip(level.cells, marks) if mark == "*"}
    return counted == f"{count}\n" and shown == {c for c in cells if level.cells[c] in ".~"}


LEVELS = [Level(random.Random(seed)) for seed in range(int(sys.argv[1]))]
print("wrong:", [seed for seed, level in enumerate(LEVELS) if not check(level)])
