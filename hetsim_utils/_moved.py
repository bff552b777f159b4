"""The module paths of the first release, and where they are now. They all keep working."""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

import lazy_loader

ROOT = "hetsim_utils"
# A module and its new path, or one name of it that went elsewhere or is now called something else.
MOVED = {
    "alignment": "topics.alignment",
    "alignment.FLOOR": "topics.chance:FLOOR",
    "alignment.POOL": "topics.chance:POOL",
    "alignment.lookup": "vectors.sources:lookup",
    "alignment.spare_words": "topics.chance:spare_words",
    "archives": "datasets.archives",
    "augment": "study.padding",
    "bags": "transport.bags",
    "blocks": "_support.blocks",
    "claims": "chapter.verdicts",
    "comparison": "match.corpora",
    "contextual": "transport.contextual",
    "contextual.embed": "transport.contextual:bags_in_context",
    "corpora": "topics.prepared",
    "corpora.theta": "topics.inference:cached_theta",
    "costs": "transport._costs",
    "course": "course.handouts",
    "datasets": "datasets.catalogue",
    "documents": "match.documents",
    "documents.EXPLAINED": "match.explaining:EXPLAINED",
    "downloads": "datasets.downloads",
    "editions": "chapter.editions",
    "editions.stored": "chapter.tables:read",
    "encoders": "vectors.encoders",
    "evaluation": "study.voting",
    "exact": "transport.exact",
    "files": "_support.files",
    "files.cache_path": "_support.cache:cache_path",
    "files.cached": "_support.cache:cached",
    "matching": "topics.matching",
    "matching.METHODS": "topics.matching:SCORES",
    "methods": "study.unsupervised",
    "methods.l1_distances": "transport.relaxed:l1_distances",
    "metric_learning": "study.learners",
    "nsf": "datasets.nsf",
    "parsers": "datasets.parsers",
    "plots": "chapter.plots",
    "programmes": "topics.programmes",
    "progress": "_support.progress",
    "reading": "reading.columns",
    "reading.HEADING": "reading.headers:HEADING",
    "recipes": "study.recipes",
    "recipes.METHODS": "study.registry:RECIPES",
    "relaxed": "transport.relaxed",
    "report": "match.report",
    "results": "chapter.tables",
    "results.REAL": "study.table:REAL",
    "results.STAND_IN": "study.table:STAND_IN",
    "results.check": "chapter.tables:TABLE3.check",
    "results.differences": "chapter.tables:TABLE3.differences",
    "results.published": "chapter.tables:TABLE3.published",
    "results.summary": "chapter.tables:TABLE3.summary",
    "results.table": "chapter.tables:TABLE3.table",
    "results.tally": "chapter.tables:TABLE3.tally",
    "search": "transport._search",
    "search.SHARPNESS": "transport._single:SHARPNESS",
    "search.refine": "transport._single:refine",
    "simplex": "transport._simplex",
    "simplex.solve": "transport._single:solve",
    "sinkhorn": "transport.sinkhorn",
    "supervised": "study.supervised",
    "supervised.METHODS": "study.registry:LEARNED",
    "swmd": "study.swmd",
    "tables": "reading.tables",
    "tables.Grid": "reading.headers:Grid",
    "tables.MAX_BYTES": "reading.decoding:MAX_BYTES",
    "tables.decode": "reading.decoding:decode",
    "tables.fold": "reading.headers:fold",
    "tasks": "study.tasks",
    "tasks.make": "study.tasks:make_task",
    "topics": "topics.models",
    "transformer": "vectors.transformer",
    "transport": "transport.distances",
    "transport.METHODS": "transport.distances:DISTANCES",
    "vector_files": "vectors.formats",
    "vectors": "vectors.sources",
}


def _released(old: str) -> ModuleType:
    """The module that took a released one's place, with the names that have left it put back."""
    module = import_module(f"{ROOT}.{MOVED[old]}")
    for name, home in MOVED.items():
        if name.startswith(f"{old}."):
            vars(module).setdefault(name.partition(".")[2], resolve_name(f"{ROOT}.{home}"))
    return module


class _Importer(MetaPathFinder, Loader):
    """Asked last, so only for a released path that is no longer a file or a folder."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        package, _, module = name.rpartition(".")
        return ModuleSpec(name, self) if package == ROOT and module in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = _released(module.__name__.rpartition(".")[2])


sys.meta_path.append(_Importer())


def attach(package: str, file: str) -> tuple[Callable[[str], Any], Callable[[], list[str]], list[str]]:
    """A folder's `__getattr__`, `__dir__` and `__all__`: the names of its stub, imported on first use.

    A folder that took the place of a released module has that module's other names too.
    """
    offer, listing, offered = lazy_loader.attach_stub(package, file)
    folder = package.removeprefix(f"{ROOT}.")

    def find(name: str) -> Any:
        if name not in offered and name.isidentifier() and not name.startswith("_"):
            if spec := find_spec(f"{package}.{name}"):
                return import_module(spec.name)
            if folder in MOVED:
                return getattr(_released(folder), name)
        return offer(name)

    return find, listing, offered
