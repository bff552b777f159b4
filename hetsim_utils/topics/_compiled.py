"""gensim's LDA with its loop over documents compiled. Chapter 2 writes that loop out, as `infer`."""

from collections.abc import Iterable, Mapping

import numpy as np
from gensim.models import LdaModel
from sklearn.feature_extraction.text import CountVectorizer

from .._support.compiling import inner, kernel


@inner
def _soft(count: float) -> float:
    """exp(digamma(count)): a series at count + 6, and digamma's recurrence back from there."""
    z, steps = count + 5.5, 0.0
    for i in range(3):  # two steps to a division
        steps += (2 * count + 4 * i + 1) / ((count + 2 * i) * (count + 2 * i + 1))
    return (z + (1 / 24 - 37 / 5760 / (z * z)) / z) * np.exp(-steps)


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
    theta, gained = np.empty(size), np.empty(size)
    for d in range(len(gamma)):
        counts, words, is_settled = gamma[d], bags[starts[d] : starts[d + 1]], False
        for done in range(iterations + 1):
            whole = 1 / _soft(counts.sum())
            for k in range(size):
                theta[k], gained[k] = _soft(counts[k]) * whole, 0
            is_last = is_settled or done == iterations
            for w in range(len(words)):
                row, total = beta[np.uint64(words[w, 0])], epsilon
                for k in range(size):
                    total += theta[k] * row[k]
                share = words[w, 1] / total
                into, source = (credits[np.uint64(words[w, 0])], theta) if is_last else (gained, row)
                for k in range(size):
                    into[k] += share * source[k]
            if is_last:
                break
            change = 0.0
            for k in range(size):
                change += abs(alpha[k] + theta[k] * gained[k] - counts[k])
                counts[k] = alpha[k] + theta[k] * gained[k]
            is_settled = change / size < threshold


def bags_of_words(documents: Iterable[list[str]], words: Mapping[str, int]) -> list[np.ndarray]:
    """As `doc2bow`, but a bag is an array with a row for each word. That takes half the time."""
    table = CountVectorizer(analyzer=list, vocabulary=words).transform(documents)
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
