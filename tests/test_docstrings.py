import doctest

import pytest

import hetsim_utils as hs


@pytest.mark.parametrize("name", hs.__all__)
def test_the_example_in_the_reference_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [example] = doctest.DocTestFinder(recurse=False).find(getattr(hs, name), name, globs={})
    result = doctest.DocTestRunner().run(example)
    assert result.attempted and not result.failed
