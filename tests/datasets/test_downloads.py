import hashlib

import pytest

import hetsim_utils as hs
from hetsim_utils._support import files
from hetsim_utils.datasets import downloads

CONTENT = b'"positive"\tgood phone\n' * 10_000


@pytest.fixture
def source(upstream):
    folder, address = upstream
    (folder / "twitter.txt").write_bytes(CONTENT)
    downloads.SOURCES["twitter.txt"]["sha256"] = hashlib.sha256(CONTENT).hexdigest()
    return folder, address


def test_a_file_is_downloaded_once(source):
    assert downloads.fetch("twitter.txt").read_bytes() == CONTENT
    (source[0] / "twitter.txt").unlink()
    assert downloads.fetch("twitter.txt") == files.data_dir() / "twitter.txt"


@pytest.mark.parametrize("fault", ["missing", "cut", "silent", "altered"])
@pytest.mark.parametrize("has_checksum", [True, False])
def test_a_failed_download_leaves_nothing_and_names_the_remedy(source, monkeypatch, fault, has_checksum):
    folder, address = source
    monkeypatch.setattr(downloads, "TIMEOUT", 0.3)
    row = downloads.SOURCES["twitter.txt"]
    row["sha256"] *= has_checksum
    if fault == "altered":
        (folder / "twitter.txt").write_bytes(CONTENT[:2200])
    else:
        row["address"] = f"{address}/{fault}/twitter.txt"
    with pytest.raises(OSError) as caught:
        hs.load_dataset("twitter")
    assert row["address"] in str(caught.value) and str(files.data_dir()) in str(caught.value)
    assert list(files.data_dir().iterdir()) == []
    assert not list(files.cache_dir().glob("*.parquet"))


def test_a_damaged_file_is_refused_and_left_alone(source):
    path = downloads.fetch("twitter.txt")
    path.write_bytes(CONTENT[:-1])
    with pytest.raises(OSError, match="twitter.txt is damaged.*Delete it"):
        downloads.fetch("twitter.txt")
    assert path.read_bytes() == CONTENT[:-1]
