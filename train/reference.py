"""Prints what the network gives for the picture of tests/unit/test_network.c, which checks it."""

import sys
from pathlib import Path

import numpy as np
import torch

import network

WIDTH, HEIGHT, PITCH = 352, 96, 14
STEP = 13  # Between the outputs that are printed.


def picture() -> np.ndarray:
    """Dark blue walls on a yellow gradient, with a given point."""
    y, x = np.indices((HEIGHT, WIDTH))
    has_left_wall = (x // PITCH * 7 + y // PITCH * 3) % 5 < 2
    is_wall = np.where(has_left_wall, x, y) % PITCH < 3
    paper = [np.full_like(x, 230), 230 - x // 4, 100 + y]
    planes = [np.where(is_wall, ink, tone) for ink, tone in zip((-250, -200, -90), paper)]
    given = np.where(np.abs(x - 50) + np.abs(y - 35) < 4, 2 * network.ONE, 0)
    return np.stack([*planes, np.full_like(x, network.ONE), given, np.zeros_like(x)]) / network.ONE


def main() -> None:
    inputs = torch.tensor(picture(), dtype=torch.float32)
    outputs = network.forward(network.load(Path(sys.argv[1])), inputs[None])[0]
    for values in outputs[:, ::STEP, ::STEP].flatten(1).T.tolist():
        print(*(round(value * network.ONE) for value in values))


if __name__ == "__main__":
    main()
