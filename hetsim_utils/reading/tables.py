"""A user's file as a table of strings, with notes on whatever in it is not a row of that table."""

import csv
import io
import json
import re
import tempfile
import zipfile
from itertools import islice
from pathlib import Path
from statistics import mode

import pandas as pd
from bs4 import UnicodeDammit

MAX_BYTES = 500_000_000
TOP = 30  # the header is among this many rows
Grid = list[list[str]]
Table = tuple[pd.DataFrame, list[str]]
csv.field_size_limit(MAX_BYTES)


def fold(name: object) -> str:
    """A column's name, whatever its letter case and the spaces around it."""
    return " ".join(str(name).split()).casefold()


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(f"it holds {size / 1e6:,.0f} MB, over the limit of {MAX_BYTES / 1e6:.0f}. Split it")


def decode(path: Path) -> str:
    data = path.read_bytes()
    content = data and UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if content and "\0" in content:
        raise ValueError(f"{path.name} is not text. Save it as CSV in UTF-8")
    return (content or "").replace("\r\n", "\n").replace("\r", "\n")


def _naming(rows: Grid, name: str) -> int | None:
    """The first row that has a cell with this name."""
    return next((i for i, row in enumerate(rows[:TOP]) if name in map(fold, row)), None)


def _width(row: list[str]) -> int:
    return max((place + 1 for place, cell in enumerate(row) if cell.strip()), default=0)


def _from_grid(grid: Grid, name: str) -> Table:
    """The header is the row that names the text column, or else the first that is as wide as most rows."""
    rows = [(number, row[:width]) for number, row in enumerate(grid, 1) if (width := _width(row))]
    if not rows:
        raise ValueError("it is empty")
    top = _naming([row for _, row in rows], name)
    if top is None:
        usual = mode(len(row) for _, row in reversed(rows))
        top = next(i for i, (_, row) in enumerate(rows) if len(row) >= usual)
    (start, header), body = rows[top], rows[top + 1 :]
    header = grid[start - 1][: max(len(row) for _, row in rows[top:])]
    for number, row in body:
        if len(row) > len(header):
            raise ValueError(
                f"row {number} has {len(row)} cells and the header {len(header)}. "
                "Put quotes round a text that holds the separator"
            )
    notes = [f"{top} row(s) above the header were left out"] * bool(top)
    if blank := rows[-1][0] - start - len(body):
        notes.append(f"{blank} blank row(s) were left out")
    cells = [row + [""] * (len(header) - len(row)) for _, row in body]
    names = [cell.strip() or f"column {place}" for place, cell in enumerate(header, 1)]
    return pd.DataFrame(cells, columns=names, dtype=str), notes


def _separator_in_header(content: str, name: str, separators: str) -> str | None:
    """The separator that sets the text column's name apart, or "\\0" if that name has a line to itself."""
    for line in islice(io.StringIO(content), TOP):
        for separator in "\0" + separators:
            if name in map(fold, next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])):
                return separator
    return None


def _sniffed_separator(content: str) -> str:
    import duckdb

    with tempfile.TemporaryDirectory() as folder:
        filled = re.sub(r"(?m)^(\s*|```.*)\n", "", content)  # the sniffer would take these for rows
        (copy := Path(folder, "table.csv")).write_text(filled, "utf-8", newline="")
        try:
            query = "SELECT Delimiter, len(Columns) FROM sniff_csv(?, all_varchar = true)"
            [(separator, columns)] = duckdb.execute(query, [str(copy)]).fetchall()
        except duckdb.Error:
            raise ValueError("its columns cannot be made out. Name the text column with --text") from None
    # Under a heading without it, a mark that always has a space after it is the texts' own punctuation.
    punctuation = separator not in content.lstrip().partition("\n")[0] + content.replace(separator + " ", "")
    return separator if columns > 1 and not punctuation else "\0"


