"""A user's corpus: which column of a table is the text, and which the id."""

import warnings
from pathlib import Path

import pandas as pd

from . import tables

PROSE = 3  # words in the average cell of a column that could be the text
HEADING = 4  # words, at most, in a column's name that nobody has confirmed


def _named(table: pd.DataFrame, name: str) -> int | None:
    places = [place for place, column in enumerate(table.columns) if tables.fold(column) == tables.fold(name)]
    if len(places) > 1:
        raise ValueError(f"{len(places)} columns are called {name!r}. Rename one, and choose with --text")
    return places[0] if places else None


def _required(table: pd.DataFrame, name: str) -> int:
    if (place := _named(table, name)) is None:
        raise ValueError(f"it has no column {name!r}, only {', '.join(map(repr, table.columns))}")
    return place


def _strings(column: pd.Series) -> pd.Series:
    return column.astype("string").fillna("").astype(str)


def _text_column(table: pd.DataFrame) -> int:
    """The column called text, or else the only one that holds prose."""
    if (place := _named(table, "text")) is not None:
        return place
    words = [_strings(column).str.split().str.len() for _, column in table.items()]
    prose = [place for place, counts in enumerate(words) if counts[counts > 0].mean() >= PROSE]
    prose = prose or list(range(len(words)))
    if len(prose) > 1:
        names = ", ".join(repr(table.columns[place]) for place in prose)
        raise ValueError(f"the text could be any of {names}. Name it with --text (in Python, text=)")
    if len(str(heading := table.columns[prose[0]]).split()) > HEADING:
        raise ValueError(f"{heading!r:.50} looks like a document. Add a header row, or name it with --text")
    return prose[0]


def as_corpus(table: pd.DataFrame, text: str | None = None, id: str | None = None) -> pd.DataFrame:
    """A table with `id` and `text` in front, both as strings."""
    if table.empty:
        raise ValueError("it holds no documents")
    table = table.reset_index(drop=True)
    at_text = _required(table, text) if text else _text_column(table)
    at_id = _required(table, id) if id else _named(table, "id")
    if table.iloc[:, at_text].map(lambda cell: not pd.api.types.is_scalar(cell)).any():
        raise ValueError(f"the column {table.columns[at_text]!r} holds lists or objects, not text")
    ids = pd.Series(table.index + 1) if at_id is None else table.iloc[:, at_id]
    others = table.iloc[:, [place for place in range(table.shape[1]) if place not in (at_id, at_text)]]
    front = pd.DataFrame({"id": _strings(ids).str.strip(), "text": _strings(table.iloc[:, at_text])})
    return pd.concat([front, others.rename(columns={"id": "file_id", "text": "file_text"})], axis=1)


def flaws(corpus: pd.DataFrame) -> list[str]:
    counts = {
        "text(s) are empty": (corpus.text.str.strip() == "").sum(),
        "id(s) are empty": (corpus.id == "").sum(),
        "id(s) repeat an earlier one": (corpus.id.duplicated() & (corpus.id != "")).sum(),
    }
    return [f"{count} {flaw}" for flaw, count in counts.items() if count]


def read(path: str | Path, text: str | None = None, id: str | None = None) -> tuple[pd.DataFrame, list[str]]:
    """A corpus, and notes on what its file holds besides."""
    if not Path(path).expanduser().exists():
        raise FileNotFoundError(f"There is no file or folder {path}.")
    try:
        table, notes = tables.read(Path(path).expanduser(), tables.fold(text or "text"))
        return as_corpus(table, text, id), notes
    except ValueError as error:
        raise ValueError(f"Cannot read {path}: {str(error).rstrip('.')}.") from None


def read_corpus(path: str | Path, text: str | None = None, id: str | None = None) -> pd.DataFrame:
    """Your own documents as a data frame: `id`, `text`, and the file's other columns.

    `path` is a CSV or TSV file (UTF-8, UTF-16 or Windows-1252; comma, semicolon or tab), a workbook,
    JSON Lines, Parquet, a `.txt` file with one document a line, or a folder of `.txt` files. The limit
    is 500 MB. `text` and `id` name the columns, in any letter case. By default the text is the column
    called "text", or else the only one that holds prose; the ids are the column "id", or else 1, 2, 3...

    Cells stay as typed, so "NA" is a text and "007" an id. Every row that is not blank is returned.
    One warning counts empty texts, repeated ids, and what was left out: title rows, blank rows and sheets.

    >>> from pathlib import Path
    >>> import hetsim_utils as hs
    >>> _ = Path("pets.csv").write_text("ID;Text\\n007;Cats sleep, mostly\\n008;NA\\n")
    >>> hs.read_corpus("pets.csv").values.tolist()
    [['007', 'Cats sleep, mostly'], ['008', 'NA']]
    """
    corpus, notes = read(path, text, id)
    if notes := notes + flaws(corpus):
        warnings.warn(f"{Path(path).name}: {'; '.join(notes)}.", stacklevel=2)
    return corpus
