"""Trains the network further, on pictures that it draws as it goes. See README.md."""

import argparse
import math
import multiprocessing
import random
import time
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from torch.nn.functional import pixel_shuffle

import network
import scenes
from chance import chance
from network import Layer
from scenes import SIDE, Scene

REUSED_SHARE = 0.5  # Of a batch. Drawing costs about half as much as learning does.
KEPT = 1500  # Scenes that wait to be used again.
GIVEN_SHARE = 0.3  # Of the samples have their ends given, as with --from and --to.
GIVEN_SIGMA = 3
WARM_UP = 100  # Steps.
MOMENTUM = 0.93
LOSSES = "floor", "maze", "end", "start", "pitch"


def blob(at: np.ndarray, sigma: float, positions: np.ndarray) -> np.ndarray:
    across, down = (np.exp(-((positions - at[axis]) ** 2) / (2 * sigma**2)) for axis in (0, 1))
    return np.outer(down, across).astype(np.float32)


def varied(scene: Scene) -> Scene:
    """Seldom mirrored, since that turns the words round."""
    image, truth, ends = scene.image, scene.truth, scene.ends.copy()
    if chance(0.15):
        image, truth, ends[:, 0] = image[:, ::-1], truth[:, ::-1], SIDE - 1 - ends[:, 0]
    if chance(0.15):
        image, truth, ends = image.transpose(1, 0, 2), truth.transpose(1, 0, 2), ends[:, [1, 0, 2]]
    return Scene(image, truth, ends, scene.pitch)


def given_points(scene: Scene) -> np.ndarray:
    if len(scene.ends):
        return scene.ends[:2, :2] + np.random.randn(2, 2) * scene.pitch * 0.08
    floor = np.argwhere(scene.truth[::2, ::2, scenes.FLOOR] > 250)[:, ::-1] * 2
    return (
        floor[np.random.randint(len(floor), size=2)] if len(floor) else np.random.rand(2, 2) * SIDE
    )


