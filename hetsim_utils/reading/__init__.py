"""A user's files as a corpus: a data frame with `id` and `text`, and notes on whatever was left out."""

from .._moved import attach

__getattr__, __dir__, __all__ = attach(__name__, __file__)
