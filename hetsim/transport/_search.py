"""Exact nearest neighbours: ever better lower bounds, and a full solve only as a last resort."""

import numpy as np

from .._support.compiling import inlined, inner, kernel
from ._lanes import LANES, aligned, least, lesser, load, turn, whole_lanes
from ._prices import DUST, SHUT, sinkhorn, tighten
from ._simplex import optimum

# A pair's stages, each going on from the last one's prices: the rounds of Sinkhorn's algorithm, and the
# mean slack of a route in units of its blur.
STAGES = ((0, 0), (3, 10), (8, 28), (12, 64))
SOLVED = len(STAGES)  # the last stage goes on to solve
SMALL = 100  # a problem with fewer routes is solved sooner than its prices are improved
LEARNING = 0.3  # how far one pair's prices move those that the query's next pair starts from
GROUP = 4 * LANES  # documents whose least bound is kept, so that the least of all is quickly found
Arrays = tuple[np.ndarray, ...]


@inner
def _first_least(values: np.ndarray, start: int, stop: int) -> int:
    """As `argmin` of a range, which reads on to whole lanes."""
    lowest = load(values, start)
    for j in range(start + LANES, stop, LANES):
        lowest = lesser(lowest, load(values, j))
    goal = least(lowest)
    while least(load(values, start)) > goal:
        start += LANES
    while values[start] > goal:
        start += 1
    return start


@inner
def _pick(costs: np.ndarray, lines: np.ndarray, words: np.ndarray, picked: Arrays, used: int) -> int:
    """Give each of these corpus words a row of costs to the query's words, which start at `lines` in `costs`.
    The words beside it come along, as they are in the cache."""
    (table, slots, _), width = picked, len(lines)
    for word in words:
        if slots[word] < 0:
            first = word - word % LANES
            for j in range(0, width, LANES):
                turn(costs, lines[j:], first, table, used * width + j, width)
            for i in range(LANES):
                slots[first + i] = used + i
            used += LANES
    return used


@inner
def _problem(picked: Arrays, words: np.ndarray, masses: np.ndarray, b: np.ndarray) -> Arrays:
    """One document's rows of the table, and their masses. The mass that is already in place is taken from
    these and from the query's, `b`."""
    _, slots, partners = picked
    rows, a, m = np.empty(len(words), np.int64), np.empty(len(words)), 0
    for i in range(len(words)):
        rows[m], a[m], twin = slots[words[i]] * len(b), masses[i], partners[words[i]]
        if twin >= 0:
            shared = min(a[m], b[twin])
            a[m] -= shared
            b[twin] -= shared
        m += a[m] > DUST
    return rows[:m], a[:m]


@inner
def advance(
    table: np.ndarray, rows: np.ndarray, a: np.ndarray, b: np.ndarray, v: np.ndarray, slack: float, stage: int
) -> tuple[float, float, int]:
    """The bound, or the distance, that a stage gives, the slack, and the stage that comes next.

    `v` and `slack` are as the last stage left them. The first stage may start from any prices.
    """
    u, live, bound = np.empty(len(a), np.float32), 0, 0.0
    for j in range(len(b)):
        live += b[j] > DUST
        if stage == 0:
            v[j] = v[j] if b[j] > DUST else SHUT
    if len(a) * live == 0:
        return 0.0, 0.0, SOLVED
    rounds, sharpness = STAGES[stage]
    if rounds:
        sinkhorn(table, rows, a, b, v, max(slack / sharpness, 1e-12), rounds)
    bound, slack = tighten(table, rows, a, b, u, v)
    if stage + 1 == SOLVED:
        return optimum(table, rows, a, b, v, DUST), slack, SOLVED
    return bound, slack, stage + 1


@inner
def _learn(usual: np.ndarray, v: np.ndarray, b: np.ndarray) -> None:
    """Move the query's usual prices towards one pair's. A word that is hard to reach from one document is so
    from most. Only differences between prices matter, so their mean is kept from drifting."""
    drift, live = 0.0, 0
    for j in range(len(b)):
        if b[j] > DUST:
            drift += v[j] - usual[j]
            live += 1
    for j in range(len(b)):
        if b[j] > DUST:
            usual[j] += LEARNING * (v[j] - usual[j] - drift / live)


