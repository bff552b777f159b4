"""The tables that the scripts in book/experiments stored. They always come from the papers' data."""

import pandas as pd

from .. import datasets
from .._support import files
from ..study import voting
from ..study.table import REAL, STAND_IN, Table

ORIGINS = dict.fromkeys(["topic", "document"], "the NSF abstracts") | {
    "search": "four collections that people judged",
    "hybrid": "NSF abstracts, XQuAD and made-up names",
}


def read(name: str) -> pd.DataFrame:
    return pd.read_csv(files.shipped("book/experiments") / f"{name}.csv")


def _say_stored(name: str) -> None:
    from .plots import say

    origin = ORIGINS.get(name.partition("_")[0], "the two papers' data")
    say(f"*Stored: `book/experiments/{name}.py` made this from {origin}. No parameter here changes it.*")


def stored(name: str) -> pd.DataFrame:
    """A script's table, with a line on the page that says where it comes from."""
    _say_stored(name)
    return read(name)


def rows() -> pd.DataFrame:
    return read("table3").replace({"dataset": {"cuisine": STAND_IN}})


def _splits(name: str, found: pd.DataFrame) -> list[voting.Split]:
    """An interval needs to know only which tests were of the same document, so the texts are not loaded."""
    if found.split.max() == 0:
        return voting.splits(pd.DataFrame({"split": ["test"] * found.tested.iloc[0]}))
    return voting.splits(pd.DataFrame(index=range(datasets.DATASETS[name.rstrip("*")].rows)))


_ROWS = rows()
TABLE3 = Table(_ROWS, {name: _splits(name, _ROWS[_ROWS.dataset == name]) for name in [*REAL, STAND_IN]})


def table3() -> Table:
    """Our Table 3, with a line on the page that says where it comes from."""
    _say_stored("table3")
    return TABLE3
