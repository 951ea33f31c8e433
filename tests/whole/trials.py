"""Runs ttf on one specification, and keeps the score of its verdicts against brute force."""
import contextlib
import json
import os
import shlex
import subprocess

from cases import Unreadable
from scopes import TooLarge
from specifications import Specification

TTF = os.environ.get("TTF", "build/ttf")
OPTIONS = ["--format", "json", "--jobs", "1", "--timeout", "0.5"]
TIME_LIMIT = ["--time-limit", "2"]  # what it cuts short is unknown, which is never a disagreement
MOST_REPORTS = 2  # of one kind, for one specification


class Disagreement(Exception):
    pass


def require(condition, fault):
    if not condition:
        raise Disagreement(fault)


def require_none(found, fault):
    if found is not None:
        raise Disagreement(f"{fault}: {dict(found)}")


class Trial:
    def __init__(self, seed, folder, counts):
        self.specification, self.folder, self.counts = Specification(seed), folder, counts
        self.faults, self.command, self.was_cut_short = [], "", False
        (folder / "spec.tex").write_text(self.specification.text())

    def ttf(self, *words, adapter=()):
        """The exit status, the output or None, and the standard error. A run that has no case may end with 2."""
        is_limited = not adapter and not self.specification.is_large
        words = [*words, *OPTIONS, *TIME_LIMIT * is_limited, *(["--", *adapter] if adapter else [])]
        self.command = shlex.join(["ttf", *words])
        done = subprocess.run([os.path.abspath(TTF), *words], cwd=self.folder, capture_output=True, text=True,
                              check=False)
        if done.returncode not in ((0, 1, 2, 3) if adapter else (0, 1, 3)):
            self.fail("exit status", words[0], f"it is {done.returncode}\n{done.stderr}")
        output = json.loads(done.stdout) if done.stdout else None
        self.was_cut_short |= "cut_short" in (output or {})
        return done.returncode, output, done.stderr

    def may_miss_inconsistency(self):
        """Then any verdict is true of all models, and ttf had no means to find out that there are none."""
        theory = self.specification.theory
        return (self.was_cut_short or theory.needs_induction) and self.specification.is_inconsistent

    def fail(self, kind, subject, fault):
        self.counts[kind, "disagreed"] += 1
        if sum(earlier.startswith(kind) for earlier in self.faults) < MOST_REPORTS:
            self.faults.append(f"{kind}, {subject}: {fault}\n    {self.command}")

    @contextlib.contextmanager
    def check(self, kind, subject):
        outcome = "unchecked"
        with contextlib.suppress(TooLarge, Unreadable):
            try:
                yield
                outcome = "agreed"
            except Disagreement as disagreement:
                if not self.may_miss_inconsistency():
                    self.fail(kind, subject, disagreement)
                    return
        self.counts[kind, outcome] += 1
