"""Times every view, output format, reader and rule at two sizes, and lists them worst first.

usage: survey.py CLEW FOLDER [WORD]
"""

from __future__ import annotations

import base64
import json
import subprocess
import sys
import time
import zlib
from pathlib import Path
from typing import Any, Iterator, NamedTuple

import numpy as np
from PIL import Image

CLEW, FOLDER = (Path(x).resolve() for x in sys.argv[1:3])
SIDES = (641, 2027)  # The second has ten times the cells.
RUNS, LONG_RUN = 3, 0.5  # A run of more seconds than that is not repeated.
PICTURES = ("png", "svg", "gif")
VIEWS = {"route": ("text", "json", "csv", *PICTURES), "steps": ("text",), "cost": ("text",),
         "path": ("text",), "directions": ("text",), "stats": ("text",),
         "field": ("text", "json", "csv", "npy", *PICTURES), "flow": ("text", "csv", "png"),
         "order": ("text", "npy", "png"), "grid": ("text", "csv", "npy", *PICTURES),
         "regions": ("text", "npy", "png"), "chokes": ("text", "png"), "explored": ("text", "png"),
         "count": ("text",), "ties": ("text", "png")}
OPTIONS = ("-a astar", "-a astar -m 8", "-m 8", "--smooth", "--tile 2", "--clearance 0.5",
           "--keep-away 3", "--turn-cost 3", "--diagonal-cost 1.5", "--cut-corners", "--wrap x",
           "--via centre", "--teleport 1,1:2,1", "--one-way", "--key a=A", "--cost a=3",
           "--block 0,9,100%,1 --nearest", "--block 0,9,100%,1", "--report survey.html",
           "--collect C", "--collect C --collect o")


class Job(NamedTuple):
    name: str
    arguments: list[str]
    cells: int


def write_lines(name: str, cells: Any) -> str:
    np.column_stack([cells, np.full(len(cells), ord("\n"))]).astype(np.uint8).tofile(FOLDER / name)
    return name


def write(name: str, text: str) -> str:
    (FOLDER / name).write_text(text, encoding="utf-8")
    return name


def generate(*options: str) -> bytes:
    return subprocess.check_output([CLEW, "--seed", "1", "-g", *options], cwd=FOLDER)


def view_jobs(name: str, arguments: list[str], cells: int) -> Iterator[Job]:
    for view, formats in VIEWS.items():
        for form in formats:
            how = ["--json"] if form == "json" else ["--format", form]
            yield Job(f"{view} as {form}, {name}", [*arguments, "-p", view, *how], cells)


def level_files(walls: Any) -> Iterator[str]:
    side, tiles = len(walls), walls.astype(np.uint32)
    packed = base64.b64encode(zlib.compress(tiles.tobytes())).decode()
    listed = ",".join(map(str, tiles.ravel().tolist()))
    for name, data in (("zlib", f'encoding="base64" compression="zlib">{packed}'),
                       ("csv", f'encoding="csv">{listed}')):
        yield write(f"{name}.tmx", f'<map orientation="orthogonal" width="{side}" height="{side}" '
                    f'tilewidth="8" tileheight="8"><layer name="Walls" width="{side}" '
                    f'height="{side}"><data {data}</data></layer></map>')
    layer = {"name": "Walls", "type": "tilelayer", "width": side, "height": side,
             "data": tiles.ravel().tolist()}
    yield write("level.tmj", json.dumps({
        "type": "map", "orientation": "orthogonal", "width": side, "height": side, "tilewidth": 8,
        "tileheight": 8, "tilesets": [], "layers": [layer]}))
    layer = {"__identifier": "Collisions", "__type": "IntGrid", "__gridSize": 8, "__cWid": side,
             "__cHei": side, "intGridCsv": tiles.ravel().tolist()}
    level = {"identifier": "A", "pxWid": 8 * side, "pxHei": 8 * side, "layerInstances": [layer]}
    yield write("level.ldtk",
                json.dumps({"jsonVersion": "1.5.3", "defs": {"layers": []}, "levels": [level]}))


def number_files(walls: Any) -> Iterator[str]:
    costs = np.random.RandomState(1).uniform(1, 9, walls.shape).round(3)
    np.savetxt(FOLDER / "walls.csv", walls, fmt="%d", delimiter=",")
    np.savetxt(FOLDER / "costs.csv", costs, fmt="%g", delimiter=",")
    np.save(FOLDER / "walls.npy", walls.astype(np.uint8))
    np.save(FOLDER / "costs.npy", costs)
    yield from ("walls.csv", "costs.csv", "walls.npy", "costs.npy")
    yield write("walls.json", json.dumps({"grid": walls.astype(int).tolist()}))
    yield write("brackets.txt", "\n".join(map(str, walls.astype(int).tolist())))
    yield write("emoji.txt", "\n".join("".join(row) for row in np.where(walls, "⬛", "⬜")))


