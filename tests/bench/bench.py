"""Times clew beside its peers on generated inputs, and prints the tables of README.md.

usage: bench.py CLEW FOLDER
"""

from __future__ import annotations

import math
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, Callable, NamedTuple, Sequence

import numpy as np
from PIL import Image

CLEW, FOLDER = (Path(x).resolve() for x in sys.argv[1:3])
PEERS = ("SciPy", "scikit-image", "libtcod")
PEER = (sys.executable, Path(__file__).with_name("peers.py"))
QUERIES = 200
RUNS, LONG_RUN = 5, 3.0  # A run of more seconds than that is not repeated.

Command = Sequence[object]


class Run(NamedTuple):
    seconds: float
    megabytes: float
    printed: str


class Job(NamedTuple):
    name: str
    ours: Command
    theirs: Command
    peers: Sequence[str]
    answer: Callable[[str], Any]  # From what was printed.


def run_once(command: Command) -> Run:
    """GNU time gives the peak, which a child of this large process would inherit."""
    peak = FOLDER / "peak"
    began = time.perf_counter()
    done = subprocess.run(["/usr/bin/time", "-f", "%M", "-o", peak, *map(str, command)],
                          stdout=subprocess.PIPE, text=True, check=True)
    return Run(time.perf_counter() - began, int(peak.read_text()) / 1024, done.stdout)


def run(command: Command) -> Run:
    runs = [run_once(command)]
    while len(runs) < RUNS and runs[0].seconds < LONG_RUN:
        runs.append(run_once(command))
    return runs[0]._replace(seconds=statistics.median(x.seconds for x in runs))


def write_text(path: Path, cells: Any) -> Path:
    np.column_stack([cells, np.full(len(cells), ord("\n"))]).astype(np.uint8).tofile(path)
    return path


