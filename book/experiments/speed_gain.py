"""The exact search of speed.py, beside that of version 0.2 (chapter 07).

HETSIM_RELEASE is the path of a checkout of that version: `git worktree add ../release 4f77e5e`.
That version also needs `pip install diskcache`.
"""

import os
import pickle
import subprocess
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import numpy as np
import runner
import speed

import hetsim as hs

NAMES = ["bbcsport", "uneven", "twitter", "ohsumed", "classic", "reuters"]
# Each version runs in a process of its own, and searches once for each byte that it is sent.
WORKER = """
import pickle, sys, time
import hetsim_utils as hs
from threadpoolctl import threadpool_limits

queries, corpus, vectors, k = pickle.load(sys.stdin.buffer)
hs.nearest(queries[:20], corpus[:200], vectors, k)  # imports and compiling are nobody's time
threadpool_limits(1)
while sys.stdin.buffer.read(1):
    start = time.process_time()
    distances, _ = hs.nearest(queries, corpus, vectors, k, n_jobs=1)
    pickle.dump((time.process_time() - start, distances), sys.stdout.buffer)
    sys.stdout.flush()
"""


def start(checkout: Path) -> subprocess.Popen[bytes]:
    settings = {**os.environ, "PYTHONPATH": str(checkout)}
    line = [sys.executable, "-c", WORKER]
    return subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=checkout, env=settings)


def search(worker: subprocess.Popen[bytes], task: bytes) -> tuple[float, np.ndarray]:
    """The CPU seconds of one search, and its distances. A worker needs the task only the first time."""
    assert worker.stdin and worker.stdout
    worker.stdin.write(task + b"!")
    worker.stdin.flush()
    return pickle.load(worker.stdout)


def compare(name: str, release: Path) -> runner.Rows:
    """A row for each round. The two take turns, so that a slow spell of the machine falls on both."""
    vectors = hs.load_vectors("en_core_web_lg")
    queries, corpus = speed.load(name, vectors)
    words = sorted({word for document in queries + corpus for word in document})
    task, rows = pickle.dumps((queries, corpus, vectors.vectors_for_all(words), speed.K)), []
    with ExitStack() as stack:
        old, new = (stack.enter_context(start(path)) for path in [release, runner.HERE.resolve().parents[1]])
        for turn in range(speed.REPEATS):
            before, theirs = search(old, task if turn == 0 else b"")
            after, ours = search(new, task if turn == 0 else b"")
            gap = np.abs(ours - theirs).max()
            assert gap < 1e-6
            rows.append({"dataset": name, "round": turn, "release": before, "now": after, "gap": gap})
    return rows


if __name__ == "__main__":
    release = Path(os.environ.get("HETSIM_RELEASE", "")).expanduser().resolve()
    if not (release / "hetsim_utils/transport").is_dir():
        sys.exit(f"Set HETSIM_RELEASE to the path of a checkout of version 0.2. {release} is not one.")
    runner.main(__file__, {name: partial(compare, name, release) for name in NAMES}, workers=1)
