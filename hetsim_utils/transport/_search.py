"""Exact nearest neighbours of one query: ever better lower bounds, and a full solve only as a last resort."""

import heapq

import numpy as np

from ._costs import kernel, lower
from ._simplex import solve

# The stages of a pair. Each lists its runs of Sinkhorn rounds: more cost more, and bound better.
STAGES = ((0, 0), (4, 0), (8, 8), (12, 12))
SOLVED = len(STAGES)  # the last stage goes on to solve, from the prices that it has found
SMALL = 100  # a problem with fewer routes is solved sooner than it is bounded
SHARPNESS = 12.0  # the mean slack of a route, in units of Sinkhorn's blur
LANES = 16  # rows are padded with massless columns to whole vector instructions, which halves the time
DUST = 1e-14  # what rounding leaves of a mass
Arrays = tuple[np.ndarray, ...]


@kernel
def _pick(costs: np.ndarray, own: np.ndarray, words: np.ndarray, picked: Arrays, used: int) -> int:
    """Copy the costs between these corpus words and the query's own into rows of a table, once each, and
    note each word's twin: the query word at cost 0."""
    table, slots, twins = picked
    for word in words:
        if slots[word] < 0:
            slots[word], twins[used], row = used, -1, table[used]
            for j in range(len(own)):
                row[j] = costs[own[j], word]
                if row[j] == 0:
                    twins[used] = j
            for j in range(len(own), len(row)):
                row[j] = row[0]
            used += 1
    return used


@kernel
def _problem(
    picked: Arrays, words: np.ndarray, masses: np.ndarray, query: np.ndarray, cancel: bool
) -> Arrays:
    """The costs and masses from one document (rows) to the query, less the mass that is already in place."""
    table, slots, twins = picked
    cost, a, b, m = np.empty((len(words), len(query)), np.float32), np.empty(len(words)), query.copy(), 0
    for i in range(len(words)):
        slot = slots[words[i]]
        a[m] = masses[i]
        if cancel and twins[slot] >= 0:
            shared = min(a[m], b[twins[slot]])
            a[m] -= shared
            b[twins[slot]] -= shared
        if a[m] > DUST:
            source, target = table[slot], cost[m]
            for j in range(len(query)):
                target[j] = source[j]
            m += 1
    return cost[:m], a[:m], b


@kernel
def _tighten(cost: np.ndarray, a: np.ndarray, b: np.ndarray, u: np.ndarray, v: np.ndarray) -> float:
    """Given column prices v, raise u and then v as far as u_i + v_j <= cost_ij allows. Any such prices
    give a lower bound, a.u + b.v, which is returned."""
    m, n = cost.shape
    raised, total = np.full(n, np.float32(3e38)), 0.0
    for i in range(m):
        row, lowest = cost[i], np.float32(3e38)
        for j in range(n):
            lowest = lower(lowest, row[j] - v[j])
        for j in range(n):
            raised[j] = lower(raised[j], row[j] - lowest)
        u[i] = lowest
        total += a[i] * lowest
    for j in range(n):
        v[j] = raised[j]
        total += b[j] * v[j]
    return total


@kernel
def _sinkhorn(
    cost: np.ndarray, a: np.ndarray, b: np.ndarray, u: np.ndarray, v: np.ndarray, rounds: int
) -> None:
    """Move v towards the optimal prices. It need not be accurate, since `_tighten` makes any v valid."""
    m, n = cost.shape
    flat, total = cost.ravel(), np.float32(0)
    for j in range(len(flat)):
        total += flat[j]
    blur = max((total / (m * n) - u.mean() - v.mean()) / SHARPNESS, 1e-12)
    zero, half, one, rate = np.float32(0), np.float32(0.5), np.float32(1), np.float32(1 / (32 * blur))
    closeness = np.empty((m, n), np.float32)
    for i in range(m):
        row, out, price = cost[i], closeness[i], u[i]
        for j in range(n):  # exp(-slack / blur), roughly, in a form that runs on vector instructions
            out[j] = max(one - max(row[j] - price - v[j], zero) * rate, half) ** 32
    scale, arrived, wanted = np.ones(n, np.float32), np.empty(n, np.float32), b.astype(np.float32)
    shares = np.empty(m, np.float32)
    for _ in range(rounds):
        for i in range(m):
            total = zero
            for j in range(n):
                total += closeness[i, j] * scale[j]
            shares[i] = np.float32(a[i]) / total
        arrived[:] = 1e-30
        for i in range(m):
            share = shares[i]
            for j in range(n):
                arrived[j] += share * closeness[i, j]
        for j in range(n):
            scale[j] = min(max(wanted[j] / arrived[j], np.float32(1e-12)), np.float32(1e12))
    for j in range(n):
        v[j] += blur * np.log(scale[j]) if b[j] > DUST else -1e30


@kernel
def refine(cost: np.ndarray, a: np.ndarray, b: np.ndarray, stage: int) -> tuple[float, int]:
    """The bound, or the distance, that a stage gives, and the stage that comes next."""
    u, v, live = np.empty(len(a), np.float32), np.empty(len(b), np.float32), 0
    for j in range(len(b)):
        v[j] = 0 if b[j] > DUST else -1e30
        live += b[j] > DUST
    if len(a) * live == 0:
        return 0.0, SOLVED
    bound, small = _tighten(cost, a, b, u, v), stage > 0 and len(a) * live < SMALL
    for rounds in STAGES[stage]:
        if rounds and not small:
            _sinkhorn(cost, a, b, u, v, rounds)
            bound = _tighten(cost, a, b, u, v)
    if small or stage + 1 == SOLVED:
        return solve(cost, a, b, v, DUST), SOLVED
    return bound, stage + 1


@kernel
def search(
    costs: np.ndarray, query: Arrays, corpus: Arrays, bounds: np.ndarray, k: int, cancel: bool
) -> Arrays:
    """The k least distances, their documents, and how many pairs reached each stage.

    The document with the lowest bound is always refined next. When that is a solved one, nothing else can
    be nearer. `query` holds its rows of `costs` and its masses, `corpus` a sparse matrix's three arrays.
    """
    (own, own_masses), (starts, words, masses) = query, corpus
    size, padded = costs.shape[1], np.zeros(-(-len(own) // LANES) * LANES)
    for j in range(len(own)):
        padded[j] = own_masses[j]
    picked = np.empty((size, len(padded)), np.float32), np.full(size, -1, np.int32), np.empty(size, np.int32)
    first_stage = SOLVED - 1 if k == len(bounds) else 0  # bounds are no use if all are wanted
    heap = [(np.float64(bounds[d]), -first_stage, d) for d in range(len(bounds))]
    heapq.heapify(heap)
    distances, found, reached = np.empty(k), np.empty(k, np.int64), np.zeros(SOLVED + 1, np.int64)
    reached[: first_stage + 1], done, used = len(heap), 0, 0
    while done < k:
        bound, rank, d = heap[0]
        if -rank == SOLVED:
            distances[done], found[done], done = bound, d, done + 1
            heapq.heappop(heap)
            continue
        span = slice(starts[d], starts[d + 1])
        used = _pick(costs, own, words[span], picked, used)
        cost, a, b = _problem(picked, words[span], masses[span], padded, cancel)
        value, stage = refine(cost, a, b, -rank)
        reached[1 - rank : stage + 1] += 1
        heapq.heapreplace(heap, (value if stage == SOLVED else max(value, bound), -stage, d))
    return distances, found, reached
