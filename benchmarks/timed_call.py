"""The process in which one function is timed. It may be a peer's own Python, so it imports nothing else."""

import json
import sys
import time
from importlib import import_module
from typing import Any


def timed(function_name: str, arguments: list[Any], warm_up: list[Any] | None) -> dict[str, Any]:
    module, name = function_name.split(":")
    try:
        function = getattr(import_module(module), name)
        if warm_up is not None:
            function(*warm_up)
        wall = time.perf_counter()
        cpu = time.process_time()
        answer = function(*arguments)
    except ModuleNotFoundError as error:
        return {"missing": error.name}
    return {"answer": answer, "cpu": time.process_time() - cpu, "wall": time.perf_counter() - wall}


if __name__ == "__main__":
    print("\n" + json.dumps(timed(*json.loads(sys.argv[1]))))
