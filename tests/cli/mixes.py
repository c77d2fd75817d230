"""Runs clew with random mixes of its options and views, and prints each that crashes or hangs.

usage: mixes.py SEED COUNT
"""

import random
import subprocess
import sys

MAPS = {
    "rules.txt": "S.a#..T\n.#.#.#Q\n.>.A.#.\nT#~~.#E\n",
    "sealed.txt": "#.E.S..#Q\n#.T.a..#T\n#~~~.A.#.\n",
    "art.txt": "+--+--+--+\n|S  a |Q |\n+  +--+--+\n|T  A  E |\n+--+--+--+\n",
    "costs.csv": "1,2,3,4\n5,0,0,8\n1,1,9,2\n",
    "two.txt": "S.Q\n.#E\na.A\n\nS#T\nQ#E\nT#~\n",
}
PICTURES = ["samples/lines.png", "samples/pixels.png"]
VIEWS = "route steps cost path directions field flow order grid regions chokes explored stats"
VIEWS += " count ties"
OPTIONS = [
    "--from 0,0", "--from 2,0", "--from centre", "--to 1,2", "--to bottom-right", "--to Q",
    "--nearest", "--nearest=line", "--via Q", "--via 2,1", "--teleport T", "--teleport 0,0:2,1",
    "--one-way", "--key a=A", "--wrap x", "--wrap xy", "--turn-cost 1.5", "--cut-corners",
    "--turn-cost 2 --facing east", "--diagonal-cost 1.2", "--keep-away 2", "--clearance 1",
    "--moves 8", "--range 4", "--smooth", "--algorithm astar", "--algorithm flood", "--tile 2",
    "--tile 2 --cover 30", "--cost ~=3", "--invert", "--block 1,0", "--open 3,0,1,2", "--strict",
    "--crop 0,0,3,2", "--as map", "--maze all", "--layer rules.txt", "--queries queries", "--json",
    "--collect Q", "--collect T", "--floors", "--stairs T", "--from 0,0,1", "--pen blue,3",
    "--script script", "-o out.png", "-o out.svg", "-o out.gif", "-o out.csv", "--report r.html",
]


def main(seed: int, count: int) -> None:
    script = "cost\nbuild 1,0\ntick 2\nprice 0,1 3\nroute\nundo\nadvance\nprint route\n"
    for name, text in {**MAPS, "queries": "0,0 2,1\n2,0 0,2\n", "script": script}.items():
        with open(name, "w", encoding="utf-8") as file:
            file.write(text)
    chance = random.Random(seed)
    answered = 0
    for _ in range(count):
        options = " ".join(chance.sample(OPTIONS, chance.randint(1, 4))).split()
        view = chance.choice(["route", chance.choice(VIEWS.split())])
        command = ["clew", chance.choice([*MAPS, *MAPS, *PICTURES]), "--print", view, *options]
        done = subprocess.run(command, capture_output=True, timeout=60, check=False)
        is_faulty = b"Sanitizer" in done.stderr or b"runtime error" in done.stderr
        if is_faulty or done.returncode not in (0, 1, 2):
            print(*command)
        answered += done.returncode < 2
    print("a third or more were answered" if 3 * answered >= count else f"only {answered} answers")


main(int(sys.argv[1]), int(sys.argv[2]))
