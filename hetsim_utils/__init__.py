"""Compare texts whose vocabularies differ.

The names in `__init__.pyi` are the public interface. Each is imported on first use, since gensim, numba and
torch take seconds. Every folder lists what it offers in the same way.
"""

from ._moved import attach

__getattr__, __dir__, __all__ = attach(__name__, __file__)
