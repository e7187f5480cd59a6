"""What this process may use: cores, memory and a cache folder."""

from __future__ import annotations

import math
import os
from functools import cache
from pathlib import Path

import psutil
from platformdirs import user_cache_path


@cache
def cores() -> int:
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    quota = _container_limit("cpu.max") or _container_limit("cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us")
    return min(allowed, math.ceil(quota[0] / quota[1])) if len(quota) == 2 else allowed


@cache
def memory_bytes() -> int:
    container = _container_limit("memory.max") or _container_limit("memory/memory.limit_in_bytes")
    return min([int(psutil.virtual_memory().total), *container])


def bytes_in_use() -> int:
    return int(psutil.Process().memory_info().rss)


def cache_folder() -> Path:
    """Where tables are kept between runs. It may not exist, and may not be writable."""
    return Path(os.environ.get("PUZZLEPROOF_CACHE") or user_cache_path("puzzleproof"))


def _container_limit(*names: str) -> list[int]:
    """The numbers in some control-group files; none outside a container, or where there is no limit."""
    try:
        numbers = [int(word) for name in names for word in Path("/sys/fs/cgroup", name).read_text().split()]
    except (OSError, ValueError):
        return []
    return numbers if all(number > 0 for number in numbers) else []
