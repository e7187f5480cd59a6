"""What this process may use: cores, memory and a cache folder.

Each library is imported where it is used, since `--help` loads this module and needs none of them.
"""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path


@cache
def cores() -> int:
    """The number of usable cores, allowing for the process's affinity and a container's quota."""
    import loky  # Slow to load, and not needed if the user names the number of workers.

    return int(loky.cpu_count())


@cache
def memory_bytes() -> int:
    import psutil

    sizes = [int(psutil.virtual_memory().total)]
    for name in ("memory.max", "memory/memory.limit_in_bytes"):
        with suppress(OSError, ValueError):  # There is no container, or it sets no limit.
            sizes.append(int(Path("/sys/fs/cgroup", name).read_text()))
    return min(sizes)


def bytes_in_use() -> int:
    import psutil

    return int(psutil.Process().memory_info().rss)


def cache_folder() -> Path:
    """Where tables are kept between runs. It may not exist, and may not be writable."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("PUZZLEPROOF_CACHE") or user_cache_path("puzzleproof"))
