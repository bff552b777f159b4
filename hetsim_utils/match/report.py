"""The result of matching two corpora, and the three files that it is saved as."""

import os
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import jinja2
import pandas as pd

from .._support import files

FILES = ["documents.csv", "topics.csv", "report.html"]
COLUMNS = ["id_a", "id_b", "rank", "score", "no_match", "word_pairs", "row_a", "row_b"]
TOPIC_COLUMNS = ["topic_a", "topic_b", "rank", "score", "no_match", "words_a", "words_b"]
SHOWN = 30  # matches in the report


MARKS = defaultdict(  # what "no match" means
    lambda: "shuffled words come as close to the first text as the second text does",
    hybrid="the two texts are hardly closer in meaning than unrelated ones",
    tfidf="the two texts share no word",
    alone="no other document is close enough to count as a near copy",
)


def _is_ours(path: Path) -> bool:
    """Whether a file is an earlier output. One that somebody has added columns to is theirs."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        head = file.read(20_000)
    if path.suffix == ".html":
        return "<h2>What was read</h2>" in head and "Content-Security-Policy" in head
    return head.partition("\n")[0].split(",") in (COLUMNS, [*COLUMNS, "group"], TOPIC_COLUMNS)


def check_folder(folder: Path, inputs: list[str | Path]) -> None:
    """Refuse a place that cannot take the outputs, before any work is done."""
    nearest = next(path for path in [folder.resolve(), *folder.resolve().parents] if path.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise OSError(f"Cannot write to {folder}: {nearest} is not a folder that you may write to.")
    for path in (folder / name for name in FILES):
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise OSError(f"Cannot replace {path}. Choose another folder for the outputs.")
        if any(path.resolve() == Path(source).expanduser().resolve() for source in inputs):
            raise ValueError(f"The output {path} would replace an input. Choose another folder for it.")
        if path.exists() and not _is_ours(path):
            raise FileExistsError(f"{path} is not an output of hetsim. Move it, or choose another folder.")


def _write_csv(table: pd.DataFrame, path: Path) -> None:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    safe = table.replace(r"\A(\s*[=+\-@]|[\t\r])", r"'\1", regex=True)
    # The byte order mark tells Excel that it is UTF-8.
    safe.to_csv(path, index=False, float_format="%.4f", encoding="utf-8-sig")


@dataclass(repr=False)
class Matches:
    details: pd.DataFrame  # `documents`, with the texts and the flows
    topics: pd.DataFrame
    topic_scores: pd.DataFrame
    statistics: pd.DataFrame
    notes: list[str]
    method: str
    vectors: str

    @property
    def documents(self) -> pd.DataFrame:
        return self.details[COLUMNS + ["group"] * ("group" in self.details)]

    def __repr__(self) -> str:
        if "group" in self.details:
            pairs = self.details[~self.details.no_match]
            copies = len({*pairs.row_a, *pairs.row_b})
            total, groups = copies + self.details.no_match.sum(), pairs.group.nunique()
            return f"{copies:,} of {total:,} documents have a near copy, in {groups:,} group(s)."
        matched = ~self.details.groupby("row_a").no_match.all()
        return f"{matched.sum():,} of {len(matched):,} documents have a match."

    def html(self) -> str:
        """The report, as one page that loads nothing else."""
        first = self.details[self.details["rank"] == 1].sort_values("score", ascending=False, kind="stable")
        matched = first.row_a.isin(self.details.row_a[~self.details.no_match])
        best = self.details[~self.details.no_match].drop_duplicates("row_a").nlargest(SHOWN, "score")
        pages = jinja2.Environment(loader=jinja2.PackageLoader(__package__, "."), autoescape=True)
        return pages.get_template("report.html").render(
            result=self,
            best=best,
            unmatched=first[~matched],
            shown=SHOWN,
            mark=MARKS["alone" if "group" in self.details else self.method],
            values=self.topic_scores.to_numpy(),
        )

    def save(self, folder: str | Path) -> None:
        """Write the three files. Earlier ones are replaced only once all the new ones are complete."""
        folder = Path(folder).expanduser()
        check_folder(folder, [])
        writers: list[Callable[[Path], object]] = [
            partial(_write_csv, self.documents),
            partial(_write_csv, self.topics),
            lambda path: path.write_text(self.html(), "utf-8"),
        ]
        files.write_together(folder, dict(zip(FILES, writers)))
