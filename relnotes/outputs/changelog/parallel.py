"""Spreading independent work over the cores, where forking is safe."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from relnotes.errors import RelnotesError

T = TypeVar("T")
R = TypeVar("R")

_SHARES_PER_PROCESS = 2

_work: Callable[[int], Any]


def map_in_processes(function: Callable[[T], R], items: Sequence[T], *, most: int) -> list[R]:
    """Like `map`, in at `most` so many processes. Only results come back: what `function` changes is lost."""
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    processes = min(len(os.sched_getaffinity(0)), most, len(items)) if can_fork else 1
    if processes < 2:
        return list(map(function, items))

    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    # A fork shares all that has been read, so neither the function nor the items are pickled.
    context = multiprocessing.get_context("fork")
    share = -(-len(items) // (processes * _SHARES_PER_PROCESS))
    with ProcessPoolExecutor(processes, context, _start, (lambda place: function(items[place]),)) as pool:
        try:
            return list(pool.map(_run, range(len(items)), chunksize=share))
        except BrokenProcessPool:
            raise RelnotesError("a worker process was killed, perhaps for want of memory") from None


def _start(work: Callable[[int], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends a child with no traceback.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A killed parent cannot stop its workers, which would wait for more work for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _run(place: int) -> Any:
    return _work(place)
