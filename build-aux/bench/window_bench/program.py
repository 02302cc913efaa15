"""A running program, and what /proc tells of it."""

import contextlib
import glob
import os
import re
import signal
import subprocess
from collections.abc import Iterator
from time import perf_counter as now


class Program:
    """A command in a process group of its own; only that group is ever signalled."""

    def __init__(self, command: list[str], env: dict[str, str]) -> None:
        self.started = now()
        self.process = subprocess.Popen(
            command,
            env=env,
            start_new_session=True,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )

    def _read(self, name: str) -> Iterator[str]:
        """Yield /proc/PID/NAME (a glob) for the program and its descendants."""
        pids = [str(self.process.pid)]
        for pid in pids:
            try:
                for path in glob.glob(f"/proc/{pid}/task/*/children"):
                    with open(path) as file:
                        pids += file.read().split()
                for path in glob.glob(f"/proc/{pid}/{name}"):
                    with open(path) as file:
                        yield file.read()
            except OSError:
                continue

    def _sum(self, name: str, field: str) -> int:
        return sum(
            int(n)
            for text in self._read(name)
            for n in re.findall(rf"^(?:{field}):\s+(\d+)", text, re.M)
        )

    def cpu_seconds(self) -> float:
        precise = [int(text.split()[0]) for text in self._read("task/*/schedstat")]
        if any(precise):
            return sum(precise) / 1e9
        stats = (text.rsplit(")", 1)[1].split() for text in self._read("stat"))
        return sum(int(s[11]) + int(s[12]) for s in stats) / os.sysconf("SC_CLK_TCK")

    def queued_seconds(self) -> float:
        return sum(int(text.split()[1]) for text in self._read("schedstat")) / 1e9

    def wakeups(self) -> int:
        return self._sum("task/*/status", "voluntary_ctxt_switches")

    def memory(self) -> dict[str, float]:
        fields = {"rss_mib": "Rss", "pss_mib": "Pss"}
        return {key: self._sum("smaps_rollup", field) / 1024 for key, field in fields.items()}

    def check(self, deadline: float) -> None:
        if self.process.poll() is not None:
            raise RuntimeError(f"the program exited with status {self.process.returncode}")
        if now() > deadline:
            raise RuntimeError("timed out")

    def stop(self) -> None:
        for sig in (signal.SIGTERM, signal.SIGKILL):
            if self.process.poll() is None:
                os.killpg(self.process.pid, sig)
                with contextlib.suppress(subprocess.TimeoutExpired):
                    self.process.wait(3)
