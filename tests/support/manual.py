"""Run the examples on a page of the manual, in the working folder.

A `text file=NAME` block is written out, or added to the end of `+NAME`, and a `python` block is run.
Each `$` line of a `console` block is run, and must print the lines under it, where `...` stands for
anything. A command must exit 0, unless it has a comment that ends in, say, `exit 1`.
"""

import re
import shlex
import subprocess
import sys
from pathlib import Path

from tests.support.cli import run_cli

BLOCK = re.compile(r"^```(\w*)(?: file=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PROGRAM = "python -m solvers.cli "
TIMING = re.compile(r"\s*\((\w+, )?[\d.]+ s\)$")


def run_examples(page):
    names = {"__name__": "manual"}
    for language, file, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if file:
            with Path(file.lstrip("+")).open("a" if file[0] == "+" else "w", encoding="utf-8") as stream:
                stream.write(text)
        elif language == "python":
            exec(compile(text, page.name, "exec"), names)
        elif language == "console":
            for exchange in re.split(r"^\$ ", text.replace("\\\n", " "), flags=re.MULTILINE)[1:]:
                command, *shown = exchange.splitlines()
                assert_prints(command, shown)


def assert_prints(command, shown):
    code, printed = run(command)
    stated = re.search(r"#.*\bexit (\d+)$", command)
    assert code == (int(stated[1]) if stated else 0), f"{command}\nexits {code}\n{printed}"
    lines = [TIMING.sub("", line).rstrip() for line in printed.splitlines()]
    for line in filter(None, (TIMING.sub("", line).rstrip() for line in shown)):
        pattern = ".*".join(map(re.escape, line.split("...")))
        assert any(re.fullmatch(pattern, each) for each in lines), f"{command}\nlacks: {line}\n{printed}"


def run(command):
    words = shlex.split(command, comments=True)
    if not command.startswith(PROGRAM) or Path("solvers").is_dir() or {"|", "&&"} & set(words):
        own_python = command.replace("python ", f'"{sys.executable}" ')
        done = subprocess.run(own_python, shell=True, capture_output=True, encoding="utf-8")
        assert "Traceback" not in done.stderr, done.stderr
        return done.returncode, done.stdout + done.stderr
    words, target = (words[:-2], words[-1]) if ">" in words else (words, None)
    ran = run_cli(*(match for word in words[3:] for match in expanded(word)))
    if target:
        Path(target).write_text(ran.out, encoding="utf-8")
    return ran.code, ran.out + ran.err


def expanded(word):
    return sorted(Path().glob(word)) if "*" in word else [word]
