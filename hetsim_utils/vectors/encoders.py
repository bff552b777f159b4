"""Word vectors from a transformer on the Hugging Face hub."""

from collections.abc import Sequence
from functools import cache
from logging import getLogger
from typing import Any

import numpy as np

from .._support import progress

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

LANGUAGES = set(  # that MULTILINGUAL was trained on, from its model card
    "ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn mr ms my nb "
    "nl pl pt ro ru sk sl sq sr sv th tr uk ur vi zh".split()
)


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
        except Exception:  # absent, or left incomplete by an interrupted download, which can raise anything
            return SentenceTransformer(name, device="cpu")
    except Exception as error:
        raise OSError(
            f"{name} is not a file here, and could not be loaded as a model from huggingface.co. "
            "Check the name and the connection."
        ) from error


def encode_words(words: Sequence[str], name: str = MINILM) -> np.ndarray:
    """One vector a word, each encoded alone as if it were a sentence.

    A word that the model cannot spell gets zeros, as all such words would otherwise be the same one.
    """
    model = load_model(name)
    starts = progress.bar(range(0, len(words), 2048), "Encoding words")
    parts = [model.encode(list(words[i : i + 2048]), batch_size=128, show_progress_bar=False) for i in starts]
    unknown = getattr(model.tokenizer, "unk_token_id", None)
    pieces = model.tokenizer(list(words))["input_ids"] if unknown is not None else [[]] * len(words)
    return np.vstack(parts) * np.array([[unknown not in each] for each in pieces])
