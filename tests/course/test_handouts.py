import os

import nbformat
import pytest

from hetsim_utils import cli, datasets
from hetsim_utils._support import files
from hetsim_utils.datasets import downloads

BOOK = sorted(files.shipped("notebooks").glob("*.ipynb"))


def tags(path):
    return [tag for cell in nbformat.read(path, 4).cells for tag in cell.metadata.get("tags", [])]


def test_students_get_every_exercise_and_no_solution(tmp_path):
    cli.main(["course", str(tmp_path / "week 1")])
    for source in BOOK:
        copy = tmp_path / "week 1" / source.name
        nbformat.validate(nbformat.read(copy, 4))
        assert "solution" not in tags(copy) and "<summary>Solution" not in copy.read_text()
        assert tags(copy).count("check") == tags(source).count("exercise") > 0


def test_solutions_can_be_kept_and_work_is_never_overwritten(tmp_path, capsys):
    (tmp_path / BOOK[0].name).write_text("my work")
    cli.main(["course", str(tmp_path), "--solutions"])
    assert (tmp_path / BOOK[0].name).read_text() == "my work" and BOOK[0].name in capsys.readouterr().out
    assert nbformat.read(tmp_path / BOOK[1].name, 4) == nbformat.read(BOOK[1], 4)


@pytest.mark.parametrize("path", BOOK, ids=lambda path: path.stem)
def test_a_chapter_has_three_exercises_each_with_a_folded_solution(path):
    cells = nbformat.read(path, 4).cells
    solutions = [cell for cell in cells if "solution" in cell.metadata.get("tags", [])]
    assert len(solutions) == sum(cell.source.count("### Exercise") for cell in cells) >= 3
    assert all("hide-cell" in c.metadata.tags or c.source.startswith("<details>") for c in solutions)


def test_a_failed_fetch_says_so_in_one_line(upstream):
    with pytest.raises(SystemExit, match=r"18 data set.*Could not download nsf-1990s") as stop:
        cli.main(["fetch"])
    assert "\n" not in str(stop.value) and not list(files.data_dir().glob("*"))


def test_fetch_fills_a_folder(papers_data, upstream, monkeypatch):
    served, _ = upstream
    for name in downloads.SOURCES:
        os.symlink(papers_data / name, served / name)
    monkeypatch.setattr(
        datasets, "DATASETS", {name: datasets.DATASETS[name] for name in ["bbcsport", "twitter"]}
    )
    cli.main(["fetch", str(served.parent / "class")])
    assert len(list((served.parent / "class").iterdir())) == 2 + len(datasets.STOP_LISTS)
