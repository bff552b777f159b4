"""gensim's LDA with its loop over documents compiled. Chapter 2 writes that loop out, as `infer`."""

from collections.abc import Iterable, Mapping
from itertools import chain, repeat

import numpy as np
from gensim.models import LdaModel
from scipy.sparse import csr_array

from .._support.compiling import inner, kernel


@inner
def _soften(counts: np.ndarray, into: np.ndarray) -> None:
    """exp(digamma(counts)): a series at count + 6, and digamma's recurrence back from there."""
    for k in range(len(counts)):  # three loops, since exp would keep the divisions from vector instructions
        c = counts[k]
        into[k] = (
            (2 * c + 1) / (c * (c + 1))
            + (2 * c + 5) / ((c + 2) * (c + 3))
            + (2 * c + 9) / ((c + 4) * (c + 5))
        )
    for k in range(len(counts)):
        into[k] = np.exp(-into[k])
    for k in range(len(counts)):
        z = counts[k] + 5.5
        into[k] *= z + (1 / 24 - 37 / 5760 / (z * z)) / z


@kernel
def _infer(
    bags: np.ndarray,
    starts: np.ndarray,
    beta: np.ndarray,
    alpha: np.ndarray,
    gamma: np.ndarray,
    credits: np.ndarray,
    settings: tuple[int, float, float],
) -> None:
    """Settle each document's row of `gamma`, and add to `credits`. That and `beta` are words x topics."""
    (iterations, threshold, epsilon), size = settings, len(alpha)
    theta, gained, total, whole = np.empty(size), np.empty(size), np.empty(1), np.empty(1)
    for d in range(len(gamma)):
        counts, words, is_settled = gamma[d], bags[starts[d] : starts[d + 1]], False
        rows, shares = np.empty((len(words), size)), np.empty(len(words))
        for w in range(len(words)):
            for k in range(size):
                rows[w, k] = beta[np.uint64(words[w, 0]), k]
        for done in range(iterations + 1):
            total[0] = counts.sum()
            _soften(total, whole)
            _soften(counts, theta)
            for k in range(size):
                theta[k] /= whole[0]
            np.dot(rows, theta, shares)
            for w in range(len(words)):
                shares[w] = words[w, 1] / (shares[w] + epsilon)
            if is_settled or done == iterations:
                break
            np.dot(shares, rows, gained)
            change = 0.0
            for k in range(size):
                change += abs(alpha[k] + theta[k] * gained[k] - counts[k])
                counts[k] = alpha[k] + theta[k] * gained[k]
            is_settled = change / size < threshold
        for w in range(len(words)):
            for k in range(size):
                credits[np.uint64(words[w, 0]), k] += shares[w] * theta[k]


def count_words(documents: Iterable[list[str]], words: Mapping[str, int]) -> csr_array:
    """Documents x words. Other words are left out."""
    documents, other = list(documents), len(words)
    starts = np.cumsum([0, *map(len, documents)])
    ids = np.fromiter(map(words.get, chain.from_iterable(documents), repeat(other)), np.int64, starts[-1])
    table = csr_array((np.ones_like(ids), ids, starts), (len(documents), other + 1))[:, :other]
    table = table.tocsc().tocsr()  # sorts each row, and sooner than sorting would
    table.sum_duplicates()
    return table


def bags_of_words(documents: Iterable[list[str]], words: Mapping[str, int]) -> list[np.ndarray]:
    """As `doc2bow`, but a bag is an array with a row for each word, which is far quicker to make."""
    table = count_words(documents, words)
    return np.split(np.column_stack([table.indices, table.data]), table.indptr[1:])[:-1]


def infer(model: LdaModel, chunk: list, start: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """As `model.inference(chunk, collect_sstats=True)`, from these topic counts."""
    bags = np.vstack([np.empty((0, 2)), *(bag for bag in chunk if len(bag))])
    beta = np.ascontiguousarray(model.expElogbeta.T, float)
    if bags[:, 0].max(initial=0) >= len(beta):
        raise ValueError("The model's dictionary has more words than its topics do.")
    gamma, credits = start.astype(model.dtype).astype(float), np.zeros_like(beta)
    settings = int(model.iterations), float(model.gamma_threshold), float(np.finfo(model.dtype).eps)
    _infer(bags, np.cumsum([0, *map(len, chunk)]), beta, model.alpha.astype(float), gamma, credits, settings)
    return gamma.astype(model.dtype), np.ascontiguousarray((credits * beta).T, model.dtype)


class CompiledLda(LdaModel):
    def inference(self, chunk: Iterable, collect_sstats: bool = False) -> tuple[np.ndarray, np.ndarray]:
        chunk = list(chunk)
        return infer(self, chunk, self.random_state.gamma(100, 1 / 100, (len(chunk), self.num_topics)))
