"""Where files live, how they are written, and how their content is told apart."""

import hashlib
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs


def cache_dir() -> Path:
    """The folder of derived files. Deleting it loses only time."""
    return Path(
        os.environ.get("HETSIM_CACHE") or platformdirs.user_cache_path("hetsim") / "derived"
    ).expanduser()


def data_dir() -> Path:
    """The folder of downloads. It may be read-only once it is filled."""
    return Path(os.environ.get("HETSIM_DATA") or platformdirs.user_cache_path("hetsim") / "data").expanduser()


def shipped(folder: str) -> Path:
    """A folder of the repository. A wheel carries its copy inside the package."""
    package = Path(__file__).parents[1]
    return (package if (package / "notebooks").is_dir() else package.parent) / folder


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Give a scratch path that becomes `path` only if the block finishes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".partial-") as folder:
        scratch = Path(folder) / path.name
        yield scratch
        os.replace(scratch, path)


def digest(strings: Iterable[str]) -> str:
    """A SHA-256 of a sequence of strings."""
    total = hashlib.sha256()
    for string in strings:
        total.update(string.encode(errors="surrogatepass") + b"\0")
    return total.hexdigest()


def stamp(path: Path) -> tuple[str, int, int]:
    """Stands for a file's content in a cache key, without reading it."""
    status = path.stat()
    return str(path.resolve()), status.st_size, status.st_mtime_ns
