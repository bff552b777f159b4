"""Word vectors from a transformer on the Hugging Face hub."""

from collections.abc import Sequence
from functools import cache
from logging import getLogger
from typing import Any

import numpy as np

from .._support import progress

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


@cache
def load_model(name: str) -> Any:
    """A sentence-transformers model on the CPU. The hub is asked only if the model is not on disk."""
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging

    logging.set_verbosity_error()
    getLogger("sentence_transformers").setLevel("ERROR")  # it warns before the first download
    logging.disable_progress_bar()
    try:
        try:
            return SentenceTransformer(name, device="cpu", local_files_only=True)
        except OSError:
            return SentenceTransformer(name, device="cpu")
    except (OSError, ValueError) as error:
        raise OSError(
            f"{name} is not a file here, and could not be loaded as a model from huggingface.co. "
            "Check the name and the connection."
        ) from error


def encode_words(words: Sequence[str], name: str = MINILM) -> np.ndarray:
    """One vector a word, each encoded alone as if it were a sentence."""
    model = load_model(name)
    starts = progress.bar(range(0, len(words), 2048), "Encoding words")
    parts = [model.encode(list(words[i : i + 2048]), batch_size=128, show_progress_bar=False) for i in starts]
    return np.vstack(parts)
