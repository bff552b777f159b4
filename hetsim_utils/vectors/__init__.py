"""Word vectors from a table, a file or a transformer, and a transformer's vectors for words in context."""

from .._moved import attach

__getattr__, __dir__, __all__ = attach(__name__, __file__)
