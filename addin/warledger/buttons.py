"""What each button does, in any spreadsheet. The ribbon, the Start sheet and the toolbar come from this."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from warledger import actions
from warledger.errors import HostError, WorkbookError
from warledger.hosts import Host
from warledger.workbook.undo import EditedSince

MOST_LINES = 24


class Desk(Protocol):
    """The GM's screen."""

    def tell(self, text: str) -> None: ...

    def ask(self, question: str) -> bool: ...

    def pick_file(self, title: str) -> Path | None: ...

    def pick_folder(self, title: str) -> Path | None: ...


@dataclass(frozen=True)
class Button:
    name: str
    label: str
    help: str
    run: Callable[[Host, Desk, str], list[str]]
    question: str = ""
    """Asked at the click, with the Start sheet's date for `{date}`, so that a double click acts once."""


def _advance(host: Host, desk: Desk, date: str) -> list[str]:
    try:
        return actions.advance(host, expected=date).summary
    except WorkbookError:
        return ["The month was not advanced.", *_check(host, desk, date)]


def _preview(host: Host, desk: Desk, date: str) -> list[str]:
    return actions.preview(host)


def _undo(host: Host, desk: Desk, date: str) -> list[str]:
    try:
        return actions.undo(host, expected=date)
    except EditedSince as edited:
        question = ["These cells were changed after the month was played.", *map(str, edited.problems)]
        if not desk.ask(_shortened(question) + "\n\nDiscard these changes and undo the month?"):
            return []
        return actions.undo(host, expected=date, discard_edits=True)


def _check(host: Host, desk: Desk, date: str) -> list[str]:
    problems = actions.check(host)
    return [actions.verdict(problems), *map(str, problems)]


def _report(host: Host, desk: Desk, date: str) -> list[str]:
    from warledger.reports import write_reports

    folder = desk.pick_folder("Where shall the reports go?")
    return [f"Wrote {len(write_reports(host, folder))} files to {folder}."] if folder else []


def _import(host: Host, desk: Desk, date: str) -> list[str]:
    from warledger.importing import import_file

    source = desk.pick_file("Orders, a roster or a map")
    return import_file(host, source) if source else []


BUTTONS = (
    Button("advance", "Advance Month", "Play the month and write it down.", _advance, "Advance {date}?"),
    Button("preview", "Preview", "See what the month would bring. Nothing is changed.", _preview),
    Button("undo", "Undo", "Take the last month back.", _undo, "Take back the month before {date}?"),
    Button("check", "Check", "List every problem on the Problems sheet, and redraw the map.", _check),
    Button("report", "Reports", "Write each player's secret report and order form.", _report),
    Button("import", "Import", "Read a player's orders, or your own roster or map.", _import),
)


def press(name: str, host: Host, desk: Desk, date: str = "") -> None:
    """Do the button's work and show what came of it. `date` is the one that its question named."""
    button = next(each for each in BUTTONS if each.name == name)
    try:
        lines = button.run(host, desk, date)
    except actions.AlreadyDone as done:
        lines = [str(done)]
    except (WorkbookError, HostError) as error:
        lines = ["Nothing was changed.", *str(error).splitlines()]
    if lines:
        desk.tell(_shortened(lines))


def _shortened(lines: list[str]) -> str:
    left_out = len(lines) - MOST_LINES
    return "\n".join([*lines[:MOST_LINES], f"... and {left_out:,} more."] if left_out > 0 else lines)
