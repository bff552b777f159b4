"""The book's data sets and stop lists by name: downloaded, checked and parsed once."""

from .._moved import attach

__getattr__, __dir__, __all__ = attach(__name__, __file__)
