"""Exact WMD for many pairs: cut the work into blocks, bound each block at once, and search each query."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from .._support import blocks
from ._bounds import STEPS, cheapest_steps, first_bounds
from ._costs import fill_costs, word_costs
from ._lanes import aligned, whole_lanes
from ._search import SOLVED, search_each
from .bags import Bags

QUERIES = 2048  # in a block. They share one table of word costs, so a word in several is priced once
ROUTES = 2**25  # in a block of `all_pairs`: about a second of solving, after which Ctrl-C is heard
_WORDS = 768  # of the queries, at most, in one thread's turn


class Found(NamedTuple):
    distances: np.ndarray
    indices: np.ndarray
    reached: np.ndarray  # for each query, the pairs that reached each stage; the last column was solved


def _query_blocks(queries: Bags, corpus: Bags, least: int, cells: int) -> list[slice]:
    """As few even runs of queries as have tables of at most `cells`, but `least` of them."""
    room = cells // max(len(corpus.vectors), len(corpus))
    starts, words, sizes = queries.weights.indptr, queries.weights.indices, queries.sizes
    count = max(least, -(-len(queries) // QUERIES))
    while count < len(queries):
        runs = blocks.runs(sizes, sizes.sum() / count)
        if all(len(pd.unique(words[starts[r.start] : starts[r.stop]])) <= room for r in runs):
            return runs
        count += 1 + count // 4
    return [slice(i, i + 1) for i in range(len(queries))]


def _arrays(table: sparse.csr_array | sparse.csc_array) -> tuple[np.ndarray, ...]:
    return table.indptr, table.indices, table.data


def _blank(queries: int, k: int) -> Found:
    return Found(
        np.empty((queries, k)), np.empty((queries, k), int), np.empty((queries, SOLVED + 1), np.int32)
    )


def _room_for_costs(queries: Bags, corpus: Bags) -> np.ndarray:
    """An empty table of word costs. Its rows are whole lanes, as the search reads it in squares."""
    width = whole_lanes(len(corpus.vectors))
    return aligned(len(queries.vectors) * width).reshape(-1, width)


def _top_block(queries: Bags, rows: slice, corpus: Bags, k: int, squared: bool, threads: int) -> Found:
    """The k nearest for some queries. The threads fill one table of costs together, and then all read it."""
    queries = queries if rows.stop - rows.start == len(queries) else queries[rows]
    x, y, found = queries.vectors, corpus.vectors, _blank(len(queries), k)
    (starts, words, masses), documents = _arrays(queries.weights), _arrays(corpus.weights)
    holders = _arrays(corpus.weights.tocsc())
    costs, twins = _room_for_costs(queries, corpus), np.empty(len(x), int)
    steps = np.empty((-(-len(x) // 4), len(corpus)), np.uint32)
    step = max(float(word_costs(x[:16], y[:256], squared).max()), 1e-20) / STEPS  # any is valid

    def price(top: int) -> None:
        span = slice(top, top + height)
        twins[span] = fill_costs(x[span], y, squared, costs[span])
        cheapest_steps(costs[span], twins[span], step, documents, steps[top // 4 : span.stop // 4])

    def find(run: slice) -> None:
        # A run of queries at a time: between short ones, the threads would wait for Python's lock.
        some = starts[run.start : run.stop + 1], words, masses
        bounds = first_bounds((costs, twins, steps), step, some, documents, holders)
        search_each(costs, twins, some, documents, bounds, not squared, tuple(table[run] for table in found))

    turns_each = math.ceil(len(x) / (threads * _WORDS))
    height = 4 * math.ceil(len(x) / (4 * threads * turns_each))  # the bounds take four words at a time
    turns = blocks.runs(queries.sizes, min(_WORDS / 4, queries.sizes.sum() / (8 * threads)))
    with blocks.threads(threads) as each:
        each(price, range(0, len(x), height))
        each(find, turns)
    return found


def top_k(queries: Bags, corpus: Bags, k: int, n_jobs: int | None = None, squared: bool = False) -> Found:
    """Each query's k nearest documents. No document may be empty. `squared` squares the word costs."""
    if not (queries.sizes.all() and corpus.sizes.all() and 1 <= k <= len(corpus)):
        raise ValueError(f"No document may be empty, and k must lie between 1 and {len(corpus)}.")
    workers = blocks.workers(n_jobs)
    if blocks.on_cluster():
        threads, runs = 1, _query_blocks(queries, corpus, workers, blocks.CELLS)
    else:
        threads, runs = workers, _query_blocks(queries, corpus, 1, blocks.CELLS * max(workers, 3))
    tasks = [(queries, rows, corpus, k, squared, threads) for rows in runs]
    distances, indices, reached = map(np.vstack, zip(*blocks.run_whole(_top_block, tasks, "Nearest by WMD")))
    order = np.lexsort((indices, distances))
    return Found(np.take_along_axis(distances, order, 1), np.take_along_axis(indices, order, 1), reached)


def _solve_block(queries: Bags, rows: slice, corpus: Bags, columns: slice, squared: bool) -> np.ndarray:
    queries, corpus = queries[rows], corpus[columns]
    costs, found = _room_for_costs(queries, corpus), _blank(len(queries), len(corpus))
    twins = fill_costs(queries.vectors, corpus.vectors, squared, costs)
    no_bounds = np.zeros(found.indices.shape, np.float32)
    search_each(
        costs, twins, _arrays(queries.weights), _arrays(corpus.weights), no_bounds, not squared, tuple(found)
    )
    return np.take_along_axis(found.distances, found.indices.argsort(), 1)


def all_pairs(queries: Bags, corpus: Bags, n_jobs: int | None = None, squared: bool = False) -> np.ndarray:
    """The WMD of every query to every document. No document may be empty."""
    # Each pair has a fixed cost too, which counts here as a few more words.
    down, across = (blocks.runs(side.sizes + 8, ROUTES**0.5) for side in (queries, corpus))
    tiles = [(rows, columns) for rows in down for columns in across]
    tasks = [(queries, rows, corpus, columns, squared) for rows, columns in tiles]
    out = np.empty((len(queries), len(corpus)))
    for solved, tile in zip(blocks.run(_solve_block, tasks, n_jobs, "WMD"), tiles, strict=True):
        out[tile] = solved
    return out


def compile_kernels() -> None:
    """Search once, so that numba compiles now and not in the middle of a chapter."""
    two = Bags(sparse.csr_array(np.eye(2)), np.eye(2, dtype=np.float32), np.arange(2), np.zeros(2))
    top_k(two, two, k=1)
