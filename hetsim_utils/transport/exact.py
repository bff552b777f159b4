"""Exact WMD for many pairs: cut the work into blocks, bound each block at once, and search each query."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from .._support import blocks
from ._costs import cheapest, cheapest_across, word_costs
from ._search import search
from .bags import Bags

QUERIES = 256  # in a block. They share one table of word costs, so a word in several is priced once
ROUTES = 2**25  # in a block of `all_pairs`: about a second of solving, after which Ctrl-C is heard


class Found(NamedTuple):
    distances: np.ndarray
    indices: np.ndarray
    reached: np.ndarray  # for each query, the pairs that reached each stage; the last column was solved


def _query_blocks(queries: Bags, corpus: Bags, workers: int) -> list[slice]:
    """Few, even runs of queries whose tables fit in a block, and as many for each worker."""
    room = blocks.CELLS // max(len(corpus.vectors), len(corpus))
    starts, words, sizes = queries.weights.indptr, queries.weights.indices, queries.sizes
    step = max(workers, 2)
    count = step * -(-len(queries) // (step * QUERIES))
    while count < len(queries):
        runs = blocks.runs(sizes, sizes.sum() / count)
        if all(
            max(len(np.unique(words[starts[r.start] : starts[r.stop]])), r.stop - r.start) <= room
            for r in runs
        ):
            return runs
        count += step * (1 + count // (4 * step))
    return [slice(i, i + 1) for i in range(len(queries))]


def _search_block(queries: Bags, corpus: Bags, centres: np.ndarray | None, k: int, squared: bool) -> Found:
    """The k nearest for some queries. Without the corpus's `centres`, nothing is bounded."""
    costs = word_costs(queries.vectors, corpus.vectors, squared)
    if centres is None:
        bounds = np.zeros((len(queries), len(corpus)), np.float32)
    else:
        a, b = queries.weights.astype(np.float32), corpus.weights.astype(np.float32)
        bounds = word_costs(queries.centroids().astype(np.float32), centres, squared)
        np.maximum(bounds, a @ cheapest_across(costs, b), out=bounds)
        np.maximum(bounds, (b @ cheapest(costs, a).T).T, out=bounds)
    documents = corpus.weights.indptr, corpus.weights.indices, corpus.weights.data
    cuts = queries.weights.indptr[1:-1]
    each = zip(np.split(queries.weights.indices, cuts), np.split(queries.weights.data, cuts))
    # Mass on a shared word can stay put, by the triangle inequality. Squared costs do not obey it.
    results = [search(costs, query, documents, bound, k, not squared) for query, bound in zip(each, bounds)]
    return Found(*map(np.array, zip(*results)))


def _top_block(queries: Bags, rows: slice, corpus: Bags, centres: np.ndarray, k: int, squared: bool) -> Found:
    return _search_block(queries[rows], corpus, centres, k, squared)  # cut here, so that one copy is alive


def top_k(queries: Bags, corpus: Bags, k: int, n_jobs: int | None = None, squared: bool = False) -> Found:
    """Each query's k nearest documents. No document may be empty. `squared` squares the word costs."""
    if not (queries.sizes.all() and corpus.sizes.all() and 1 <= k <= len(corpus)):
        raise ValueError(f"No document may be empty, and k must lie between 1 and {len(corpus)}.")
    centres = corpus.centroids().astype(np.float32)
    runs = _query_blocks(queries, corpus, blocks.workers(n_jobs))
    tasks = [(queries, rows, corpus, centres, k, squared) for rows in runs]
    distances, indices, reached = map(
        np.vstack, zip(*blocks.run(_top_block, tasks, n_jobs, "Nearest by WMD"))
    )
    order = np.lexsort((indices, distances))
    return Found(np.take_along_axis(distances, order, 1), np.take_along_axis(indices, order, 1), reached)


def _solve_block(queries: Bags, rows: slice, corpus: Bags, columns: slice, squared: bool) -> np.ndarray:
    corpus = corpus[columns]
    distances, indices, _ = _search_block(queries[rows], corpus, None, len(corpus), squared)
    return np.take_along_axis(distances, indices.argsort(axis=1), 1)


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
    """Search once, so that numba compiles now (half a minute) and not in the middle of a chapter."""
    two = Bags(sparse.csr_array(np.eye(2)), np.eye(2, dtype=np.float32), np.arange(2), np.zeros(2))
    top_k(two, two, k=1)
