"""A user's jobs: match two corpora and report on them, or search one corpus again and again."""

from .._moved import attach

# Here, so that the command can list them without importing anything heavy.
METHODS = ["wmd", "rwmd", "centred", "embedding", "tfidf", "hybrid"]

__getattr__, __dir__, __all__ = attach(__name__, __file__)
