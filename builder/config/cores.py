"""How many cores this process may use. In a container, `os.cpu_count` gives the whole host's."""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def usable_cores() -> int:
    if sys.platform == "linux":
        return min([len(os.sched_getaffinity(0)), *quotas(Path("/"))])
    return os.cpu_count() or 1


def quotas(root: Path) -> Iterator[int]:
    """The CPU limits, in whole cores, of this process's control groups and their parents."""
    groups = {Path("/")}
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or "cpu" in controllers.split(","):
                groups |= {Path(path), *Path(path).parents}
    for group in groups:
        # Versions 2 and 1 of control groups. With no limit, the quota is "max" or -1.
        for mount, names in (("", ["cpu.max"]), ("cpu", ["cpu.cfs_quota_us", "cpu.cfs_period_us"])):
            folder = root / "sys/fs/cgroup" / mount / group.relative_to("/")
            with suppress(OSError, ValueError):
                text = " ".join((folder / name).read_text() for name in names)
                quota, period = map(int, text.split())
                if quota > 0:
                    yield math.ceil(quota / period)
