"""How much of the machine there is to use."""

import math
import os
from contextlib import suppress
from pathlib import Path

_CPU_LIMITS = (  # cgroup v2, then v1: each gives a quota and its period
    ("/sys/fs/cgroup/cpu.max",),
    ("/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "/sys/fs/cgroup/cpu/cpu.cfs_period_us"),
)


def usable_cores() -> int:
    """The cores that this process may use, within a container's CPU limit."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for files in _CPU_LIMITS:
        with suppress(OSError, ValueError):  # no such controller, or "max"
            quota, period = map(int, " ".join(Path(file).read_text() for file in files).split())
            if quota > 0:
                return min(cores, math.ceil(quota / period))
    return cores
