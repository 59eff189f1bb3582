"""The Excel add-in beside its peers. Each function gives (ours, the peer's).

The calls are counted in the tests' model of Excel. The timings need `.ci/wine`.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from excel import wine
from excel.engine import Session
from warledger import actions
from warledger.hosts.excel import desk
from warledger.hosts.excel.addin import UDF_MODULE
from warledger.hosts.file import open_file
from warledger.schema.start import DATE
from warledger.template import new_workbook, sample
from warledger.workbook.start import read_start
from warledger.worlds import generate
from warledger_rules.house import Game

KEY, REALMS = 1, 8
TROOPS = ("Archer", "Knight", "Peasant", "Light Infantry")


def button_calls(game: Game = Game.COMBINED, seed: int = 1) -> tuple[int, int]:
    """Calls into Excel for Advance Month, in a large campaign and in a usual one."""
    return _calls(game, seed, 100, 100, 5000), _calls(game, seed, 40, 25, 300)


def column_seconds() -> tuple[float, float]:
    """5,000 results in one call, and in 5,000 calls of an empty xlwings function."""
    lines = _lines(5000)
    troops, men = (tuple((value,) for value in column) for column in zip(*lines, strict=True))
    return _seconds([(UDF_MODULE, "UPKEEP", (KEY, troops, men, None))], _empty(lines), rounds=2)


def call_seconds() -> tuple[float, float]:
    """One call that follows house rules, and one of an empty xlwings function."""
    lines = _lines(200)
    ours, peer = _seconds([(UDF_MODULE, "UPKEEP", (KEY, *line, None)) for line in lines], _empty(lines), 15)
    return ours / len(lines), peer / len(lines)


def _calls(game: Game, seed: int, columns: int, rows: int, units: int) -> int:
    with TemporaryDirectory() as folder:
        path = Path(folder, "campaign.xlsm")
        new_workbook(path, generate(game, columns, rows, REALMS, units, seed), "windows")
        with open_file(path, write=True) as closed:
            for _ in range(3):
                played = actions.advance(closed)
        session = Session(path)
    session.excel.stop_calculating(session.workbook)
    desk.press(session.book, "advance", "")
    calls = len(session.calls)
    if read_start(session.host()).value(DATE) != played.campaign.date.plus(1):
        raise RuntimeError(session.alerts)
    return calls


def _lines(count: int) -> list[tuple[str, float]]:
    return [(TROOPS[at % len(TROOPS)], at + 1.0) for at in range(count)]


def _empty(lines: list[tuple[str, float]]) -> list[tuple[str, str, tuple[object, ...]]]:
    return [("excel.under_wine", "empty", line) for line in lines]


def _seconds(ours: list, peer: list, rounds: int) -> tuple[float, float]:
    with TemporaryDirectory() as folder:
        new_workbook(path := Path(folder, "sample.xlsm"), sample(Game.COMBINED), "windows")
        session = Session(path)
    session["Troops!D2"] = 7
    learn = (UDF_MODULE, *session.excel.servers[0].calls[0])
    with wine.windows_python() as call:
        return tuple(call("seconds", [learn, ours[0], peer[0]], [ours, peer], rounds))