@inlined
def search_one(
    costs: np.ndarray,
    twins: np.ndarray,
    query: Arrays,
    corpus: Arrays,
    bounds: np.ndarray,
    k: int,
    cancel: bool,
) -> Arrays:
    """The k least distances, their documents, and how many pairs reached each stage.

    The document with the lowest bound is always refined next. When that is a solved one, nothing else can
    be nearer. `query` holds its rows of `costs` and its masses, `corpus` a sparse matrix's three arrays.
    With `cancel`, the mass that a row shares with its twin stays put. The triangle inequality allows that,
    so it does not suit squared costs.
    """
    (own, own_masses), (starts, words, masses) = query, corpus
    size, count, width = costs.shape[1], len(bounds), whole_lanes(len(own))
    partners = np.full(size, -1, np.int32)  # for each corpus word, the place of its twin in the query
    for j in range(len(own)):
        if cancel and twins[own[j]] >= 0:
            partners[twins[own[j]]] = j
    picked = aligned(size * width), np.full(size, -1, np.int32), partners
    lines, groups = np.empty(width, np.int64), -(-count // GROUP)
    for j in range(width):  # the padding repeats the first word, without its mass
        lines[j] = own[j if j < len(own) else 0] * size
    queue, fronts = np.full(groups * GROUP, 3e38, np.float32), np.full(groups + LANES, 3e38, np.float32)
    for d in range(count):
        queue[d] = bounds[d]
    for g in range(groups):
        fronts[g] = queue[_first_least(queue, g * GROUP, (g + 1) * GROUP)]
    # What is known of each pair. Few are visited, so their prices are stored in the order of their turns.
    stages, places = np.full(count, 0, np.int32), np.empty(count, np.int32)
    values, slacks, prices = np.empty(count), np.empty(count), aligned(count * width)
    usual = np.full(width, 0, np.float32)
    distances, found, reached = np.empty(k), np.empty(k, np.int64), np.full(SOLVED + 1, 0, np.int32)
    b, reached[0], done, used = np.empty(width), count, 0, np.int64(0)
    while done < k:
        g = _first_least(fronts, np.int64(0), groups)
        d = _first_least(queue, g * GROUP, (g + 1) * GROUP)
        if stages[d] == SOLVED:
            distances[done], found[done], queue[d], done = values[d], d, 3e38, done + 1
        else:
            span, stage = slice(starts[d], starts[d + 1]), np.int64(stages[d])
            if stage == 0:
                used, places[d] = _pick(costs, lines, words[span], picked, used), reached[1]
            v = prices[places[d] * width : (places[d] + 1) * width]
            for j in range(width):
                b[j] = own_masses[j] if j < len(own) else 0
                v[j] = usual[j] if stage == 0 else v[j]
            rows, a = _problem(picked, words[span], masses[span], b)
            values[d], slacks[d], stage = advance(picked[0], rows, a, b, v, slacks[d], stage)
            while stage < SOLVED and k == count:  # bounds are no use if all are wanted
                if len(a) * len(own) < SMALL:
                    values[d], stage = optimum(picked[0], rows, a, b, v, DUST), np.int64(SOLVED)
                else:
                    values[d], slacks[d], stage = advance(picked[0], rows, a, b, v, slacks[d], stage)
            if 1 < stage < SOLVED:
                _learn(usual, v, b)
            for passed in range(stages[d], stage):
                reached[passed + 1] += 1
            queue[d], stages[d] = values[d] if stage == SOLVED else max(values[d], queue[d]), stage
        fronts[g] = queue[_first_least(queue, g * GROUP, (g + 1) * GROUP)]
    return distances, found, reached


@kernel
def search_each(
    costs: np.ndarray,
    twins: np.ndarray,
    queries: Arrays,
    corpus: Arrays,
    bounds: np.ndarray,
    cancel: bool,
    out: Arrays,
) -> None:
    """`search_one` for each row of a sparse matrix's three arrays, into a row of each of the tables `out`."""
    (starts, words, masses), k = queries, out[0].shape[1]
    for q in range(len(bounds)):
        query = words[starts[q] : starts[q + 1]], masses[starts[q] : starts[q + 1]]
        distances, found, reached = search_one(costs, twins, query, corpus, bounds[q], k, cancel)
        for rank in range(k):
            out[0][q, rank], out[1][q, rank] = distances[rank], found[rank]
        for stage in range(len(reached)):
            out[2][q, stage] = reached[stage]
