"""Teaching: the notebooks to hand out, a course for nbgrader, and the checks of the exercises."""

from .._moved import attach

__getattr__, __dir__, __all__ = attach(__name__, __file__)
