"""The benchmark's jobs, done with each of the libraries that a user would otherwise pick.

usage: peers.py PEER route PICTURE OUTPUT    prints the steps from the top gap to the bottom one
       peers.py PEER photograph JPEG X,Y,X,Y prints the steps, after a threshold by OpenCV
       peers.py PEER field DIGITS OUTPUT     writes each cell's cost to the top left, as .npy
       peers.py PEER queries GRID PAIRS      prints the steps of each pair

Each imports only what it uses, since the whole process is timed.
"""

from __future__ import annotations

import ctypes
import ctypes.util
import sys
from typing import Any, Callable

import numpy as np

Array = Any
Point = tuple[int, int]  # Row, column.


def scipy_graph(costs: Array) -> Any:
    """An edge costs what the cell that it leaves costs, so that a field runs towards its source."""
    from scipy.sparse import csr_matrix
    number = np.arange(costs.size, dtype=np.int32).reshape(costs.shape)
    pairs = [(number[:, :-1], number[:, 1:]), (number[:-1], number[1:])]
    a, b = (np.concatenate([pair[side].ravel() for pair in pairs]) for side in (0, 1))
    flat = costs.ravel()
    both_open = (flat[a] > 0) & (flat[b] > 0)
    a, b = a[both_open], b[both_open]
    rows, columns = np.concatenate([a, b]), np.concatenate([b, a])
    return csr_matrix((flat[rows].astype(float), (rows, columns)), shape=(costs.size, costs.size))


def scipy_router(costs: Array) -> Callable[[Point, Point], Array]:
    from scipy.sparse.csgraph import breadth_first_order
    graph, width = scipy_graph(costs), costs.shape[1]

    def route(start: Point, goal: Point) -> Array:
        before = breadth_first_order(graph, start[0] * width + start[1])[1]
        cells = [goal[0] * width + goal[1]]
        while before[cells[-1]] >= 0:
            cells.append(before[cells[-1]])
        return np.column_stack(np.divmod(cells, width))
    return route


def scipy_field(costs: Array) -> Array:
    from scipy.sparse.csgraph import dijkstra
    return dijkstra(scipy_graph(costs), indices=0).reshape(costs.shape)


def skimage_router(costs: Array) -> Callable[[Point, Point], Array]:
    from skimage.graph import MCP
    search = MCP(np.where(costs > 0, 1.0, -1.0), fully_connected=False)

    def route(start: Point, goal: Point) -> Array:
        search.find_costs([start], [goal])
        return np.array(search.traceback(goal))
    return route


def skimage_field(costs: Array) -> Array:
    from skimage.graph import MCP
    return MCP(costs.astype(float), fully_connected=False).find_costs([(0, 0)])[0] - costs


class TcodMap(ctypes.Structure):
    _fields_ = [("width", ctypes.c_int), ("height", ctypes.c_int), ("count", ctypes.c_int),
                ("cells", ctypes.c_void_p)]


def libtcod_router(costs: Array) -> Callable[[Point, Point], Array]:
    tcod = ctypes.CDLL(ctypes.util.find_library("tcod"))
    cells = np.repeat((costs > 0).ravel(), 3)  # Transparent, walkable and in view.
    level = TcodMap(costs.shape[1], costs.shape[0], costs.size, cells.ctypes.data)
    tcod.TCOD_path_new_using_map.restype = ctypes.c_void_p
    no_diagonals = ctypes.c_float(0)
    search = ctypes.c_void_p(tcod.TCOD_path_new_using_map(ctypes.byref(level), no_diagonals))

    def route(start: Point, goal: Point, keep_alive: object = (level, cells)) -> Array:
        tcod.TCOD_path_compute(search, start[1], start[0], goal[1], goal[0])
        x, y = ctypes.c_int(), ctypes.c_int()
        points = [start]
        for step in range(tcod.TCOD_path_size(search)):
            tcod.TCOD_path_get(search, step, ctypes.byref(x), ctypes.byref(y))
            points.append((y.value, x.value))
        return np.array(points)
    return route


ROUTERS = {"SciPy": scipy_router, "scikit-image": skimage_router, "libtcod": libtcod_router}
FIELDS = {"SciPy": scipy_field, "scikit-image": skimage_field}


def read_text(path: str) -> Array:
    text = np.fromfile(path, dtype=np.uint8)
    return text.reshape(-1, int(np.argmax(text == ord("\n"))) + 1)[:, :-1]


def solve_picture(peer: str, path: str, output: str) -> None:
    from PIL import Image
    floor = (np.asarray(Image.open(path).convert("L")) > 127).astype(np.uint8)
    start, goal = (0, int(floor[0].argmax())), (len(floor) - 1, int(floor[-1].argmax()))
    route = ROUTERS[peer](floor)(start, goal)
    floor[route[:, 0], route[:, 1]] = 2
    picture = Image.fromarray(floor, "P")
    picture.putpalette([0, 0, 0, 255, 255, 255, 255, 0, 0])
    picture.save(output, compress_level=1)
    print(len(route) - 1)


def solve_photograph(peer: str, path: str, ends: str) -> None:
    import cv2
    grey = cv2.imread(path, cv2.IMREAD_GRAYSCALE)
    floor = cv2.adaptiveThreshold(grey, 1, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY,
                                  len(grey) // 20 | 1, 15)
    x0, y0, x1, y1 = map(int, ends.split(","))
    print(len(ROUTERS[peer](floor)((y0, x0), (y1, x1))) - 1)


def main(peer: str, job: str, path: str, other: str) -> None:
    if job == "route":
        solve_picture(peer, path, other)
    elif job == "photograph":
        solve_photograph(peer, path, other)
    elif job == "field":
        np.save(other, FIELDS[peer](read_text(path) - ord("0")))
    else:
        route = ROUTERS[peer]((read_text(path) != ord("#")).astype(np.uint8))
        for x0, y0, x1, y1 in np.loadtxt(other, dtype=int, delimiter=",").tolist():
            print(len(route((y0, x0), (y1, x1))) - 1)


if __name__ == "__main__":
    main(*sys.argv[1:])
