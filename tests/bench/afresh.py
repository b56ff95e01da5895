"""One job in a new server process. Prints its CPU seconds and the process's peak megabytes."""

import importlib
import json
import re
import sys
import time
from pathlib import Path

importlib.import_module("builder.config.wsgi")


def main(job, target, username=None):
    from django.db import connection

    from tests.bench import battlescribe, timing

    client = timing.signed_in(username)[1] if username else None
    started = time.process_time()
    if job == "add":
        battlescribe.add(target)
    else:
        assert client.get(target).status_code == 200
    seconds = time.process_time() - started
    # getrusage would count the memory of the process that started this one.
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    print(json.dumps([seconds, int(peak[1]) // 1024]))
    if connection.vendor == "postgresql":
        connection.close_pool()


main(*sys.argv[1:])
