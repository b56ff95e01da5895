import runpy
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
