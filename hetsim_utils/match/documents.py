"""Which document of one corpus corresponds to which of another, and the words that say so."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

from .. import transport
from .._support import progress
from ..topics import alignment, chance
from ..transport.bags import Bags, embed
from ..vectors.sources import Vectors
from . import METHODS
from .copies import copies_first

BLOCK = 2048  # documents on each side of one table of scores
SHUFFLES = 19  # so that an unrelated document beats them all once in twenty times
EXPLAINED = 300  # a longer document is explained by its heaviest words
Tokens = Sequence[list[str]]
Texts = tuple[Sequence[str], Sequence[str]] | None  # of both sides, as they are written


class Ranking(NamedTuple):
    scores: np.ndarray  # best first; -inf for none
    indices: np.ndarray  # their documents; -1 for none


def weighted(a: Tokens, b: Tokens, vectors: Vectors) -> tuple[Bags, Bags]:
    """Both corpora with TF-IDF masses, a word's rarity being counted over the two together."""
    both = embed([*a, *b], vectors).tfidf()
    return both[: len(a)], both[len(a) :]


def _best(score: Callable[[slice, slice], np.ndarray], rows: int, columns: int, top: int) -> Ranking:
    """Each row's highest scores, a block at a time."""
    scores, found = np.full((rows, top), -np.inf), np.full((rows, top), -1)
    tiles = [(i, j) for i in range(0, rows, BLOCK) for j in range(0, columns, BLOCK)]
    for i, j in progress.bar(tiles, "Matching"):
        down = slice(i, i + BLOCK)
        block = score(down, slice(j, j + BLOCK))
        merged = np.hstack([scores[down], block])
        places = np.hstack([found[down], np.broadcast_to(j + np.arange(block.shape[1]), block.shape)])
        order = np.argsort(-merged, axis=1, kind="stable")[:, :top]
        scores[down], found[down] = np.take_along_axis(merged, order, 1), np.take_along_axis(places, order, 1)
    return Ranking(scores, found)


def rank(a: Bags, b: Bags, method: str, top: int) -> Ranking:
    """The best documents by a method that uses vectors. No document may be empty."""
    if method == "wmd":
        distances, found = transport.nearest(a, b, k=top)
        return Ranking(1 - distances / 2, found)
    if method == "rwmd":
        return _best(
            lambda i, j: 1 - transport.pairwise(a[i], b[j], None, "rwmd-mean") / 2, len(a), len(b), top
        )
    x, y = map(alignment.centred if method == "centred" else normalize, (a.centroids(), b.centroids()))
    return _best(lambda i, j: x[i] @ y[j].T, len(a), len(b), top)


def beats_chance(a: Bags, b: Bags, found: np.ndarray, vectors: Vectors) -> np.ndarray:
    """Whether each pair's centred cosine is as high as any that its first document gets when the words
    of `b` are dealt out at random."""
    x, y = (alignment.centred(side.centroids()).astype(np.float32) for side in (a, b))
    pool, weights = b.vectors, b.weights.astype(np.float32)
    if len(pool) < chance.POOL:
        pool = np.vstack([pool, embed([chance.spare_words(vectors, [*a.words, *b.words])], vectors).vectors])

    def shuffled(rng: np.random.Generator) -> np.ndarray:
        return alignment.centred(weights @ pool[rng.permutation(len(pool))[: len(b.vectors)]])

    bar = chance.best_by_chance(x, shuffled, SHUFFLES).clip(chance.FLOOR)
    return np.column_stack([np.sum(x * y[column], axis=1) for column in found.T]) >= bar[:, None] - 1e-6


def _heaviest(weights: sparse.csr_array, words: np.ndarray, row: int) -> dict[str, float]:
    span = slice(*weights.indptr[row : row + 2])
    order = np.argsort(-weights.data[span], kind="stable")[:EXPLAINED]
    return dict(zip(words[weights.indices[span][order]], weights.data[span][order]))


def _with_vectors(a: Tokens, b: Tokens, vectors: Vectors, method: str, top: int, texts: Texts) -> list[tuple]:
    x, y = weighted(a, b, vectors)
    rows, columns = np.flatnonzero(x.sizes), np.flatnonzero(y.sizes)
    if not (len(rows) and len(columns)):
        raise ValueError(f"No word of the {'second' if len(rows) else 'first'} corpus has a vector.")
    x, y = x[rows], y[columns]
    scores, found = rank(x, y, method, min(top, len(y)))
    if texts:
        tokens = [a[i] for i in rows.tolist()], [b[j] for j in columns.tolist()]
        written = [texts[0][i] for i in rows.tolist()], [texts[1][j] for j in columns.tolist()]
        copies_first(scores, found, tokens, written)
    passed, pairs = beats_chance(x, y, found, vectors), []
    for (i, place), j in progress.bar(np.ndenumerate(found), "Word flows", total=found.size):
        flows = transport.flows(_heaviest(x.weights, x.words, i), _heaviest(y.weights, y.words, j), vectors)
        mass, cost = flows.mass.to_numpy(), flows.cost.to_numpy()
        order = np.argsort(-mass * (1 - cost**2 / 2), kind="stable")  # mass times cosine
        same = mass @ cost < 1e-6  # a copy is a match in any company
        moves = flows.to_numpy()[order[:8]].tolist()
        pairs.append(
            (rows[i], columns[j], place + 1, scores[i, place], not (passed[i, place] or same), moves)
        )
    return pairs


def _by_tfidf(a: Tokens, b: Tokens, top: int, texts: Texts) -> list[tuple]:
    counter = TfidfVectorizer(analyzer=list)
    both = counter.fit_transform([*a, *b])
    x, y, words = both[: len(a)], both[len(a) :], counter.get_feature_names_out()
    scores, found = _best(lambda i, j: (x[i] @ y[j].T).toarray(), len(a), len(b), min(top, len(b)))
    if texts:
        copies_first(scores, found, (a, b), texts)
    pairs = []
    for i, place in zip(*np.nonzero(scores > 0)):
        shared = _heaviest(x[i].multiply(y[found[i, place]]).tocsr(), words, 0)
        moves = [[word, word, share, 0.0] for word, share in shared.items()][:8]
        pairs.append((i, found[i, place], place + 1, scores[i, place], False, moves))
    return pairs


def match(
    a: Tokens, b: Tokens, vectors: Vectors, method: str = "wmd", top: int = 3, texts: Texts = None
) -> pd.DataFrame:
    """The `top` documents of `b` for each of `a`: `row_a`, `row_b`, `rank`, `score`, `no_match` and `moves`.

    `moves` lists the flows that carry most of a match, each as (word_a, word_b, mass, cost). A document
    with nothing to compare gets one row, in which `row_b` is -1. `texts` are both sides as written,
    and put a copy before a text that differs from it only in dropped terms.
    """
    if method not in METHODS:
        raise ValueError(f"No method is called {method!r}. Choose from {', '.join(METHODS)}.")
    pairs = (
        _by_tfidf(a, b, top, texts) if method == "tfidf" else _with_vectors(a, b, vectors, method, top, texts)
    )
    pairs += [(row, -1, 1, np.nan, True, []) for row in set(range(len(a))) - {pair[0] for pair in pairs}]
    table = pd.DataFrame(pairs, columns=["row_a", "row_b", "rank", "score", "no_match", "moves"])
    return table.sort_values(["row_a", "rank"], ignore_index=True)
