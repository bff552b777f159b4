"""The topic paper: from a corpus to its LDA topics, and from two models to their matches.

`prepared` has the slow, cached steps, `alignment` the two strategies, and `programmes` NSF's ground truth.
"""

from .._moved import attach

__getattr__, __dir__, __all__ = attach(__name__, __file__)
