from .corpora import match_corpora as match_corpora
from .hybrid import Index as Index
from .neighbors import TextNeighbors as TextNeighbors
from .report import Matches as Matches

METHODS: list[str]
