"""Random choices. The numbers in the drawing modules are all odds and ranges for these."""

import math
import random
from typing import TypeVar

Choice = TypeVar("Choice")


def chance(odds: float) -> bool:
    return random.random() < odds


def log_uniform(low: float, high: float) -> float:
    """As likely to be in one octave as in another, which suits sizes."""
    return math.exp(random.uniform(math.log(low), math.log(high)))


def weighted(weights: dict[Choice, float]) -> Choice:
    return random.choices(list(weights), list(weights.values()))[0]
