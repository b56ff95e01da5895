import runpy
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from builder.core import jobs


def test_heavy_jobs_leave_threads_for_edits_however_many_cores_there_are(settings):
    settings.JOBS, settings.THREADS = 16, 8
    fresh = runpy.run_path(jobs.__file__)
    with ExitStack() as running:
        for _ in range(6):
            running.enter_context(fresh["turn"]())
        with pytest.raises(fresh["Busy"], match="limit of heavy jobs"):
            running.enter_context(fresh["turn"]())


def test_typesetting_leaves_a_core_for_edits_and_is_never_refused(settings):
    settings.JOBS = 3
    on_spare_core = runpy.run_path(jobs.__file__)["on_spare_core"]
    pair, running, seen = threading.Barrier(2), set(), []

    def work(number):
        running.add(number)
        pair.wait(30)
        seen.append(len(running))
        pair.wait(30)
        running.remove(number)
        return number

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda n: on_spare_core(lambda: work(n)), range(4))) == [0, 1, 2, 3]
    assert seen == [2] * 4
