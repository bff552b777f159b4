"""The kernels on a single table of costs, as the first release offered them."""

import numpy as np

from .._support.compiling import kernel
from ..transport._lanes import LANES
from ..transport._search import Arrays, advance, search_one
from ..transport._simplex import optimum

SHARPNESS = 12.0  # unused; each stage now has its own
LOOK = 12  # unused; the dual method now takes nearly all the steps


def _padded(cost: np.ndarray, *columns: np.ndarray) -> tuple[np.ndarray, ...]:
    more = -cost.shape[1] % LANES
    table = np.pad(np.ascontiguousarray(cost, np.float32), [(0, 0), (0, more)], "edge")
    return table, *(np.pad(each, (0, more)) for each in columns)


@kernel
def _through(cost: np.ndarray, a: np.ndarray, b: np.ndarray, last: int) -> tuple[float, int]:
    rows, v = np.arange(len(a)) * len(b), np.zeros(len(b), np.float32)
    value, slack, stage = 0.0, 0.0, np.int64(0)
    while stage <= last:
        value, slack, stage = advance(cost.ravel(), rows, a, b, v, slack, stage)
    return value, int(stage)


@kernel
def _optimum(cost: np.ndarray, a: np.ndarray, b: np.ndarray, guess: np.ndarray, dust: float) -> float:
    return optimum(cost.ravel(), np.arange(len(a)) * len(b), a, b, guess, dust)


def refine(cost: np.ndarray, a: np.ndarray, b: np.ndarray, stage: int) -> tuple[float, int]:
    """The bound, or the distance, that a stage gives, and the stage that comes next."""
    cost, b = _padded(cost, b)
    return _through(cost, a, b, stage)


def solve(cost: np.ndarray, a: np.ndarray, b: np.ndarray, guess: np.ndarray, dust: float) -> float:
    """The least cost of moving masses `a` onto `b`, from the column prices `guess`."""
    cost, b, guess = _padded(cost, b, guess.astype(np.float32))
    return _optimum(cost, a, b, guess, dust)


def search(
    costs: np.ndarray, query: Arrays, corpus: Arrays, bounds: np.ndarray, k: int, cancel: bool
) -> Arrays:
    """One query's k least distances, their documents, and how many pairs reached each stage."""
    twins = np.where(costs.min(axis=1) == 0, costs.argmin(axis=1), -1)
    return search_one(_padded(costs)[0], twins, query, corpus, bounds, k, cancel)