def delimited(content: str, name: str) -> Table:
    if not content.strip():
        raise ValueError("it is empty")
    separator = _separator_in_header(content, name, ",;\t|") or _sniffed_separator(content)
    reader = csv.reader(io.StringIO(content), delimiter=separator, strict=True, skipinitialspace=True)
    grid: Grid = []
    try:
        grid.extend(reader)
    except csv.Error:
        raise ValueError(
            f'a quote in row {len(grid) + 1} is not closed properly. Inside a quoted text, write " as ""'
        ) from None
    table, notes = _from_grid(grid, name)
    if separator == "\0" and fold(table.columns[0]) != name and set(table.columns[0]) & set(",;\t|"):
        raise ValueError("its rows have different numbers of cells. Name the text column with --text")
    return table, notes


def lines(content: str, name: str) -> Table:
    """One document a line, unless a header shows it to be a spreadsheet's export as text."""
    if _separator_in_header(content, name, "\t") == "\t":
        return delimited(content, name)
    every = content.rstrip().split("\n")
    filled = [line for line in every if line.strip()]
    blank = len(every) - len(filled)
    return pd.DataFrame({"text": filled}, dtype=str), [f"{blank} blank line(s) were left out"] * bool(blank)


def workbook(path: Path, name: str) -> Table:
    """The first sheet that names the text column, or else the longest."""
    from python_calamine import CalamineError

    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            check_size(sum(member.file_size for member in archive.infolist()))
    try:
        sheets = pd.read_excel(path, None, header=None, dtype=str, na_filter=False, engine="calamine")
    except CalamineError as error:
        raise ValueError(f"it is not a workbook that can be opened ({error})") from None
    grids = {title: sheet.fillna("").to_numpy().tolist() for title, sheet in sheets.items()}
    named = [title for title, grid in grids.items() if _naming(grid, name) is not None]
    chosen = named[0] if named else max(grids, key=lambda title: len(grids[title]))
    table, notes = _from_grid(grids.pop(chosen), name)
    return table, notes + [f"the sheet {title!r} was left out" for title, grid in grids.items() if grid]


def json_records(content: str) -> Table:
    """JSON Lines, or one list of objects. Numbers stay as typed."""
    records = []
    for number, piece in enumerate([content] if content.lstrip()[:1] == "[" else content.split("\n"), 1):
        try:
            found = json.loads(piece.strip() or "[]", parse_int=str, parse_float=str)
        except json.JSONDecodeError as error:
            raise ValueError(f"line {number + error.lineno - 1} is not JSON ({error.msg})") from None
        records += found if isinstance(found, list) else [found]
    if not all(isinstance(record, dict) for record in records):
        raise ValueError('each record must be an object, such as {"id": "1", "text": "..."}')
    return pd.DataFrame(records), []


def folder(path: Path) -> Table:
    """Each .txt file in or under a folder is a document, and its path is its id."""
    every = sorted(file for file in path.rglob("*") if file.is_file())
    texts = [file for file in every if file.suffix.lower() == ".txt" and not file.name.startswith(".")]
    check_size(sum(file.stat().st_size for file in texts))
    rows = [(file.relative_to(path).with_suffix("").as_posix(), decode(file).strip()) for file in texts]
    others = len(every) - len(texts)
    notes = [f"{others} file(s) that are hidden or not .txt were left out"] * bool(others)
    return pd.DataFrame(rows, columns=["id", "text"], dtype=str), notes


def read(path: Path, name: str) -> Table:
    """Any kind of file, by its suffix. `name` is the folded name of the text column."""
    if path.is_dir():
        return folder(path)
    check_size(path.stat().st_size)
    match path.suffix.lower():
        case ".csv" | ".tsv" | ".tab":
            return delimited(decode(path), name)
        case ".txt":
            return lines(decode(path), name)
        case ".xlsx" | ".xlsm" | ".xls" | ".ods":
            return workbook(path, name)
        case ".jsonl" | ".ndjson" | ".json":
            return json_records(decode(path))
        case ".parquet":
            table = pd.read_parquet(path, dtype_backend="numpy_nullable")
            return table.reset_index(drop=table.index.name is None), []
    raise ValueError("give a .csv, .tsv, .xlsx, .jsonl, .parquet or .txt file, or a folder of .txt files")
