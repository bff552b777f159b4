"""What a class needs: the notebooks to hand out, and a folder of data."""

import json
from pathlib import Path
from typing import Any

from .. import datasets
from .._support import files, progress


def for_students(notebook: dict[str, Any]) -> dict[str, Any]:
    """Without the solutions. A check may fail without stopping "Run All", as its exercise starts blank."""
    cells = [cell for cell in notebook["cells"] if "solution" not in cell["metadata"].get("tags", [])]
    for cell in cells:
        if "check" in (tags := cell["metadata"].get("tags", [])):
            cell.update(outputs=[], execution_count=None)
            tags.append("raises-exception")
    return notebook | {"cells": cells}


def write_notebooks(folder: Path, solutions: bool = False) -> tuple[list[str], list[str]]:
    """The names of the notebooks written, and of those that were there already and are left alone."""
    written, kept = [], []
    for source in sorted(files.shipped("notebooks").glob("*.ipynb")):
        target, notebook = folder / source.name, json.loads(source.read_bytes())
        if target.exists() or target.is_symlink():
            kept.append(source.name)
            continue
        with files.atomic(target) as scratch:
            scratch.write_text(json.dumps(notebook if solutions else for_students(notebook), indent=1))
        written.append(source.name)
    return written, kept


def fetch_data() -> list[str]:
    """Download and check all the papers' data. One failure does not stop the rest; they are returned."""
    loads: list[tuple[Any, str]] = [(datasets.load_dataset, name) for name in datasets.DATASETS]
    loads += [(datasets.load_stop_list, name) for name in datasets.STOP_LISTS]
    problems = []
    for load, name in progress.bar(loads, "Data"):
        try:
            load(name)
        except OSError as error:
            problems.append(str(error))
    return problems
