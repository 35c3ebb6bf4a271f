"""Runs tasks in several processes, and gives their results in order."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from wutherwyld.diagnostics.diagnostic import Error

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

MOST_JOBS = 61  # Windows cannot wait on more processes
_WAITING = 8  # tasks queued for each process, so that one slow task leaves no core idle

_work: Callable[[Any], Any]  # set in each worker


def every_core() -> int:
    """How many cores this process may use."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(cores or 1, MOST_JOBS)


def run_tasks(
    work: Callable[[_Task], _Result], tasks: Iterable[_Task], jobs: int
) -> Generator[_Result, None, None]:
    """Like `map`. Closing the generator stops the workers at once.

    `work` goes to each worker once. It is pickled only on systems that do not fork.
    """
    if (pool := _pool(work, jobs)) is None:
        yield from map(work, tasks)
        return
    gc.freeze()  # or each worker's garbage collector would go through, and so copy, all of memory
    others = set(multiprocessing.active_children())
    with pool:
        waiting: deque[Future[_Result]] = deque()
        try:
            for task in tasks:
                with _ctrl_c_held():  # `submit` may start a worker
                    waiting.append(pool.submit(_run_task, task))
                if len(waiting) > _WAITING * jobs:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        except BrokenExecutor:
            raise Error("A worker process was stopped from outside. Try fewer --jobs.") from None
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise
        finally:
            gc.unfreeze()


def _pool(work: Callable[[Any], Any], jobs: int) -> ProcessPoolExecutor | None:
    # Some containers have no semaphores, and so can run only one job.
    with suppress(NotImplementedError, OSError):
        if jobs > 1:
            return ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(work,))
    return None


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Delay Ctrl-C. A new worker inherits this, so it cannot be interrupted while it starts."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """If the parent is killed, a worker would otherwise wait for its next task for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run_task(task: Any) -> Any:
    return _work(task)
