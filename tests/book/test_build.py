import shutil
import subprocess

import build
import launching
import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

FELL_BACK = "display('sample', metadata={'hetsim': {'fell_back': True}})"


def project(root, code, prose="", more=()):
    (root / "notebooks").mkdir()
    (root / "book" / "static").mkdir(parents=True)
    shutil.copy(build.ROOT / "_config.yml", root)
    (root / "book" / "references.bib").touch()
    (root / "book" / "index.md").write_text("# Book\n")
    (root / "book" / "_toc.yml").write_text(
        "format: jb-book\nroot: book/index\nchapters:\n- file: notebooks/00_a\n"
    )
    path = root / "notebooks" / "00_a.ipynb"
    cells = [new_markdown_cell(f"# A\n{prose}"), new_code_cell(code), *more]
    nbformat.write(new_notebook(cells=cells), path)
    return path, path.read_bytes()


def test_the_book_holds_fresh_outputs_and_the_notebook_is_untouched(tmp_path):
    path, before = project(tmp_path, "print(6 * 7 * 1001)")
    build.main(["book"], tmp_path)
    assert "42042" in (tmp_path / "_build/html/notebooks/00_a.html").read_text()
    assert path.read_bytes() == before


def test_a_crashing_cell_fails_the_build(tmp_path):
    project(tmp_path, "1 / 0")
    with pytest.raises(SystemExit, match="(?s)00_a.ipynb failed.*ZeroDivisionError"):
        build.main(["book"], tmp_path)
    assert not (tmp_path / "_build/html").exists()


@pytest.mark.parametrize("check", ["assert x, 'Hint: any'", "assert x + 1 == 2, 'Hint: any'"])
def test_a_check_that_passes_or_crashes_on_its_blank_fails_the_build(tmp_path, check):
    cells = {"exercise": "x = ...", "solution": "x = 1", "check": check}
    project(
        tmp_path, "1", more=[new_code_cell(code, metadata={"tags": [tag]}) for tag, code in cells.items()]
    )
    with pytest.raises(SystemExit, match="no hint on its blank"):
        build.main(["book"], tmp_path)


@pytest.mark.parametrize(
    "remote, address",
    [
        ("git@github.com:some/book.git", "https://github.com/some/book"),
        ("https://user:token@github.com/some/my.book", "https://github.com/some/my.book"),
        ("https://notgithub.com/some/book.git", None),
        ("../book.git", None),
    ],
)
def test_the_address_comes_from_the_remote(tmp_path, monkeypatch, remote, address):
    monkeypatch.delenv("GITHUB_REPOSITORY", raising=False)
    subprocess.run(f"git init -q && git remote add origin {remote}", shell=True, cwd=tmp_path, check=True)
    assert launching.repository(tmp_path) == address


@pytest.mark.parametrize("name", ["some/book", ""])
def test_buttons_and_the_set_up_cell_come_only_with_an_address(tmp_path, monkeypatch, name):
    monkeypatch.setenv("GITHUB_REPOSITORY", name)
    project(tmp_path, "1")
    build.main(["book"], tmp_path)
    page = (tmp_path / "_build/html/notebooks/00_a.html").read_text()
    download = (tmp_path / "_build/html/_sources/notebooks/00_a.ipynb").read_text()
    assert "_sources/notebooks/00_a.ipynb" in page
    assert ("colab.research" in page) == ("mybinder" in page) == ("%pip" in download) == bool(name)
    if name:
        assert "github/some/book/blob/launch/notebooks/00_a.ipynb" in page and "%pip" not in page
        assert "git+https://github.com/some/book" in download


def test_a_warning_fails_the_build(tmp_path):
    project(tmp_path, "1", prose="[gone](99_gone.ipynb)")
    with pytest.raises(SystemExit, match="did not compile"):
        build.main(["html"], tmp_path)


@pytest.mark.parametrize("edition, code", [("sample", "1"), ("paper", FELL_BACK)])
def test_sample_outputs_never_replace_the_published_ones(tmp_path, monkeypatch, edition, code):
    monkeypatch.setenv("HETSIM_EDITION", edition)
    path, before = project(tmp_path, code)
    with pytest.raises(SystemExit, match="left as they were"):
        build.main(["refresh"], tmp_path)
    assert path.read_bytes() == before
