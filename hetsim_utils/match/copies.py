"""Order among the texts that a method cannot tell apart, as they differ only in terms that it drops."""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np

from .coverage import terms


def copies_first(
    scores: np.ndarray,
    found: np.ndarray,
    tokens: Sequence[Sequence[list[str]]],
    texts: Sequence[Sequence[str]],
) -> None:
    """Rewrite a ranking, so that of texts with the same lemmas the most alike as written come first.

    `tokens` and `texts` are the pairs (queries, corpus). A search returns any few of such texts, so the
    others are looked up here. Those with the query's own lemmas come before all the rest.
    """
    groups: dict[int, list[int]] = defaultdict(list)
    keys_a, keys_b = ([hash(tuple(sorted(words))) for words in side] for side in tokens)
    for column, key in enumerate(keys_b):
        groups[key].append(column)

    @cache
    def written(side: int, row: int) -> frozenset[str]:
        words = terms(texts[side][row])
        return frozenset([*words, *(f"{word.lower()} " for word in words)])  # letter case counts for half

    for row, own in enumerate(keys_a):

        def unlikeness(column: int, row: int = row) -> tuple[bool, int]:
            return texts[0][row] != texts[1][column], len(written(0, row) ^ written(1, column))

        ranked = {own: scores[row, 0]} if own in groups and tokens[0][row] else {}
        for score, column in zip(scores[row], found[row]):
            ranked.setdefault(keys_b[column], score)
        known, top = dict(zip(found[row], scores[row])), found.shape[1]
        best = [
            (score if key == own else known.get(column, score), column)
            for key, score in ranked.items()
            for column in (heapq.nsmallest(top, groups[key], unlikeness) if groups[key][1:] else groups[key])
        ]
        scores[row], found[row] = zip(*best[:top])
