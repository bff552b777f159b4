"""What only the notebooks need: the edition that they run on, figures, stored tables and verdicts."""

from .._moved import attach

__getattr__, __dir__, __all__ = attach(__name__, __file__)