def reader_jobs(walls: Any) -> Iterator[Job]:
    side = len(walls)
    ends = ["-f", "1,1", "-t", f"{side - 2},{side - 2}", "-p", "steps"]
    for name in (*level_files(walls), *number_files(walls)):
        yield Job(f"read {name}", [name, *ends], walls.size)
    grey = Image.fromarray(np.where(walls, 0, 254).astype(np.uint8))
    for extension in ("png", "gif", "bmp", "pgm", "tif", "webp"):
        grey.save(FOLDER / f"walls.{extension}", lossless=True)
        yield Job(f"read walls.{extension}", [f"walls.{extension}", "-p", "steps"], walls.size)
    write("walls.yaml", "image: walls.pgm\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\n"
          "occupied_thresh: 0.65\nfree_thresh: 0.196\n")
    yield Job("read walls.yaml", ["walls.yaml", "-f", f"1.5,{side - 1.5}", "-t",
                                  f"{side - 1.5},1.5", "-p", "steps"], walls.size)
    sides = (walls[:-2:2, 1::2], walls[1::2, 2::2], walls[2::2, 1::2], walls[1::2, :-2:2])
    bits = np.sum([wall << i for i, wall in enumerate(sides)], axis=0)
    write_lines("rooms.txt", np.frombuffer(b"0123456789abcdef", dtype=np.uint8)[bits])
    write("art.txt", generate(str(side // 2), "--shape", "square").decode())
    for name in ("rooms.txt", "art.txt"):
        yield Job(f"read {name}", [name, "-p", "steps"], walls.size)


def shape_jobs(side: int) -> Iterator[Job]:
    """A cell is a pixel here."""
    for shape in ("square", "round", "hex", "weave"):
        options = [str(side // 16), "--shape", shape]
        generate(*options, "-o", f"{shape}.png")
        picture = Image.open(FOLDER / f"{shape}.png")
        picture.convert("RGB").save(FOLDER / f"{shape}.jpg", quality=85)
        picture.convert("L").save(FOLDER / f"{shape}.pdf", resolution=150)
        cells = picture.width * picture.height
        yield Job(f"generate {shape}", ["-g", *options, "--format", "png"], cells)
        for extension in ("png", "jpg", "pdf"):
            name = f"{shape}.{extension}"
            yield Job(f"solve {name}", [name, "--format", "png"], cells)
        yield Job(f"{shape}.png as PDF", [f"{shape}.png", "--format", "pdf"], cells)
        yield Job(f"stats of {shape}.png", [f"{shape}.png", "-p", "stats"], cells)


def jobs(side: int) -> Iterator[Job]:
    text = generate(str(side // 2), "--style", "wilson")
    maze = np.frombuffer(text, dtype=np.uint8).reshape(side, side + 1)[:, :-1]
    level = np.where(np.random.RandomState(1).random_sample(maze.shape) < 0.2, ord("#"), ord("."))
    level[:4, :4] = level[-4:, -4:] = level[side // 2 - 2:side // 2 + 2] = ord(".")
    level[side // 2, 5], level[side // 2, 9], level[3, 3] = ord("a"), ord("A"), ord("v")
    level[side // 2 - 2, ::side // 12], level[side // 2 + 1, ::side // 50] = ord("C"), ord("o")
    scattered = [write_lines("level.txt", level), "--walls", "#", "-f", "0,0", "-t", "100%,100%"]
    yield from view_jobs("maze", [write_lines("maze.txt", maze)], maze.size)
    yield from view_jobs("level with 8 moves", [*scattered, "-m", "8"], maze.size)
    for options in OPTIONS:
        yield Job(options, [*scattered, *options.split(), "-p", "cost"], maze.size)
    floors = "\n".join("".join(map(chr, row)) + "\n" * (y % (side // 4) == side // 4 - 1)
                       for y, row in enumerate(level[:side // 4 * 4].tolist()))
    yield Job("--floors", [write("floors.txt", floors), "--floors", "--walls", "#", "-f", "0,0,0",
                           "-t", "bottom-right", "-p", "cost"], maze.size)
    for style in ("backtracker", "wilson", "prim"):
        yield Job(f"generate {style}", [f"-g{side // 2}", "--seed=1", "--style", style], maze.size)
    yield from reader_jobs(maze == ord("#"))
    yield from shape_jobs(side)


def nanoseconds_per_cell(job: Job) -> float:
    times: list[float] = []
    while len(times) < RUNS and sum(times) < LONG_RUN:
        began = time.perf_counter()
        done = subprocess.run([CLEW, *job.arguments], cwd=FOLDER, stdout=subprocess.DEVNULL,
                              stderr=subprocess.PIPE, text=True)
        times.append(time.perf_counter() - began)
        if done.returncode not in (0, 1):
            sys.exit(f"{job.name}: {done.stderr}")
    return 1e9 * min(times) / job.cells


def main(word: str = "") -> None:
    FOLDER.mkdir(exist_ok=True)
    usual, large = ({job.name: nanoseconds_per_cell(job) for job in jobs(side) if word in job.name}
                    for side in SIDES)
    print(f"\n| Nanoseconds a cell | {SIDES[0]}² | {SIDES[1]}² |\n|---|---|---|")
    for name in sorted(large, key=lambda x: -large[x]):
        print(f"| {name} | {usual[name]:.0f} | {large[name]:.0f} |")


if __name__ == "__main__":
    main(*sys.argv[3:])
