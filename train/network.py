"""The network in floating point, and its file of weights. src/network is the same in integers."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

WIDTHS = (24, 48, 72, 112, 112)  # Channels, at 1/2 to 1/32 of the picture's size.
INPUTS = 6  # Red, green, blue, where the picture is, the given points, and one to make pairs.
OUTPUTS = 8  # Four pixels of floor, and then these.
MAZE, END, START, PITCH = range(4, 8)
UNIT_PITCH = 16  # The output is the logarithm of the pitch as a share of this.

ONE = 256  # An activation of 1 in C.
MULTIPLIER_ONE = 1 << 16
LARGEST_WEIGHT = 127
LARGEST_SUM = 60_000  # Of a filter. Times an int16, and with a bias, it fits an int32.


@dataclass
class Layer:
    """A convolution. Its filters have one length at first, which suits the optimiser."""

    filters: Tensor
    gains: Tensor
    biases: Tensor
    stride: int

    def weights(self) -> Tensor:
        return self.filters * self.gains.exp()[:, None, None, None]

    def __call__(self, x: Tensor) -> Tensor:
        padding = (self.filters.shape[2] - 1) // 2
        return functional.conv2d(x, self.weights(), self.biases, self.stride, padding)


def shapes() -> list[tuple[int, int, int, int]]:
    """The outputs, inputs, size and stride of each layer, in the order in which they run."""
    first, last, levels = WIDTHS[0], WIDTHS[-1], list(zip(WIDTHS, WIDTHS[1:]))
    found = [(first, INPUTS, 4, 2), (first, first, 3, 1)]
    for fine, coarse in levels:
        found += [(coarse, fine, 3, 2), (coarse, coarse, 3, 1), (coarse, coarse, 3, 1)]
    found += [(8, last, 1, 1), (last, 2 * last, 1, 1), (last, last, 1, 1)]
    found += [(last, last, 3, 1), (last, last, 3, 1)]
    for fine, coarse in reversed(levels):
        found += [(2 * fine, coarse, 1, 1), (fine, fine, 3, 1)]
    return found + [(OUTPUTS, first, 1, 1)]


def forward(layers: list[Layer], x: Tensor) -> Tensor:
    """A U-Net. The outputs have half the picture's size, and are logits but for the pitch."""
    queue = iter(layers)

    def convolve(x: Tensor) -> Tensor:
        return next(queue)(x)

    def residual(x: Tensor) -> Tensor:
        return (x + convolve(convolve(x).relu_())).relu_()

    skips = [convolve(convolve(x).relu_()).relu_()]
    for _ in WIDTHS[1:]:
        skips.append(residual(convolve(skips[-1]).relu_()))
    x = skips.pop()
    # Unlike a plain mean, a weighted one can ignore blank margins.
    usual = (x.flatten(2) * convolve(x)[:, :1].flatten(2).softmax(2)).sum(2)
    summary = torch.cat([usual, x.flatten(2).max(2).values], 1)[..., None, None]
    x = residual(x + convolve(convolve(summary).relu_()))
    while skips:
        gate, shift = convolve(x).chunk(2, 1)  # The coarser level says which details count.
        gate, shift = (
            functional.interpolate(part, scale_factor=2)
            for part in (1 + functional.hardtanh(gate * 0.5), shift)
        )
        x = convolve(torch.addcmul(shift, skips.pop(), gate).relu_()).relu_()
    return convolve(x).float()


def make_layer(weights: Tensor, biases: Tensor, stride: int) -> Layer:
    lengths = weights.flatten(1).norm(dim=1).clamp(min=1e-3)
    filters = (weights / lengths[:, None, None, None]).contiguous(memory_format=torch.channels_last)
    return Layer(filters, lengths.log(), biases, stride)


def load(path: Path, device: str = "cpu") -> list[Layer]:
    """src/network/weights.h describes the file."""
    layers = []
    with path.open("rb") as file:
        for outputs, inputs, size, stride in shapes():
            biases, multipliers = np.fromfile(file, "<i4", 2 * outputs).reshape(2, -1)
            stored = np.fromfile(file, "i1", outputs * inputs * size * size)
            whole = stored.reshape(outputs // 8, size, size, inputs // 2, 8, 2).transpose(
                0, 4, 3, 5, 1, 2
            )
            scales = multipliers / MULTIPLIER_ONE
            weights = whole.reshape(outputs, inputs, size, size) * scales[:, None, None, None]
            filters, shifts = (
                torch.tensor(part, dtype=torch.float32, device=device)
                for part in (weights, biases * scales / ONE)
            )
            layers.append(make_layer(filters, shifts, stride))
    return layers


def save(layers: list[Layer], path: Path) -> None:
    data = b""
    for layer in layers:
        weights, biases = (
            part.detach().cpu().double().numpy() for part in (layer.weights(), layer.biases)
        )
        outputs, inputs, size, _ = weights.shape
        largest = np.abs(weights).max((1, 2, 3))
        multipliers = np.array(
            [max(1, math.ceil(x * MULTIPLIER_ONE / LARGEST_WEIGHT - 1e-3)) for x in largest]
        )
        scales = multipliers / MULTIPLIER_ONE
        whole = np.round(weights / scales[:, None, None, None]).reshape(
            outputs // 8, 8, inputs // 2, 2, size, size
        )
        if np.abs(whole).sum((2, 3, 4, 5)).max() > LARGEST_SUM:
            raise ValueError("a filter is so large that its sum could overflow in C")
        data += np.array([np.round(biases * ONE / scales), multipliers], "<i4").tobytes()
        data += whole.transpose(0, 4, 5, 2, 1, 3).astype("i1").tobytes()
    path.write_bytes(data)
