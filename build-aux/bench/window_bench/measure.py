"""One run of one program, measured from the outside.

The screen is grabbed whenever XDamage says that it changed, and the pictures are compared later.

painted_ms    exec to the first frame with 90% of the settled picture's detail
start_cpu_ms  CPU time until the picture settled
queued_ms     how long the main thread waited for a core: if large, the machine was busy
click_ms      button release to the first frame with 90% of what the click changed
repaint_ms    a request to paint the whole window, to the paint
wakeups_s     how often any thread woke while the program was left alone
pss_mib, rss_mib   memory at the end, over all its processes
"""

import os
import statistics
import time
from pathlib import Path
from time import perf_counter as now

from PIL import Image

from .frames import Frame, differ, first_showing, is_blank
from .program import Program
from .screen import Rect, Screen
from .subjects import Subject

QUIET = 0.4
"""Seconds in which the picture barely changes and the program barely runs: it has settled."""
BUSY_SHARE = 0.15
TIMEOUT = 120
# GTK's own timers, for scroll bars and the like, run out within the first of these.
REST, IDLE = 4, 5


class Run:
    def __init__(self, screen: Screen, subject: Subject) -> None:
        self.screen, self.subject = screen, subject
        screen.move(0, 0)
        command = subject.command.split()
        self.program = Program(command, {**os.environ, **subject.environment()})
        self.deadline = self.program.started + TIMEOUT
        self.window = 0

    def measure(self, screenshot: Path | None) -> dict[str, float]:
        try:
            result = self._start()
            if self.subject.click:
                result["click_ms"] = self._click(*self.subject.click)
            if self.subject.repaint:
                result["repaint_ms"] = statistics.median(self._repaint() for _ in range(5))
            if self.subject.key:
                self.screen.key(self.subject.key)
            if self.subject.idle:
                result["wakeups_s"] = self._idle()
            if screenshot:
                size, pixels = self._rect()[2:], self._grab().pixels
                Image.frombytes("RGB", size, pixels, "raw", "BGRX").save(screenshot)
            return result | self.program.memory()
        finally:
            self.program.stop()
            while self.screen.find(self.subject.title) and now() < self.deadline:
                time.sleep(0.02)

    def _rect(self) -> Rect:
        if rect := self.screen.rect(self.window):
            return rect
        raise RuntimeError("the window is gone")

    def _grab(self) -> Frame:
        return Frame(now(), self.screen.grab(self._rect()))

    def _demand(self) -> float:
        """A program that waits for a core is as busy as one that has it."""
        return self.program.cpu_seconds() + self.program.queued_seconds()

    def _record(self, first: Frame) -> list[Frame]:
        """Distinct frames, until things settle."""
        frames = [first]
        while True:
            before, demand, end = frames[-1], self._demand(), now() + QUIET
            while now() < end:
                if self.screen.wait_for_change(max(end - now(), 0)):
                    frame = self._grab()
                    if frame.pixels != frames[-1].pixels:
                        frames.append(frame)
            self.program.check(self.deadline)
            busy = self._demand() - demand > BUSY_SHARE * QUIET
            if not busy and not differ(before.pixels, frames[-1].pixels):
                return frames

    def _start(self) -> dict[str, float]:
        while not (window := self.screen.find(self.subject.title)):
            self.program.check(self.deadline)
            self.screen.wait_for_change(0.01)
        self.window = window
        frames = self._record(self._grab())
        while is_blank(frames[-1].pixels):
            frames += self._record(self._grab())
        return {
            "painted_ms": (first_showing(frames) - self.program.started) * 1000,
            "start_cpu_ms": self.program.cpu_seconds() * 1000,
            "queued_ms": self.program.queued_seconds() * 1000,
        }

    def _click(self, across: float, down: float) -> float:
        x, y, width, height = self._rect()
        self.screen.move(x + across * width, y + down * height)
        time.sleep(0.05)
        self.screen.button(1, True)
        try:
            before = self._record(self._grab())[-1]
        finally:
            released = now()
            self.screen.button(1, False)
        return (first_showing(self._record(before), before.pixels) - released) * 1000

    def _repaint(self) -> float:
        self._record(self._grab())
        asked = now()
        self.screen.expose(self.window)
        while not self.screen.wait_for_change(1):
            self.program.check(self.deadline)
        return (now() - asked) * 1000

    def _idle(self) -> float:
        time.sleep(REST)
        before = self.program.wakeups()
        time.sleep(IDLE)
        # A thread that ended meanwhile takes its count with it.
        return max(self.program.wakeups() - before, 0) / IDLE
