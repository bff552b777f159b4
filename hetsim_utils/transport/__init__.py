"""Word Mover's Distance: documents as bags of vectors, lower bounds, and exact search.

`distances` has the functions that users call. The files with an underscore are compiled by numba.
"""

from .._moved import attach

__getattr__, __dir__, __all__ = attach(__name__, __file__)
