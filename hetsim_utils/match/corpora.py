"""From two corpora of your own to matched documents and topics: the chapters' steps in one call."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from numbers import Integral
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pandas as pd
from gensim.models import KeyedVectors

from .. import reading, text, topics
from .._support import progress
from ..topics import matching
from ..transport.distances import MAX_WORDS
from ..vectors import encoders
from ..vectors.sources import load_vectors, lookup
from . import METHODS, cleaning, coverage, documents, report

PER_TOPIC = 10  # documents, at least
Source: TypeAlias = str | Path | pd.DataFrame
Pair = str | tuple[str | None, str | None] | list[str] | None


@dataclass
class Side:
    name: str
    corpus: pd.DataFrame
    language: str
    tokens: list[list[str]]
    notes: list[str]
    texts: Sequence[str] = ()  # cleaned
    doubts: Sequence[str] = ()  # those of the notes that question the language


def _both(value: Pair, option: str) -> list:
    values = [value] if value is None or isinstance(value, str) else list(value)
    if len(values) not in (1, 2):
        raise ValueError(f"Give one {option} for both sides, or one for each, not {len(values)}.")
    return [values[0], values[-1]]


def _side(source: Source, name: str, column: str | None, id: str | None, language: str, method: str) -> Side:
    if isinstance(source, pd.DataFrame):
        corpus, notes = reading.as_corpus(source, column, id), list[str]()
    else:
        (corpus, notes), name = reading.read(source, column, id), Path(source).resolve().name
    notes = [corpus.attrs["used"], *notes]
    texts, cleaned = cleaning.clean(progress.bar(corpus.text, f"Cleaning {name}"), language)
    corpus["id"] = corpus.id.map(cleaning.recoded)  # one foreign byte garbles a whole file
    doubts = coverage.language_notes(texts, language)
    tokens = text.lemmatize(progress.bar(texts, f"Reading {name}"), language)
    sizes = np.array([len(set(words)) for words in tokens])
    if not sizes.any():
        causes = "; ".join([notes[0], *cleaned, *doubts])
        raise ValueError(
            f"No text in {name} has a word to compare ({causes}). Is the text column the right one?"
        )
    if method == "wmd" and sizes.max() > MAX_WORDS:
        raise ValueError(
            f"Document {corpus.id[sizes.argmax()]!r} of {name} has {sizes.max():,} distinct words; exact WMD "
            f"takes at most {MAX_WORDS:,}. Split it, or use --method rwmd."
        )
    notes += [*doubts, *cleaned, *reading.flaws(corpus.assign(text=texts))]
    notes += coverage.dropped_terms(texts, language)
    if wordless := sum(bool(each) and not words for each, words in zip(texts, tokens)):
        notes.append(f"{wordless} text(s) hold only stop words, numbers or words under three letters")
    return Side(name, corpus, language, tokens, notes, texts, doubts)


def _statistics(side: Side, other: Side, vectors: KeyedVectors | None) -> dict[str, str]:
    counts = pd.Series(list(chain(*side.tokens)), dtype=object).value_counts()
    shared = counts.index.isin(set(chain(*other.tokens)))
    running = sum(len(text.tokenize(document)) for document in side.texts)
    found = {
        "Source": side.name,
        "Language": side.language,
        "Documents": f"{len(side.corpus):,}",
        "Running words": f"{running:,}",
        "Left out as stop words, numbers or too short": f"{1 - counts.sum() / running:.0%}",
        "Distinct words kept": f"{len(counts):,}",
        "Distinct words that the other side has too": f"{shared.mean():.0%}",
        "Running words that the other side has too": f"{counts[shared].sum() / counts.sum():.0%}",
    }
    if vectors is not None:
        known = lookup(counts.index, vectors).known
        if not known.any():
            raise ValueError("; ".join([f"No word of {side.name} has a vector", *side.doubts]) + ".")
        found["Running words with a vector"] = f"{counts[known].sum() / counts.sum():.1%}"
        found["Commonest words without one"] = ", ".join(counts.index[~known][:10]) or "none"
        if lost := set(counts.index[~known]):
            side.notes.append(f"{len(lost):,} distinct word(s) have no vector and were left out")
            if empty := sum(bool(words) and lost.issuperset(words) for words in side.tokens):
                side.notes.append(f"{empty} text(s) have no word with a vector")
    return found


def _topic_model(side: Side, n_topics: int | None) -> pd.DataFrame:
    filled = [words for words in side.tokens if words]
    n_topics = n_topics or int(np.clip(round(len(filled) ** 0.5 / 2), 2, 40))
    if len(filled) < PER_TOPIC * n_topics:
        raise ValueError(
            f"{side.name} has {len(filled)} documents with words, too few for {n_topics} topics, "
            f"which need {PER_TOPIC * n_topics}."
        )
    return topics.beta(topics.train_lda(filled, n_topics))


def _topics(
    sides: list[Side], vectors: KeyedVectors | None, n_topics: int | None, top: int
) -> tuple[pd.DataFrame, pd.DataFrame, list[str]]:
    """The matches, all the scores, and if there are none the reason."""
    method = "hellinger" if vectors is None else matching.DEFAULT
    try:
        a, b = (_topic_model(side, n_topics) for side in progress.bar(sides, "Training topics"))
        found, scores = (
            matching.match_topics(a, b, vectors, method, top),
            matching.similarity(a, b, vectors, method),
        )
    except ValueError as error:  # the documents can be matched all the same
        return pd.DataFrame(columns=report.TOPIC_COLUMNS), pd.DataFrame(), [f"There are no topics: {error}"]
    scores.index, scores.columns = ([f"{k}: {w}" for k, w in topics.top_words(m, 3).items()] for m in (a, b))
    return found, scores, []


def _documents(a: Side, b: Side, vectors: KeyedVectors | None, method: str, top: int) -> pd.DataFrame:
    found = documents.match(a.tokens, b.tokens, vectors, method, top, (a.texts, b.texts))
    x, y = (
        side.corpus[["id", "text"]].reindex(rows).fillna("")
        for side, rows in [(a, found.row_a), (b, found.row_b)]
    )
    return found.assign(
        id_a=x.id.to_numpy(),
        id_b=y.id.to_numpy(),
        word_pairs=["; ".join(f"{move[0]} → {move[1]}" for move in moves[:5]) for moves in found.moves],
        row_a=found.row_a + 1,
        row_b=(found.row_b + 1).astype("Int64").where(found.row_b >= 0),
        text_a=x.text.to_numpy(),
        text_b=y.text.to_numpy(),
    )


def _false_copies(found: pd.DataFrame, a: Side, b: Side) -> list[str]:
    perfect = found[(found["rank"] == 1) & (found.score > 1 - 1e-6)]
    pairs = [(a.texts[i - 1], b.texts[j - 1]) for i, j in zip(perfect.row_a, perfect.row_b)]
    unlike = [(x, y) for x, y in pairs if text.tokenize(x) != text.tokenize(y)]
    return [
        f"{len(unlike):,} first match(es) score 1 but are not copies, such as {x[:60]!r} and {y[:60]!r}."
        for x, y in unlike[:1]
    ]


def match_corpora(
    a: Source,
    b: Source,
    out: str | Path | None = None,
    *,
    method: str = "wmd",
    top: int = 3,
    vectors: str | Path | KeyedVectors | None = None,
    languages: Pair = "en",
    topics: int | None = None,
    text: Pair = None,
    id: Pair = None,
) -> report.Matches:
    """Match the documents and the topics of two corpora. This is the command `hetsim match`.

    `a` and `b` are paths for `read_corpus`, or data frames. The result has the data frames `documents`,
    `topics` and `statistics`, and a list of `notes` on what was used, cleaned or left out. With `out`, that
    folder gets documents.csv, topics.csv and report.html: all three, or none.

    `method` is "wmd" (exact, with TF-IDF masses), "rwmd", "centred", "embedding" or "tfidf". `vectors` is
    a source for `load_vectors`, or its result; the default is MiniLM, in its multilingual form unless both
    sides are English. `languages`, `text` and `id` take one value, or a pair with one for each side.
    `text="title+abstract"` joins columns.
    `topics` is the number of topics on each side; the default grows with the corpus, from 2 to 40.

    >>> import pandas as pd
    >>> import hetsim_utils as hs
    >>> a = pd.DataFrame({"text": ["Physicians treat the sick"]})
    >>> b = pd.DataFrame({"id": ["war", "health"], "text": ["Soldiers fought", "Doctors cure patients"]})
    >>> hs.match_corpora(a, b, top=1).documents.id_b.tolist()
    ['health']
    """
    if method not in METHODS:
        raise ValueError(f"No method is called {method!r}. Choose from {', '.join(METHODS)}.")
    for name, count in {"top": top, "topics": 1 if topics is None else topics}.items():
        if not isinstance(count, Integral) or count < 1:
            raise ValueError(f"`{name}` must be a whole number from 1, not {count!r}.")
    if out is not None:
        report.check_folder(Path(out).expanduser(), [s for s in (a, b) if not isinstance(s, pd.DataFrame)])
    codes = [code.strip().lower() for code in _both(languages, "language")]
    options = zip((a, b), "AB", _both(text, "text column"), _both(id, "id column"), codes)
    first, second = sides = [_side(*each, method) for each in options]

    default = encoders.MINILM if codes == ["en", "en"] else encoders.MULTILINGUAL
    source = default if vectors is None else vectors
    for side in sides:
        if vectors is None and method != "tfidf" and side.language not in encoders.LANGUAGES:
            side.notes.append(
                f"the default encoder was not trained on the language {side.language!r}, so its matches "
                "may be poor. Give --vectors that cover it, or use --method tfidf"
            )
    if method == "tfidf":
        table, source = None, "none"
    elif isinstance(source, KeyedVectors):
        table, source = source, "your own"
    else:
        table, source = load_vectors(source, set(chain(*first.tokens, *second.tokens))), str(source)
    statistics = pd.DataFrame(
        {"A": _statistics(first, second, table), "B": _statistics(second, first, table)}
    )

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        found = _documents(first, second, table, method, top)
        matched, scores, notes = _topics(sides, table, topics, top)
    notes += _false_copies(found, first, second)
    notes += dict.fromkeys(str(warning.message) for warning in caught if warning.category is UserWarning)
    notes = [f"{side.name}: {note}." for side in sides for note in side.notes] + notes
    result = report.Matches(found, matched, scores, statistics, notes, method, source)
    if out is not None:
        result.save(out)
    return result
