"""Reading a file of word vectors through gensim, whichever format it has."""

import gzip
import logging
import pickle
import shutil
import struct
import tempfile
import zlib
from itertools import chain
from pathlib import Path

from gensim.models import KeyedVectors
from gensim.models.fasttext import load_facebook_vectors
from gensim.utils import open as open_compressed

FASTTEXT_MAGIC = struct.pack("<i", 793712314)


def _width(line: bytes) -> int:
    """How many numbers follow the word on a line of text, or 0 if it is no such line."""
    try:
        return len([float(field) for field in line.split()[1:]])
    except ValueError:
        return 0


def _read_fasttext(path: Path) -> KeyedVectors:
    if path.suffix != ".gz":
        return load_facebook_vectors(str(path))
    # gensim reads this format's matrices past the decompressor, so it needs a plain copy.
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder) / "model.bin"
        with gzip.open(path) as source, plain.open("wb") as target:
            shutil.copyfileobj(source, target)
        return load_facebook_vectors(str(plain))


def _read(path: Path) -> KeyedVectors:
    if ".kv" in path.suffixes:
        vectors = KeyedVectors.load(str(path))
        if not isinstance(vectors, KeyedVectors):
            raise ValueError(f"it holds a {type(vectors).__name__}")
        return vectors
    with open_compressed(str(path), "rb") as file:
        first, second = file.readline(2**20).removeprefix(b"\xef\xbb\xbf"), file.readline(2**20)
        if first.startswith(FASTTEXT_MAGIC):
            return _read_fasttext(path)
        header = len(first.split()) == 2 and all(field.isdigit() for field in first.split())
        width = int(first.split()[1]) if header else _width(first)
        if not width:
            raise ValueError("it starts with neither a header nor a word and its numbers")
        binary, rows = header and _width(second) != width, 0
        if not binary:
            for line in filter(bytes.strip, chain([first, second], file)):
                last, rows = line, rows + 1
            # gensim would spread a row that is cut after its first number over the whole vector.
            if _width(last) != width:
                raise ValueError("its last row is incomplete")
    limit = None if header else rows  # stops before blank lines at the end
    return KeyedVectors.load_word2vec_format(
        str(path), binary=binary, no_header=not header, encoding="utf-8-sig", limit=limit
    )


def read(path: Path) -> KeyedVectors:
    """word2vec text or binary, fastText .vec or .bin, GloVe text, any of them gzipped, or gensim's .kv."""
    logging.getLogger("gensim.models.keyedvectors").setLevel(logging.ERROR)  # one line per repeated word
    try:
        return _read(path)
    except PermissionError:
        raise
    except (
        ValueError,
        EOFError,
        OSError,
        AssertionError,
        pickle.PickleError,
        struct.error,
        zlib.error,
    ) as error:
        raise ValueError(f"{path} is not a vector file, or is cut short: {error}") from error
