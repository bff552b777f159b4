"""Fetching the upstream files that sources.csv lists."""

import csv
from pathlib import Path

import pooch

from .._support import files, progress

TIMEOUT = 10  # seconds of silence from a server
with Path(__file__).with_name("sources.csv").open(encoding="utf-8") as _table:
    # Repository archives have no checksum, as their bytes are not stable. They are checked after parsing.
    SOURCES = {row["file"]: row for row in csv.DictReader(_table)}


class DataError(OSError):
    """A file cannot be had, or is not what it should be."""


def damaged(path: Path, cause: object) -> DataError:
    """The error for a file that is there and cannot be trusted."""
    return DataError(
        f"{path} is damaged ({cause}). Delete it and run again, "
        f"or replace it with {SOURCES[path.name]['address']}"
    )


def fetch(name: str, part: str = "") -> Path:
    """The path of an upstream file, downloaded first if the data folder lacks it.

    A name with {} in it stands for several files, and `part` says which.
    """
    address, checksum = SOURCES[name]["address"].replace("{}", part), SOURCES[name]["sha256"] or None
    path = files.data_dir() / name.replace("{}", part)
    if path.exists():
        if checksum and pooch.file_hash(str(path)) != checksum:
            raise damaged(path, "wrong checksum")
        return path
    pooch.get_logger().setLevel("WARNING")
    try:
        with (
            files.atomic(path) as scratch,
            progress.bar(None, name.partition("/")[0], total=1, unit="B", unit_scale=True) as bar,
        ):
            downloader = pooch.HTTPDownloader(progressbar=bar, timeout=TIMEOUT, chunk_size=2**16)
            pooch.retrieve(address, checksum, path.name, scratch.parent, downloader=downloader)
    except (OSError, ValueError) as error:
        cause = "wrong checksum" if "hash of downloaded file" in str(error) else type(error).__name__
        raise DataError(
            f"Could not download {path.name} from {address} into {path.parent} ({cause}). Check the "
            "connection and that the folder is writable, or save the file there yourself; HETSIM_DATA sets "
            "the folder."
        ) from error
    return path
