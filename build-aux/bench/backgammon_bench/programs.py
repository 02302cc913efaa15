"""Running and timing the programs that are measured."""

import contextlib
import math
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

RELEASE = Path(__file__).resolve().parents[3] / "target" / "release"
PROGRAMS = Path(os.environ.get("PARLOUR_BIN", RELEASE))
CLI = [str(PROGRAMS / "parlour-cli"), "backgammon"]
ARENA = str(PROGRAMS / "backgammon-arena")

Result = TypeVar("Result")


def output(command: Sequence[str], text: str = "") -> str:
    """Run a program on one thread, and return what it prints."""
    return subprocess.run(
        command,
        input=text,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
        env={**os.environ, "RAYON_NUM_THREADS": "1", "LC_ALL": "C"},
    ).stdout


@contextlib.contextmanager
def gnubg_command(lines: Sequence[str]) -> Iterator[list[str]]:
    """The command line that makes gnubg run these commands, on one thread."""
    program = shutil.which("gnubg") or shutil.which("/usr/games/gnubg")
    if program is None:
        sys.exit("gnubg is not installed")
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "commands")
        script.write_text("\n".join(["set threads 1", "set display off", *lines, ""]))
        yield [program, "-t", "-q", "-r", "-s", folder, "-c", str(script)]


def gnubg(lines: Sequence[str]) -> str:
    with gnubg_command(lines) as command:
        return on_terminal(command) if "rollout" in lines else output(command)


def on_terminal(command: Sequence[str]) -> str:
    """Like `output`. gnubg prints the results of a rollout only to a terminal."""
    ours, theirs = os.openpty()
    printed = b""
    environment = {**os.environ, "LC_ALL": "C"}
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=theirs, env=environment):
        os.close(theirs)
        # Reading fails once the program has closed its end.
        with contextlib.suppress(OSError):
            while more := os.read(ours, 1 << 16):
                printed += more
    os.close(ours)
    return printed.decode()


def timed(work: Callable[[], Result]) -> tuple[Result, float]:
    """What `work` returns, and the processor time of the programs that it runs."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    result = work()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return result, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def interval(values: Sequence[float]) -> str:
    margin = 1.96 * statistics.stdev(values) / math.sqrt(len(values))
    return f"{statistics.mean(values):.2f} ± {margin:.2f}"