def route_job(side: int) -> Job:
    maze, solved = FOLDER / "maze.png", FOLDER / "solved.png"
    text = subprocess.check_output([CLEW, "-g", str(side // 2), "--seed", "1", "--style", "wilson"])
    cells = np.frombuffer(text, dtype=np.uint8).reshape(side, side + 1)[:, :-1]
    Image.fromarray(cells != ord("#")).save(maze)
    return Job(f"{side}² maze, PNG to solved PNG", [CLEW, maze, "-o", solved],
               ["route", maze, solved], PEERS, lambda x: re.findall(r"(?:^|solved, )(\d+)", x))


def photograph_job(side: int) -> Job:
    """A printed maze with its doors shut, in perspective, under uneven light and with noise."""
    import cv2
    page, photo, size = FOLDER / "page.png", FOLDER / "photo.jpg", (side * 4 // 3, side)
    subprocess.run([CLEW, "-g", "30x22", "--shape=square", "--seed=1", "-o", page], check=True)
    paper = cv2.imread(str(page))
    height, width = paper.shape[:2]
    room = width // 32
    cv2.rectangle(paper, (room, room), (width - room, height - room), (0, 0, 0), room // 12)
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)], dtype=np.float32)
    seen = np.float32(np.array([(0.08, 0.05), (0.95, 0.09), (0.97, 0.96), (0.04, 0.92)]) * size)
    view = cv2.getPerspectiveTransform(corners, seen)
    light = np.linspace(0.9, 0.55, size[0])[None, :, None]
    pixels = cv2.warpPerspective(paper, view, size, borderValue=(120, 150, 170)) * light + 20
    cv2.imwrite(str(photo), pixels + np.random.RandomState(1).normal(0, 3, pixels.shape))
    rooms = np.array([[(1.5, 1.5), (30.5, 22.5)]]) * room
    start, goal = (f"{x:.0f},{y:.0f}" for x, y in cv2.perspectiveTransform(rooms, view)[0])
    return Job(f"{size[0]}×{side} photograph, ends given",
               [CLEW, photo, "-f", start, "-t", goal, "-p", "steps"],
               ["photograph", photo, f"{start},{goal}"], PEERS[:2], lambda x: int(x) > 0)


def field_job(side: int) -> Job:
    digits = np.random.RandomState(1).randint(ord("1"), ord("9") + 1, (side, side))
    costs, field = write_text(FOLDER / "costs.txt", digits), FOLDER / "field.npy"
    return Job(f"{side}² costs, field to .npy",
               [CLEW, costs, "-t", "0,0", "-p", "field", "-o", field],
               ["field", costs, field], PEERS[:2], lambda _: np.load(field).astype(int).tobytes())


def scattered_level(side: int, share: float) -> tuple[Path, Any]:
    """A level with some cells as walls, and the X,Y of all the floor that is joined."""
    from scipy.ndimage import label
    floor = np.random.RandomState(1).random_sample((side, side)) >= share
    regions = label(floor)[0]
    floor = regions == np.bincount(regions[floor]).argmax()
    level = write_text(FOLDER / "level.txt", np.where(floor, ord("."), ord("#")))
    return level, np.argwhere(floor)[:, ::-1]


def queries_job(side: int) -> Job:
    level, floor = scattered_level(side, 0.25)
    pairs = FOLDER / "pairs.csv"
    ends = floor[np.random.RandomState(2).randint(len(floor), size=2 * QUERIES)]
    np.savetxt(pairs, ends.reshape(-1, 4), fmt="%d", delimiter=",")
    return Job(f"{side}² level, {QUERIES} queries",
               [CLEW, level, "--queries", pairs, "-p", "steps"],
               ["queries", level, pairs], PEERS, str.split)


def cell(result: Run, ours: Run) -> str:
    lead = f" ({result.seconds / ours.seconds:.0f}×)" if result is not ours else ""
    return f"{1000 * result.seconds:,.0f} ms{lead}, {result.megabytes:,.0f} MB"


def compare(job: Job) -> bool:
    ours = run(job.ours)
    want, cells, agree = job.answer(ours.printed), [cell(ours, ours)], True
    for peer in PEERS:
        theirs = run([*PEER, peer, *job.theirs]) if peer in job.peers else None
        same = theirs is None or job.answer(theirs.printed) == want
        cells.append(cell(theirs, ours) + ("" if same else ", DIFFERS") if theirs else "")
        agree &= same
    print(f"| {job.name} | {' | '.join(cells)} |", flush=True)
    return agree


def time_commands(start: Command, commands: list[str]) -> list[float]:
    """Microseconds from sending each command to having its answer."""
    times = []
    with subprocess.Popen(list(map(str, start)), stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          bufsize=0) as game:
        assert game.stdin and game.stdout
        for command in commands:
            began = time.perf_counter()
            game.stdin.write(f"{command}\n".encode())
            game.stdout.read(4096)
            times.append(1e6 * (time.perf_counter() - began))
    return times


def time_edits(side: int = 1024, count: int = 1000) -> None:
    level, floor = scattered_level(side, 0.1)
    start, goal = (f"{x},{y}" for x, y in (floor[0], floor[len(floor) // 2 + side // 2]))
    chosen = floor[np.random.RandomState(3).randint(len(floor), size=count)]
    edits = [f"{verb} {x},{y}" for verb in ("build", "open") for x, y in chosen]
    game = [CLEW, level, "-f", start, "-t", goal, "--script", "-"]
    floods = [f"to {goal}"] * 50
    times = time_commands(game, floods + edits)
    print(f"\n| Command, on a {side}² level | Median | Mean | 99th percentile |\n|---|---|---|---|")
    for name, part in (("`to` (a full flood)", times[1:len(floods)]),
                       ("`build`", times[len(floods):-count]), ("`open`", times[-count:])):
        figures = statistics.median(part), statistics.mean(part), np.percentile(part, 99)
        print(f"| {name} | {' | '.join(f'{x:,.0f} µs' for x in figures)} |")


def time_rules(side: int = 1000) -> None:
    """The keys lie far apart, and a row of each kind of door comes before the goal."""
    floor = np.random.RandomState(1).random_sample((side, side)) >= 0.2
    cells = np.where(floor, ord("."), ord("#"))
    cells[:3, :3] = cells[-3:, -3:] = ord(".")
    plain = write_text(FOLDER / "level.txt", cells)
    for i, (x, y) in enumerate(np.array([(9, 1), (1, 9), (5, 5), (3, 1)]) * side // 10):
        cells[y - 1:y + 2, x - 1:x + 2] = ord(".")
        cells[y, x], cells[side - 10 + i] = ord("a") + i, ord("A") + i
    locked = write_text(FOLDER / "locked.txt", cells)
    ends = ["--walls", "#", "-f", "0,0", "-t", f"{side - 1},{side - 1}", "-p", "cost"]
    print(f"\n| Rule, on a {side}² level | clew |\n|---|---|")
    for name, options in (("`--turn-cost 3`", [plain, "--turn-cost=3"]),
                          ("Four keys", [locked, *(f"--key={x}={x.upper()}" for x in "abcd")])):
        result = run([CLEW, *options, *ends])
        print(f"| {name} | {cell(result, result)} |")


def main() -> int:
    FOLDER.mkdir(exist_ok=True)
    print(f"| Job | clew | {' | '.join(PEERS)} |\n|---|---|---|---|---|")
    agree = [compare(make(round(side * growth) | 1))
             for make, side in ((route_job, 1001), (photograph_job, 949), (field_job, 1001),
                                (queries_job, 255))
             for growth in (1, math.sqrt(10))]
    time_edits()
    time_rules()
    return not all(agree)


if __name__ == "__main__":
    sys.exit(main())