def encode(scene: Scene) -> tuple[np.ndarray, ...]:
    """The inputs, the truth, the heat and the role of the ends, and the pitch with a weight."""
    inputs, is_given = np.zeros((SIDE, SIDE, network.INPUTS), np.float32), chance(GIVEN_SHARE)
    gains, offsets = (np.random.rand(2, 3).astype(np.float32) - 0.5) * chance(0.5)
    colour = (scene.image * ((1 + 0.2 * gains) / 255) + 0.1 * offsets).clip(0, 1)
    inputs[..., 3] = scene.truth[..., scenes.SHOWN] > 0
    inputs[..., :3] = (colour * 2 - 1) * inputs[..., 3:4]
    for at in given_points(scene) if is_given else []:
        inputs[..., 4] += 2 * blob(at, GIVEN_SIGMA, np.arange(SIDE))
    sigma, ends = np.clip(scene.pitch * 0.24, 2.2, 10), np.zeros(
        (2, SIDE // 2, SIDE // 2), np.float32
    )
    for end in scene.ends:
        heat = blob(end, sigma, np.arange(0.5, SIDE, 2))
        ends[1][heat > ends[0]] = end[2]
        ends[0] = np.maximum(ends[0], heat)
    return (
        inputs,
        scene.truth,
        ends,
        np.float32([scene.pitch, (0.1 if is_given else 1) / (1.6 * sigma**2)]),
    )


def losses(
    layers: list[Layer], inputs: Tensor, truth: Tensor, ends: Tensor, facts: Tensor
) -> Tensor:
    """A row of LOSSES for each sample."""
    with torch.autocast(inputs.device.type, torch.bfloat16):
        out = network.forward(layers, inputs.permute(0, 3, 1, 2))
    floor, maze, shown = (truth.float() / 255).unbind(3)
    (heat, role), (pitch, end_weight) = ends.unbind(1), facts[..., None, None].unbind(1)
    legible = (pitch / 4 - 1).clamp(0.1, 1)

    def missed(logits: Tensor, wanted: Tensor) -> Tensor:
        return cross_entropy(logits, wanted, reduction="none")

    # One leak spoils a maze, so walls and the worst pixels weigh the most.
    floor_out = pixel_shuffle(out[:, :4], 2)[:, 0]
    weight = (
        (0.5 + maze * (1.5 - floor)) * (0.5 + (floor_out.sigmoid() - floor).abs()) * shown * legible
    )
    floor_loss = 6 * (missed(floor_out, floor) * weight).mean((1, 2))
    maze, shown = maze[:, ::2, ::2], shown[:, ::2, ::2]
    focus = (out[:, network.END].sigmoid() - heat).abs().clamp(min=0.02)
    # Less what the best answer costs, so that an end with no role does not count as a hard one.
    role_missed = missed(out[:, network.START], role) - 4 * math.log(2) * role * (1 - role)
    return torch.stack(
        [
            floor_loss,
            2 * (missed(out[:, network.MAZE], maze) * shown).mean((1, 2)),
            1.2 * (missed(out[:, network.END], heat) * focus * legible * end_weight).sum((1, 2)),
            3 * (role_missed * heat * legible * end_weight).sum((1, 2)),
            0.7
            * ((out[:, network.PITCH] - (pitch / network.UNIT_PITCH).log()).abs() * maze).mean(
                (1, 2)
            ),
        ],
        1,
    )


def muon(layer: Layer, momentum: Tensor, rate: float) -> None:
    """Moves the filters along the orthogonal part of their momentum, by Newton-Schulz steps."""
    momentum.lerp_(layer.filters.grad, 1 - MOMENTUM)
    x = layer.filters.grad.lerp(momentum, MOMENTUM).flatten(1).bfloat16()
    is_tall = x.shape[0] > x.shape[1]
    x = (x.T if is_tall else x) / (x.norm() + 1e-7)
    for _ in range(5):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    layer.filters.data -= (x.T if is_tall else x).reshape(layer.filters.shape) * rate
    layer.filters.grad = None


def start_worker() -> None:
    cv2.setNumThreads(1)
    np.random.seed()


def draw(_: int) -> Scene:
    return scenes.sample()


def fresh_scenes(workers: int) -> Iterator[Scene]:
    start_worker()
    if workers == 0:
        yield from iter(scenes.sample, None)
    with multiprocessing.Pool(workers, start_worker) as pool:
        while True:
            yield from pool.imap_unordered(draw, range(KEPT))


def train(layers: list[Layer], options: argparse.Namespace) -> None:
    filters = [layer.filters.requires_grad_() for layer in layers]
    others = [part.requires_grad_() for layer in layers for part in (layer.gains, layer.biases)]
    adam, momenta = torch.optim.Adam(others, betas=(0.9, 0.98)), [
        torch.zeros_like(part) for part in filters
    ]
    fresh, began, mean = fresh_scenes(options.workers), time.time(), 0
    kept: list[tuple[float, Scene]] = []
    steps = math.ceil(options.samples / options.batch)
    for step in range(steps):
        # The scenes that it got most wrong have the most left to teach.
        reused = int(options.batch * REUSED_SHARE) if len(kept) >= KEPT // 4 else 0
        batch = (
            [scene for _, scene in random.choices(kept, [loss for loss, _ in kept], k=reused)]
            if reused
            else []
        )
        batch += [next(fresh) for _ in range(options.batch - reused)]
        parts = (
            torch.from_numpy(np.stack(part)).to(options.device)
            for part in zip(*map(encode, map(varied, batch)))
        )
        table = losses(layers, *parts)
        table.sum(1).mean().backward()
        torch.nn.utils.clip_grad_norm_(filters + others, 2.0, error_if_nonfinite=True)
        rate = options.rate * min((step + 1) / WARM_UP, 1 - step / steps)
        adam.param_groups[0]["lr"] = rate / 2
        adam.step()
        adam.zero_grad()
        for layer, momentum in zip(layers, momenta):
            muon(layer, momentum, rate)
        new = table.detach()[reused:]
        kept = (kept + list(zip(new.sum(1).tolist(), batch[reused:])))[-KEPT:]
        mean += (new.mean(0).cpu().numpy() - mean) / min(step + 1, 300)
        if step % 300 == 0 or step + 1 == steps:
            network.save(layers, options.out)
            report = ", ".join(f"{name} {loss:.3f}" for name, loss in zip(LOSSES, np.array(mean)))
            print(f"{time.time() - began:.0f} s, step {step + 1} of {steps}: {report}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("start", type=Path, help="the weights to go on from")
    parser.add_argument("out", type=Path)
    parser.add_argument("--samples", type=int, default=200_000)
    parser.add_argument("--batch", type=int, default=12)
    parser.add_argument("--rate", type=float, default=4e-4)
    parser.add_argument("--workers", type=int, default=0, help="processes that draw")
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    options = parser.parse_args()
    torch.set_flush_denormal(True)  # The tails of the blobs would be slow to multiply.

    train(network.load(options.start, options.device), options)


if __name__ == "__main__":
    main()
