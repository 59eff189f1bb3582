"""Timing whole processes, and printing a figure beside its peer's."""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

# A small go-between starts the command: a child's peak memory would otherwise count this process's.
LAUNCHER = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - began, used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def python(*arguments: object) -> Cost:
    command = [sys.executable, "-S", "-c", LAUNCHER, sys.executable, *map(str, arguments)]
    return Cost(*map(float, subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.split()))


def best(rounds: int, workbook: Path, *commands: tuple[object, ...]) -> list[Cost]:
    """Each command's quickest run. They take turns, each on a fresh copy, which stands in for FILE."""
    costs: list[list[Cost]] = [[] for _ in commands]
    for _ in range(rounds):
        for command, runs in zip(commands, costs, strict=True):
            scratch = workbook.parent / "scratch"
            scratch.mkdir()
            copy = shutil.copy(workbook, scratch)
            runs.append(python(*({"FILE": copy, "OUT": scratch / "out"}.get(str(a), a) for a in command)))
            shutil.rmtree(scratch)
    return [min(runs) for runs in costs]


def faster(what: str, ours: float, peer: float, target: float, unit: str = "s") -> None:
    _show(what, ours, peer, unit, f"{peer / ours:.2f}x as good, target {target:g}x", peer / ours >= target)


def within(what: str, ours: float, peer: float, target: float, unit: str = "s") -> None:
    _show(what, ours, peer, unit, f"{ours / peer:.2f}x as much, target {target:g}x", ours / peer <= target)


def alone(what: str, amount: float, unit: str = "s") -> None:
    print(f"{what:<56}{amount:>9.3g} {unit}", flush=True)


def _show(what: str, ours: float, peer: float, unit: str, ratio: str, met: bool) -> None:
    print(
        f"{what:<56}{ours:>9.4g} {unit:<5} beside {peer:>8.4g}  {ratio}{'' if met else '  MISSED'}",
        flush=True,
    )
